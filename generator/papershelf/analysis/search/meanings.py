"""Postings by meaning: the papers that the model puts nearest to each word, so that the page needs no model."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from papershelf.analysis.meaning import Encoder
from papershelf.analysis.search.digits import encode_rows
from papershelf.analysis.search.lexicon import Lexicon
from papershelf.analysis.search.vocabulary import english_words
from papershelf.analysis.vectors import unit
from papershelf.text import words

_EVERYDAY_WORDS = 15_000
_FEWEST_PAPERS = 3
"""A rarer word that is not English is mostly a name, of which the model knows nothing."""
_PAPERS_A_WORD = 150
_NEAR = 0.2
"""A word has no bearing on the site unless some paper has this cosine with it."""
_FAINT = 0.13
_LEVELS = 40
_CELLS_A_BATCH = 2**23


def meaning_table(
    lexicon: Lexicon, counts: Mapping[str, int], vectors: np.ndarray, encoder: Encoder
) -> dict[str, list[Any]]:
    """`counts` are the papers' words outside names of authors, and `vectors` the model's for the papers."""
    spelled = _words_by_term(lexicon, counts)
    # What all words have in common says nothing, and nor does what all papers have.
    asked, papers = (
        unit(rows - rows.mean(axis=0)) for rows in (encoder.encode(list(spelled.values()), "Encoding words"), vectors)
    )
    kept = min(_PAPERS_A_WORD, len(papers))
    texts: list[str] = []
    for part in np.array_split(asked, 1 + len(asked) * len(papers) // _CELLS_A_BATCH):
        cosines = part @ papers.T
        nearest = np.argpartition(cosines, -kept, axis=1)[:, -kept:]
        values = np.take_along_axis(cosines, nearest, axis=1)
        values *= (values >= _FAINT) & (values.max(axis=1, keepdims=True) >= _NEAR)
        texts += encode_rows(nearest, np.rint(values * _LEVELS))
    return {f"{term}!meaning": [text] for term, text in zip(spelled, texts, strict=True) if text}


def _words_by_term(lexicon: Lexicon, counts: Mapping[str, int]) -> dict[str, str]:
    """Each term as a reader would spell it: the papers' "forgetting" is a narrower notion than "forget"."""
    english = english_words()
    everyday = [word for rank, word in enumerate(english) if rank < _EVERYDAY_WORDS or word in counts]
    technical = sorted((word for word in counts if counts[word] >= _FEWEST_PAPERS), key=lambda w: (-counts[w], w))
    spelled: dict[str, str] = {}
    for word in (*everyday, *technical):
        if len(word) > 1 and word.isalpha() and word not in words.STOP_WORDS:
            number = lexicon.find(word)
            spelled.setdefault(words.stem(word) if number is None else lexicon.terms[number], word)
    return spelled
