"""All papers' words as one array of numbers, analysed once."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from papershelf.catalog.model import Paper
from papershelf.fields.own import searched_texts
from papershelf.text import words

FIELDS = ("method", "title", "authors", "topics", "abstract", "notes")
METHOD, TITLE, AUTHORS, TOPICS, ABSTRACT, NOTES = range(len(FIELDS))
GAP = "\0"
"""Stands between two names or keywords, so that no phrase runs from one into the next. It is word 0."""


def field_texts(paper: Paper) -> tuple[str, ...]:
    names: list[str] = []
    for person, printed in zip(paper.authors, paper.printed_names, strict=True):
        parts = person.name.text.split()
        # Readers leave out middle names, and may know the name as this paper printed it.
        forms = (person.name.text, printed.text, f"{parts[0]} {parts[-1]}" if len(parts) > 2 else printed.text)
        names += {form.lower(): form for form in forms}.values()
    topics = [*(paper.track.levels if paper.track else ()), *paper.keywords]
    if not paper.title:
        # A title names the subject as well as the contribution. Without one, the opening sentence does.
        topics.append(paper.abstract.plain[:300].partition(". ")[0])
    apart = f" {GAP} ".join
    return (
        paper.method,
        paper.heading.plain,
        apart(names),
        apart(topics),
        paper.abstract.plain,
        apart(searched_texts(paper)),
    )


@dataclass(frozen=True)
class Corpus:
    size: int
    vocabulary: list[str]
    stems: list[str]
    stem_of: np.ndarray
    """For each word of the vocabulary, the number of its stem."""
    is_stop: np.ndarray
    word: np.ndarray
    """For each token, its number in the vocabulary."""
    slot: np.ndarray
    """For each token, `paper * len(FIELDS) + field`."""
    pause: np.ndarray
    """For each token, whether punctuation or the end of its field follows."""
    hyphen: np.ndarray
    """For each token, whether a hyphen follows."""
    compounds: set[tuple[str, ...]]
    """The parts of each hyphenated word, and each pair of Chinese characters."""

    @property
    def field(self) -> np.ndarray:
        return np.asarray(self.slot % len(FIELDS))

    @property
    def indexed(self) -> np.ndarray:
        """Which tokens are terms. Stop words are, among the authors: An, Do and You are surnames."""
        return np.asarray((self.word != 0) & (~self.is_stop[self.word] | (self.field == AUTHORS)))


def read_corpus(papers: Sequence[Paper]) -> Corpus:
    # Text is cut at white space first, so that each distinct piece is analysed only once.
    pieces: dict[str, int] = defaultdict(count().__next__)
    stream, lengths = array("i"), []
    for paper in papers:
        for text in field_texts(paper):
            found = text.split()
            stream.extend(map(pieces.__getitem__, found))
            lengths.append(len(found))

    numbers: dict[str, int] = defaultdict(count(1).__next__, {GAP: 0})
    compounds: set[tuple[str, ...]] = set()
    spelled: list[int] = []
    sizes, hyphens = [], []
    for piece in pieces:
        groups = [[GAP]] if piece == GAP else words.compounds(piece)
        before = len(spelled)
        for group in groups:
            spelled += map(numbers.__getitem__, group)
            hyphens += [True] * (len(group) - 1) + [False]
            if len(group) > 1:
                compounds.update(pairwise(group) if words.is_cjk(group[0]) else [tuple(group)])
        sizes.append(len(spelled) - before)

    piece_at = np.frombuffer(stream, np.int32)
    size_of = np.array(sizes, np.int32)
    size_at = size_of[piece_at]
    ends = np.cumsum(size_at, dtype=np.int32)
    source = np.repeat(np.cumsum(size_of, dtype=np.int32)[piece_at] - ends, size_at)
    source += np.arange(len(source), dtype=np.int32)
    slot = np.repeat(np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), size_at)
    pause = np.r_[slot[1:] != slot[:-1], True][: len(slot)]
    closes = np.array([not piece[-1].isalnum() for piece in pieces], bool)[piece_at]
    opens = np.array([not piece[0].isalnum() for piece in pieces], bool)[piece_at]
    pause[ends[(closes | np.r_[opens[1:], True]) & (ends > 0)] - 1] = True

    vocabulary = list(numbers)
    stems: dict[str, int] = defaultdict(count().__next__)
    stem_of = np.array([stems[words.stem(word)] for word in vocabulary], np.int32)
    is_stop = np.array([word in words.STOP_WORDS for word in vocabulary])
    word, hyphen = np.array(spelled, np.int32)[source], np.array(hyphens, bool)[source]
    return Corpus(len(papers), vocabulary, list(stems), stem_of, is_stop, word, slot, pause, hyphen, compounds)


def tally(major: np.ndarray, minor: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct pairs of two arrays in sorted order, and how often each occurs."""
    keys = (major.astype(np.int64) << 32) | minor
    keys.sort()
    starts = run_starts(keys)
    distinct = keys[starts]
    return (distinct >> 32).astype(np.int32), distinct.astype(np.int32), np.diff(starts, append=len(keys))


def run_starts(values: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.r_[True, values[1:] != values[:-1]][: len(values)])


def rank_in_run(values: np.ndarray) -> np.ndarray:
    """0, 1, 2… along each run of equal values."""
    starts = run_starts(values)
    return np.asarray(np.arange(len(values)) - np.repeat(starts, np.diff(starts, append=len(values))))


def spread(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges `start … start + size`, one after the other."""
    return np.asarray(np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum()))
