"""What's new: the papers of each day on which some were added, and the feeds."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from papershelf.catalog.model import Paper
from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site.documents import Document, Section, Tab
from papershelf.site.feeds import feed_files, newest_first
from papershelf.site.filters import Filter, choices_by
from papershelf.site.sections.venues import LINKS_A_PAGE


class Days(Section):
    def tabs(self) -> Iterator[Tab]:
        if any(paper.first_seen for paper in self.catalog.papers):
            yield Tab(20, self.t("new"), at.NEW)

    def documents(self) -> Iterator[Document]:
        days = grouped(newest_first(self.catalog.papers), lambda paper: paper.first_seen)
        links = [(str(day), at.of_day(day), len(papers)) for day, papers in days.items() if day]
        if links:
            yield from self.listing(at.NEW, "links", self.t("new"), links, {"feed": at.FEED}.copy, size=LINKS_A_PAGE)
        for (day, page, _), papers in zip(links, days.values(), strict=True):
            ordered = sorted(
                papers, key=lambda p: (not _is_picked(p), not _is_picked(p) and at.of_track(p.track), not p.featured)
            )
            title, more = self.t("added_on", day=day), {"sections": self._sections}.copy
            yield from self.listing(page, "day", title, ordered, more, selection=f"added={day}")

    def _sections(self, papers: Sequence[Paper]) -> Iterator[tuple[str, list[Paper]]]:
        def heading(paper: Paper) -> str:
            if _is_picked(paper):
                return self.t("featured")
            return paper.track.label if paper.track else self.t("untracked")

        return ((label, list(members)) for label, members in groupby(papers, heading))

    def filters(self) -> Iterator[Filter]:
        by_day = choices_by(self.catalog.papers, lambda paper: [str(paper.first_seen or "")])
        yield Filter("added", self.t("facet_added"), by_day, match="range", order=80)

    def files(self) -> Iterator[tuple[str, bytes]]:
        return feed_files(self.writer, self.writer.site, self.settings.feed_size)


def _is_picked(paper: Paper) -> bool:
    return paper.featured or bool(paper.note)
