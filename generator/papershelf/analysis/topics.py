"""The phrases that set a track's papers apart from the rest."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from papershelf.analysis.corpus import ABSTRACT, FIELDS, TITLE, Corpus, spread, tally
from papershelf.text import words

T = TypeVar("T")
COUNT = 8
_CANDIDATES = 60
# The vocabulary of writing about research, whatever its subject.
_FILLER = frozenset(
    words.stem(word)
    for word in "able achieve across address al approach art available based both challenge code com compared "
    "consistently demonstrate each effective enable et existing experiment extensive first framework further github "
    "https improve including introduce io key many method new novel often one only outperform over paper present prior "
    "propose provide recent remain require result several show significant state study through two under use various "
    "well widely without work between largely unexplored underexplored".split()
)


def distinctive_phrases(corpus: Corpus, groups: Mapping[T, Sequence[int]]) -> dict[T, list[str]]:
    """For each group of papers, the runs of two or three words that many of them use and few others do."""
    fillers = np.array([stem in _FILLER for stem in corpus.stems])[corpus.stem_of]
    is_word = np.array([word[0].isalpha() for word in corpus.vocabulary])
    usable = (is_word & ~corpus.is_stop & ~fillers)[corpus.word] & np.isin(corpus.field, (TITLE, ABSTRACT))
    joins = np.r_[usable[:-1] & usable[1:] & ~corpus.pause[:-1], False]
    # A phrase doesn't start or end inside a hyphenated word.
    may_start, may_end = ~np.r_[False, corpus.hyphen[:-1]], ~corpus.hyphen
    if not all(word.isascii() for word in corpus.vocabulary):
        is_cjk = np.array([words.is_cjk(word) for word in corpus.vocabulary])[corpus.word]
        may_start, may_end = may_start | is_cjk, may_end | is_cjk
    two = np.flatnonzero(joins[:-1] & may_start[: len(joins) - 1] & may_end[1:])
    three = np.flatnonzero(joins[:-2] & joins[1:-1] & may_start[:-2] & may_end[2:])
    stem = corpus.stem_of[corpus.word].astype(np.int64)
    keys = np.r_[stem[two] << 21 | stem[two + 1], stem[three] << 42 | stem[three + 1] << 21 | stem[three + 2]]
    start, length = np.r_[two, three], np.repeat((2, 3), (len(two), len(three)))
    _, example, phrase_at = np.unique(keys, return_index=True, return_inverse=True)
    paper, phrase, _ = tally(corpus.slot[start] // len(FIELDS), phrase_at)
    overall = np.bincount(phrase, minlength=len(example))
    paper, phrase = paper[overall[phrase] > 1], phrase[overall[phrase] > 1]
    bounds = np.searchsorted(paper, np.arange(corpus.size + 1))

    found: dict[T, list[str]] = {}
    for group, ordinals in groups.items():
        members = np.array(ordinals)
        used, inside = np.unique(phrase[spread(bounds[members], np.diff(bounds)[members])], return_counts=True)
        lift = (inside / len(members)) / (overall[used] / corpus.size)
        is_everything = len(members) > corpus.size / 2
        score = inside * (1 if is_everything else np.log(lift / 1.5)) * (1 + 0.3 * (length[example[used]] == 3))
        score = np.where(inside >= 2 + (len(members) > 50), score.round(6), 0)
        chosen: list[set[int]] = []
        found[group] = []
        for best in np.argsort(-score, kind="stable")[:_CANDIDATES]:
            at = example[used[best]]
            tokens = range(start[at], start[at] + length[at])
            stems = {int(stem[token]) for token in tokens}
            if score[best] > 0 and len(chosen) < COUNT and all(len(stems & other) < 2 for other in chosen):
                chosen.append(stems)
                found[group].append(_spelled(corpus, tokens))
    return found


def _spelled(corpus: Corpus, tokens: range) -> str:
    text = ""
    for token in tokens:
        word = corpus.vocabulary[corpus.word[token]]
        text += word + ("" if words.is_cjk(word) else "-" if corpus.hyphen[token] else " ")
    return text.rstrip("- ")
