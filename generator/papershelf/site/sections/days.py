"""What's new: the issue of each day on which papers were added, and the feeds."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from itertools import groupby, islice

from papershelf.analysis.issues import Editor, Entry, Issue
from papershelf.catalog.model import Paper
from papershelf.site import addresses as at
from papershelf.site import assets, escaping, feeds
from papershelf.site.digests import ARXIV_THANKS, Digests, is_from_arxiv
from papershelf.site.documents import Document, Section, Tab
from papershelf.site.filters import Filter, choices_by
from papershelf.site.sections.venues import LINKS_A_PAGE
from papershelf.site.writer import Writer

ISSUES_FEED = "new/issues.xml"
_ISSUES_A_FEED = 20
_FOLDED_A_PAGE = 500
_HERE = "~site~/"
"""Stands for the site's address where that is not set. templates/browser/issue/main.js fills it in."""


class Days(Section):
    @cached_property
    def _editor(self) -> Editor:
        return editor_of(self.writer)

    def tabs(self) -> Iterator[Tab]:
        if self._editor.days:
            yield Tab(20, self.t("new"), at.NEW)

    def template_values(self) -> Mapping[str, object]:
        return {"thanks": partial(_thanks, self.catalog.papers), "with_reasons": partial(_with_reasons, self.writer)}

    def documents(self) -> Iterator[Document]:
        if links := [(str(day), at.of_day(day), len(papers)) for day, papers in self._editor.days.items()]:
            values = {"feed": at.FEED, "issues_feed": ISSUES_FEED}
            yield from self.listing(at.NEW, "links", self.t("new"), links, values.copy, size=LINKS_A_PAGE)
        for day in self._editor.days:
            yield from self._pages(self._editor.issue(day))

    def _pages(self, issue: Issue) -> Iterator[Document]:
        """Without interests, it is a plain list with the picks first."""
        others = self.t("issue_others" if issue.sections else "untracked")
        groups = [(label or others, papers) for label, papers in issue.rest.items()]
        groups = groups if issue.sections else [(self.t("featured"), list(issue.picks)), *groups]
        labels = {paper: label for label, papers in groups for paper in papers}
        values = {
            "issue": issue,
            "labels": labels,
            "groups": _groups,
            "copies": partial(self._copies, issue),
            "feed": ISSUES_FEED,
        }
        size = max(self.settings.page_size, _FOLDED_A_PAGE * bool(issue.sections))
        title, selection = self.t("added_on", day=issue.day), f"added={issue.day}"
        first, *later = self.listing(
            at.of_day(issue.day), "day", title, list(labels), values.copy, selection=selection, size=size
        )
        yield first._replace(part=None) if issue.sections else first  # an issue is more than a list, offline too
        yield from later

    def _copies(self, issue: Issue) -> Iterator[tuple[str, str]]:
        """Each form as the value of an attribute."""
        digests = Digests(self.writer, self.writer.site.url or _HERE)
        for kind in ("text", "markdown", "html"):
            lines = digests.render(issue, kind, self.settings.digest.length).split("\n")
            yield kind, "&#10;".join(map(escaping.text, lines))

    def filters(self) -> Iterator[Filter]:
        by_day = choices_by(self.catalog.papers, lambda paper: [str(paper.first_seen or "")])
        yield Filter("added", self.t("facet_added"), by_day, match="range", order=80)

    def assets(self) -> Iterator[tuple[str, bytes]]:
        if self._editor.days or self.settings.interests:
            yield from assets.page_files("issue", self.t)

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield from feeds.feed_files(self.writer)
        if days := list(islice(self._editor.days, _ISSUES_A_FEED)):
            title, entries = self.t("issues_feed_title", site=self.writer.site.name), list(map(self._entry, days))
            yield ISSUES_FEED, feeds.feed(self.writer, ISSUES_FEED, at.NEW, title, days[0], papers=(), issues=entries)
        for day in self._editor.days if self.settings.interests else ():
            yield from self._former_pages(self._editor.issue(day))

    def _entry(self, day: date) -> tuple[date, str, str]:
        digests, issue = Digests(self.writer, feeds.base_of(self.writer, ISSUES_FEED)), self._editor.issue(day)
        html = digests.render(issue, "html")
        return day, digests.title(issue), html.partition("</h1>")[2].rpartition("</td>")[0] or html

    def _former_pages(self, issue: Issue) -> Iterator[tuple[str, bytes]]:
        """As a plain list, before the site had interests, the day had more pages."""
        where, first = self.writer.addresses, at.of_day(issue.day)
        now, before = len(list(self._pages(issue))), -(-len(issue.papers) // self.settings.page_size)
        for page in (at.of_part(first, number) for number in range(now + 1, before + 1)):
            html = self.writer.render("redirect.html", root=where.root(page), target=where.url(first))
            yield where.file(page), html.encode()


def editor_of(writer: Writer) -> Editor:
    return Editor(writer.catalog, writer.settings, lambda: writer.analysis)


def _groups(papers: Sequence[Paper], labels: Mapping[Paper, str]) -> Iterator[tuple[str, list[Paper]]]:
    return ((label, list(own)) for label, own in groupby(papers, labels.__getitem__))


def _thanks(everything: Sequence[Paper], papers: Sequence[Paper] = ()) -> str:
    return ARXIV_THANKS * any(map(is_from_arxiv, papers or everything))


def _with_reasons(writer: Writer, entries: Sequence[Entry], page: str) -> str:
    """Rows that say why they are there."""
    reason = Digests(writer, "").reason
    rows = (
        writer.row(entry.paper).removesuffix("</article>")
        + f'<p class="ps-reason">{escaping.text(reason(entry))}</p></article>'
        for entry in entries
    )
    return f'<div class="ps-cards">{writer.addresses.local("".join(rows), page)}</div>'
