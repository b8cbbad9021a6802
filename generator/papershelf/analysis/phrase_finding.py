"""Where the publisher's words stand in the papers, and how much each paper is about them."""

from collections.abc import Callable
from itertools import islice, pairwise, product
from typing import NamedTuple

import numpy as np

from papershelf.analysis.corpus import ABSTRACT, AUTHORS, FIELDS, Corpus
from papershelf.analysis.search.glossary import LONGEST_TERM, Glossary
from papershelf.text import words

_HEADING_WEIGHT = 3
"""A word in a title or among the keywords counts as so many in the abstract."""
_SATURATION = 1.2
_MOST_WORDINGS = 8
_ENOUGH = 3
"""No paper has every word of a sentence. As much as its rarest three counts as all of it."""


class Presence(NamedTuple):
    """Of one phrase, with a value from 0 to 1 for each paper."""

    strength: np.ndarray
    """Rare words count most, and more so when they are repeated or side by side."""
    share: np.ndarray
    """How much of the phrase the paper has, by the rarity of its words."""


class PhraseFinder:
    def __init__(self, corpus: Corpus) -> None:
        at = np.flatnonzero(~corpus.is_stop[corpus.word] & (corpus.field != AUTHORS))
        self._size, self._slot = corpus.size, corpus.slot[at]
        self._stem = corpus.stem_of[corpus.word[at]]
        self._numbers = {stem: number for number, stem in enumerate(corpus.stems)}

    def counts(self, sequence: list[str]) -> np.ndarray:
        """How often each paper has these words in a row, in any of their forms."""
        first, *others = [self._numbers.get(words.stem(word), -1) for word in sequence] or [-1]
        at = np.flatnonzero(self._stem[: max(0, len(self._stem) - len(others))] == first)
        for offset, stem in enumerate(others, 1):
            at = at[(self._stem[at + offset] == stem) & (self._slot[at + offset] == self._slot[at])]
        paper, field = np.divmod(self._slot[at], len(FIELDS))
        return np.bincount(paper, np.where(field == ABSTRACT, 1, _HEADING_WEIGHT), self._size)

    def presence(self, phrase: str) -> Presence:
        sequence = telling_words(phrase)
        single = [self.counts(list(term)) for term in dict.fromkeys(_terms(sequence))]
        paired = [self.counts(list(pair)) for pair in dict.fromkeys(pairwise(sequence))] or single
        strength = 0.6 * self._mean(single, _saturated, _ENOUGH) + 0.4 * self._mean(paired, _saturated, _ENOUGH - 1)
        return Presence(strength, self._mean(single, np.sign, _ENOUGH))

    def _mean(self, counts: list[np.ndarray], worth: Callable[[np.ndarray], np.ndarray], enough: int) -> np.ndarray:
        rarity = [np.log((self._size + 2) / (np.count_nonzero(own) + 1)) for own in counts]
        total = sum((weight * worth(own) for weight, own in zip(rarity, counts, strict=True)), np.zeros(self._size))
        return np.minimum(total / (sum(sorted(rarity)[-enough:]) or 1), 1)


def telling_words(phrase: str) -> list[str]:
    return [word for word in words.words(phrase) if word not in words.STOP_WORDS]


def wordings(phrase: str, glossary: Glossary) -> list[str]:
    """The phrase, its equivalents, and for Chinese a translation term by term."""
    sequence = words.words(phrase)
    if whole := glossary.get(" ".join(map(words.stem, sequence))):
        return [phrase, *whole]
    if not any(map(words.is_cjk, sequence)):
        return [phrase]
    choices: list[list[str]] = []
    while sequence:
        keys = {size: " ".join(map(words.stem, sequence[:size])) for size in range(1, LONGEST_TERM + 1)}
        size = max((size for size, key in keys.items() if key in glossary), default=1)
        choices.append(glossary.get(keys[size], sequence[:1]) or [""])
        sequence = sequence[size:]
    return [phrase, *map(" ".join, islice(product(*choices), _MOST_WORDINGS))]


def _terms(sequence: list[str]) -> list[tuple[str, ...]]:
    """Each word. One Chinese character says little, so they go in pairs."""
    pairs = [pair for pair in pairwise(sequence) if all(map(words.is_cjk, pair))]
    paired = {word for pair in pairs for word in pair}
    return [*pairs, *((word,) for word in sequence if word not in paired)]


def _saturated(counts: np.ndarray) -> np.ndarray:
    return np.asarray(counts / (counts + _SATURATION))
