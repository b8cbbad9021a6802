"""What a file says of its papers, by parsers that share no code with Papershelf's readers."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import openpyxl
import rispy
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from pylatexenc.latex2text import LatexNodes2Text

Entry = dict[str, Any]
# Each field's name in the tables and JSON files that were met, the likeliest first.
_KEYS = {
    "title": "Title|title|Paper Title|Title Primary",
    "abstract": "Abstract|abstract|Abstract Note",
    "authors": "Author Names|Author full names|Authors|authors|Author|author|Authors, Primary"
    "|authorships.author.display_name",
    "editors": "Editor|Editors|editor",
    "year": "Year|Publication Year|publication_year|Pub Year|Published Year",
    "venue": "Source title|Publication|Journal/Book|Publication Title|Journal|Periodical Full|container-title"
    "|primary_location.source.display_name|venue",
    "doi": "DOI|doi",
    "volume": "Volume|volume|biblio.volume",
    "number": "Issue|issue|Number|biblio.issue",
    "pages": "Pages|page|pages",
    "first": "Page start|First Page|Start Page|biblio.first_page",
    "last": "Page end|Last Page|Other Pages|biblio.last_page",
    "publisher": "Publisher|publisher|Book Publisher",
    "keywords": "Author Keywords|keywords|Keywords|Manual Tags",
    "isbn": "ISBN|isbn",
    "issn": "ISSN|issn|ISSN/ISBN",
    "citation_key": "citation-key",
}


def entries(path: Path) -> Iterator[Entry]:
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).worksheets[0].values
        return (_named(dict(zip(map(str, header), row, strict=True))) for row in rows)
    text = path.read_text("utf-8-sig")
    if text.startswith("PMID-"):
        return _medline(text)
    return {".bib": _bibtex, ".ris": _ris, ".xml": _xml, ".json": _json}.get(path.suffix, _table)(text)


def _named(row: Entry) -> Entry:
    return {name: next(filter(None, map(row.get, keys.split("|"))), None) for name, keys in _KEYS.items()}


def _table(text: str) -> Iterator[Entry]:
    text = text[max(0, text.find("\nTitle;") + 1) :]
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    return map(_named, csv.DictReader(text.splitlines(keepends=True), delimiter=delimiter))


def _bibtex(text: str) -> Iterator[Entry]:
    plain = LatexNodes2Text().latex_to_text
    for entry in parse_string(text).entries:
        row = {key.lower(): str(value) for key, value in entry.items()}
        found = _named({key: plain(re.sub(r"(?<!\\)%", r"\\%", value)) for key, value in row.items()})
        yield found | {
            "authors": [plain(name) for name in split_multiple_persons_names(row.get("author", ""))],
            "editors": [plain(name) for name in split_multiple_persons_names(row.get("editor", ""))],
            "venue": plain(row.get("booktitle") or row.get("journal") or ""),
            "year": row.get("year") or row.get("date", "")[:4],
            "number": plain(row.get("number", "")),
            "publisher": plain(row.get("school") or row.get("publisher") or row.get("institution") or ""),
            "citation_key": entry.key,
        }


def _ris(text: str) -> Iterator[Entry]:
    for row in rispy.loads(text[text.index("TY  -") :], skip_unknown_tags=True):

        def first(*keys: str, row: Entry = row) -> Any:
            return next(filter(None, map(row.get, keys)), None)

        yield _named(row) | {
            "title": first("title", "primary_title"),
            "abstract": first("abstract", "notes_abstract"),
            "authors": first("authors", "first_authors"),
            "venue": first("secondary_title", "alternate_title3", "journal_name", "alternate_title2"),
            "year": first("year", "publication_year")[:4],
            "number": row.get("number"),
            "first": row.get("start_page"),
            "last": row.get("end_page"),
        }


def _medline(text: str) -> Iterator[Entry]:
    tags = {"title": "TI", "abstract": "AB", "venue": "JT", "volume": "VI", "number": "IP", "pages": "PG"}
    for record in text.replace("\n      ", " ").strip().split("\n\n"):
        yield {name: "".join(re.findall(rf"(?m)^{tag} *- (.*)", record)) for name, tag in tags.items()} | {
            "authors": re.findall(r"(?m)^(?:FAU|CN) *- (.*)", record),
            "year": re.findall(r"(?m)^DP  - (\d+)", record)[0],
            "doi": "".join(re.findall(r"(?m)^AID - (\S+) \[doi", record)),
            "keywords": re.findall(r"(?m)^OT  - (.*)", record),
        }


def _xml(text: str) -> Iterator[Entry]:
    paths = {
        "title": "{*}title .//ArticleTitle",
        "abstract": "abstract {*}summary .//AbstractText",
        "doi": "{*}doi PubmedData/ArticleIdList/*[@IdType='doi']",
        "venue": ".//Journal/Title",
        "volume": ".//Volume",
        "number": ".//Issue",
        "pages": "pages",
        "first": ".//StartPage",
        "last": ".//EndPage",
        "year": "{*}published .//PubDate/Year",
        "citation_key": "bibkey",
        "authors": "author {*}author/{*}name .//Author/LastName",
    }
    for record in ElementTree.fromstring(text).iter():
        if record.tag.rpartition("}")[2] in ("paper", "entry", "PubmedArticle"):
            elements = {name: next(filter(len, map(record.findall, some.split())), []) for name, some in paths.items()}
            found = {name: [" ".join(one.itertext()) for one in some] for name, some in elements.items()}
            if record.tag == "PubmedArticle":
                found["authors"] = [f"{one[0].text} {one[1].text}" for one in record.iterfind(".//Author")]
            yield {name: some if name == "authors" else " ".join(some) for name, some in found.items()}


def _json(text: str) -> Iterator[Entry]:
    document = json.loads(text)
    if "result" in document:
        for info in (hit["info"] for hit in document["result"]["hits"]["hit"]):
            yield _named(info) | {"authors": [one["text"] for one in info["authors"]["author"]], "year": info["year"]}
        return
    if isinstance(document, dict):
        inner = document.get("message", {}).get("items") or document.get("results")
        document = inner or ([document] if "content" in document else document.values())
    for item in document:
        row = {k: v["value"] if isinstance(v, dict) else v for k, v in item.get("content", {}).items()} or item
        found = _named(row) | {"year": row.get("issued", {}).get("date-parts", [[None]])[0][0]}
        if "authorships" in row:
            index, biblio = row["abstract_inverted_index"] or {}, row["biblio"]
            found |= _named({f"biblio.{key}": value for key, value in biblio.items()} | row) | {
                "authors": [one["author"]["display_name"] for one in row["authorships"]],
                "abstract": " ".join(word for _, word in sorted((at, word) for word in index for at in index[word])),
                "venue": (row["primary_location"]["source"] or {}).get("display_name"),
                "keywords": [one.get("keyword") or one["display_name"] for one in row["keywords"]],
            }
        yield found
