"""Each paper's nearest papers by content, in near-linear time.

Two papers are alike if their vectors are, which tells a common subject from a common word, and if they share some of
their strongest terms, which tells the same problem from the same field.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis.vectors import sums_by, unit
from papershelf.analysis.weights import strongest

COUNT = 15
_TERMS_A_PAPER = 32
_TERMS_SHARE = 1 / 3
_PAPERS_A_CELL = 100
_CANDIDATES = 2_000
_ROWS_A_BATCH = 512
_CELLS_A_BATCH = 64
_SHORTLIST = 50

_FEWEST_TO_SMOOTH = 500
"""On a smaller site, most of a paper's ten nearest are on other subjects."""


class Neighbours(NamedTuple):
    """A row for each paper, nearest first. Where it has fewer than `COUNT`, itself fills the row, with likeness 0."""

    ordinals: np.ndarray
    likeness: np.ndarray
    """From 0 to 1."""

    def graph(self) -> csr_array:
        """Papers by papers: how much of each paper's neighbourhood another is. Nearer ones count for more."""
        size = len(self.ordinals)
        shares = self.likeness**2 / np.maximum((self.likeness**2).sum(axis=1, keepdims=True), 1e-9)
        graph = csr_array((shares.ravel(), (np.arange(size).repeat(COUNT), self.ordinals.ravel())), shape=(size, size))
        graph.eliminate_zeros()
        return graph


def find_neighbours(weights: csr_array, vectors: np.ndarray) -> Neighbours:
    size = len(vectors)
    terms = strongest(weights, _TERMS_A_PAPER)
    own = np.arange(size, dtype=np.int32)[:, None]
    near = own.repeat(_SHORTLIST, axis=1)
    likeness, by_terms = np.zeros((2, size, _SHORTLIST), np.float32)
    for papers, others in _cells(vectors):
        shared = (terms[others] @ (_TERMS_SHARE * terms[papers]).T).toarray().T
        scores = (1 - _TERMS_SHARE) * vectors[papers] @ vectors[others].T + shared
        count = min(_SHORTLIST, len(others))
        best = np.argpartition(scores, -count, axis=1)[:, -count:]
        near[papers, :count] = others[best]
        likeness[papers, :count], by_terms[papers, :count] = (np.take_along_axis(a, best, 1) for a in (scores, shared))

    def ranked(scores: np.ndarray) -> Neighbours:
        scores = np.where(near == own, 0, scores.clip(0, 1).round(4))
        order = np.lexsort((near, -scores))[:, :COUNT]
        return Neighbours(*(np.take_along_axis(a, order, 1) for a in (np.where(scores > 0, near, own), scores)))

    if size < _FEWEST_TO_SMOOTH:
        return ranked(likeness)
    # One abstract's choice of words is partly chance. Its neighbours' mean is not.
    smooth = unit(vectors + ranked(likeness).graph() @ vectors)
    cosines = np.stack([np.einsum("ij,ij->i", smooth, smooth[column]) for column in near.T], axis=1)
    return ranked((1 - _TERMS_SHARE) * cosines + by_terms)


def _cells(vectors: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of similar papers, each with the papers among which their neighbours are sought."""
    papers = np.flatnonzero(vectors.any(axis=1))
    if not len(papers):
        return
    vectors = vectors[papers]
    centres = vectors[:: _PAPERS_A_CELL if len(papers) > _CANDIDATES else len(papers)]
    parts = np.array_split(vectors, len(vectors) // _ROWS_A_BATCH + 1)
    for _ in range(4):  # k-means
        cell = np.concatenate([(part @ centres.T).argmax(axis=1) for part in parts])
        centres = unit(sums_by(cell, vectors, len(centres)))
    count = min(_CANDIDATES, len(papers))
    for first in range(0, len(centres), _CELLS_A_BATCH):
        for number, scores in enumerate(centres[first : first + _CELLS_A_BATCH] @ vectors.T, first):
            members, near = np.flatnonzero(cell == number), np.argpartition(scores, -count)[-count:]
            for start in range(0, len(members), _ROWS_A_BATCH):
                batch = members[start : start + _ROWS_A_BATCH]
                yield papers[batch], papers[np.union1d(near, batch)]
