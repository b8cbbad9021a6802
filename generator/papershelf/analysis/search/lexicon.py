"""The term that stands for each word: its stem, or `stem/sense` where the stemmer has joined different words."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from papershelf.analysis.corpus import Corpus
from papershelf.text import words


class Lexicon:
    def __init__(self, corpus: Corpus) -> None:
        self.terms = list(corpus.stems)
        """The stems keep their numbers, and the senses follow."""
        self.term_of = corpus.stem_of.copy()
        """For each word of the corpus's vocabulary, the number of its term."""
        self.spellings: dict[str, list[str]] = {}
        """By stem."""
        self.numbers = {term: number for number, term in enumerate(self.terms)}
        self._by_word: dict[str, int | None] = {}
        members: dict[int, list[int]] = defaultdict(list)
        for word, stem in enumerate(corpus.stem_of.tolist()):
            members[stem].append(word)
        for number, found in members.items():
            stem = corpus.stems[number]
            self.spellings[stem] = spellings = [corpus.vocabulary[word] for word in found]
            if len(found) > 1 and len(set(senses := words.senses(spellings, stem))) > 1:
                self.term_of[found] = [self._add(f"{stem}/{sense}") for sense in senses]
        self._by_word |= zip(corpus.vocabulary, self.term_of.tolist(), strict=True)
        self.term_at: np.ndarray = self.term_of[corpus.word]
        """For each token, the number of its term."""

    def _add(self, term: str) -> int:
        if term not in self.numbers:
            self.numbers[term] = len(self.terms)
            self.terms.append(term)
        return self.numbers[term]

    def find(self, word: str) -> int | None:
        """The number of any word's term, if a paper has it. browser/search/postings.js does the same."""
        if word not in self._by_word:
            stem = words.stem(word)
            spellings = self.spellings.get(stem, [])
            own, *senses = words.senses([word, *spellings], stem)
            self._by_word[word] = self._by_word[spellings[senses.index(own)]] if own in senses else None
        return self._by_word[word]

    def phrase(self, spelled: Iterable[str]) -> tuple[int, ...]:
        """The numbers of the words' terms, or none if no paper has one of them."""
        numbers = [self.find(word) for word in spelled]
        return () if None in numbers else tuple(number for number in numbers if number is not None)
