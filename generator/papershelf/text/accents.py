"""TeX's accents, also several on one letter."""

import re
import unicodedata

from papershelf.text import macros

MARKS = dict(
    zip(
        [*"`'^~=u.\"hrHvdckb", "horn"],
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0309\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u031b",
        strict=True,
    )
)
_MAX_DEPTH = 6
_ARGUMENT = re.compile(r" ?(?:(?P<group>\{)|\\(?P<macro>[a-zA-Z]+|[`'^~=.\"])|(?P<letter>[^\W\d_]))")
_CLOSER = re.compile(r"\s?\}")
_QUOTATION = re.compile(r"""(?<![\w{}])\\(["'])\w(?:(?!\\\1).){0,300}\\\1(?![\w{\\])""", re.DOTALL)
"""Quotation marks that were escaped as in a program's string: the second has no letter to be the accent of."""


def accented(name: str, source: str, position: int) -> tuple[str, int] | None:
    """The letter that the accent `name` makes of what stands at `position`, and where that ends."""
    if not name.isalpha() and (source.startswith(" ", position) or _QUOTATION.match(source, position - 2)):
        return None
    found = _letter(source, position, _MAX_DEPTH)
    return found and (unicodedata.normalize("NFC", found[0] + MARKS[name]), found[1])


def _letter(source: str, position: int, depth: int) -> tuple[str, int] | None:
    if not depth or not (match := _ARGUMENT.match(source, position)):
        return None
    if match["letter"]:
        return match["letter"], match.end()
    if (name := match["macro"]) in macros.LETTERS:
        letter = name if name in ("i", "j") else macros.LETTERS[name]  # the accent takes the dot's place
        return letter, match.end() + source.startswith(" ", match.end())
    if not (match["group"] or name in MARKS) or not (inner := _letter(source, match.end(), depth - 1)):
        return None
    if name:
        return inner[0] + MARKS[name], inner[1]
    closer = _CLOSER.match(source, inner[1])
    return closer and (inner[0], closer.end())
