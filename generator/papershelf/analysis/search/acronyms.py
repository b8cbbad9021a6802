"""What each acronym stands for: in the paper that defines it, and in those that take it as known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from papershelf.analysis.corpus import AUTHORS, FIELDS, Corpus, tally
from papershelf.analysis.search.lexicon import Lexicon
from papershelf.catalog.model import Paper
from papershelf.text import words

MAX_WORDS = 6
_DEFINITION = re.compile(r"\(([A-Za-z][A-Za-z\d-]{1,9})([),;])")
_USUAL = 0.15
"""The share of an acronym's definitions from which a long form is one of its meanings."""
_SETTLED = 0.8
"""The share from which it is the meaning in papers that give none."""
_DOUBT = 3
"""Two letters mean many things, so they count as having this many other definitions."""
Phrase = tuple[int, ...]
"""Numbers of terms."""


class Acronyms(NamedTuple):
    meanings: dict[str, list[Phrase]]
    """By the acronym's stem."""
    tokens: np.ndarray
    """The tokens that are acronyms of a known meaning."""
    phrases: list[Phrase]
    """For each of those, what it stands for there."""


def long_forms(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each "long form (LF)": the fewest words before the bracket that hold the acronym's letters in order.

    There are no words where the acronym is defined in a way that can't be read.
    """
    for match in _DEFINITION.finditer(text):
        if sum(map(str.isupper, match[1])) < 2:
            continue
        acronym = words.letters(re.sub(r"(?<=[A-Z])s$", "", match[1]))
        clause = re.split(r"[.,;:()]\s", text[max(0, match.start() - 90) : match.start()])[-1]
        before = words.words(clause)[-MAX_WORDS:]
        by_initials = [size for size in range(2, len(before) + 1) if _spells(acronym, before[-size:], initials=True)]
        sizes = by_initials or [s for s in range(2, len(before) + 1) if _spells(acronym, before[-s:], initials=False)]
        if sizes or match[2] == ")":
            yield acronym, tuple(before[-sizes[0] :] if sizes else ())


def _spells(acronym: str, phrase: list[str], *, initials: bool) -> bool:
    if phrase[0][0] != acronym[0] or phrase[0] in words.STOP_WORDS or len(phrase) > len(acronym) + 2:
        return False
    letters = iter("".join(word[0] for word in phrase) if initials else "".join(phrase))
    return all(letter in letters for letter in acronym)


def find_acronyms(papers: Sequence[Paper], corpus: Corpus, lexicon: Lexicon) -> Acronyms:
    own: dict[tuple[str, int], Phrase] = {}
    for ordinal, paper in enumerate(papers):
        for acronym, long_form in long_forms(paper.abstract.plain):
            key = words.stem(acronym), ordinal
            if acronym not in words.STOP_WORDS and not own.get(key):
                own[key] = lexicon.phrase(long_form)
    definitions: dict[str, Counter[Phrase]] = defaultdict(Counter)
    for (acronym, _), phrase in own.items():
        if phrase:
            definitions[acronym][phrase] += 1
    meanings = {
        acronym: [phrase for phrase, times in found.items() if times >= _USUAL * found.total()]
        for acronym, found in definitions.items()
    }

    numbers = np.array([lexicon.numbers.get(acronym, 0) for acronym in definitions], np.int32)
    stem_at = corpus.stem_of[corpus.word]
    tokens = np.flatnonzero(np.isin(stem_at, numbers[numbers > 0], kind="table") & (corpus.field != AUTHORS))
    stems, ordinals = stem_at[tokens], corpus.slot[tokens] // len(FIELDS)
    users = np.bincount(tally(stems, ordinals)[0], minlength=len(corpus.stems))
    settled: dict[str, Phrase] = {}
    for (acronym, found), number in zip(definitions.items(), numbers.tolist(), strict=True):
        [(phrase, times)] = found.most_common(1)
        is_everyday_word = times < _USUAL * users[number]
        if times >= _SETTLED * (found.total() + _DOUBT * (len(acronym) < 3)) and not is_everyday_word:
            settled[acronym] = phrase
    places = zip(map(corpus.stems.__getitem__, stems.tolist()), ordinals.tolist(), strict=True)
    phrases = [own.get(place, settled.get(place[0], ())) for place in places]
    return Acronyms(meanings, tokens[np.array(list(map(bool, phrases)), bool)], list(filter(None, phrases)))
