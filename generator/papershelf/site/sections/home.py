"""The home page."""

from collections.abc import Iterator

from papershelf.site import addresses as at
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.feeds import newest_first
from papershelf.site.sections.days import editor_of
from papershelf.site.sections.tracks import overview
from papershelf.site.sections.venues import editions

_SHOWN = 6


class Home(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(0, self.t("home"), at.HOME)

    def documents(self) -> Iterator[Document]:
        yield Document(at.HOME, "home", self._content)

    def _content(self) -> Content:
        papers, dated = self.catalog.papers, newest_first(self.catalog.papers)
        day = dated[0].first_seen if dated else None
        latest = [paper for paper in dated if paper.first_seen == day]
        featured = [paper for paper in papers if paper.featured][:_SHOWN]
        leading = editor_of(self.writer).issue(day).leading if day else []
        rest = [paper for paper in dict.fromkeys([*leading, *latest] or papers) if paper not in featured]
        # Without dates nothing is "latest": show papers from across the catalog.
        shown = rest[:_SHOWN] if day else rest[:: max(1, len(rest) // _SHOWN)][:_SHOWN]
        values: dict[str, object] = {"featured": featured, "day": day, "added": len(latest), "shown": shown}
        values |= {"editions": editions(self.catalog), "track_count": len({paper.track for paper in papers} - {None})}
        head = self.feed_link(at.FEED, at.HOME) if day else ""
        return Content(self.t("home"), values | overview(self.catalog), head=head)
