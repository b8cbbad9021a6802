"""How much each paper is about each stem: TF-IDF as a sparse matrix."""

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from papershelf.analysis.corpus import ABSTRACT, FIELDS, TITLE, Corpus, rank_in_run
from papershelf.analysis.phrases import Phrases
from papershelf.text import words

_TITLE_WEIGHT = 2
_BATCH = 2048
_PHRASES_WEIGHT = 0.3
_NO_SUBJECT = frozenset(
    ("non", "pre", "multi", "et", "al", "https", "github", "com", *map(str.strip, words.SPELLED.values()))
)


def term_weights(corpus: Corpus) -> csr_array:
    """Papers by stems, in rows of length 1. From titles and abstracts: tracks and authors would be circular."""
    is_word = np.array([_is_telling(word) for word in corpus.vocabulary])
    stem_of = np.where(is_word & ~corpus.is_stop, corpus.stem_of, -1)
    times = np.zeros(len(FIELDS), np.float32)
    times[[TITLE, ABSTRACT]] = _TITLE_WEIGHT, 1
    counts = []
    for first in range(0, corpus.size, _BATCH):
        tokens = slice(*corpus.slot.searchsorted(np.array([first, first + _BATCH], np.int32) * len(FIELDS)))
        (paper, field), stem = np.divmod(corpus.slot[tokens], len(FIELDS)), stem_of[corpus.word[tokens]]
        at = np.flatnonzero((stem >= 0) & (times[field] > 0))
        shape = min(_BATCH, corpus.size - first), len(corpus.stems)
        counts.append(csr_array((times[field[at]], (paper[at] - first, stem[at])), shape=shape))
    return _tf_idf(csr_array(vstack(counts)))


def with_phrases(weights: csr_array, phrases: Phrases) -> csr_array:
    """With more columns, for runs of words: a world model is about neither the world nor models."""
    runs = phrases.mentions[:, np.flatnonzero(phrases.length > 1)]
    both = hstack([weights, _PHRASES_WEIGHT * _tf_idf(runs)], "csr")
    return _normalised(csr_array(both))


def _tf_idf(counts: csr_array) -> csr_array:
    """In place. A term of only one paper relates it to none, and is left out."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = np.where(holders > 1, np.log((counts.shape[0] + 1) / np.maximum(holders, 1)), 0).astype(np.float32)
    counts.data = (1 + np.log(counts.data)) * rarity[counts.indices]
    counts.eliminate_zeros()
    return _normalised(counts)


def _normalised(matrix: csr_array) -> csr_array:
    row = rows_of(matrix)
    matrix.data /= np.sqrt(np.bincount(row, matrix.data**2)).astype(np.float32)[row]
    return matrix


def _is_telling(word: str) -> bool:
    return not word.isascii() or (len(word) > 1 and word[0].isalpha() and word not in _NO_SUBJECT)


def rows_of(matrix: csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def best_first(matrix: csr_array, count: int) -> np.ndarray:
    """Where the greatest values of each row are stored, for values from 0 to 2. Rounding keeps ties the same."""
    row = rows_of(matrix)
    keys = row.astype(np.int64) << 20 | ((1 - np.clip(matrix.data, 0, 2) / 2) * (2**20 - 1)).astype(np.int64)
    return np.argsort(keys, kind="stable")[rank_in_run(row) < count]


def strongest(matrix: csr_array, count: int) -> csr_array:
    """Only the greatest values of each row."""
    at = best_first(matrix, count)
    return csr_array((matrix.data[at], (rows_of(matrix)[at], matrix.indices[at])), shape=matrix.shape)
