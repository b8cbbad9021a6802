"""A page for each paper, the list of all, and the papers in the browser's data."""

import re
from collections.abc import Iterator
from functools import cached_property, partial

from papershelf.catalog.model import Paper
from papershelf.core.errors import shorten
from papershelf.core.grouping import grouped
from papershelf.exports import citations, spreadsheet
from papershelf.site import addresses as at
from papershelf.site.data import Data
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.filters import Filter, choices_by
from papershelf.site.sections.venues import editions

_CITATIONS_A_CHUNK = 16
_RUN = re.compile(r"[A-Za-z0-9 ,.:()-]{24,}")
"""Text that every format writes alike. common/shelf.js finds the same runs."""
_MOST_RUNS = 100


class Papers(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(40, self.t("papers"), at.PAPERS)

    def documents(self) -> Iterator[Document]:
        papers, more = self.catalog.papers, {"venues": bool(editions(self.catalog))}.copy
        yield from self.listing(at.PAPERS, "list", self.t("all_papers"), papers, more, selection="*")
        yield from (Document(at.of_paper(paper), "paper", partial(self._paper, paper)) for paper in papers)

    @cached_property
    def _former_ids(self) -> dict[str | None, list[str]]:
        return grouped(sorted(self.catalog.moves.papers), self.catalog.moves.papers.get)

    def _paper(self, paper: Paper) -> Content:
        relations = self.writer.analysis.related[self.writer.ordinals[paper]]
        related = [(self.catalog.papers[ordinal], words) for ordinal, words in relations]
        description = shorten(paper.abstract.plain, 200)
        head = self.writer.render(
            "paper-head.html", paper=paper, description=description, published=citations.meta_tags(paper)
        ).replace("\n", "")
        # Scholarly search engines know an untitled paper by its abstract's opening.
        opening = " ".join(paper.abstract.plain[:200].replace('"', " ").split()[:12])
        values = {"paper": paper, "related": related, "opening": opening, "former": self._former_ids.get(paper.id)}
        return Content(paper.heading.plain, values, description, head, paper.note_is_own)

    def filters(self) -> Iterator[Filter]:
        kinds = choices_by(self.catalog.papers, lambda paper: [link.kind for link in paper.links])
        yield Filter("has", "", kinds, match="words")
        code = [choice._replace(value="1", label=self.t("has_code")) for choice in kinds if choice.value == "code"]
        yield Filter("code", self.t("facet_code"), code, "", order=40)

    def add_data(self, data: Data) -> None:
        papers = self.catalog.papers
        data.manifest |= {"size": len(papers), "csvHeader": spreadsheet.header(self.catalog.fields)}
        data.manifest["abstractLabel"] = self.t("abstract")
        cards = ((paper.id, paper.heading.plain, self.writer.row(paper), self._abstract(paper)) for paper in papers)
        # Ten results are in ten chunks, so chunks are small; but very many files slow down saving for offline.
        data.series("cards", cards, 2 if len(papers) <= 10_000 else 4)
        data.series("cited", map(self._citations, papers), _CITATIONS_A_CHUNK)
        # For each id its ordinal and the related ids, or for a former id the present one.
        places: dict[str, object] = {old: new for old, new in self.catalog.moves.papers.items() if new}
        for ordinal, (paper, relations) in enumerate(zip(papers, self.writer.analysis.related, strict=True)):
            places[paper.id] = (ordinal, [papers[relation.ordinal].id for relation in relations])
        data.table("papers", places)

    def _abstract(self, paper: Paper) -> str:
        html = paper.abstract.html
        return html + self.writer.fields.translated_abstracts(paper) if html and paper.fields else html

    @cached_property
    def _keys(self) -> dict[str, str]:
        return citations.keys(self.catalog.papers)

    def _citations(self, paper: Paper) -> list[str]:
        """The abstract is stored once, with the card: here each run of it is its number between two marks."""
        texts = [
            citations.bibtex(paper, self.writer.markup, self._keys.get(paper.id, "")),
            citations.ris(paper),
            spreadsheet.row(paper, self.catalog.fields),
        ]
        for number, run in enumerate(_RUN.findall(paper.abstract.html)[:_MOST_RUNS]):
            texts = [text.replace(run, f"\ufffe{number}\ufffe") for text in texts]
        return [*texts, citations.markdown(paper, self.t("untitled"), self.t("et_al"))]
