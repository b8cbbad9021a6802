"""What pages show of the analysis of all papers' words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from papershelf.analysis.corpus import Corpus
from papershelf.analysis.related import Relation, find_related
from papershelf.analysis.topics import distinctive_phrases
from papershelf.catalog.model import Catalog


class Findings(NamedTuple):
    related: Sequence[Sequence[Relation]]
    phrases: Mapping[str, Sequence[str]]
    """By the track's slug."""


def study(catalog: Catalog, corpus: Corpus) -> Findings:
    ordinals = {paper: ordinal for ordinal, paper in enumerate(catalog.papers)}
    members = {track.slug: [ordinals[paper] for paper in papers] for track, papers in catalog.tracks.items()}
    return Findings(find_related(corpus), distinctive_phrases(corpus, members))
