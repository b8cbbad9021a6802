"""The narrow clusters. Each grows from a phrase that names a subject: one whose papers are each other's neighbours.

Starting from phrases, and not from chance, is what gives a cluster a name, and keeps it when papers are added.
"""

import heapq
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, vstack

from papershelf.analysis.vectors import membership, sums_by, unit

MOST = 220
_LEAST_COHESION = 0.08
_ROUNDS = 4
_SAME_SUBJECT = 0.75
_WEAKEST_CLAIM = 0.15
_BATCH = 2048
_LEAST_FIT = 0.55


class Usage(NamedTuple):
    """How the papers use the phrases."""

    about: csr_array
    """Papers by phrases, from 0 to 1: a passing mention says less than the title does."""
    size: np.ndarray
    cohesion: np.ndarray
    """For each phrase, how much likelier than by chance its papers' neighbours are about it too."""


def usage_of(about: csr_array, graph: csr_array) -> Usage:
    size = about.sum(axis=0)
    inside = np.zeros(about.shape[1])
    for rows in _batches(about.shape[0]):
        inside += (graph[rows] @ about).multiply(about[rows]).sum(axis=0)
    return Usage(about, size, inside / (size + 2) - size / about.shape[0])


def _batches(size: int) -> list[slice]:
    return [slice(first, first + _BATCH) for first in range(0, size, _BATCH)]


def smallest(papers: int) -> int:
    """The fewest papers that make a cluster."""
    return round(0.75 * float(np.log2(papers)))


def find_subjects(usage: Usage, graph: csr_array, vectors: np.ndarray) -> np.ndarray:
    """Each paper's subject as a number from 0, or -1 where none fits."""
    size = len(vectors)
    fewest = smallest(size)
    [phrases] = np.nonzero((usage.cohesion >= _LEAST_COHESION) & (usage.size >= fewest / 2) & (usage.size < size / 3))
    about = usage.about[:, phrases]
    # The narrower of two phrases that fit a paper says more of it, down to the size of a small cluster.
    worth = (
        usage.cohesion[phrases] ** 0.4
        * np.log(size / np.maximum(usage.size[phrases], max(fewest, size / MOST / 2))) ** 1.5
    )
    parts = (csr_array((about[rows] + graph[rows] @ about) * (worth.astype(np.float32) / 2)) for rows in _batches(size))
    claims = csc_array(vstack([part * (part >= _WEAKEST_CLAIM) for part in parts]))
    seeds = cover(claims, fewest / 5, MOST)
    if not seeds:
        return np.full(size, -1)
    claims = claims[:, seeds]
    subject = np.where(claims.sum(axis=1) > 0, claims.tocsr().argmax(axis=1), -1)
    named = csr_array(about[:, seeds].multiply(worth[seeds].astype(np.float32) / np.median(worth[seeds])))

    for _ in range(_ROUNDS):
        centres = unit(sums_by(subject, vectors, len(seeds)))
        is_kept = distinct(
            centres, np.bincount(subject[subject >= 0], minlength=len(seeds)) >= 0.75 * fewest, _SAME_SUBJECT
        )
        evidence = csr_array(0.7 * named + graph @ membership(subject, len(seeds)))
        for rows in _batches(size):
            fit = (vectors[rows] @ centres.T + evidence[rows].toarray()) * is_kept
            subject[rows] = np.where(fit.max(axis=1) >= _LEAST_FIT, fit.argmax(axis=1), -1)
    is_kept = np.bincount(subject[subject >= 0], minlength=len(seeds)) >= fewest
    return np.asarray(np.r_[np.where(is_kept, np.cumsum(is_kept) - 1, -1), -1][subject])


def cover(claims: csc_array, least_gain: float, most: int) -> list[int]:
    """The columns that together best explain the rows, each row by its strongest claim. Greedy, best first."""
    explained = np.zeros(claims.shape[0], np.float32)
    queue = [(-gain, column) for column, gain in enumerate(claims.sum(axis=0).tolist())]
    heapq.heapify(queue)
    chosen: list[int] = []
    while queue and -queue[0][0] >= least_gain and len(chosen) < most:
        _, column = heapq.heappop(queue)
        part = slice(claims.indptr[column], claims.indptr[column + 1])
        rows, values = claims.indices[part], claims.data[part]
        gain = float((values - explained[rows]).clip(0).sum())
        # A gain only ever falls, so one that still leads the queue needs no other to be counted again.
        if gain >= max(least_gain, -queue[0][0] if queue else 0):
            chosen.append(column)
            explained[rows] = np.maximum(explained[rows], values)
        else:
            heapq.heappush(queue, (-gain, column))
    return chosen


def distinct(centres: np.ndarray, is_large: np.ndarray, same: float) -> np.ndarray:
    """Which groups are large enough, and not an earlier one by another name: one with a cosine above `same`."""
    return np.asarray(is_large & ~np.tril((centres @ centres.T > same) & is_large, -1).any(axis=1))
