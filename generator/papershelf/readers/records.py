"""A file's rows to records. Only known fields get through."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from papershelf.core.errors import shorten
from papershelf.core.model import Levels, Link, Name
from papershelf.fields import dates, identifiers, vocabulary
from papershelf.fields.authors import Byline, ambiguity, parse_bylines
from papershelf.fields.identifiers import ID as ID
from papershelf.fields.identifiers import parse_arxiv as parse_arxiv
from papershelf.fields.table import FIELDS, LINK_COLUMNS, Record
from papershelf.fields.values import TRACK_SEPARATOR as TRACK_SEPARATOR
from papershelf.fields.values import Damage, is_empty, parse_institutions
from papershelf.readers import venues
from papershelf.readers.columns import Columns
from papershelf.readers.rows import Cells, Reading, Row, Skip
from papershelf.text import parser, tree

_FRONT_MATTER = re.compile(
    r"(?:.*: )?(?:preface|foreword|front ?matter|table of contents|(?:author|subject) index|program committee)\.?", re.I
)
_LEFT_OUT = {"rejected": r"reject|拒", "withdrawn": r"withdraw|撤"}
_EXPORT_KEYS = frozenset(("id", "path", "heading", "abstract_text"))
_READ_ALONE = {name: field for name, field in FIELDS.items() if name not in ("authors", "track")}


def to_records(rows: Iterable[Row | Skip], columns: Columns, reading: Reading) -> Iterator[Record | Skip]:
    rows = list(rows)
    table = [_cells(row.fields, columns) if isinstance(row, Row) else {} for row in rows]
    bylines = parse_bylines([_byline_cell(cells) for cells in table], reading.source.names)
    reading.warnings += ambiguity(bylines, [row.place for row in rows])
    for row, cells, byline in zip(rows, table, bylines, strict=True):
        try:
            yield _record(row, cells, byline) if isinstance(row, Row) else row
        except Damage as damage:
            yield Skip(row.place, *damage.args)


def _cells(values: Mapping[str, Any], columns: Columns) -> Cells:
    found = {}
    for field, names in columns.plan(tuple(values)).items():
        if filled := [values[name] for name in names if not is_empty(values[name])]:
            found[field] = filled
    return found


def _byline_cell(cells: Cells) -> object:
    return cells["authors"][0] if "authors" in cells else cells.get("author_n")


def _record(row: Row, cells: Cells, byline: Byline | Damage) -> Record | Skip:
    values = {name: field.read(found) for name, found in cells.items() if (field := _READ_ALONE.get(name))}
    label = values.get("venue", "")
    statuses = [str(value) for value in (*cells.get("status", ()), *cells.get("presentation", ()))]
    status = " ".join([*statuses, venues.split_label(label)[2], label if label.endswith("Submission") else ""]).lower()
    is_export = row.fields.keys() >= _EXPORT_KEYS
    for reason, pattern in _LEFT_OUT.items():
        if re.search(pattern, status):
            return Skip(row.place, reason)
    if label.startswith("Submitted to ") and not any(text.endswith("/Submission") for text in statuses):
        return Skip(row.place, "rejected")  # how OpenReview labels a paper that was not accepted
    if not values.get("abstract"):
        if not values.get("title"):
            raise Damage("it has neither a title nor an abstract", "Add one, or name its column with `columns:`.")
        if _FRONT_MATTER.fullmatch(values["title"]) and not is_export:
            return Skip(row.place, "front matter")
    if isinstance(byline, Damage):
        raise Damage(f"its authors {byline.args[0]}", byline.args[1])

    values |= {"authors": byline.names, "track": _track(cells), "links": _links(cells, values.get("links", ()))}
    if is_export:
        values |= _exported(row.fields)
    else:
        _fill(values, _from_links(values))
        _fill(values, _from_hints(cells, values))
    _fill(values, {"authors_truncated": byline.was_cut})
    return Record(place=row.place, **with_implied(values))


def with_implied(values: dict[str, Any]) -> dict[str, Any]:
    """Adds what one field says of another, as `ICLR 2026 Oral` does."""
    if values.get("venue"):
        values["venue"], year, after_year = venues.split_label(values["venue"])
        _fill(values, {"year": year, "presentation": after_year and vocabulary.known_presentation(after_year)})
    if stated := [place for name in values.get("authors", ()) for place in name.affiliations]:
        values["affiliations"] = tuple(dict.fromkeys((*stated, *values.get("affiliations", ()))))
    if values.get("doi", "").startswith("10.48550/arxiv."):
        _fill(values, {"arxiv": identifiers.parse_arxiv(values["doi"])})
        values["doi"] = ""
    return values


def _fill(values: dict[str, Any], others: Mapping[str, Any]) -> None:
    for name, value in others.items():
        if value and not values.get(name):
            values[name] = value


def _from_links(values: Mapping[str, Any]) -> dict[str, Any]:
    # A link that the abstract mentions may lead to a dataset or to earlier work, so it identifies nothing.
    own = [link for link in values["links"] if link.url.partition("://")[2] not in values.get("abstract", "")]
    if not (urls := [link.url for link in own if link.kind in ("paper", "pdf", "doi")]):
        return {}
    return {
        "doi": identifiers.parse_doi([link.url for link in own if link.kind == "doi"]),
        "arxiv": identifiers.parse_arxiv(urls),
        "arxiv_version": identifiers.arxiv_version(urls),
        "openreview": identifiers.parse_openreview(urls),
    }


def _from_hints(cells: Cells, values: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "type" in cells:
        word = str(cells["type"][0]).lower()
        found = {
            "entry_type": vocabulary.known_entry_type(word),
            "presentation": word * (word in vocabulary.PRESENTATIONS),
        }
    if "status" in cells:
        found["presentation"] = vocabulary.known_presentation(str(cells["status"])) or found.get("presentation")
    if "arxiv" in cells:
        found["arxiv_version"] = identifiers.arxiv_version(cells["arxiv"][0])
    if "year" in cells:
        dated = (cell for cell in cells["year"] if dates.parse_year(cell) == values["year"])
        found["month"] = next(filter(None, map(dates.month_of_date, dated)), None)
    return found


def _exported(values: Mapping[str, Any]) -> dict[str, Any]:
    if not identifiers.ID.fullmatch(str(values["id"])):
        raise Damage(f'its id "{shorten(str(values["id"]))}" is not one that Papershelf gives', "Remove the id key.")
    people = {
        "authors": _exported_names(values.get("authors"), values.get("family_names")),
        "editors": _exported_names(values.get("editors"), values.get("editor_family_names")),
    }
    places = values.get("author_affiliations")
    if isinstance(places, list) and len(places) == len(people["authors"]):
        pairs = zip(people["authors"], map(parse_institutions, places), strict=True)
        people["authors"] = tuple(name._replace(affiliations=found) for name, found in pairs)
    return {"exported_id": str(values["id"])} | {role: found for role, found in people.items() if found}


def _exported_names(texts: object, families: object) -> tuple[Name, ...]:
    """An export's names are final, and its family names say where each splits."""
    if not isinstance(texts, list) or not isinstance(families, list) or len(texts) != len(families):
        return ()
    found = (
        Name(tree.squeeze(parser.clean(str(text))), str(family)) for text, family in zip(texts, families, strict=True)
    )
    return tuple(name if name.family in name.text else Name(name.text) for name in found if name.text)


def _track(cells: Cells) -> Levels:
    # Paper Copilot files every paper under the track "main".
    track: Levels = FIELDS["track"].read(value for value in cells.get("track", ()) if value != "main")
    topic: Levels = FIELDS["track"].read(cells.get("topic", ()))
    if len(topic) > 1 and len(track) < 2:
        return topic
    return track + topic if len(track) < 2 and track != topic else track


def _links(cells: Cells, listed: Iterable[Link]) -> tuple[Link, ...]:
    found = list(listed)
    for column, (kind, _) in LINK_COLUMNS.items():
        for value in cells.get(column, ()):
            found += identifiers.parse_links(value, kind)
    return tuple(dict.fromkeys(found))
