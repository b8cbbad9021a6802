"""Cells of authors or editors to names."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from papershelf.core import limits
from papershelf.core.errors import shorten
from papershelf.core.model import Name
from papershelf.fields.values import Damage
from papershelf.text import names


class Byline(NamedTuple):
    names: tuple[Name, ...] = ()
    was_cut: bool = False


def parse_bylines(cells: Sequence[object]) -> list[Byline | Damage]:
    """A file's whole column, with None for a row that names nobody."""
    found: list[Byline | Damage] = []
    for cell in cells:
        try:
            found.append(parse_byline(cell))
        except Damage as damage:
            found.append(damage)
    return found


def parse_byline(value: object) -> Byline:
    return Byline(*_names(value))


def _names(value: object) -> tuple[tuple[Name, ...], bool]:
    if not value:
        return (), False
    too_many = Damage(f"are more than {limits.AUTHORS:,}", "Cut the list and end it with `et al.`")
    items: list[Any] = value if isinstance(value, list) else [value]
    if len(items) > limits.AUTHORS or (isinstance(value, str) and len(value) > 100 * limits.AUTHORS):
        raise too_many
    if isinstance(value, str):
        listed = re.findall(r"""'([^']+)'|"([^"]+)\"""", value) if re.match(r"""\[['"]""", value) else []
        found, was_cut = names.parse_names(map("".join, listed)) if listed else names.split_authors(value)
    elif not isinstance(value, Name) and all(isinstance(item, str) for item in items):
        found, was_cut = names.parse_names(items)
    else:
        parsed = [_author(item) for item in items]
        found, was_cut = tuple(name for some, _ in parsed for name in some), parsed[-1][1]
    if len(found) > limits.AUTHORS:
        raise too_many
    if long := next((name for name in found if len(name.text) > limits.LABEL_CHARACTERS), None):
        raise Damage(f'hold "{shorten(long.text)}", too long for a name', "Separate the names with semicolons.")
    return found, was_cut


def _author(item: object) -> tuple[tuple[Name, ...], bool]:
    if isinstance(item, dict):
        person = item["author"] if isinstance(item.get("author"), dict) else item
        values = {key.lower().replace("_", ""): value for key, value in person.items() if isinstance(value, str)}

        def pick(*keys: str) -> str:
            return next((values[key].strip() for key in keys if values.get(key)), "")

        if family := pick("family", "last", "lastname", "surname"):
            family = f"{pick('non-dropping-particle')} {family}".strip()
            given = f"{pick('given', 'first', 'firstname')} {pick('dropping-particle')}".strip()
            item = names.from_parts(given, family, pick("suffix"))
        elif (literal := pick("literal")) and literal not in ("others", "et al."):
            item = names.from_parts("", literal)
        else:
            item = pick("fullname", "name", "displayname", "literal", "given")
    if isinstance(item, Name):
        return ((item,) if item.text and not names.EMAIL.search(item.text) else ()), False
    if item is not None and not isinstance(item, str):
        raise Damage("are not names", "Write them as text, or as a list of texts.")
    return names.parse_names([item or ""])
