"""What is computed from the words of all papers, once, for pages, index, exports and digests alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from papershelf.analysis.clusters import find_clusters, levels_of
from papershelf.analysis.clusters.model import Cluster, edited
from papershelf.analysis.corpus import Corpus, read_corpus
from papershelf.analysis.layout import lay_out
from papershelf.analysis.meaning import open_encoder, text_of
from papershelf.analysis.neighbours import Neighbours, find_neighbours
from papershelf.analysis.phrases import find_phrases
from papershelf.analysis.related import Relation, relate
from papershelf.analysis.topics import distinctive_phrases
from papershelf.analysis.vectors import fused, latent_vectors
from papershelf.analysis.weights import term_weights, with_phrases
from papershelf.catalog.model import Catalog
from papershelf.core.errors import Problem
from papershelf.core.settings import Settings


@dataclass(frozen=True, eq=False)
class Analysis:
    """It speaks of papers by ordinal: their position in `Catalog.papers`."""

    corpus: Corpus
    vectors: np.ndarray
    """What each paper is about, as a row of float32 of length 1, or of zeros where it shares no word with another."""
    meanings: np.ndarray | None
    """With a `model:`, its own vectors of the papers: of length 1, and not centred. `vectors` draws on them."""
    neighbours: Neighbours
    related: Sequence[Sequence[Relation]]
    phrases: Mapping[str, Sequence[str]]
    """By the track's slug."""
    clusters: tuple[Cluster, ...]
    """Those without a parent come first, and the larger before the smaller. A small site has none."""
    positions: np.ndarray
    """Each paper's x and y on the map, from 0 to 1."""
    warnings: tuple[Problem, ...]

    def clusters_of(self, ordinal: int) -> tuple[Cluster, ...]:
        """From broad to narrow."""
        return tuple(self.clusters[number] for number in self.levels[:, ordinal].tolist() if number >= 0)

    @cached_property
    def levels(self) -> np.ndarray:
        return levels_of(self.clusters, self.corpus.size)


def analyse(catalog: Catalog, settings: Settings) -> Analysis:
    # Sums that are split among threads round differently, and the layout makes a last digit visible.
    with threadpool_limits(1, "blas"):
        return _analyse(catalog, settings)


def _analyse(catalog: Catalog, settings: Settings) -> Analysis:
    papers = catalog.papers
    corpus = read_corpus(papers)
    stems, phrases = term_weights(corpus), find_phrases(corpus)
    terms = with_phrases(stems, phrases)
    vectors, meanings = latent_vectors(terms), None
    if encoder := open_encoder(settings):
        meanings = encoder.encode(list(map(text_of, papers)), "Encoding papers")
        vectors = fused(vectors, meanings)
    neighbours = find_neighbours(terms, vectors)
    found = find_clusters(papers, corpus, phrases, vectors, neighbours) if settings.clusters.enabled else ()
    clusters, warnings = edited(found, settings.clusters)
    ordinals = {paper: ordinal for ordinal, paper in enumerate(papers)}
    tracks = {track.slug: [ordinals[paper] for paper in members] for track, members in catalog.tracks.items()}
    return Analysis(
        corpus=corpus,
        vectors=vectors,
        meanings=meanings,
        neighbours=neighbours,
        related=relate(corpus, stems, neighbours),
        phrases=distinctive_phrases(corpus, tracks),
        clusters=clusters,
        positions=lay_out(vectors, neighbours, levels_of(found, len(papers))),
        warnings=warnings,
    )
