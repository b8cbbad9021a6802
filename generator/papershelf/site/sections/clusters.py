"""The clusters' index, pages and filter, and what other pages show of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from papershelf.analysis import Analysis
from papershelf.analysis.clusters.growth import timeline_of
from papershelf.analysis.clusters.model import Cluster
from papershelf.catalog.model import Paper, Track
from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site import assets
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.filters import Choice, Filter

_MOST_GROWING = 12
_MOST_NEARBY = 5
_MOST_IN_A_TRACK = 14
_FEWEST_IN_A_TRACK = 4
_LARGE_TRACK = 50


class Overview(NamedTuple):
    """What a template needs to list clusters."""

    parts: Mapping[str, list[Cluster]]
    """By the parent's slug. Those without one are under ""."""
    hues: Mapping[str, int]
    growth: Mapping[str, float]
    """Only of those that are growing."""
    growing: list[Cluster]
    since: str


def hues_of(analysis: Analysis) -> dict[str, int]:
    """The colour wheel runs once around the map, and a cluster's parts have its hue."""
    top = [one for one in analysis.clusters if not one.parent]
    angles = [np.angle((analysis.positions[list(one.members)].mean(axis=0) - 0.5) @ [1, 1j]) for one in top]
    hues = {top[number].slug: 360 * rank // len(top) for rank, number in enumerate(np.argsort(angles).tolist())}
    return {one.slug: hues[one.parent or one.slug] for one in analysis.clusters}


class Clusters(Section):
    @cached_property
    def _clusters(self) -> dict[str, Cluster]:
        return {one.slug: one for one in self.writer.analysis.clusters}

    @cached_property
    def _overview(self) -> Overview:
        clusters, timeline = self._clusters.values(), timeline_of(self.catalog.papers)
        parts = grouped(clusters, lambda one: one.parent)
        growth = {one.slug: factor for one in clusters if timeline and (factor := timeline.growth(one.members))}
        narrow = (one for one in clusters if one.slug in growth and one.slug not in parts)
        growing = sorted(narrow, key=lambda one: -growth[one.slug])[:_MOST_GROWING]
        return Overview(parts, hues_of(self.writer.analysis), growth, growing, timeline.since if timeline else "")

    def template_values(self) -> Mapping[str, object]:
        return {
            "all_clusters": lambda: self._overview if self._clusters else None,
            "clusters_of": self._of_paper,
            "clusters_in": self._in_track,
        }

    def _of_paper(self, paper: Paper) -> tuple[Cluster, ...]:
        return self.writer.analysis.clusters_of(self.writer.ordinals[paper])

    def _in_track(self, track: Track) -> list[tuple[Cluster, int]]:
        """The narrowest clusters that hold most of a large track's papers, each with how many."""
        papers = self.catalog.tracks[track]
        found = Counter(
            one for paper in papers for one in self._of_paper(paper) if one.slug not in self._overview.parts
        )
        common = [(one, size) for one, size in found.most_common(_MOST_IN_A_TRACK) if size >= _FEWEST_IN_A_TRACK]
        return common if len(papers) > _LARGE_TRACK and len(common) > 1 else []

    def tabs(self) -> Iterator[Tab]:
        if self._clusters:
            yield Tab(30, self.t("clusters"), at.CLUSTERS)

    def documents(self) -> Iterator[Document]:
        if self._clusters:
            yield Document(at.CLUSTERS, "clusters", partial(Content, self.t("clusters")))
        for one in self._clusters.values():
            # A broad cluster shows its most central papers only, as its parts list the others.
            members = one.members[: self.settings.page_size] if one.slug in self._overview.parts else one.members
            papers, more = [self.catalog.papers[ordinal] for ordinal in members], partial(self._cluster, one)
            page, selection = at.of_cluster(one.slug), f"cluster={one.slug}"
            yield from self.listing(page, "cluster", one.label, papers, more, selection=selection)

    def _cluster(self, cluster: Cluster) -> dict[str, Any]:
        analysis = self.writer.analysis
        around = analysis.levels[:, analysis.neighbours.ordinals[list(cluster.members)].ravel()]
        numbers = around[0] if cluster.slug in self._overview.parts else around.max(axis=0)
        times = Counter(numbers[numbers >= 0].tolist())
        near = (analysis.clusters[number] for number, count in times.most_common() if count >= len(numbers) / 50)
        nearby = [one for one in near if one.slug not in (cluster.slug, cluster.parent)][:_MOST_NEARBY]
        return {"cluster": cluster, "parent": self._clusters.get(cluster.parent), "nearby": nearby}

    def filters(self) -> Iterator[Filter]:
        if self._clusters:
            choices = [Choice(one.slug, one.label, one.members) for one in self._clusters.values()]
            yield Filter("cluster", self.t("facet_cluster"), choices, page="clusters/{}", order=15)

    def assets(self) -> Iterator[tuple[str, bytes]]:
        if self._clusters:
            yield from assets.page_files("clusters", self.t)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Addresses that a cluster may have had in an earlier build lead to it."""
        where = self.writer.addresses
        for one in self._clusters.values():
            target = where.url(at.of_cluster(one.slug))
            for page in map(at.of_cluster, one.aliases):
                yield (
                    where.file(page),
                    self.writer.render("redirect.html", root=where.root(page), target=target).encode(),
                )
