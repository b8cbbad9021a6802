"""Rows that say something of papers in other files."""

import re
from collections.abc import Mapping
from typing import Any

from papershelf.readers.rows import Annotation, Cells, Row

KEYS = ("paper", "doi", "arxiv", "openreview", "url", "title")
"""What can name a paper in a side sheet, the surest first."""
OWN_ID = re.compile(r"(?:.*/papers/|papers/)?[0-9a-f]{12}(?:\.html|/)?")
_SHOWS_A_LIST = frozenset("authors author_n abstract venue entry_type type volume pages publisher".split())
_SUGGESTS_A_LIST = frozenset(("year", "url", "pdf"))
_SUITS_EITHER = frozenset((*KEYS, *_SUGGESTS_A_LIST, "keywords", "track", "topic", "code", "project", "links"))


def is_sheet_row(plan: Mapping[str, object]) -> bool:
    """A row with a key, and with no column that could make it a paper."""
    return "title" not in plan and "abstract" not in plan and "authors" not in plan and any(key in plan for key in KEYS)


def needed_share(row: Row, plan: Mapping[str, object], cells: Cells) -> float:
    """`Annotation.needed_share`, which rises with the row's likeness to a paper. It is 0 for what can only be one."""
    if "paper" in cells and OWN_ID.fullmatch(str(cells["paper"][0]).strip()):
        return 0 if "heading" in row.fields else 0.5  # the JSON Lines export is always a list of papers
    if "title" not in plan or not _SHOWS_A_LIST.isdisjoint(plan) or plan.keys() <= set(KEYS):
        return 0
    is_like_a_list = bool(_SUGGESTS_A_LIST & plan.keys() - ({"year"} if "event_parts" in plan else set()))
    if _SUITS_EITHER.issuperset(plan):
        return 0 if is_like_a_list else 0.6
    return 1 if is_like_a_list else 0.25


def annotation(row: Row, cells: Cells, values: dict[str, Any], *, is_out: bool = False, share: float = 0) -> Annotation:
    keys = [str(cells[key][0]).strip() for key in KEYS if key in cells]
    if "paper" in cells and keys[0].isdecimal() and 8 < len(keys[0]) < 12:
        keys.insert(1, keys[0].zfill(12))  # a spreadsheet took the id for a number
    if values.get("abstract"):
        keys.append(values["abstract"])
    values = {name: value for name, value in values.items() if value or name in cells}
    if "paper" not in cells and "url" in cells:
        values["links"] = tuple(link for link in values.get("links", ()) if link.url != str(cells["url"][0]).strip())
    is_copy = "authors" in row.fields or "authors" in cells
    return Annotation(row.place, tuple(keys), values, is_out, is_copy, share)
