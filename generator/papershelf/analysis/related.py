"""Each paper's nearest papers by content, in near-linear time.

First, TF-IDF cosine over each paper's strongest terms and each term's strongest papers. These candidates are then
weighed by their themes too, which tells a common subject from a common word.
"""

from typing import NamedTuple

import numpy as np

from papershelf.analysis.corpus import ABSTRACT, FIELDS, TITLE, Corpus, rank_in_run, run_starts, spread, tally
from papershelf.text import words

COUNT = 5
_TERMS_A_PAPER = 32
_PAPERS_A_TERM = 60
_CANDIDATES = 40
_TITLE_WEIGHT = 2
_THEMES = 48
_THEME_TERMS = 3_000
_THEME_SAMPLE = 5_000
_WEAKEST_CANDIDATE = 0.03
_WEAKEST = 0.08
_SHARED_WORDS = 3
_BATCH = 512
_NO_SUBJECT = frozenset(
    ("non", "pre", "multi", "et", "al", "https", "github", "com", *map(str.strip, words.SPELLED.values()))
)


class Relation(NamedTuple):
    ordinal: int
    words: tuple[str, ...]


class _Matrix(NamedTuple):
    """Sparse, sorted by row."""

    row: np.ndarray
    column: np.ndarray
    value: np.ndarray

    def where(self, keep: np.ndarray) -> "_Matrix":
        return _Matrix(self.row[keep], self.column[keep], self.value[keep])

    def strongest(self, count: int) -> "_Matrix":
        """The greatest values of each row, best first. Rounding them keeps ties the same on every machine."""
        keys = self.row.astype(np.int64) << 24 | ((1 - np.minimum(self.value, 2) / 2) * (2**24 - 1)).astype(np.int64)
        order = np.argsort(keys, kind="stable")
        return self.where(order[rank_in_run(self.row[order]) < count])

    def normalised(self) -> "_Matrix":
        return self._replace(value=self.value / np.sqrt(np.bincount(self.row, self.value**2))[self.row])


def find_related(corpus: Corpus) -> list[list[Relation]]:
    weights = _weights(corpus)
    vectors = weights.strongest(_TERMS_A_PAPER)
    near = _nearest(vectors, corpus.size, _CANDIDATES)
    closeness = near.value + _theme_likeness(weights, corpus.size, near)
    best = near._replace(value=np.maximum(closeness, 0)).strongest(2 * COUNT)

    pair, stem, weight = _matches(weights, best.row, best.column)
    telling = _Matrix(pair, stem, weight).strongest(_SHARED_WORDS)
    spelling = _usual_spellings(corpus)
    shared_words: list[list[str]] = [[] for _ in best.row]
    for number, term in zip(telling.row.tolist(), telling.column.tolist(), strict=True):
        shared_words[number].append(spelling[term])
    related: list[list[Relation]] = [[] for _ in range(corpus.size)]
    cosines = np.bincount(pair, weight, len(best.row)).tolist()
    for paper, other, found, cosine in zip(best.row.tolist(), best.column.tolist(), shared_words, cosines, strict=True):
        if cosine >= _WEAKEST and len(found) > 1 and len(related[paper]) < COUNT:
            related[paper].append(Relation(other, tuple(found)))
    return related


