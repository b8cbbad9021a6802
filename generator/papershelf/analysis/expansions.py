"""Other ways to write a term, found while building so that the page only looks them up.

`pretrain~` lists the papers that write the word in parts ("pre-training", "pre training"), and `pinn~` those
that write the acronym out. `physic inform neural network` lists those with that long form or its acronym,
and `felix dangel` those with that author.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from papershelf.analysis.corpus import AUTHORS, Corpus, spread, tally
from papershelf.catalog.model import Paper
from papershelf.text import words

MAX_WORDS = 6
_DEFINITION = re.compile(r"\(([A-Za-z][A-Za-z\d-]{1,9})[),;]")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
Phrase = tuple[str, ...]


class Occurrences(NamedTuple):
    keys: list[str]
    key: np.ndarray
    slot: np.ndarray


def long_forms(text: str) -> Iterator[tuple[str, Phrase]]:
    """Each "long form (LF)": the fewest words before the bracket that hold the acronym's letters in order."""
    for match in _DEFINITION.finditer(text):
        if sum(map(str.isupper, match[1])) < 2:
            continue
        acronym = words.letters(re.sub(r"(?<=[A-Z])s$", "", match[1]))
        clause = re.split(r"[.,;:()]\s", text[max(0, match.start() - 90) : match.start()])[-1]
        before = words.words(clause)[-MAX_WORDS:]
        by_initials = [size for size in range(2, len(before) + 1) if _spells(acronym, before[-size:], initials=True)]
        sizes = by_initials or [s for s in range(2, len(before) + 1) if _spells(acronym, before[-s:], initials=False)]
        if sizes:
            yield acronym, tuple(before[-sizes[0] :])


def _spells(acronym: str, phrase: list[str], *, initials: bool) -> bool:
    if phrase[0][0] != acronym[0] or phrase[0] in words.STOP_WORDS or len(phrase) > len(acronym) + 2:
        return False
    letters = iter("".join(word[0] for word in phrase) if initials else "".join(phrase))
    return all(letter in letters for letter in acronym)


def find_expansions(papers: Sequence[Paper], corpus: Corpus) -> Occurrences:
    number_of = {stem: number for number, stem in enumerate(corpus.stems)}
    stem_at = corpus.stem_of[corpus.word]
    wanted: dict[Phrase, set[str]] = defaultdict(set)
    for parts in corpus.compounds:
        if len(parts) <= MAX_WORDS and not all(map(str.isdecimal, parts)):  # 1-2 is not 12
            wanted[tuple(map(words.stem, parts))].add(words.stem("".join(parts)) + "~")

    definitions: dict[str, Counter[Phrase]] = defaultdict(Counter)
    for paper in papers:
        for acronym, phrase in set(long_forms(paper.abstract.plain)):
            if acronym not in words.STOP_WORDS:
                definitions[words.stem(acronym)][tuple(map(words.stem, phrase))] += 1
    is_prose = corpus.field != AUTHORS
    users = np.bincount(tally(stem_at[is_prose], corpus.slot[is_prose])[0], minlength=len(corpus.stems))
    for acronym, phrases in definitions.items():
        for phrase, times in phrases.items():
            if times >= 0.15 * phrases.total():
                wanted[phrase].add(acronym + "~")
                # The way back holds only where the acronym mostly means this, and is no everyday word.
                if acronym in number_of and times >= max(0.5 * phrases.total(), 0.15 * users[number_of[acronym]]):
                    wanted[phrase].add(" ".join(phrase))
                    wanted[acronym,].add(" ".join(phrase))

    keys = sorted({key for found in wanted.values() for key in found})
    key, slot = _find(wanted, {key: number for number, key in enumerate(keys)}, number_of, stem_at, corpus)

    in_name = np.flatnonzero(~is_prose[:-1] & (corpus.word[:-1] != 0) & (corpus.word[1:] != 0))
    in_name = in_name[corpus.slot[in_name] == corpus.slot[in_name + 1]]
    pairs, pair_at = np.unique(stem_at[in_name].astype(np.int64) << 32 | stem_at[in_name + 1], return_inverse=True)
    numbers = {key: number for number, key in enumerate(keys)}
    names = (f"{corpus.stems[pair >> 32]} {corpus.stems[pair & 0xFFFFFFFF]}" for pair in pairs.tolist())
    name_key = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
    return Occurrences(list(numbers), np.r_[key, name_key[pair_at]], np.r_[slot, corpus.slot[in_name]])


def _find(
    wanted: dict[Phrase, set[str]], keys: dict[str, int], number_of: dict[str, int], stem_at: np.ndarray, corpus: Corpus
) -> tuple[np.ndarray, np.ndarray]:
    """Where each phrase occurs. Runs of stems are hashed, and grow only while some phrase starts like them."""
    found_keys, found_slots = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    rows = [
        (keys[key], len(phrase), *(number_of[stem] for stem in phrase), *(0,) * (MAX_WORDS - len(phrase)))
        for phrase, found in wanted.items()
        if all(stem in number_of for stem in phrase)
        for key in found
    ]
    table = np.array(rows, np.uint64).reshape(-1, MAX_WORDS + 2)
    goal = np.zeros(len(table), np.uint64)
    at = np.arange(len(stem_at), dtype=np.int32)
    hashes = np.zeros(len(at), np.uint64)
    for length in range(1, MAX_WORDS + 1):
        inside = at + length <= len(stem_at)
        at, hashes = at[inside], hashes[inside]
        hashes = (hashes + stem_at[at + length - 1].astype(np.uint64) + np.uint64(1)) * _MULTIPLIER
        goal = (goal + table[:, length + 1] + np.uint64(1)) * _MULTIPLIER
        sieve = np.zeros(2**24, bool)
        sieve[goal[table[:, 1] >= length] >> np.uint64(40)] = True
        alive = sieve[hashes >> np.uint64(40)] & (corpus.slot[at] == corpus.slot[at + length - 1])
        at, hashes = at[alive], hashes[alive]

        complete = np.flatnonzero(table[:, 1] == length)
        complete = complete[np.argsort(goal[complete])]
        sieve[:] = False
        sieve[goal[complete] >> np.uint64(40)] = True
        likely = sieve[hashes >> np.uint64(40)]
        first, last = (np.searchsorted(goal[complete], hashes[likely], side) for side in ("left", "right"))
        found_keys.append(table[complete[spread(first, last - first)], 0].astype(np.int32))
        found_slots.append(np.repeat(corpus.slot[at[likely]], last - first))
    return np.concatenate(found_keys), np.concatenate(found_slots)
