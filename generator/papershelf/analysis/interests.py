"""Which papers answer an interest, how well, and why.

A score adds up the interest's words, the likeness to its example papers and, with a model, the nearness in meaning.
It is on one scale for all interests and all weeks, so that a poor week's best paper does not pass for a good one.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis import Analysis
from papershelf.analysis.meaning import Encoder
from papershelf.analysis.phrase_finding import PhraseFinder, telling_words, wordings
from papershelf.analysis.search.glossary import Glossary
from papershelf.analysis.vectors import unit
from papershelf.analysis.weights import term_weights

GOOD = 0.22
"""The least score of a match."""
_WORDS, _LATENT, _MEANING = 0.6, 0.1, 1.2
_FURTHER_PHRASES = 0.25
_MOST_OF_A_PHRASE, _NOT_SCATTERED = 0.75, 0.4
"""The share and the strength at which a paper has a phrase. One mention of the very phrase is enough."""
_LENT = 0.25
_ALIKE = 0.3
"""How much two examples must have in common for that to count in full."""
_CHANCE_NEARNESS = 0.2


class Wish(NamedTuple):
    """An interest, with its papers as ordinals."""

    phrases: Sequence[str] = ()
    examples: Sequence[int] = ()
    unwanted_phrases: Sequence[str] = ()
    unwanted_papers: Sequence[int] = ()


class Match(NamedTuple):
    ordinal: int
    score: float
    by: Literal["words", "example", "meaning"]
    phrase: str = ""
    example: int = -1


class Matcher:
    def __init__(self, analysis: Analysis, glossary: Glossary, encoder: Encoder | None) -> None:
        self._analysis, self._glossary, self._encoder = analysis, glossary, encoder
        self._finder = PhraseFinder(analysis.corpus)

    def matches(self, wish: Wish) -> list[Match]:
        """The good ones, best first. The examples themselves are no news."""
        worded = {text: phrase for phrase in wish.phrases for text in wordings(phrase, self._glossary)}
        phrases, examples = list(worded.values()), list(dict.fromkeys(wish.examples))
        nothing = np.zeros((1, self._analysis.corpus.size))
        found = [self._finder.presence(text) for text in worded]
        strength = np.array([one.strength for one in found]) if found else nothing
        share = np.array([one.share for one in found]) if found else nothing
        has_phrase = (share >= _MOST_OF_A_PHRASE) & (strength >= _NOT_SCATTERED)
        nearness = self._nearness(list(worded)) if phrases and self._encoder else nothing
        likeness, nearest = self._likeness(examples) if examples else (nothing[0], nothing[0])

        further = (strength * has_phrase).sum(axis=0) - (strength * has_phrase).max(axis=0)
        parts = np.array([_WORDS * (strength.max(axis=0) + _FURTHER_PHRASES * further), likeness, nearness.max(axis=0)])
        score = self._with_neighbours(parts.sum(axis=0), examples)
        # Neighbours may tip the scale, but make no match by themselves.
        is_match = ((score >= GOOD) & (parts.sum(axis=0) >= (1 - _LENT) * GOOD)) | has_phrase.any(axis=0)
        is_match[[*examples, *wish.unwanted_papers]] = False
        for text in (text for phrase in wish.unwanted_phrases for text in wordings(phrase, self._glossary)):
            is_match &= self._finder.counts(telling_words(text)) == 0

        def explained(at: int) -> Match:
            if has_phrase[:, at].any():
                return Match(at, score[at], "words", phrases[(strength[:, at] * has_phrase[:, at]).argmax()])
            if examples and parts[1, at] >= parts[2, at] and parts[1, at] >= parts[0, at] / 2:
                return Match(at, score[at], "example", example=examples[nearest[at]])
            by = nearness if parts[2, at] > parts[0, at] else strength
            return Match(at, score[at], "meaning", phrases[by[:, at].argmax()])

        chosen = np.flatnonzero(is_match)
        return [explained(at) for at in chosen[np.argsort(-score[chosen].round(5), kind="stable")].tolist()]

    @cached_property
    def _weights(self) -> csr_array:
        return term_weights(self._analysis.corpus)

    def _likeness(self, examples: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """To the examples together, and which of them is nearest. What they share says most about the interest."""
        own, vectors = self._weights[examples].toarray(), self._analysis.vectors
        each = self._weights @ own.T
        together = np.maximum(self._weights @ unit(own.sum(axis=0)), each.max(axis=1) * 0.75)
        shared = (own.sum(axis=0) ** 2 - (own**2).sum(axis=0)) / 2 if len(examples) > 1 else own[0] ** 2
        agreement = min(1, np.sqrt(max(shared.sum(), 0) / (len(examples) - 1)) / _ALIKE) if examples[1:] else _ALIKE
        likeness = together + agreement * (self._weights @ unit(shared))
        likeness += _LATENT * (vectors @ unit(vectors[examples].sum(axis=0)))
        # Among few papers, common words weigh more, and everything is a little like everything.
        usual = np.delete(likeness, examples)
        chance = np.median(usual) if len(usual) else 0
        return np.maximum(likeness - chance, 0), each.argmax(axis=1)

    def _nearness(self, phrases: list[str]) -> np.ndarray:
        """Models differ in how near they put texts that have nothing in common, so that is taken off."""
        assert self._encoder
        assert self._analysis.meanings is not None
        cosines = self._encoder.encode(phrases) @ self._analysis.meanings.T
        usual = np.quantile(cosines, 0.25, axis=1, keepdims=True)
        return np.asarray(_MEANING * np.maximum((cosines - usual) / np.maximum(1 - usual, 1e-6) - _CHANCE_NEARNESS, 0))

    def _with_neighbours(self, score: np.ndarray, examples: list[int]) -> np.ndarray:
        """A paper among matches is likelier to be one. An example lends no more than the best of the others."""
        ordinals, likeness = self._analysis.neighbours
        lent = np.minimum(score, np.delete(score, examples).max(initial=0))
        around = (lent[ordinals] * likeness).sum(axis=1) / np.maximum(likeness.sum(axis=1), 1)
        return np.asarray((1 - _LENT) * score + _LENT * around)
