"""The catalog as one file of each export format."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from papershelf.analysis.corpus import analyse
from papershelf.analysis.related import find_related
from papershelf.catalog.model import Catalog, Paper
from papershelf.exports import citations, spreadsheet
from papershelf.fields.table import FACTS
from papershelf.text.markup import Markup


def export(catalog: Catalog, markup: Markup, format_name: str, path_of: Callable[[Paper], str]) -> Iterator[str]:
    papers = catalog.papers
    if format_name == "jsonl":
        for paper, relations in zip(papers, find_related(analyse(papers)), strict=True):
            related = [papers[relation.ordinal].id for relation in relations]
            yield _json(_line(paper, path_of(paper), related)) + "\n"
    elif format_name == "bibtex":
        keys = citations.keys(papers)
        yield from (citations.bibtex(paper, markup, keys.get(paper.id, ""), own_fields=True) + "\n" for paper in papers)
    elif format_name == "ris":
        yield from (citations.ris(paper, own_fields=True) + "\n" for paper in papers)
    elif format_name == "csl":
        yield "[\n" + ",\n".join(_json(citations.csl(paper)) for paper in papers) + "\n]\n"
    else:
        yield spreadsheet.header(catalog.fields)
        yield from (spreadsheet.row(paper, catalog.fields) for paper in papers)


def _json(value: object) -> str:
    # Some programs split lines at these two characters as well.
    return json.dumps(value, ensure_ascii=False).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def _line(paper: Paper, path: str, related: Sequence[str]) -> dict[str, Any]:
    return {
        "id": paper.id,
        "path": path,
        "title": paper.title and paper.title.plain,
        "title_source": paper.title and paper.title.source,
        "heading": paper.heading.plain,
        "authors": [person.name.text for person in paper.authors],
        "family_names": [person.name.family for person in paper.authors],
        "author_affiliations": [list(name.affiliations) for name in paper.printed_names],
        "track": list(paper.track.levels) if paper.track else [],
        "abstract": paper.abstract.source,
        "abstract_text": paper.abstract.plain,
        "abstract_html": paper.abstract.html,
        **{name: field.kind.as_json(getattr(paper, name)) for name, field in FACTS.items()},
        "editor_family_names": [name.family for name in paper.editors],
        "fields": dict(paper.fields),
        "machine_written": list(paper.machine_written),
        "related": related,
    }
