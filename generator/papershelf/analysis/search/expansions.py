"""Other ways to write a term, found while building so that the page only looks them up.

`pretrain!form` lists the papers that write the word in parts ("pre-training", "pre training"), and `pinn!form` those
that write the acronym out. `neural! network` lists those with that phrase or its acronym. A key with a `!` lies in the
shard of its first term, which the query needs anyway.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from papershelf.analysis.corpus import Corpus, spread
from papershelf.analysis.search.acronyms import MAX_WORDS, Phrase, find_acronyms
from papershelf.analysis.search.lexicon import Lexicon
from papershelf.catalog.model import Paper
from papershelf.text import words

OTHER_FORM = "!form"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_BITS = 22
_TO_SIEVE = np.uint64(64 - _SIEVE_BITS)


class Occurrences(NamedTuple):
    keys: list[str]
    key: np.ndarray
    slot: np.ndarray


def find_expansions(papers: Sequence[Paper], corpus: Corpus, lexicon: Lexicon, known: Iterable[Phrase]) -> Occurrences:
    """`known` are phrases to list besides those that the papers define."""
    wanted: dict[Phrase, set[str]] = defaultdict(set)
    for parts in corpus.compounds:
        if not all(map(str.isdecimal, parts)):  # 1-2 is not 12
            wanted[lexicon.phrase(parts)].add(words.stem("".join(parts)) + OTHER_FORM)
    acronyms = find_acronyms(papers, corpus, lexicon)
    for acronym, phrases in acronyms.meanings.items():
        for phrase in phrases:
            wanted[phrase].add(acronym + OTHER_FORM)
    spelled = {phrase: "! ".join(lexicon.terms[term] for term in phrase) for phrase in {*acronyms.phrases, *known}}
    for phrase, name in spelled.items():
        if len(phrase) > 1:
            wanted[phrase].add(name)

    keys = sorted({key for found in wanted.values() for key in found})
    numbers = {key: number for number, key in enumerate(keys)}
    key, slot = _find(wanted, numbers, lexicon.term_at, corpus)
    abbreviated = np.array([numbers[spelled[phrase]] for phrase in acronyms.phrases], np.int32)
    return Occurrences(keys, np.r_[key, abbreviated], np.r_[slot, corpus.slot[acronyms.tokens]])


def _find(
    wanted: dict[Phrase, set[str]], keys: dict[str, int], term_at: np.ndarray, corpus: Corpus
) -> tuple[np.ndarray, np.ndarray]:
    """Where each phrase occurs. Runs of terms are hashed, and grow only while some phrase starts like them."""
    found_keys, found_slots = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    rows = [
        (keys[key], len(phrase), *phrase, *(0,) * (MAX_WORDS - len(phrase)))
        for phrase, found in wanted.items()
        if 0 < len(phrase) <= MAX_WORDS
        for key in found
    ]
    table = np.array(rows, np.uint64).reshape(-1, MAX_WORDS + 2)
    goal = np.zeros(len(table), np.uint64)
    at = np.arange(len(term_at), dtype=np.int32)
    hashes = np.zeros(len(at), np.uint64)
    for length in range(1, MAX_WORDS + 1):
        inside = at + length <= len(term_at)
        at, hashes = at[inside], hashes[inside]
        hashes = (hashes + term_at[at + length - 1].astype(np.uint64) + np.uint64(1)) * _MULTIPLIER
        goal = (goal + table[:, length + 1] + np.uint64(1)) * _MULTIPLIER
        sieve = np.zeros(2**_SIEVE_BITS, bool)
        sieve[goal[table[:, 1] >= length] >> _TO_SIEVE] = True
        alive = sieve[hashes >> _TO_SIEVE] & (corpus.slot[at] == corpus.slot[at + length - 1])
        at, hashes = at[alive], hashes[alive]

        complete = np.flatnonzero(table[:, 1] == length)
        complete = complete[np.argsort(goal[complete])]
        sieve[:] = False
        sieve[goal[complete] >> _TO_SIEVE] = True
        likely = sieve[hashes >> _TO_SIEVE]
        first, last = (np.searchsorted(goal[complete], hashes[likely], side) for side in ("left", "right"))
        found_keys.append(table[complete[spread(first, last - first)], 0].astype(np.int32))
        found_slots.append(np.repeat(corpus.slot[at[likely]], last - first))
    return np.concatenate(found_keys), np.concatenate(found_slots)
