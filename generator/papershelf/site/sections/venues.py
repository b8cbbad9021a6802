"""Venues and years."""

from collections.abc import Iterator

from papershelf.catalog.model import Catalog, Paper
from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site.documents import Document, Section
from papershelf.site.filters import Filter, choices_by

LINKS_A_PAGE = 300


def editions(catalog: Catalog) -> dict[str, list[Paper]]:
    """The papers of each venue and year by their page, if there are several."""
    found = grouped((paper for paper in catalog.papers if paper.venue), lambda paper: at.of_edition(paper.edition))
    return found if len(found) > 1 else {}


class Venues(Section):
    def documents(self) -> Iterator[Document]:
        found = editions(self.catalog)
        links = [(papers[0].edition, page, len(papers)) for page, papers in found.items()]
        if links:
            more = {"feed": ""}.copy
            yield from self.listing(at.VENUES, "links", self.t("venues"), links, more, size=LINKS_A_PAGE, tab=at.PAPERS)
        for page, papers in found.items():
            selection, venues = f"edition={page.partition('/')[2]}", {"venues": True}.copy
            yield from self.listing(page, "list", papers[0].edition, papers, venues, selection=selection, tab=at.PAPERS)

    def filters(self) -> Iterator[Filter]:
        papers = self.catalog.papers
        slugs = {text: at.of_edition(text).partition("/")[2] for text in sorted({paper.edition for paper in papers})}
        labels = {slug: text for text, slug in slugs.items()}
        by_edition = choices_by(
            papers, lambda paper: [paper.edition and slugs[paper.edition]], lambda s: labels.get(s, "")
        )
        yield Filter("edition", "", by_edition, operator="venue", match="words")
        yield Filter("venue", self.t("facet_venue"), choices_by(papers, lambda paper: [paper.venue]), "", order=30)
        by_year = choices_by(papers, lambda paper: [str(paper.year or "")])
        yield Filter("year", self.t("facet_year"), by_year, match="range", order=31)
