"""Which pages a catalog has, and what each one's template is given."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from papershelf.catalog.model import Paper, Person, Track
from papershelf.core.errors import shorten
from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site.documents import Content, Document, Writer
from papershelf.site.feeds import newest_first
from papershelf.site.findings import Findings
from papershelf.site.options import SiteOptions
from papershelf.text import names, slugs

K = TypeVar("K", bound=Hashable)
_NAMES_A_PAGE = 600
_LINKS_A_PAGE = 300
_ON_HOME = 6
_MOST_COAUTHORS = 30
_MOST_FREQUENT = 8


class Pager(NamedTuple):
    page: str
    number: int
    last: int

    @property
    def near(self) -> list[int]:
        return [n for n in sorted({1, *range(self.number - 2, self.number + 3), self.last}) if 1 <= n <= self.last]


class Pages:
    def __init__(self, writer: Writer, site: SiteOptions, page_size: int, findings: Callable[[], Findings]) -> None:
        self.writer, self.site, self.page_size, self.findings = writer, site, page_size, findings
        self.catalog, self.t = writer.catalog, writer.strings
        self.untracked = [paper for paper in self.catalog.papers if not paper.track]
        self.days = grouped(newest_first(self.catalog.papers), lambda paper: paper.first_seen)
        self.children = grouped(sorted(self.catalog.tracks, key=self._largest_first), lambda track: track.parent)
        self.former_ids = grouped(sorted(self.catalog.moves.papers), self.catalog.moves.papers.get)
        with_venue = [paper for paper in self.catalog.papers if paper.venue]
        editions = grouped(with_venue, lambda paper: at.of_edition(paper.edition))
        self.editions = editions if len(editions) > 1 else {}

    def tabs(self) -> list[tuple[str, str]]:
        """Label and page."""
        tabs = [("home", at.HOME), ("search", at.SEARCH), *([("new", at.NEW)] if self.days else [])]
        tabs += [("papers", at.PAPERS), ("tracks", at.TRACKS), ("authors", at.AUTHORS), ("list", at.READING_LIST)]
        return [(self.t(key), page) for key, page in tabs]

    def documents(self) -> Iterator[Document]:
        """Pages that need the findings come last, since those may still be under way on another core."""
        t, catalog = self.t, self.catalog
        yield Document(at.HOME, "home", self._home)
        yield Document(at.SEARCH, "search", partial(Content, t("search")))
        yield Document(at.READING_LIST, "reading-list", partial(Content, t("list")))
        yield Document(at.OFFLINE_PAPER, "offline-paper", partial(Content, t("saved_copy")))
        yield Document(at.TRACKS, "tracks", partial(Content, t("tracks"), self._overview()))
        yield from self._list(
            at.PAPERS, "list", t("all_papers"), catalog.papers, lambda: {"venues": bool(self.editions)}
        )
        yield from self._venues()
        yield from self._new()
        yield from self._author_index()
        for person, papers in catalog.people.items():
            if self.writer.addresses.has_page(person):
                yield from self._list(
                    at.of_author(person), "author", _full_name(person), papers, partial(self._author, person)
                )
        if self.untracked:
            yield from self._list(at.UNTRACKED, "list", t("untracked"), self.untracked, lambda: {"venues": False})
        for track, papers in catalog.tracks.items():
            yield from self._list(at.of_track(track), "track", track.levels[-1], papers, partial(self._track, track))
        for paper in catalog.papers:
            yield Document(at.of_paper(paper), "paper", partial(self._paper, paper))

    def _list(
        self, page: str, kind: str, title: str, items: Sequence[Any], more: Callable[[], dict[str, Any]], size: int = 0
    ) -> Iterator[Document]:
        size = size or self.page_size
        count = max(1, -(-len(items) // size))
        for number in range(1, count + 1):
            content = partial(self._part, title, items, size, Pager(page, number, count), more)
            yield Document(at.of_part(page, number), kind, content)

    def _part(
        self, title: str, items: Sequence[Any], size: int, pager: Pager, more: Callable[[], dict[str, Any]]
    ) -> Content:
        values = {"items": items[(pager.number - 1) * size : pager.number * size], "total": len(items), "pager": pager}
        values |= more()
        head = self._feed_link(str(values["feed"]), at.of_part(pager.page, pager.number)) if values.get("feed") else ""
        return Content(title, values, head=head)

    def _feed_link(self, feed: str, page: str) -> str:
        # Material takes any link whose `rel` is just "alternate" for a translation, and asks it for a sitemap.
        return (
            f'<link rel="alternate feed" type="application/atom+xml" href="{self.writer.addresses.root(page)}{feed}">'
        )

    def _largest_first(self, track: Track) -> tuple[int, str]:
        return -len(self.catalog.tracks[track]), track.slug

    def _overview(self) -> dict[str, Any]:
        return {"catalog": self.catalog, "children": self.children, "untracked": len(self.untracked)}

    def _home(self) -> Content:
        day, latest = next(iter(self.days.items()), (None, []))
        featured = [paper for paper in self.catalog.papers if paper.featured][:_ON_HOME]
        rest = [paper for paper in latest or self.catalog.papers if paper not in featured]
        # Without dates nothing is "latest": show papers from across the catalog.
        shown = rest[:_ON_HOME] if day else rest[:: max(1, len(rest) // _ON_HOME)][:_ON_HOME]
        values = {"featured": featured, "day": day, "added": len(latest), "shown": shown, "editions": self.editions}
        values["track_count"] = len({paper.track for paper in self.catalog.papers} - {None})
        head = self._feed_link(at.FEED, at.HOME) if day else ""
        return Content(self.t("home"), values | self._overview(), head=head)

    def _venues(self) -> Iterator[Document]:
        links = [(papers[0].edition, page, len(papers)) for page, papers in self.editions.items()]
        if links:
            yield from self._list(at.VENUES, "links", self.t("venues"), links, lambda: {"feed": ""}, _LINKS_A_PAGE)
        for page, papers in self.editions.items():
            yield from self._list(page, "list", papers[0].edition, papers, lambda: {"venues": True})

    def _new(self) -> Iterator[Document]:
        links = [(str(day), at.of_day(day), len(papers)) for day, papers in self.days.items() if day]
        if links:
            yield from self._list(at.NEW, "links", self.t("new"), links, lambda: {"feed": at.FEED}, _LINKS_A_PAGE)
        for (day, page, _), papers in zip(links, self.days.values(), strict=True):
            ordered = sorted(
                papers,
                key=lambda p: (not _is_picked(p), not _is_picked(p) and at.of_track(p.track), not p.featured),
            )
            yield from self._list(
                page, "day", self.t("added_on", day=day), ordered, lambda: {"sections": self._sections}
            )

    def _sections(self, papers: Sequence[Paper]) -> Iterator[tuple[str, list[Paper]]]:
        def heading(paper: Paper) -> str:
            return (
                self.t("featured") if _is_picked(paper) else paper.track.label if paper.track else self.t("untracked")
            )

        return ((label, list(members)) for label, members in groupby(papers, heading))

    def _author_index(self) -> Iterator[Document]:
        people = self.catalog.people
        keys = {person: "-".join(slugs.tokens(names.parts(person.name)[1])) for person in people}
        ordered = sorted(people, key=keys.__getitem__)
        letters = grouped(ordered, lambda person: key.upper() if "a" <= (key := keys[person][:1]) <= "z" else "#")
        prolific = sorted((person for person in people if len(people[person]) > 1), key=lambda p: -len(people[p]))
        values = {"letters": sorted(letters, key=lambda letter: (letter == "#", letter)), "people": people}
        is_short = len(people) <= _NAMES_A_PAGE
        index = values | {"prolific": prolific[: 3 * _MOST_FREQUENT], "everyone": letters if is_short else {}}
        yield Document(at.AUTHORS, "authors", partial(Content, self.t("authors"), index))
        for letter, members in letters.items():
            title, more = f"{self.t('authors')}: {letter}", (values | {"letter": letter}).copy
            yield from self._list(at.of_letter(letter), "letter", title, members, more, _NAMES_A_PAGE)

    def _author(self, person: Person) -> dict[str, Any]:
        papers = self.catalog.people[person]
        coauthors = _most_frequent([one for paper in papers for one in paper.authors if one is not person])
        tracks = _most_frequent([paper.track for paper in papers if paper.track])
        return {
            "coauthors": coauthors[:_MOST_COAUTHORS],
            "others": len(coauthors) - _MOST_COAUTHORS,
            "tracks": tracks[:_MOST_FREQUENT],
        }

    def _track(self, track: Track) -> dict[str, Any]:
        papers = self.catalog.tracks[track]
        authors = Counter(person for paper in papers for person in dict.fromkeys(paper.authors))
        frequent = authors.most_common(_MOST_FREQUENT)
        return self._overview() | {
            "track": track,
            "phrases": self.findings().phrases[track.slug],
            "frequent": [person for person, times in frequent if times > 1],
            "some_authors": [person for person, _ in frequent],
            "feed": at.of_feed(track) if not track.parent and any(paper.first_seen for paper in papers) else "",
        }

    def _paper(self, paper: Paper) -> Content:
        relations = self.findings().related[self.writer.ordinals[paper]]
        related = [(self.catalog.papers[ordinal], words) for ordinal, words in relations]
        description = shorten(paper.abstract.plain, 200)
        head = self.writer.render("paper-head.html", paper=paper, description=description).replace("\n", "")
        # Scholarly search engines know an untitled paper by its abstract's opening.
        opening = " ".join(paper.abstract.plain[:200].replace('"', " ").split()[:12])
        values = {"paper": paper, "related": related, "opening": opening, "former": self.former_ids.get(paper.id)}
        return Content(paper.heading.plain, values, description, head)


def _full_name(person: Person) -> str:
    return f"{person.name.text} ({person.label})" if person.label else person.name.text


def _is_picked(paper: Paper) -> bool:
    return paper.featured or bool(paper.note)


def _most_frequent(items: list[K]) -> list[K]:
    distinct = list(dict.fromkeys(items))
    return distinct if len(distinct) == len(items) else [item for item, _ in Counter(items).most_common()]