def _weights(corpus: Corpus) -> _Matrix:
    """From titles and abstracts only: tracks and authors would be circular evidence."""
    is_word = np.array([_is_telling(word) for word in corpus.vocabulary])
    usable, field = (is_word & ~corpus.is_stop)[corpus.word], corpus.field
    at = np.r_[
        np.flatnonzero(usable & (field == ABSTRACT)), np.flatnonzero(usable & (field == TITLE)).repeat(_TITLE_WEIGHT)
    ]
    paper, stem, frequency = tally(corpus.slot[at] // len(FIELDS), corpus.stem_of[corpus.word[at]])
    holders = np.bincount(stem)[stem]
    weights = (1 + np.log(frequency)) * np.log((corpus.size + 1) / holders)
    return _Matrix(paper, stem, weights).where(holders > 1).normalised()


def _is_telling(word: str) -> bool:
    return not word.isascii() or (len(word) > 1 and word[0].isalpha() and word not in _NO_SUBJECT)


def _theme_likeness(weights: _Matrix, size: int, pairs: _Matrix) -> np.ndarray:
    """The cosine of each pair in latent semantic space: a randomised SVD, fitted on a sample of bounded size."""
    if size < 4 * _THEMES:
        return np.zeros(len(pairs.row))
    holders = np.bincount(weights.column)
    common = np.argsort(-holders, kind="stable")[:_THEME_TERMS]
    column_of = np.full(len(holders), len(common))
    column_of[common] = np.arange(len(common))

    def dense(rows: np.ndarray) -> np.ndarray:
        starts = np.searchsorted(weights.row, rows)
        sizes = np.searchsorted(weights.row, rows, "right") - starts
        at = spread(starts, sizes)
        block = np.zeros((len(rows), len(common) + 1), np.float32)
        block[np.repeat(np.arange(len(rows)), sizes), column_of[weights.column[at]]] = weights.value[at]
        return block[:, :-1]

    sample = dense(np.arange(0, size, -(-size // _THEME_SAMPLE)))
    mean = sample.mean(axis=0)
    sample -= mean
    basis = np.random.default_rng(0).standard_normal((len(common), _THEMES), np.float32)
    for _ in range(3):
        basis = sample.T @ (sample @ basis)
    basis = np.linalg.qr(basis)[0]
    blocks = np.array_split(np.arange(size), -(-size // _BATCH))
    themes = np.concatenate([dense(rows) @ basis for rows in blocks]) - mean @ basis
    themes /= np.maximum(np.linalg.norm(themes, axis=1, keepdims=True), 1e-9)
    parts = np.array_split(np.arange(len(pairs.row)), len(blocks))
    return np.concatenate([np.einsum("ij,ij->i", themes[pairs.row[at]], themes[pairs.column[at]]) for at in parts])


def _nearest(vectors: _Matrix, size: int, count: int) -> _Matrix:
    postings = _Matrix(vectors.column, vectors.row, vectors.value).strongest(_PAPERS_A_TERM)
    starts = np.searchsorted(postings.row, vectors.column)
    sizes = np.searchsorted(postings.row, vectors.column, "right") - starts
    found = []
    for first in range(0, size, _BATCH):
        part = slice(*np.searchsorted(vectors.row, (first, first + _BATCH)))
        at = spread(starts[part], sizes[part])
        products = np.repeat(vectors.value[part], sizes[part]) * postings.value[at]
        # Paper, other paper and product share one integer, since sorting values is much faster than sorting indices.
        pairs = np.repeat(vectors.row[part] - first, sizes[part]).astype(np.int64) << 28 | postings.column[at]
        packed = np.sort(pairs << 24 | (products * (2**24 - 1)).astype(np.int64))
        runs = run_starts(packed >> 24)
        sums = np.add.reduceat(packed & (2**24 - 1), runs) / 2**24 if len(runs) else np.zeros(0)
        scores = _Matrix((packed[runs] >> 52) + first, packed[runs] >> 24 & (2**28 - 1), sums)
        found.append(scores.where((scores.row != scores.column) & (sums >= _WEAKEST_CANDIDATE)).strongest(count))
    return _Matrix(*map(np.concatenate, zip(*found, strict=True)))


def _matches(matrix: _Matrix, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For pairs of rows: the pair's number, each column that both rows have, and the product of their values."""
    keys = matrix.row.astype(np.int64) << 32 | matrix.column
    order = np.argsort(keys)
    keys, matrix = keys[order], matrix.where(order)
    found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0))]
    for offset in range(0, len(first), 64 * _BATCH):
        part = slice(offset, offset + 64 * _BATCH)
        starts = np.searchsorted(matrix.row, first[part])
        sizes = np.searchsorted(matrix.row, first[part], "right") - starts
        at, pair = spread(starts, sizes), np.repeat(np.arange(len(sizes)) + offset, sizes)
        wanted = second[pair].astype(np.int64) << 32 | matrix.column[at]
        other = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        both = keys[other] == wanted
        found.append((pair[both], matrix.column[at[both]], matrix.value[at[both]] * matrix.value[other[both]]))
    pair, column, product = map(np.concatenate, zip(*found, strict=True))
    return pair, column, product


def _usual_spellings(corpus: Corpus) -> dict[int, str]:
    order = np.argsort(np.bincount(corpus.word, minlength=len(corpus.vocabulary)), kind="stable")
    return {
        stem: corpus.vocabulary[word] for stem, word in zip(corpus.stem_of[order].tolist(), order.tolist(), strict=True)
    }
