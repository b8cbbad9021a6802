"""The tracks' index, pages and filters."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from papershelf.catalog.model import Catalog, Track
from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.filters import Choice, Filter

_MOST_FREQUENT = 8


def overview(catalog: Catalog) -> dict[str, Any]:
    """What a chart of tracks needs."""
    largest_first = sorted(catalog.tracks, key=lambda track: (-len(catalog.tracks[track]), track.slug))
    untracked = sum(not paper.track for paper in catalog.papers)
    return {"catalog": catalog, "children": grouped(largest_first, lambda track: track.parent), "untracked": untracked}


class Tracks(Section):
    @cached_property
    def _overview(self) -> dict[str, Any]:
        return overview(self.catalog)

    def tabs(self) -> Iterator[Tab]:
        yield Tab(50, self.t("tracks"), at.TRACKS)

    def documents(self) -> Iterator[Document]:
        yield Document(at.TRACKS, "tracks", partial(Content, self.t("tracks"), self._overview))
        if untracked := [paper for paper in self.catalog.papers if not paper.track]:
            more = {"venues": False}.copy
            yield from self.listing(
                at.UNTRACKED, "list", self.t("untracked"), untracked, more, selection="track=untracked"
            )
        for track, papers in self.catalog.tracks.items():
            values, selection = partial(self._track, track), f"track={track.slug}"
            yield from self.listing(at.of_track(track), "track", track.levels[-1], papers, values, selection=selection)

    def _track(self, track: Track) -> dict[str, Any]:
        frequent = self._frequent_authors[track]
        return self._overview | {
            "track": track,
            "phrases": self.writer.analysis.phrases[track.slug],
            "frequent": [person for person, times in frequent if times > 1],
            "some_authors": [person for person, _ in frequent],
            "feed": at.of_feed(track) if track in self._with_feed else "",
        }

    @cached_property
    def _frequent_authors(self) -> dict[Track, list[Any]]:
        return {
            track: Counter(one for paper in papers for one in dict.fromkeys(paper.authors)).most_common(_MOST_FREQUENT)
            for track, papers in self.catalog.tracks.items()
        }

    @cached_property
    def _with_feed(self) -> set[Track]:
        return {paper.track.lineage[0] for paper in self.catalog.papers if paper.track and paper.first_seen}

    def filters(self) -> Iterator[Filter]:
        ordinals = {t: [self.writer.ordinals[paper] for paper in papers] for t, papers in self.catalog.tracks.items()}
        names = Counter(track.levels[1] for track in ordinals if len(track.levels) == 2)
        areas = [Choice(track.slug, track.label, found) for track, found in ordinals.items() if not track.parent]
        topics = [
            Choice(track.slug, track.label if names[track.levels[1]] > 1 else track.levels[1], found)
            for track, found in ordinals.items()
            if len(track.levels) == 2
        ]
        yield Filter("area", self.t("facet_area"), areas, "", page="tracks/{}", order=10)
        yield Filter("topic", self.t("facet_topic"), topics, "", page="tracks/{}", order=11)
        every = [Choice(track.slug, track.label, found) for track, found in ordinals.items()]
        untracked = [ordinal for paper, ordinal in self.writer.ordinals.items() if not paper.track]
        yield Filter("track", "", [*every, Choice("untracked", self.t("untracked"), untracked)], match="words")
