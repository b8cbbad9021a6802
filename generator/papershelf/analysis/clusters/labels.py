"""What to call a cluster: the noun phrases that many of its papers use and few others do."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from papershelf.analysis.clusters.spelling import joined, spelled
from papershelf.analysis.clusters.subjects import Usage
from papershelf.analysis.corpus import Corpus
from papershelf.analysis.phrases import Phrases
from papershelf.catalog.model import Paper
from papershelf.text import words

_CANDIDATES = 30
_ALIASES = 3
_SPELLING_SAMPLE = 10
_WEAKEST_NAME = 0.25
"""Of score × √papers: a larger group is less likely to be chance, and may have a vaguer name."""
_WEAKEST_NAME_ALONE = 0.4
"""Where no broad cluster gives it a context."""
_SURE_NAME = 1.2
_GAIN_IN_A_SUBJECT = 0.07
_GAIN_IN_AN_AREA = 0.025
_PARTICIPLE = re.compile(r"..[^e]ed$")
_ADVERB = re.compile(r"(?:al|[^aeiou]e|ab|mp|[dknrst])ly$")
# The vocabulary of writing about research, whatever its subject.
_EMPTY_NOUNS = frozenset("approach framework investigation paper perspective result study".split())
_EMPTY_ALONE = frozenset(
    "algorithm analysis application data effect experiment function information learning method model performance "
    "problem process rate research review solution system task technique theory use".split()
)


class Name(NamedTuple):
    label: str
    keys: list[str]
    """Its first phrase, then the next best: in the singular and in lower case, which changes less than a spelling."""


class Labeller:
    def __init__(self, papers: Sequence[Paper], corpus: Corpus, phrases: Phrases, usage: Usage) -> None:
        self._papers, self._corpus, self._phrases, self._usage = papers, corpus, phrases, usage
        self._users = phrases.mentions.tocsc()
        is_noun = np.clip((phrases.closes + np.minimum(3 * phrases.plural, 0.3) - 0.15) / 0.3, 0.02, 1)
        is_whole = np.clip((phrases.opens - 0.03) / 0.12, 0.02, 1)
        is_subject = np.clip(usage.cohesion / 0.25, 0.04, 1) ** 0.5
        # Titles say what a paper is about: `distillation`, and not `teacher`.
        is_title = np.clip(phrases.titles / np.maximum(usage.size, 1) / 0.5, 0.1, 1) ** 0.8
        self._form = is_noun * is_whole * is_subject * is_title * np.where(phrases.length == 1, 0.6, 1)
        """How much each phrase sounds like the name of a subject, from 0 to 1."""

    def name_subjects(self, groups: Mapping[int, np.ndarray], *, has_areas: bool) -> dict[int, Name]:
        """A group that no phrase fits gets no name."""
        return self._name_all(groups, 2, _GAIN_IN_A_SUBJECT, _WEAKEST_NAME if has_areas else _WEAKEST_NAME_ALONE, ())

    def name_areas(self, groups: Mapping[int, np.ndarray], labels_in_use: Container[str]) -> dict[int, Name]:
        return self._name_all(groups, 3, _GAIN_IN_AN_AREA, 0, labels_in_use)

    def _name_all(
        self, groups: Mapping[int, np.ndarray], most: int, gain: float, weakest: float, in_use: Container[str]
    ) -> dict[int, Name]:
        scores = {number: self._candidates(members) for number, members in groups.items()}
        taken: set[int] = set()
        names = {}
        for number in _surest_first(scores):
            candidates = [phrase for phrase in scores[number] if phrase not in taken]
            members = groups[number]
            strength = scores[number][candidates[0]] * len(members) ** 0.5 if candidates else 0
            if strength <= weakest:
                continue
            chosen = self._choose(members, candidates, most, gain)
            label = self._label(chosen, members)
            # One vague word needs a second phrase, and so does a label that a part has too.
            if label in in_use or (" " not in label and strength < _SURE_NAME):
                chosen = self._choose(members, candidates, 2, 0 if label in in_use else gain / 4)
                label = self._label(chosen, members)
            taken |= {candidates[0], chosen[0]}
            keys = dict.fromkeys([*chosen, *list(scores[number])[: most - 1 + _ALIASES]])
            names[number] = Name(label, [self._key(phrase) for phrase in keys])
        return names

    def _candidates(self, members: np.ndarray) -> dict[int, float]:
        """Phrases that could name these papers, best first, with how well they would."""
        about = self._usage.about[members]
        inside = np.bincount(about.indices, about.data**2, len(self._form))
        score = (inside / len(members)) ** 0.8 * (inside / np.maximum(self._usage.size, 1)) ** 0.5 * self._form
        [used] = np.nonzero(np.bincount(about.indices) >= 3)
        best = used[np.argsort(-score[used].round(6), kind="stable")[:_CANDIDATES]]
        telling = [phrase for phrase in best.tolist() if _is_telling(self._words(phrase))]
        return {phrase: score[phrase] for phrase in telling if score[phrase] >= 0.1 * score[telling[0]]}

    def _choose(self, members: np.ndarray, candidates: list[int], most: int, least_gain: float) -> list[int]:
        """The first candidate, and further ones while they speak of many papers that those before them don't."""
        about = self._usage.about[members][:, candidates].toarray()
        precision = about.sum(axis=0) / self._usage.size[candidates]
        parts, form = [self._words(phrase) for phrase in candidates], self._form[candidates]
        users = (about > 0).sum(axis=0)

        def fuller(one: int) -> int:
            """`machine unlearning` for `unlearning`, or an acronym's long form, where many of the papers say that."""
            short = parts[one]
            # A word that many other papers use too needs it most.
            share = 0.65 if len(short) > 1 else 0.3 if precision[one] > 0.35 else 0.2
            [usual] = np.nonzero((users >= max(share * users[one], 3)) & (form >= 0.6 * form[one]))
            return next((n for n in usual.tolist() if set(short) < set(parts[n]) or _abbreviates(short, parts[n])), one)

        chosen = [fuller(0)]
        while len(chosen) < most:
            told = (about[:, chosen].max(axis=1, keepdims=True) * 2).clip(0, 1)
            # A phrase of other words says something even of papers that are spoken of already.
            is_apart = np.array([all(set(other).isdisjoint(parts[one]) for one in chosen) for other in parts])
            gain = (about * (1 - told + is_apart / 4)).mean(axis=0) * precision**0.7 * form
            best = (fuller(one) for one in np.argsort(-gain, kind="stable").tolist() if gain[one] > least_gain)
            new = next((one for one in best if not any(_repeats(parts[one], parts[old]) for old in chosen)), None)
            if new is None:
                break
            chosen.append(new)
        return [candidates[one] for one in chosen]

    def _words(self, phrase: int) -> list[str]:
        start = self._phrases.start[phrase]
        numbers = self._phrases.singulars[self._corpus.word[start : start + self._phrases.length[phrase]]]
        return [self._corpus.vocabulary[number] for number in numbers.tolist()]

    def _key(self, phrase: int) -> str:
        parts = self._words(phrase)
        return ("" if words.is_cjk(parts[0]) else " ").join(parts)

    def _label(self, phrases: Sequence[int], members: np.ndarray) -> str:
        return joined([self._spelling(phrase, members) for phrase in phrases])

    def _spelling(self, phrase: int, members: np.ndarray) -> str:
        users = self._users.indices[self._users.indptr[phrase] : self._users.indptr[phrase + 1]]
        sample = [self._papers[one] for one in members[np.isin(members, users)][:_SPELLING_SAMPLE].tolist()]
        # Most uses of `protein` qualify another noun. Where it stands alone, it is plural.
        is_plural = self._phrases.plural[phrase] >= np.clip(0.5 * self._phrases.closes[phrase], 0.1, 0.25)
        return spelled(self._words(phrase), sample, is_plural=bool(is_plural))


