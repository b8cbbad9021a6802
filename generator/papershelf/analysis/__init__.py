"""What is computed from the words of all papers, once, for pages, index, exports and digests alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from papershelf.analysis import corpus as corpora
from papershelf.analysis.corpus import Corpus
from papershelf.analysis.meaning import open_encoder, text_of
from papershelf.analysis.neighbours import Neighbours, find_neighbours
from papershelf.analysis.related import Relation, relate
from papershelf.analysis.topics import distinctive_phrases
from papershelf.analysis.vectors import fused, latent_vectors
from papershelf.analysis.weights import term_weights
from papershelf.catalog.model import Catalog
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


def analyse(catalog: Catalog, settings: Settings) -> Analysis:
    corpus = corpora.analyse(catalog.papers)
    weights = term_weights(corpus)
    vectors, meanings = latent_vectors(weights), None
    if encoder := open_encoder(settings):
        meanings = encoder.encode(list(map(text_of, catalog.papers)), "Encoding papers")
        vectors = fused(vectors, meanings)
    neighbours = find_neighbours(weights, vectors)
    ordinals = {paper: ordinal for ordinal, paper in enumerate(catalog.papers)}
    tracks = {track.slug: [ordinals[paper] for paper in papers] for track, papers in catalog.tracks.items()}
    phrases = distinctive_phrases(corpus, tracks)
    return Analysis(corpus, vectors, meanings, neighbours, relate(corpus, weights, neighbours), phrases)
