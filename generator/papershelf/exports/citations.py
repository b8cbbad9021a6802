"""One paper as an entry of each citation format. An untitled paper gets no title in any of them."""

import csv
import io
import re
from typing import Any

from papershelf.catalog.model import Paper
from papershelf.text import names, slugs, tree, words
from papershelf.text.markup import Markup

# For each kind of work: its BibTeX type, the BibTeX field of its venue, its RIS type and its CSL type.
_TYPES = {
    "conference": ("inproceedings", "booktitle", "CPAPER", "paper-conference"),
    "article": ("article", "journal", "JOUR", "article-journal"),
    "chapter": ("incollection", "booktitle", "CHAP", "chapter"),
    "book": ("book", "venue", "BOOK", "book"),
    "thesis": ("phdthesis", "venue", "THES", "thesis"),
    "report": ("techreport", "venue", "RPRT", "report"),
}
_OTHER = ("misc", "venue", "GEN", "document")
CSV_COLUMNS = "id title authors authors_truncated track venue year keywords doi url pdf code abstract".split()
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>#&$~|]")


def _types(paper: Paper) -> tuple[str, str, str, str]:
    is_conference = not paper.entry_type and paper.venue not in ("", "arXiv")
    return _TYPES.get("conference" if is_conference else paper.entry_type, _OTHER)


def link(paper: Paper, kind: str) -> str:
    return next((link.url for link in paper.links if link.kind == kind), "")


def bibtex(paper: Paper, markup: Markup) -> str:
    kind, venue_field, _, _ = _types(paper)
    authors = [_bibtex_name(*names.parts(person.name)) for person in paper.authors]
    fields = {
        "title": paper.title and markup.tex(paper.title, keep_capitals=True),
        "author": " and ".join(authors + ["others"] * paper.authors_truncated),
        venue_field: tree.escape_tex(paper.venue),
        "year": paper.year,
        "doi": re.sub(r"[{}]", "", paper.doi),
        "eprint": paper.arxiv,
        "archiveprefix": paper.arxiv and "arXiv",
        "url": link(paper, "paper"),
        "pdf": link(paper, "pdf"),
        "code": link(paper, "code"),
        "track": paper.track and tree.escape_tex(paper.track.label),
        "keywords": tree.escape_tex(_keywords(paper)),
        "abstract": markup.tex(paper.abstract),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{_key(paper)},\n{lines}}}\n"


def _bibtex_name(given: str, family: str, suffix: str) -> str:
    text = tree.escape_tex(", ".join(filter(None, (family, suffix, given))))
    return f"{{{text}}}" if (not given and " " in family) or " and " in text.lower() else text


def _key(paper: Paper) -> str:
    """Readable, and unique through the id."""
    family = "".join(slugs.tokens(names.parts(paper.authors[0].name)[1])) if paper.authors else ""
    title = slugs.tokens(paper.method or (paper.title.plain[:40] if paper.title else ""))
    word = next((word for word in title if word not in words.STOP_WORDS), "")
    return f"{family[:20]}{paper.year or ''}{word}-{paper.id[:8]}".encode("ascii", "ignore").decode().lstrip("-")


def _keywords(paper: Paper) -> str:
    keywords = paper.keywords
    return "; ".join(keywords) + (";" if len(keywords) == 1 and "," in keywords[0] else "")


def ris(paper: Paper) -> str:
    authors = (names.parts(person.name) for person in paper.authors)
    tags = [
        ("TY", _types(paper)[2]),
        ("ID", paper.id),
        ("TI", paper.title and paper.title.plain),
        *(("AU", ", ".join(filter(None, (family, given, suffix)))) for given, family, suffix in authors),
        ("T2", paper.venue),
        ("PY", paper.year),
        ("DO", paper.doi),
        ("UR", link(paper, "paper")),
        ("L1", link(paper, "pdf")),
        *(("KW", keyword) for keyword in paper.keywords),
        ("N1", paper.track and f"Track: {paper.track.label}"),
        ("N1", paper.authors_truncated and "Authors: incomplete"),
        ("AB", paper.abstract.plain.replace("\n\n", " ")),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in tags if value) + "ER  - \n"


def csl(paper: Paper) -> dict[str, Any]:
    authors = [
        _filled({"family": family, "given": given, "suffix": suffix}) if given else {"literal": family}
        for given, family, suffix in (names.parts(person.name) for person in paper.authors)
    ]
    custom = {"track": paper.track and list(paper.track.levels), "authors_truncated": paper.authors_truncated}
    item = {
        "id": paper.id,
        "type": _types(paper)[3],
        "title": paper.title and paper.title.plain,
        "author": authors,
        "container-title": paper.venue,
        "issued": paper.year and {"date-parts": [[paper.year]]},
        "DOI": paper.doi,
        "URL": link(paper, "paper"),
        "keyword": _keywords(paper),
        "abstract": paper.abstract.plain,
        "custom": _filled(custom | {"pdf": link(paper, "pdf"), "code": link(paper, "code")}),
    }
    return _filled(item)


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def csv_row(paper: Paper) -> str:
    return csv_line(
        paper.id,
        paper.title.plain if paper.title else "",
        "; ".join(person.name.text for person in paper.authors),
        "true" if paper.authors_truncated else "",
        paper.track.label if paper.track else "",
        paper.venue,
        str(paper.year or ""),
        _keywords(paper),
        paper.doi,
        *(link(paper, kind) for kind in ("paper", "pdf", "code")),
        paper.abstract.plain,
    )


def csv_line(*cells: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which the reader takes off again."""
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow("'" + cell if _FORMULA.match(cell) else cell for cell in cells)
    return line.getvalue()


def markdown(paper: Paper, untitled: str, et_al: str) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text)

    heading = f"**{escaped(paper.title.plain)}**" if paper.title else f"{untitled}: “{escaped(paper.heading.plain)}”"
    authors = ", ".join(person.name.text for person in paper.authors) + f" {et_al}" * paper.authors_truncated
    parts = (
        heading,
        escaped(authors.removesuffix(".")),
        escaped(paper.edition),
        *(f"<{o.url}>" for o in paper.links[:1]),
    )
    return f"- {'. '.join(filter(None, parts))}\n"
