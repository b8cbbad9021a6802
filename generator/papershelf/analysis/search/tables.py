"""All that the search page knows of the papers' words. docs/architecture.md describes the formats."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from papershelf.analysis import Analysis
from papershelf.analysis.meaning import Encoder
from papershelf.analysis.search.digits import encode_rows
from papershelf.analysis.search.expansions import find_expansions
from papershelf.analysis.search.glossary import Glossary, glossary_table
from papershelf.analysis.search.index import position_table, term_table
from papershelf.analysis.search.lexicon import Lexicon
from papershelf.analysis.search.meanings import meaning_table
from papershelf.analysis.search.vocabulary import word_lists
from papershelf.catalog.model import Paper
from papershelf.text import words

_LIKENESS_LEVELS = 31


class Tables(NamedTuple):
    terms: dict[str, list[Any]]
    positions: dict[str, str]
    word_lists: dict[str, str]
    glossary: Glossary
    neighbours: list[str]


def build_tables(papers: Sequence[Paper], analysis: Analysis, own: Path | None, encoder: Encoder | None) -> Tables:
    """`own` is the publisher's glossary."""
    corpus = analysis.corpus
    lexicon = Lexicon(corpus)
    glossary = glossary_table(own, lexicon)
    phrases = {lexicon.phrase(words.words(text)) for equivalents in glossary.values() for text in equivalents}
    terms = term_table(corpus, lexicon, find_expansions(papers, corpus, lexicon, phrases))
    if encoder and analysis.meanings is not None:
        terms |= meaning_table(corpus, lexicon, analysis.meanings, encoder)
    ordinals, likeness = analysis.neighbours
    neighbours = encode_rows(ordinals, np.rint(likeness * _LIKENESS_LEVELS))
    return Tables(terms, position_table(corpus), word_lists(papers, corpus), glossary, neighbours)
