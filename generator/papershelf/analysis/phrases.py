"""The words and runs of words that several titles share, and which papers use each: the names that subjects have."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis.corpus import ABSTRACT, FIELDS, TITLE, Corpus
from papershelf.text import words

_MOST_WORDS = 5
_PAPERS_A_TITLE = 8_000
"""A phrase needs two titles, and one more for each so many papers."""
_TITLE_MENTIONS = 3
_FEW_TITLES = 1_000
"""With fewer papers, few phrases are in two titles, and those that abstracts repeat count too."""
_NO_PLURAL = ("ss", "us", "sis", "bias", "news", "series", "species", "bayes")
_LINKING_WORDS = frozenset(
    "above across against along among around behind below between beyond during near over past through toward towards "
    "under upon using versus vs within without".split()
)


@dataclass(frozen=True, eq=False)
class Phrases:
    singulars: np.ndarray
    """For each word of the vocabulary, the number of its singular, or its own."""
    mentions: csr_array
    """Papers by phrases: how often the paper uses it. Once in the title counts as several times."""
    start: np.ndarray
    """For each phrase, a token where it begins."""
    length: np.ndarray
    titles: np.ndarray
    """How many titles have it."""
    opens: np.ndarray
    """The share of its uses that follow punctuation or a stop word."""
    closes: np.ndarray
    """The share that come before one. A noun phrase often does, and an adjective or half a name hardly ever."""
    plural: np.ndarray
    """The share that end in a plural."""

    def about(self) -> csr_array:
        """Papers by phrases, from 0 to 1: a passing mention says less than the title does."""
        return csr_array((self.mentions / _TITLE_MENTIONS).minimum(1))


def find_phrases(corpus: Corpus) -> Phrases:
    singulars = _singulars(corpus.vocabulary)
    field = corpus.field
    is_cjk = np.array([words.is_cjk(word) for word in corpus.vocabulary])[corpus.word]
    is_word = np.array([any(map(str.isalpha, word)) for word in corpus.vocabulary])[corpus.word]
    is_stop = (corpus.is_stop | [word in _LINKING_WORDS for word in corpus.vocabulary])[corpus.word]
    after_hyphen, before_hyphen = np.r_[False, corpus.hyphen[:-1]] & ~is_cjk, corpus.hyphen & ~is_cjk
    # A stop word may stand inside a hyphenated word, as in out-of-distribution.
    usable = is_word & (~is_stop | after_hyphen | before_hyphen) & ((field == TITLE) | (field == ABSTRACT))
    joins = np.r_[usable[1:] & ~corpus.pause[:-1], False][: len(usable)]
    opens = np.r_[True, corpus.pause[:-1] | (is_stop[:-1] & ~before_hyphen[:-1])]
    closes = corpus.pause | np.r_[is_stop[1:] & ~after_hyphen[1:], True]
    fewest = 4 if corpus.size < _FEW_TITLES else 2 + corpus.size // _PAPERS_A_TITLE

    # Runs grow by a word at a time, and only while enough titles have them.
    at = np.flatnonzero(usable & ~after_hyphen).astype(np.int32)
    run = np.zeros(len(at), np.int64)
    uses, columns, count = [], [], 0
    for length in range(1, _MOST_WORDS + 1):
        keys = run * len(singulars) + singulars[corpus.word[at + length - 1]]
        is_counted = (field[at] == TITLE) | (corpus.size < _FEW_TITLES)
        kept, times = np.unique(keys[is_counted], return_counts=True)
        kept = np.r_[kept[times >= fewest], np.iinfo(np.int64).max]
        run = np.searchsorted(kept, keys)
        is_kept = kept[run] == keys
        at, run = at[is_kept], run[is_kept]
        last = at + length - 1

        is_whole = ~before_hyphen[last] & ~is_stop[last] & (~is_cjk[last] | (length > 1))
        first, end, phrase = at[is_whole], last[is_whole], run[is_whole]
        total = np.maximum(np.bincount(phrase, minlength=len(kept)), 1)
        start = np.zeros(len(kept), np.int32)
        start[phrase] = first
        traits = (opens[first], closes[end], singulars[corpus.word[end]] != corpus.word[end])
        shares = [np.bincount(phrase, trait, len(kept)) / total for trait in traits]
        titles = np.bincount(phrase[field[first] == TITLE], minlength=len(kept))
        columns.append((start, np.full(len(kept), length), titles, *shares))
        uses.append((first, (phrase + count).astype(np.int32)))
        count += len(kept)
        at, run = at[joins[last]], run[joins[last]]

    first, phrase = map(np.concatenate, zip(*uses, strict=True))
    weight = np.where(field[first] == TITLE, np.float32(_TITLE_MENTIONS), np.float32(1))
    mentions = csr_array((weight, (corpus.slot[first] // len(FIELDS), phrase)), shape=(corpus.size, count))
    return Phrases(singulars, mentions, *map(np.concatenate, zip(*columns, strict=True)))


def _singulars(vocabulary: list[str]) -> np.ndarray:
    """Stems would be too coarse: generation and generalisation are two subjects."""
    numbers = {word: number for number, word in enumerate(vocabulary)}
    singulars = np.arange(len(vocabulary), dtype=np.int32)
    for number, word in enumerate(vocabulary):
        if len(word) > 3 and word[-1] == "s" and not word.endswith(_NO_PLURAL):
            forms = (word[:-1], word[:-3] + "y" if word.endswith("ies") else word[:-2] if word[-2] == "e" else "")
            singulars[number] = next((numbers[form] for form in forms if form in numbers), number)
    return singulars
