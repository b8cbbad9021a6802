"""The few neighbours that a paper's page shows, each with the words that the two have in common."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis.corpus import Corpus
from papershelf.analysis.neighbours import Neighbours
from papershelf.analysis.weights import best_first, rows_of

COUNT = 5
_CONSIDERED = 8
_WEAKEST = 0.08
_SHARED_WORDS = 3
_BATCH = 2048


class Relation(NamedTuple):
    ordinal: int
    words: tuple[str, ...]


def relate(corpus: Corpus, weights: csr_array, neighbours: Neighbours) -> list[list[Relation]]:
    spelling = _usual_spellings(corpus)
    related: list[list[Relation]] = [[] for _ in range(corpus.size)]
    for first in range(0, corpus.size, _BATCH):
        paper, rank = np.nonzero(neighbours.likeness[first : first + _BATCH, :_CONSIDERED])
        paper += first
        other = neighbours.ordinals[paper, rank]
        shared = csr_array(weights[paper].multiply(weights[other]))
        is_close = (shared.sum(axis=1) >= _WEAKEST) & (np.diff(shared.indptr) > 1)
        paper, other, shared = paper[is_close], other[is_close], shared[np.flatnonzero(is_close)]
        best = best_first(shared, _SHARED_WORDS)
        found = [spelling[stem] for stem in shared.indices[best].tolist()]
        bounds = np.searchsorted(rows_of(shared)[best], np.arange(len(paper) + 1)).tolist()
        for one, another, start, end in zip(paper.tolist(), other.tolist(), bounds, bounds[1:], strict=False):
            if len(related[one]) < COUNT:
                related[one].append(Relation(another, tuple(found[start:end])))
    return related


def _usual_spellings(corpus: Corpus) -> dict[int, str]:
    order = np.argsort(np.bincount(corpus.word, minlength=len(corpus.vocabulary)), kind="stable")
    return {
        stem: corpus.vocabulary[word] for stem, word in zip(corpus.stem_of[order].tolist(), order.tolist(), strict=True)
    }