def _surest_first(scores: Mapping[int, Mapping[int, float]]) -> list[int]:
    """The group that a phrase fits best has the first choice."""
    return sorted(filter(scores.__getitem__, scores), key=lambda number: -max(scores[number].values()))


def _is_telling(parts: Sequence[str]) -> bool:
    if len(parts) == 1 and (len(parts[0]) == 1 or parts[0] in _EMPTY_ALONE):
        return False
    is_adjective = _PARTICIPLE.search(parts[-1]) or (len(parts) == 2 and _ADVERB.search(parts[0]))
    return parts[-1] not in _EMPTY_NOUNS and not is_adjective


def _repeats(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether they share several words or, but for those that they share, one is nothing or the other's acronym."""
    a, b = ([word for word in x if word[:4] not in {w[:4] for w in y}] for x, y in ((one, other), (other, one)))
    return not a or not b or len(one) - len(a) > 1 or _abbreviates(a, b) or _abbreviates(b, a)


def _abbreviates(short: Sequence[str], long: Sequence[str]) -> bool:
    """As `lora` does `low rank adaptation`, and `vla` does `vision language action model`."""
    if len(short) > 1 or len(long) < 2 or len(short[0]) > len(long) + 1:
        return False
    letters = iter("".join(word[:2] for word in long))
    return short[0][0] == long[0][0] and all(letter in letters for letter in short[0])
