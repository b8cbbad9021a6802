"""The search index as tables of text. docs/architecture.md describes the format.

The weights are exactly those that lunr's builder gives, counted with arrays instead of one token at a time.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from papershelf.analysis.corpus import FIELDS, Corpus, run_starts, tally
from papershelf.analysis.expansions import Occurrences

BOOSTS = {"method": 1.5, "title": 2.0, "authors": 1.5, "topics": 0.7, "abstract": 1.0}
K1, B = 1.8, 0.75
"""With a higher k1 than lunr's 1.2, a word that an abstract repeats counts for more."""
_DIGITS = np.frombuffer(b"0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnop", np.uint8)
_LONGEST_CORRECTED = 30
_ROWS_A_BATCH = 2**16


class Index(NamedTuple):
    terms: dict[str, list[str]]
    """For each term its postings, then the words that it stands for."""
    positions: dict[str, str]
    vocabulary: dict[str, str]
    """`word count word count …`, by the word's first letter (`1a`) and by its second (`2a`)."""


def build_index(corpus: Corpus, expansions: Occurrences) -> Index:
    indexed = corpus.indexed
    lengths = np.bincount(corpus.slot[indexed], minlength=corpus.size * len(FIELDS))
    stems = _postings(corpus.stem_of[corpus.word[indexed]], corpus.slot[indexed], lengths, corpus.size, 1)
    terms = {corpus.stems[number]: [postings] for number, postings in stems}
    for number, postings in _postings(*_besides_the_term(expansions, corpus), lengths, corpus.size, 32):
        terms[expansions.keys[number]] = [postings]

    papers = np.bincount(tally(corpus.word[indexed], corpus.slot[indexed] // len(FIELDS))[0]).tolist()
    vocabulary: dict[str, list[str]] = defaultdict(list)
    for word, stem, count in sorted(zip(corpus.vocabulary, corpus.stem_of.tolist(), papers, strict=False)):
        if count:
            terms[corpus.stems[stem]].append(word)
            for place in (1, 2) if 2 < len(word) <= _LONGEST_CORRECTED and word[0].isalpha() else ():
                if place == 1 or len(word) > 4:
                    vocabulary[f"{place}{_letter(word[place - 1])}"].append(f"{word} {count}")
    positions = {corpus.vocabulary[number]: text for number, text in _positions(corpus)}
    return Index(terms, positions, {name: " ".join(entries) for name, entries in vocabulary.items()})


def _besides_the_term(expansions: Occurrences, corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Leave `term~` out of fields that have `term` itself, or defining an acronym would count as using it twice."""
    number_of = {f"{stem}~": number for number, stem in enumerate(corpus.stems)}
    stem = np.array([number_of.get(key, -1) for key in expansions.keys], np.int64)[expansions.key]
    stem_at = corpus.stem_of[corpus.word]
    has_twin = np.isin(stem_at, stem, kind="table")
    keep = ~np.isin(stem << 32 | expansions.slot, stem_at[has_twin].astype(np.int64) << 32 | corpus.slot[has_twin])
    return expansions.key[keep], expansions.slot[keep]


def _letter(character: str) -> str:
    return character if "a" <= character <= "z" else str(ord(character) % 10)


def _postings(
    term_at: np.ndarray, slot_at: np.ndarray, lengths: np.ndarray, size: int, step: int
) -> Iterator[tuple[int, str]]:
    """For each term: the gap to each slot, then the BM25 weight there in thousandths, to the nearest `step`."""
    term, slot, frequency = tally(term_at, slot_at)
    field = slot % len(FIELDS)
    holders = np.bincount(term)[term]  # lunr counts a paper once for each field that has the term
    idf = np.log(1 + np.abs((size - holders + 0.5) / (holders + 0.5)))
    average = np.maximum(lengths.reshape(-1, len(FIELDS)).mean(axis=0), 1e-9)
    weight = idf * ((K1 + 1) * frequency) / (K1 * (1 - B + B * (lengths[slot] / average[field])) + frequency)
    weight *= np.array([BOOSTS[name] for name in FIELDS])[field]
    return _encode(term, _gaps(slot, term), np.rint(weight * 1000 / step).astype(np.int32) * step)


def _positions(corpus: Corpus) -> Iterator[tuple[int, str]]:
    """For each word as written, stop words too: the gap to each slot, then its position there."""
    keys = corpus.word.astype(np.int64) << 32 | np.arange(len(corpus.word))
    keys.sort()
    order = keys.astype(np.int32)[np.searchsorted(keys, 1 << 32) :]
    word, slot = corpus.word[order], corpus.slot[order]
    first_token = np.searchsorted(corpus.slot, np.arange(corpus.size * len(FIELDS))).astype(np.int32)
    return _encode(word, _gaps(slot, word), order - first_token[slot])


def _gaps(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    gaps = np.diff(values, prepend=np.int32(0))
    starts = run_starts(groups)
    gaps[starts] = values[starts]
    return gaps


def _encode(groups: np.ndarray, *columns: np.ndarray) -> Iterator[tuple[int, str]]:
    """In batches of whole groups, since encoding needs several times the memory of its input."""
    cuts = np.unique(np.searchsorted(groups, groups[::_ROWS_A_BATCH])).tolist()
    for start, end in pairwise([*cuts, len(groups)]):
        yield from _encode_batch(groups[start:end], [column[start:end] for column in columns])


def _encode_batch(groups: np.ndarray, columns: Sequence[np.ndarray]) -> Iterator[tuple[int, str]]:
    """Each group's rows as text: five bits a digit, lowest first; the upper 32 digits say that more follow."""
    numbers = np.stack(columns, axis=1).ravel()
    sizes = np.ones(len(numbers), np.int8)
    for bits in range(5, 31, 5):
        sizes += numbers >= 1 << bits
    offsets = np.r_[np.int32(0), np.cumsum(sizes, dtype=np.int32)]
    digits = np.empty(offsets[-1], np.uint8)
    at = offsets[:-1]
    while len(numbers):
        more = numbers >= 32
        digits[at] = numbers & 31 | more * np.int32(32)
        numbers, at = numbers[more] >> 5, at[more] + 1
    text = _DIGITS[digits].tobytes().decode()
    starts = run_starts(groups)
    bounds: Sequence[int] = [*offsets[starts * len(columns)].tolist(), len(text)]
    return zip(groups[starts].tolist(), (text[start:end] for start, end in pairwise(bounds)), strict=True)
