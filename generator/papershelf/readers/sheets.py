"""Rows that say something of papers in other files."""

import re
from collections.abc import Mapping
from typing import Any

from papershelf.readers.rows import Annotation, Cells, Row

KEYS = ("paper", "doi", "arxiv", "openreview", "url", "title")
"""What can name a paper in a side sheet, the surest first."""
OWN_ID = re.compile(r"(?:.*/papers/|papers/)?[0-9a-f]{12}(?:\.html|/)?")
_SHOWS_A_LIST = frozenset("authors author_n abstract venue year url pdf entry_type type volume pages publisher".split())
_ADDS_NOTHING_NEW = frozenset((*KEYS, "keywords", "track", "topic", "code", "project", "links"))


def is_sheet_row(plan: Mapping[str, object]) -> bool:
    """A row with a key, and with no column that could make it a paper."""
    return "title" not in plan and "abstract" not in plan and "authors" not in plan and any(key in plan for key in KEYS)


def may_be_sheet_row(row: Row, plan: Mapping[str, object], cells: Cells) -> bool:
    """A row that could be a paper too. The other sources decide."""
    if "paper" in cells and OWN_ID.fullmatch(str(cells["paper"][0]).strip()):
        return "heading" not in row.fields  # the JSON Lines export is always a list of papers
    of_a_list = _SHOWS_A_LIST - {"year"} if "event_parts" in plan else _SHOWS_A_LIST  # there, a date is a talk's
    return "title" in plan and of_a_list.isdisjoint(plan) and not _ADDS_NOTHING_NEW.issuperset(plan)


def annotation(row: Row, cells: Cells, values: dict[str, Any], *, is_out: bool = False) -> Annotation:
    keys = [str(cells[key][0]).strip() for key in KEYS if key in cells]
    if "paper" in cells and keys[0].isdecimal() and 8 < len(keys[0]) < 12:
        keys.insert(1, keys[0].zfill(12))  # a spreadsheet took the id for a number
    if values.get("abstract"):
        keys.append(values["abstract"])
    values = {name: value for name, value in values.items() if value or name in cells}
    if "paper" not in cells and "url" in cells:
        values["links"] = tuple(link for link in values.get("links", ()) if link.url != str(cells["url"][0]).strip())
    return Annotation(row.place, tuple(keys), values, is_out, is_copy="authors" in row.fields or "authors" in cells)
