"""The catalog as one file of each export format."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from papershelf.analysis import Analysis, analyse
from papershelf.catalog.model import Catalog, Paper
from papershelf.core.settings import Settings
from papershelf.exports import citations, spreadsheet
from papershelf.fields.table import FACTS
from papershelf.text.markup import Markup


def export(
    catalog: Catalog,
    markup: Markup,
    format_name: str,
    path_of: Callable[[Paper], str],
    analysis: Analysis | None = None,
) -> Iterator[str]:
    """Only `jsonl` needs the `analysis`. Without one, it has that of the default settings."""
    papers = catalog.papers
    if format_name == "jsonl":
        analysis = analysis or analyse(catalog, Settings(Path()))
        for ordinal, paper in enumerate(papers):
            yield _json(_line(paper, path_of(paper)) | _computed(papers, analysis, ordinal)) + "\n"
    elif format_name == "bibtex":
        keys = citations.keys(papers)
        yield from (citations.bibtex(paper, markup, keys.get(paper.id, ""), own_fields=True) + "\n" for paper in papers)
    elif format_name == "ris":
        yield from (citations.ris(paper, own_fields=True) + "\n" for paper in papers)
    elif format_name == "csl":
        yield "[\n" + ",\n".join(_json(citations.csl(paper, own_fields=True)) for paper in papers) + "\n]\n"
    else:
        yield spreadsheet.header(catalog.fields)
        yield from (spreadsheet.row(paper, catalog.fields) for paper in papers)


def _json(value: object) -> str:
    # Some programs split lines at these two characters as well.
    return json.dumps(value, ensure_ascii=False).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def _line(paper: Paper, path: str) -> dict[str, Any]:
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
    }


def _computed(papers: Sequence[Paper], analysis: Analysis, ordinal: int) -> dict[str, Any]:
    return {
        "related": [papers[relation.ordinal].id for relation in analysis.related[ordinal]],
        "clusters": [cluster.label for cluster in analysis.clusters_of(ordinal)],
        "position": analysis.positions[ordinal].tolist(),
    }
