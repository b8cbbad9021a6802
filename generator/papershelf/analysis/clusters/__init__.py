"""Papers grouped by what they are about, on one level or two. docs/clusters.md tells how."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from papershelf.analysis.clusters.areas import find_areas
from papershelf.analysis.clusters.labels import Labeller, Name
from papershelf.analysis.clusters.model import Cluster
from papershelf.analysis.clusters.subjects import find_subjects, usage_of
from papershelf.analysis.corpus import Corpus
from papershelf.analysis.neighbours import Neighbours
from papershelf.analysis.phrases import Phrases
from papershelf.catalog.model import Paper
from papershelf.text import slugs

_FEWEST_PAPERS = 60
_FEWEST_CLUSTERS = 2
_BROAD = "around "
"""Begins a broad cluster's slug, since one of its parts often has the same phrase."""


def find_clusters(
    papers: Sequence[Paper], corpus: Corpus, phrases: Phrases, vectors: np.ndarray, neighbours: Neighbours
) -> tuple[Cluster, ...]:
    """Those without a parent come first, and the larger before the smaller."""
    if len(papers) < _FEWEST_PAPERS:
        return ()
    graph = neighbours.graph()
    usage = usage_of(phrases.about(), graph)
    labeller = Labeller(papers, corpus, phrases, usage)
    subject = find_subjects(usage, graph, vectors)
    parents, area = find_areas(subject, usage, graph, vectors)

    subjects = _members(subject, vectors)
    subject_names = labeller.name_subjects(subjects, has_areas=bool(area.max() >= 0))
    parts = np.bincount(parents[list(subject_names)] + 1, minlength=area.max() + 2)[1:]
    areas = {number: members for number, members in _members(area, vectors).items() if parts[number] > 1}
    area_names = labeller.name_areas(areas, {name.label for name in subject_names.values()})

    broad = {number: _cluster(name, areas[number], _BROAD, "") for number, name in area_names.items()}
    narrow = [
        _cluster(name, subjects[number], "", broad[parents[number]].slug if parents[number] in broad else "")
        for number, name in subject_names.items()
    ]
    found = sorted([*broad.values(), *narrow], key=lambda one: (bool(one.parent), -len(one.members), one.slug))
    return _with_own_aliases(found) if len(found) >= _FEWEST_CLUSTERS else ()


def levels_of(clusters: Sequence[Cluster], size: int) -> np.ndarray:
    """Two rows: each paper's cluster without a parent, and its cluster with one, as a position in `clusters` or -1."""
    levels = np.full((2, size), -1, np.int32)
    for number, cluster in enumerate(clusters):
        levels[int(bool(cluster.parent)), list(cluster.members)] = number
    return levels


def _members(group: np.ndarray, vectors: np.ndarray) -> dict[int, np.ndarray]:
    found = {}
    for number in np.unique(group[group >= 0]).tolist():
        members = np.flatnonzero(group == number)
        centrality = vectors[members] @ vectors[members].mean(axis=0)
        found[number] = members[np.argsort(-centrality.round(5), kind="stable")]
    return found


def _cluster(name: Name, members: np.ndarray, prefix: str, parent: str) -> Cluster:
    slug, *aliases = (slugs.slug(prefix + key) for key in name.keys)
    return Cluster(slug, name.label, tuple(members.tolist()), parent, tuple(aliases))


def _with_own_aliases(clusters: Sequence[Cluster]) -> tuple[Cluster, ...]:
    """An alias goes to the cluster that ranks it highest."""
    owners = {one.slug: "" for one in clusters}
    for _, alias, slug in sorted((rank, alias, one.slug) for one in clusters for rank, alias in enumerate(one.aliases)):
        owners.setdefault(alias, slug)
    return tuple(replace(one, aliases=tuple(a for a in one.aliases if owners[a] == one.slug)) for one in clusters)
