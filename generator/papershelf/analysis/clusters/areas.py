"""The broad clusters: subjects whose papers are each other's neighbours, gathered around the widest phrases."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from papershelf.analysis.clusters.subjects import Usage, cover, distinct
from papershelf.analysis.vectors import membership, sums_by, unit

_FEWEST_SUBJECTS = 24
"""Fewer are quick to read as one list."""
_MOST = 28
_LEAST_COHESION = 0.15
_LEAST_LIKENESS = 0.3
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

    [phrases] = np.nonzero((usage.cohesion >= _LEAST_COHESION) & (usage.size > 0))
    shares = (members.T @ usage.about[:, phrases]).toarray() / sizes[:, None]
    lift = np.log(np.maximum(len(subject) / usage.size[phrases], 1))
    claims = (shares + links @ shares) * np.sqrt(usage.cohesion[phrases]) * lift
    seeds = cover(csc_array(claims * sizes[:, None]), 1e-3, min(_MOST, round(1.8 * count**0.5)))
    if len(seeds) < 2:
        return np.full(count, -1), np.full(len(subject), -1)
    claims = claims[:, seeds]
    area = claims.argmax(axis=1)

    centres = unit(sums_by(subject, vectors, count) * vectors.var(axis=0) / vectors.var())  # broad themes count most
    for fewest in _FEWEST_IN_EACH_ROUND:
        middles = unit(sums_by(area, centres * np.sqrt(sizes)[:, None], len(seeds)))
        crowding = 0.2 * np.log1p(np.bincount(area, sizes, len(seeds)) * len(seeds) / len(subject))
        cosines = centres @ middles.T
        fit = cosines + 0.7 * links @ membership(area, len(seeds)) + claims / 4 - crowding
        is_open = distinct(middles, np.bincount(area, minlength=len(seeds)) >= fewest)
        has_home = (cosines * is_open).max(axis=1) >= _LEAST_LIKENESS
        area = np.where(has_home, np.where(is_open, fit, -np.inf).argmax(axis=1), area)
    area = np.unique(area, return_inverse=True)[1]

    placed = np.r_[area, -1][subject]
    for _ in range(2):
        votes = (graph @ membership(placed, area.max() + 1)).toarray()
        placed = np.where((placed < 0) & votes.any(axis=1), votes.argmax(axis=1), placed)
    return area, placed
