"""The broad clusters: subjects that are alike, gathered around the widest phrases."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from papershelf.analysis.clusters.subjects import Usage, cover, distinct
from papershelf.analysis.vectors import membership, sums_by, unit

_FEWEST_SUBJECTS = 24
"""Fewer are quick to read as one list."""
_MOST = 28
"""With the most subjects, there are under 256 clusters, which the map numbers in a byte."""
_LEAST_COHESION = 0.15
_LEAST_SHARE = 0.05
"""Of the papers of two subjects, for a phrase to be wide."""
_LEAST_LIKENESS = 0.15
_SAME_AREA = 0.85
_LIKENESS_ALONE = 0.3
_FEWEST_IN_EACH_ROUND = (1, 1, 1, 1, 2)
"""In the end, one subject makes no area. It stays alone only where none is near."""


def find_areas(
    subject: np.ndarray, usage: Usage, graph: csr_array, vectors: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The area of each subject, and that of each paper: a paper of no subject goes where its neighbours are.

    Areas are numbers from 0, and -1 is none.
    """
    count = subject.max() + 1
    if count < _FEWEST_SUBJECTS:
        return np.full(count, -1), np.full(len(subject), -1)
    members = membership(subject, count)
    sizes = members.sum(axis=0)
    links = (members.T @ graph @ members).toarray()
    links = (links + links.T) * (1 - np.eye(count))
    links /= (links.sum(axis=1) + sizes / 4)[:, None]  # the few links of a subject that keeps to itself are chance

    shares = (members.T @ usage.about).toarray() / sizes[:, None]
    [phrases] = np.nonzero((usage.cohesion >= _LEAST_COHESION) & ((shares >= _LEAST_SHARE).sum(axis=0) > 1))
    worth = np.sqrt(usage.cohesion[phrases]) * np.log(len(subject) / usage.size[phrases])
    claims = (shares[:, phrases] + links @ shares[:, phrases]) * worth
    seeds = cover(csc_array(claims * sizes[:, None]), 1e-3, min(_MOST, round(1.8 * count**0.5)))
    if len(seeds) < 2:
        return np.full(count, -1), np.full(len(subject), -1)

    # The root makes the phrases that a subject shares with its field count beside the few that are its own.
    profiles = np.sqrt(shares + 0.02)
    themes = sums_by(subject, vectors, count) * vectors.std(axis=0) / vectors.std()
    centres = unit(np.hstack([unit(profiles - profiles.mean(axis=0)), 0.7 * unit(themes)]))
    area = _gather(centres, sizes, links, claims[:, seeds])

    placed = np.r_[area, -1][subject]
    for _ in range(2):
        votes = (graph @ membership(placed, area.max() + 1)).toarray()
        placed = np.where((placed < 0) & votes.any(axis=1), votes.argmax(axis=1), placed)
    return area, placed


def _gather(centres: np.ndarray, sizes: np.ndarray, links: np.ndarray, claims: np.ndarray) -> np.ndarray:
    """k-means, from the phrases' claims. Links draw a subject to an area, and a large area draws less."""
    count = claims.shape[1]
    area, weighted = claims.argmax(axis=1), centres * np.sqrt(sizes)[:, None]
    for fewest in _FEWEST_IN_EACH_ROUND:
        sums, parts = sums_by(area, weighted, count), np.bincount(area, minlength=count)
        cosines = centres @ unit(sums).T
        # A subject is compared with the rest of its own area, or it would never leave a small one.
        at_home = (centres * unit(sums[area] - weighted)).sum(axis=1)
        cosines[np.arange(len(area)), area] = np.where(parts[area] > 1, at_home, _LIKENESS_ALONE)
        crowding = 0.15 * np.log1p(np.bincount(area, sizes, count) * count / sizes.sum())
        fit = cosines + links @ membership(area, count) / 2 + claims / 4 - crowding
        is_open = distinct(unit(sums), parts >= fewest, _SAME_AREA)
        has_home = (cosines * is_open).max(axis=1) >= _LEAST_LIKENESS
        area = np.where(has_home, np.where(is_open, fit, -np.inf).argmax(axis=1), area)
    return np.unique(area, return_inverse=True)[1]
