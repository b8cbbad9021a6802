"""How much each paper is about each stem: TF-IDF as a sparse matrix."""

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis.corpus import ABSTRACT, FIELDS, TITLE, Corpus, rank_in_run, tally
from papershelf.text import words

_TITLE_WEIGHT = 2
_NO_SUBJECT = frozenset(
    ("non", "pre", "multi", "et", "al", "https", "github", "com", *map(str.strip, words.SPELLED.values()))
)


def term_weights(corpus: Corpus) -> csr_array:
    """Papers by stems, in rows of length 1. From titles and abstracts: tracks and authors would be circular."""
    is_word = np.array([_is_telling(word) for word in corpus.vocabulary])
    usable, field = (is_word & ~corpus.is_stop)[corpus.word], corpus.field
    at = np.r_[
        np.flatnonzero(usable & (field == ABSTRACT)), np.flatnonzero(usable & (field == TITLE)).repeat(_TITLE_WEIGHT)
    ]
    paper, stem, frequency = tally(corpus.slot[at] // len(FIELDS), corpus.stem_of[corpus.word[at]])
    holders = np.bincount(stem)[stem]
    paper, stem, frequency, holders = (column[holders > 1] for column in (paper, stem, frequency, holders))
    weights = (1 + np.log(frequency)) * np.log((corpus.size + 1) / holders)
    weights /= np.sqrt(np.bincount(paper, weights**2))[paper]
    return csr_array((weights.astype(np.float32), (paper, stem)), shape=(corpus.size, len(corpus.stems)))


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
