"""The search page, its scripts and its index."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from papershelf.analysis.corpus import FIELDS
from papershelf.analysis.expansions import MAX_WORDS, find_expansions
from papershelf.analysis.index import build_index
from papershelf.catalog.model import Person
from papershelf.core.resources import installed_file
from papershelf.site import addresses as at
from papershelf.site import assets
from papershelf.site.data import Data
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.shards import as_json
from papershelf.text import words

_AUTHORS_A_WORD = 4


class Search(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(10, self.t("search"), at.SEARCH)

    def documents(self) -> Iterator[Document]:
        yield Document(at.SEARCH, "search", partial(Content, self.t("search")))

    def assets(self) -> Iterator[tuple[str, bytes]]:
        rules: dict[str, object] = {"spelled": words.SPELLED, "stopWords": sorted(words.STOP_WORDS), "cjk": words.CJK}
        rules |= {"unstemmed": words.UNSTEMMED, "fields": FIELDS, "longestPhrase": MAX_WORDS}
        script = assets.script("search-page", self.t)
        yield f"{at.ASSETS}/search.js", b"papershelf.wordRules=%b;\n%b" % (as_json(rules), script)
        source = installed_file("mkdocs", "contrib/search/templates/search/lunr.js").read_text("utf-8")
        banner, end, code = source.partition("*/")
        yield f"{at.ASSETS}/lunr.js", f"{banner}{end}\n{assets.compact(code)}\n".encode()

    def add_data(self, data: Data) -> None:
        corpus = self.writer.analysis.corpus
        index = build_index(corpus, find_expansions(self.catalog.papers, corpus))
        data.table("terms", index.terms)
        data.table("positions", index.positions)
        data.table("authors", self._authors())
        data.manifest["words"] = sorted(index.vocabulary)
        for name, text in sorted(index.vocabulary.items()):
            data.file(f"words-{name}", text)
        tracks = {track: number for number, track in enumerate(self.catalog.tracks)}
        runs = groupby(tracks[paper.track] if paper.track else -1 for paper in self.catalog.papers)
        data.manifest["tracks"] = [(track.slug, track.levels[-1]) for track in tracks]
        data.manifest["runs"] = [(len(list(members)), track) for track, members in runs]

    def _authors(self) -> dict[str, object]:
        """People by their whole name, by first and last name, and the most prolific by surname alone."""
        people, url = self.catalog.people, self.writer.addresses.author_url
        table: dict[str, list[Person]] = defaultdict(list)
        for person in sorted(people, key=lambda person: -len(people[person])):
            if name := words.words(person.name.text):
                for key in {" ".join(name), f"{name[0]} {name[-1]}" if len(name) > 1 else name[0], name[-1]}:
                    if len(table[key]) < _AUTHORS_A_WORD:
                        table[key].append(person)
        return {key: [(one.name.text, url(one), len(people[one])) for one in found] for key, found in table.items()}
