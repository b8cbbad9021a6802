"""The authors' index, pages and filter."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from papershelf.catalog.model import Paper, Person
from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site import assets
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.filters import Choice, Filter
from papershelf.text import names

K = TypeVar("K", bound=Hashable)
_NAMES_A_PAGE = 600
_MOST_PROLIFIC = 24
_MOST_COAUTHORS = 30
_MOST_TRACKS = 8
_CROWD = 100
"""Of a longer list of authors only so many are weighed as co-authors, or each one's page would go through them all."""


class Authors(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(60, self.t("authors"), at.AUTHORS)

    def documents(self) -> Iterator[Document]:
        return self._documents(1)

    def offline_documents(self) -> Iterator[Document]:
        """A list that fits one page is drawn from the filter."""
        return self._documents(self.settings.page_size + 1)

    def _documents(self, fewest_papers: int) -> Iterator[Document]:
        for person, papers in self.catalog.people.items():
            if len(papers) >= fewest_papers and self.writer.addresses.has_page(person):
                page, values = at.of_author(person), partial(self._author, person)
                selection = f"author={person.slug}" if len(papers) > 1 else ""
                yield from self.listing(
                    page, "author", _full_name(person), papers, values, selection=selection, needs_analysis=False
                )
        yield from self._index()

    def _author(self, person: Person) -> dict[str, Any]:
        papers = self.catalog.people[person]
        if len(papers) == 1:  # as for most authors. Its row names the track and the co-authors.
            return {"person": person, "coauthors": (), "others": 0, "tracks": ()}
        coauthors = _most_frequent([one for paper in papers for one in paper.authors[:_CROWD] if one is not person])
        crowd = _everyone(tuple(paper for paper in papers if len(paper.authors) > _CROWD))
        total = len(crowd) - 1 + sum(one not in crowd for one in coauthors) if crowd else len(coauthors)
        return {
            "person": person,
            "coauthors": coauthors[:_MOST_COAUTHORS],
            "others": total - _MOST_COAUTHORS,
            "tracks": _most_frequent([paper.track for paper in papers if paper.track])[:_MOST_TRACKS],
        }

    def _index(self) -> Iterator[Document]:
        people = self.catalog.people
        keys = {person: names.sort_key(person.name) for person in people}
        ordered = sorted(people, key=keys.__getitem__)
        letters = grouped(ordered, lambda person: key.upper() if "a" <= (key := keys[person][:1]) <= "z" else "#")
        prolific = sorted((person for person in people if len(people[person]) > 1), key=lambda p: -len(people[p]))
        values = {"letters": sorted(letters, key=lambda letter: (letter == "#", letter)), "people": people}
        index = values | {
            "prolific": prolific[:_MOST_PROLIFIC],
            "everyone": letters if len(people) <= _NAMES_A_PAGE else {},
        }
        yield Document(at.AUTHORS, "authors", partial(Content, self.t("authors"), index))
        for letter, members in letters.items():
            title, more = f"{self.t('authors')}: {letter}", values | {"letter": letter, "ranges": _ranges(members)}
            yield from self.listing(at.of_letter(letter), "letter", title, members, more.copy, size=_NAMES_A_PAGE)

    def filters(self) -> Iterator[Filter]:
        choices = [
            Choice(person.slug, _full_name(person), [self.writer.ordinals[paper] for paper in papers])
            for person, papers in self.catalog.people.items()
        ]
        yield Filter("author", self.t("facet_author"), choices, "", order=90)

    def assets(self) -> Iterable[tuple[str, bytes]]:
        return assets.page_files("names", self.t) if self.catalog.people else ()

    def template_values(self) -> dict[str, object]:
        return {"min_author_papers": self.settings.min_author_papers}


def _full_name(person: Person) -> str:
    return f"{person.name.text} ({person.label})" if person.label else person.name.text


def _ranges(people: Sequence[Person]) -> list[str]:
    """The first and last surname of each page."""
    pages = (people[start : start + _NAMES_A_PAGE] for start in range(0, len(people), _NAMES_A_PAGE))
    return ["–".join(dict.fromkeys(names.parts(one.name)[1] for one in (page[0], page[-1]))) for page in pages]


@lru_cache(maxsize=64)
def _everyone(papers: tuple[Paper, ...]) -> frozenset[Person]:
    return frozenset(person for paper in papers for person in paper.authors)


def _most_frequent(items: list[K]) -> list[K]:
    distinct = list(dict.fromkeys(items))
    return distinct if len(distinct) == len(items) else [item for item, _ in Counter(items).most_common()]
