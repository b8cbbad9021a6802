"""Everything that is computed from the papers' words, as one value that can come back from another process."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from papershelf.model import Catalog
from papershelf.search.corpus import analyse
from papershelf.search.expansions import find_expansions
from papershelf.search.index import build_index
from papershelf.search.related import Relation, find_related
from papershelf.search.topics import distinctive_phrases
from papershelf.site.shards import Table, split_table


class Findings(NamedTuple):
    related: Sequence[Sequence[Relation]]
    phrases: Mapping[str, Sequence[str]]
    """By the track's slug."""
    terms: Table
    positions: Table
    vocabulary: Mapping[str, str]


def study(catalog: Catalog) -> Findings:
    corpus = analyse(catalog.papers)
    ordinals = {paper: ordinal for ordinal, paper in enumerate(catalog.papers)}
    members = {track.slug: [ordinals[paper] for paper in papers] for track, papers in catalog.tracks.items()}
    related, phrases = find_related(corpus), distinctive_phrases(corpus, members)
    index = build_index(corpus, find_expansions(catalog.papers, corpus))
    return Findings(related, phrases, split_table(index.terms), split_table(index.positions), index.vocabulary)
