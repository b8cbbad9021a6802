"""Each paper's nearest papers by content, in near-linear time.

Candidates share some of their strongest terms. They are then weighed by their vectors too, which tells a common
subject from a common word.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis.weights import best_first, rows_of, strongest

COUNT = 15
_TERMS_A_PAPER = 32
_PAPERS_A_TERM = 60
_CANDIDATES = 60
_WEAKEST_CANDIDATE = 0.02
_BATCH = 512


class Neighbours(NamedTuple):
    """A row for each paper, nearest first. Where it has fewer than `COUNT`, itself fills the row, with likeness 0."""

    ordinals: np.ndarray
    likeness: np.ndarray
    """From 0 to 1."""


def find_neighbours(weights: csr_array, vectors: np.ndarray) -> Neighbours:
    size = len(vectors)
    terms = strongest(weights, _TERMS_A_PAPER)
    postings = strongest(terms.T.tocsr(), _PAPERS_A_TERM)
    ordinals = np.repeat(np.arange(size, dtype=np.int32), COUNT).reshape(size, COUNT)
    likeness = np.zeros((size, COUNT), np.float32)
    for first in range(0, size, _BATCH):
        scores = terms[first : first + _BATCH] @ postings
        scores.data[(scores.data < _WEAKEST_CANDIDATE) | (rows_of(scores) + first == scores.indices)] = 0
        scores.eliminate_zeros()
        scores = strongest(scores, _CANDIDATES)
        paper = rows_of(scores) + first
        scores.data = (scores.data + np.einsum("ij,ij->i", vectors[paper], vectors[scores.indices]).clip(0)) / 2
        best = best_first(scores, COUNT)
        rank = np.arange(len(best)) - np.searchsorted(paper[best], paper[best])
        ordinals[paper[best], rank], likeness[paper[best], rank] = scores.indices[best], scores.data[best]
    return Neighbours(ordinals, likeness)
