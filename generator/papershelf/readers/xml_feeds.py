"""ACL Anthology XML and arXiv's Atom replies."""

import io
import re
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from papershelf.core import limits
from papershelf.core.errors import ShelfError, shorten
from papershelf.core.model import Place
from papershelf.readers import venues
from papershelf.readers.rows import Reading, Row, Rows, Skip
from papershelf.text import names

ATOM = "{http://www.w3.org/2005/Atom}"
ARXIV = "{http://arxiv.org/schemas/atom}"


def parse_xml(text: str, file: str) -> Element:
    depth = 0
    events = ElementTree.iterparse(io.StringIO(re.sub(r"^\s*<\?xml[^>]*>", "", text)), ("start", "end"))
    try:
        for event, element in events:
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise ShelfError(file, f"it nests deeper than {limits.NESTING} levels", "Flatten it.")
            root: Element = element
    except DefusedXmlException:
        raise ShelfError(file, "it defines XML entities, which are never expanded", "Remove its DOCTYPE.") from None
    except ParseError as error:
        cause = f"this is not valid XML: {str(error).partition(':')[0]}"
        remedy = "Mend it there; if the file was cut short, download it again."
        raise ShelfError(Place(file, error.position[0]), cause, remedy) from None
    return root


def read_xml(text: str, reading: Reading) -> Rows:
    if re.match(r"\s*<(?:!doctype html|html)", text, re.I):
        raise ShelfError(reading.at(), "this is a web page", "Save the page as text, or download its data file.")
    root = parse_xml(text, reading.file)
    if root.tag == f"{ATOM}feed":
        reading.format = "arXiv Atom"
        for number, entry in enumerate(root.iterfind(f"{ATOM}entry"), 1):
            yield _entry(entry, reading.at(number, "record"))
    elif root.tag in ("collection", "volume"):
        reading.format = "ACL Anthology XML"
        yield from _anthology(root, reading)
    else:
        remedy = "Use ACL Anthology XML or arXiv Atom, or export the list as RIS, BibTeX or CSV."
        raise ShelfError(reading.at(), f"XML of the kind <{shorten(root.tag)}> is not a known format", remedy)


def _entry(entry: Element, place: Place) -> Row | Skip:
    address = entry.findtext(f"{ATOM}id", "")
    if "/api/errors" in address:
        raise ShelfError(place, f"arXiv answered with an error: {entry.findtext(f'{ATOM}summary')}", "Mend the query.")
    comment = entry.findtext(f"{ARXIV}comment", "")
    if re.match(r"\s*(?:this \w+ (?:has been|is|was) )?withdrawn", comment, re.I):
        return Skip(place, "withdrawn")
    category = entry.find(f"{ARXIV}primary_category")
    category = entry.find(f"{ATOM}category") if category is None else category
    term = "" if category is None else category.get("term", "")
    is_arxiv = "arxiv.org/abs/" in address
    fields: dict[str, Any] = {
        "title": entry.findtext(f"{ATOM}title"),
        # arXiv marks a new paragraph by indenting it.
        "abstract": re.sub(r"(?<=[.?!])\n +", "\n\n", entry.findtext(f"{ATOM}summary", "")),
        "authors": [author.findtext(f"{ATOM}name", "") for author in entry.iterfind(f"{ATOM}author")],
        "track": list(dict.fromkeys((term.partition(".")[0], term))),
        "venue": "arXiv" if is_arxiv else "",
        "year": entry.findtext(f"{ATOM}published"),
        "doi": entry.findtext(f"{ARXIV}doi"),
        "arxiv": address,
        "url": [] if is_arxiv else [link.get("href") for link in entry.iterfind(f"{ATOM}link")],
        "links": [url.rstrip(".,;)") for url in re.findall(r"https?://\S+", comment)],
    }
    return Row(place, fields)


def _anthology(root: Element, reading: Reading) -> Rows:
    collection = re.fullmatch(r"\d{4}\.(\w+)", root.get("id", ""))
    number = 0
    for volume in root.iter("volume"):
        booktitle = _marked_up(volume.find("meta/booktitle"))
        short = volume.findtext("meta/venue") or (collection[1] if collection else "")
        for paper in volume:
            if paper.tag not in ("paper", "frontmatter"):
                continue
            number += 1
            if paper.tag == "frontmatter" or paper.find("retracted") is not None or paper.find("removed") is not None:
                yield Skip(reading.at(number, "record"), "front matter" if paper.tag == "frontmatter" else "withdrawn")
                continue
            key = paper.findtext("url", "")
            page = f"https://aclanthology.org/{key}" if re.fullmatch(r"[\w.-]+", key) else ""
            fields: dict[str, Any] = {
                "title": _marked_up(paper.find("title")),
                "abstract": _marked_up(paper.find("abstract")),
                "authors": [
                    names.from_parts(author.findtext("first", ""), author.findtext("last", ""))
                    for author in paper.iterfind("author")
                ],
                "track": [volume.get("id", "").capitalize()] if len(root.findall("volume")) > 1 else [],
                "venue": venues.spelled(short.upper()) or booktitle,
                "year": volume.findtext("meta/year"),
                "entry_type": "article" if volume.get("type") == "journal" else "conference",
                "doi": paper.findtext("doi"),
                "url": f"{page}/" if page else key,
                "pdf": page and f"{page}.pdf",
                "code": [code.get("url") for code in paper.iterfind("pwccode")],
            }
            yield Row(reading.at(number, "record"), fields)


def _marked_up(element: Element | None) -> str:
    if element is None:
        return ""
    if element.tag == "tex-math":
        return f"\\({''.join(element.itertext())}\\)"
    inner = (element.text or "") + "".join(_marked_up(child) + (child.tail or "") for child in element)
    if element.tag == "a" and element.get("href"):
        return f'<a href="{escape(element.get("href", ""))}">{inner}</a>'
    return f"<{element.tag}>{inner}</{element.tag}>" if element.tag in ("i", "b") else inner
