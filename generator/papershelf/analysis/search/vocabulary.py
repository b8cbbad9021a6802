"""Lists of words, for completing what is unfinished and mending what is mistyped."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from papershelf.analysis.corpus import FIELDS, Corpus, tally
from papershelf.catalog.model import Paper
from papershelf.core.resources import installed_file
from papershelf.text import words

_LONGEST = 30
_ENGLISH_WORDS = 35_000


@cache
def english_words() -> list[str]:
    """Everyday English, commonest first."""
    counts = json.loads(gzip.decompress(installed_file("spellchecker", "resources/en.json.gz").read_bytes()))
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)[:_ENGLISH_WORDS]
    return [word for word in ranked if word.isascii() and word.isalpha()]


def paper_counts(corpus: Corpus, tokens: np.ndarray) -> dict[str, int]:
    """In how many papers each word is, among those tokens."""
    counts = np.bincount(tally(corpus.word[tokens], corpus.slot[tokens] // len(FIELDS))[0]).tolist()
    return {word: count for word, count in zip(corpus.vocabulary, counts, strict=False) if count}


def word_lists(papers: Sequence[Paper], corpus: Corpus) -> dict[str, str]:
    """`1a` and `2a` are `word count word count …` by first and by second letter.

    `ena` is the English words in a that no paper has: whoever types one of them has made no mistake.
    """
    joined = ["".join(parts) for parts in corpus.compounds if len(parts) == 2 and parts[1].isdecimal()]
    joined += [words.letters(paper.method) for paper in papers]
    counts = dict.fromkeys(joined, 1) | paper_counts(corpus, corpus.indexed)
    lists: dict[str, list[str]] = defaultdict(list)
    for word, count in sorted(counts.items()):
        if 2 < len(word) <= _LONGEST and word[0].isalpha():
            for place in (1, 2) if len(word) > 4 else (1,):
                lists[f"{place}{_letter(word[place - 1])}"].append(f"{word} {count}")
    for word in sorted(english_words()):
        if len(word) > 3 and word not in counts:
            lists[f"en{word[0]}"].append(word)
    return {name: " ".join(entries) for name, entries in lists.items()}


def _letter(character: str) -> str:
    return character if "a" <= character <= "z" else str(ord(character) % 10)
