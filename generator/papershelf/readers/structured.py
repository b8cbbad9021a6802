"""JSON, JSON Lines and YAML: plain records, virtual sites, OpenReview notes, Paper Copilot and CSL."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from papershelf.core.errors import Problem, ShelfError
from papershelf.core.model import Place
from papershelf.core.plain_yaml import load_documents
from papershelf.readers import venues
from papershelf.readers.columns import Columns
from papershelf.readers.rows import Reading, Row, Rows, Skip

ABSTRACTS_FORMAT = "abstracts of a virtual site"
_WRAPPERS = ("results", "notes", "papers", "items", "records", "data", "references", "entries", "publications")
_VIRTUAL_SITES = {"ICLR": "https://iclr.cc", "ICML": "https://icml.cc", "NeurIPS": "https://neurips.cc"}
_TOO_DEEP = "it nests too deeply"


def loads(text: str) -> Any:
    # Floats stay text, or the arXiv id 2401.10000 would lose its zeros. People leave raw line breaks in strings.
    return json.loads(text, parse_float=str, parse_constant=lambda _: None, strict=False)


def read_json(text: str, reading: Reading, columns: Columns, abstracts: Mapping[str, Any]) -> Rows:
    reading.format = "JSON"
    try:
        document = loads(text)
    except RecursionError:
        raise ShelfError(reading.at(), _TOO_DEEP, "Flatten it.") from None
    except ValueError as error:
        lines = text.split("\n")
        whole = sum(line.startswith("{") and line.rstrip().endswith("}") for line in map(str.lstrip, lines))
        if text.lstrip().startswith("[") or whole < sum(bool(line.strip()) for line in lines) / 2:
            place = reading.at(getattr(error, "lineno", 0))
            cause = f"this is not valid JSON: {getattr(error, 'msg', error)}"
            raise ShelfError(place, cause, "Mend it there; if the file was cut short, download it again.") from None
        yield from _read_lines(lines, reading)
        return
    if is_abstracts(document):
        reading.format = ABSTRACTS_FORMAT
        return
    if isinstance(document, dict) and document.get("next") and "results" in document:
        cause = "this is one page of a longer list"
        reading.warnings.append(Problem(reading.at(), cause, "Get all pages with `papershelf fetch URL`."))
    for number, item in enumerate(_items(document, reading, columns), 1):
        yield _row(item, reading.at(number, "record"), reading, abstracts)


def read_yaml(text: str, reading: Reading, columns: Columns) -> Rows:
    reading.format = "YAML"
    documents = [document for document in load_documents(text, reading.file) if document is not None]
    for item in (item for document in documents for item in _items(document, reading, columns)):
        yield _row(item, reading.at(getattr(item, "line", 0)), reading, {})


def is_abstracts(document: object) -> bool:
    """Whether this is the second file of a virtual site: abstracts by event id."""
    if not isinstance(document, dict) or not document:
        return False
    return all(key.isdecimal() and isinstance(value, str | None) for key, value in document.items())


def _read_lines(lines: list[str], reading: Reading) -> Rows:
    reading.format = "JSON Lines"
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _row(loads(line.rstrip(", \t")), reading.at(number), reading, {})
            except (ValueError, RecursionError) as error:
                cause = _TOO_DEEP if isinstance(error, RecursionError) else getattr(error, "msg", str(error))
                yield Skip(reading.at(number), f"it is not valid JSON ({cause})", "Mend the line.")


def _items(document: Any, reading: Reading, columns: Columns) -> Iterator[Any]:
    if isinstance(document, list):
        return iter(document)
    if isinstance(document, dict):
        plan = columns.plan(tuple(document))
        is_paper = "content" in document or "abstract" in plan or ("title" in plan and "authors" in plan)
        lists = [key for key, value in document.items() if isinstance(value, list) and _holds_papers(value, columns)]
        wrappers = lists or [key for key in _WRAPPERS if isinstance(document.get(key), list)]
        if wrappers and not (is_paper and "authors" in plan):
            return (item for key in wrappers for item in document[key])
        if is_paper or "title" in plan:
            return iter([document])
        if all(isinstance(value, dict) for value in document.values()):
            return iter(document.values())
    remedy = "Make it a list of records, each with a title or an abstract."
    raise ShelfError(reading.at(), f"the {reading.format} holds no list of papers", remedy)


def _holds_papers(items: list[Any], columns: Columns) -> bool:
    keys = tuple(items[0]) if items and isinstance(items[0], dict) else ()
    return "content" in keys or "title" in keys or "abstract" in columns.plan(keys)


def _row(item: Any, place: Place, reading: Reading, abstracts: Mapping[str, Any]) -> Row | Skip:
    if not isinstance(item, dict):
        return Skip(place, "it is not a record", "Write it as keys and values, with a title or an abstract.")
    if isinstance(item.get("content"), dict):
        return _note(item, place)
    if "virtualsite_url" in item or "eventtype" in item:
        edition = venues.from_file_name(reading.source.path.name)
        site = _VIRTUAL_SITES.get(reading.source.venue or (edition[0] if edition else ""))
        page = str(item.get("virtualsite_url") or "")
        item = item | {
            "abstract": item.get("abstract") or abstracts.get(str(item.get("id"))),
            "virtualsite_url": site + page if site and page.startswith("/") else page,
        }
    if isinstance(item.get("custom"), dict):  # CSL's place for what it has no key for
        item = item["custom"] | item
    return Row(place, item)


def _note(note: dict[str, Any], place: Place) -> Row | Skip:
    """An OpenReview note. API 2 wraps each of API 1's values."""
    forum = str(note.get("forum") or note.get("id") or "")
    if note.get("id") and note.get("replyto"):
        return Skip(place, "a review or a comment")
    fields = {key: value.get("value") if isinstance(value, dict) else value for key, value in note["content"].items()}
    if re.fullmatch(r"[\w-]{6,40}", forum):
        fields["forum"] = forum
        if str(fields.get("pdf")).startswith("/"):
            fields["pdf"] = f"https://openreview.net/pdf?id={forum}"
    invitations = str(note.get("invitations") or note.get("invitation") or "")
    if left_out := re.search(r"/-/(Withdrawn|Desk_Rejected)_Submission", invitations):
        fields["status"] = left_out[1]
    return Row(place, fields)
