"""The search page, its scripts and its data."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, partial
from typing import Any

from papershelf.analysis.corpus import FIELDS
from papershelf.analysis.meaning import open_encoder
from papershelf.analysis.search import acronyms, glossary, index
from papershelf.analysis.search.exact import exact_table, method_table
from papershelf.analysis.search.tables import build_tables
from papershelf.catalog.model import Paper, Person
from papershelf.core.resources import installed_file
from papershelf.site import addresses as at
from papershelf.site import assets
from papershelf.site.data import Data
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.shards import as_json
from papershelf.text import words

_AUTHORS_A_SURNAME = 4
_NEIGHBOURS_A_CHUNK = 12
_TERMS_SHARD, _SMALL_SHARD = 7_000, 3_000
"""In characters. Nearly every query needs these tables; but each shard also adds a bound to the manifest."""


class Search(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(10, self.t("search"), at.SEARCH)

    def documents(self) -> Iterator[Document]:
        yield Document(at.SEARCH, "search", partial(Content, self.t("search")))

    def assets(self) -> Iterator[tuple[str, bytes]]:
        yield f"{at.ASSETS}/search.js", assets.script("search-page", self.t)
        yield f"{at.ASSETS}/lunr.js", lunr_script()
        yield f"{at.ASSETS}/for-words.js", lunr_script() + assets.script("for-words", self.t)

    def add_data(self, data: Data) -> None:
        papers, settings = self.catalog.papers, self.writer.settings
        tables = build_tables(papers, self.writer.analysis, settings.glossary, open_encoder(settings))
        data.table("terms", tables.terms, _TERMS_SHARD)
        data.table("positions", tables.positions)
        data.table("glossary", tables.glossary, _SMALL_SHARD)
        data.table("exact", exact_table(papers), _SMALL_SHARD)
        data.table("methods", method_table(papers), _SMALL_SHARD)
        data.table("authors", self._authors())
        data.series("neighbours", tables.neighbours, _NEIGHBOURS_A_CHUNK)
        for name, text in sorted(tables.word_lists.items()):
            data.file(f"words-{name}", text)
        data.file("order-newest", self._places(_newness, reverse=True))
        data.file("order-title", self._places(lambda paper: words.words(paper.heading.plain)))
        data.manifest["search"] = {"hasSynonyms": bool(settings.glossary), "hasMeanings": bool(settings.model)}

    def _places(self, key: Callable[[Paper], Any], *, reverse: bool = False) -> list[int]:
        """Each paper's place in an order. Equal papers share one, so that the better match stays first."""
        keys = [tuple(key(paper)) for paper in self.catalog.papers]
        places = {value: place for place, value in enumerate(sorted(set(keys), reverse=reverse))}
        return [places[value] for value in keys]

    def _authors(self) -> dict[str, object]:
        """By each form of a full name, the people and their papers. By a surname, the most prolific."""
        people, url = self.catalog.people, self.writer.addresses.author_url
        compounds = cache(words.compounds)
        bearers: dict[str, list[Person]] = defaultdict(list)
        ordinals: dict[str, set[int]] = defaultdict(set)
        for person in sorted(people, key=lambda person: -len(people[person])):
            texts = {person.name.text, *person.spellings}
            names = [name for text in texts if (name := [one for part in text.split() for one in compounds(part)])]
            for surname in {name[-1][-1] for name in names}:
                if len(bearers[surname]) < _AUTHORS_A_SURNAME:
                    bearers[surname].append(person)
            for key in {key for name in names for key in _name_keys(name)}:
                bearers[key].append(person)
                ordinals[key].update(self.writer.ordinals[paper] for paper in people[person])
        links = {person: (person.name.text, url(person), len(papers)) for person, papers in people.items()}
        return {key: ([links[one] for one in found], sorted(ordinals[key])) for key, found in bearers.items()}


def _name_keys(name: list[list[str]]) -> Iterator[str]:
    """All but the last word are joined, however they are hyphenated. Readers also leave out middle names."""
    for form in (name, [name[0], name[-1]]) if len(name) > 2 else (name,):
        *given, last = (word for group in form for word in group)
        if given:
            yield f"{''.join(given)} {last}"


def _newness(paper: Paper) -> tuple[int, date]:
    added = paper.first_seen or date.min
    return paper.year or added.year, added


def lunr_script() -> bytes:
    """lunr.js, and the rules that the index was built by. Whatever searches loads this first."""
    rules: dict[str, object] = {"spelled": words.SPELLED, "stopWords": sorted(words.STOP_WORDS), "cjk": words.CJK}
    rules |= {"unstemmed": words.UNSTEMMED, "senses": words.SENSES, "fields": FIELDS, "k1": index.K1}
    rules |= {"levels": index.LEVELS, "longestPhrase": acronyms.MAX_WORDS, "longestTerm": glossary.LONGEST_TERM}
    source = installed_file("mkdocs", "contrib/search/templates/search/lunr.js").read_text("utf-8")
    banner, end, code = source.partition("*/")
    return f"{banner}{end}\n{assets.compact(code)}\npapershelf.wordRules={as_json(rules).decode()};\n".encode()
