"""A page, a feed and a filter for each of the publisher's interests."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property, partial
from itertools import groupby

from papershelf.analysis.issues import Editor, Entry
from papershelf.catalog.model import Paper
from papershelf.core.settings.interests import Interest
from papershelf.site import feeds
from papershelf.site.documents import Document, Section, Tab
from papershelf.site.filters import Choice, Filter
from papershelf.site.sections.days import editor_of
from papershelf.text import slugs

INTERESTS = "interests/index"


class Interests(Section):
    @cached_property
    def _editor(self) -> Editor:
        return editor_of(self.writer)

    @cached_property
    def _entries(self) -> dict[Interest, list[Entry]]:
        """Every match, the newest day first. Within a day, those that its issue chose lead."""
        found = {}
        for interest in self.settings.interests:
            matches = (self._editor.entry(self._editor.choice(one)) for one in self._editor.matches[interest.name])
            chosen = {entry.paper: entry for entry in self._chosen(interest)}
            entries = [*chosen.values(), *(entry for entry in matches if entry.paper not in chosen)]
            found[interest] = sorted(entries, key=lambda entry: entry.paper.first_seen or date.max, reverse=True)
        return found

    def _chosen(self, interest: Interest) -> list[Entry]:
        return [entry for day in self._editor.days for entry in self._editor.issue(day).sections.get(interest.name, ())]

    def tabs(self) -> Iterator[Tab]:
        if self.settings.interests:
            yield Tab(21, self.t("interests"), INTERESTS)

    def template_values(self) -> dict[str, object]:
        return {"interest_pages": {interest.name: _page(interest) for interest in self.settings.interests}}

    def documents(self) -> Iterator[Document]:
        if links := [(one.name, _page(one), len(entries)) for one, entries in self._entries.items()]:
            yield from self.listing(INTERESTS, "links", self.t("interests"), links, {"feed": ""}.copy)
        for interest, entries in self._entries.items():
            examples = dict.fromkeys(
                self.catalog.papers[at] for one in interest.like for at in self.catalog.examples[one]
            )
            page, by_paper = _page(interest), {entry.paper: entry for entry in entries}
            values = {
                "interest": interest,
                "examples": examples,
                "by_day": partial(_by_day, by_paper),
                "feed": f"{page}.xml",
            }
            selection = f"interest={_slug(interest)}"
            yield from self.listing(page, "interest", interest.name, list(by_paper), values.copy, selection=selection)

    def filters(self) -> Iterator[Filter]:
        choices = [
            Choice(_slug(one), one.name, sorted(self.writer.ordinals[entry.paper] for entry in entries))
            for one, entries in self._entries.items()
            if entries
        ]
        if choices:
            yield Filter("interest", self.t("interests"), choices, page="interests/{}", order=15)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """A feed has what the issues chose, so that no old paper turns up in it later."""
        for interest in self.settings.interests:
            page, title = _page(interest), f"{self.writer.site.name}: {interest.name}"
            papers = [entry.paper for entry in self._chosen(interest)]
            yield f"{page}.xml", feeds.feed_of_papers(self.writer, f"{page}.xml", page, title, papers)


def _slug(interest: Interest) -> str:
    return slugs.slug(interest.name)


def _page(interest: Interest) -> str:
    return f"interests/{_slug(interest)}"


def _by_day(entries: dict[Paper, Entry], papers: list[Paper]) -> Iterator[tuple[date | None, list[Entry]]]:
    return ((day, [entries[one] for one in own]) for day, own in groupby(papers, lambda paper: paper.first_seen))
