"""A short cut past the grammar, for the many lists that hold nothing but plain names and one kind of separator."""

import re
from collections.abc import Sequence

from papershelf.core.model import Name
from papershelf.text.names import vocabulary
from papershelf.text.names.pieces import bracketed

_STRONG = re.compile(r" ?[;|] ?| and ")
_WEAK = re.compile(r",? and |, ?")
_LETTER = "[A-Za-zÀ-ÖØ-öø-žșț]"
_WORD = rf"{_LETTER}++(?:[-'’]{_LETTER}++)*+(?<=\w[^A-ZÀ-Þ])"
_GIVEN = rf"(?:{_WORD}|(?:[A-Z]\.)++|[A-Z])"
_ENDING = r"(?: \(([\w ,.&'’-]++)\))?+\*?+"
_DIRECT = re.compile(rf"((?:{_GIVEN} ){{1,3}}{_WORD}){_ENDING}")
_INVERTED = re.compile(rf"({_WORD}), ((?:{_WORD})(?: {_GIVEN})?+|[A-Z]\.(?: ?[A-Z]\.)*+){_ENDING}")
_IN_CAPITALS = re.compile(rf"(?:{_LETTER}[-A-Za-z]++ ){{1,2}}+(?=[A-Z]*[AEIOU]){_LETTER}{{2,}}+(?<!II)")
_TELLING = frozenset(
    (vocabulary.COLLECTIVES | vocabulary.INSTITUTIONS | vocabulary.DEGREES | vocabulary.PLACES | vocabulary.NOBODY)
    | {*"Jr jr Sr Jnr Snr Mr Mrs Ms Professor Member Fellow Editor editor ed eds author Author By by".split()}
    | {*"and And und with et al others etc of for the at on a b c d e f g h".split()}
)
_OPENS_A_FAMILY_NAME = vocabulary.PARTICLES | {word.title() for word in vocabulary.PARTICLES - vocabulary.ALSO_NAMES}
_OPENS_A_FAMILY_NAME |= {"Van", "De"}


def items_of(cell: str | Sequence[str | Name]) -> tuple[Sequence[str | Name], bool]:
    """The list cut at its main separator, and whether a comma there could as well be that of `Quill Fox, Ada Mae`."""
    if not isinstance(cell, str):
        return cell, False
    cell = cell.strip(" ,;")
    if ";" in cell or "|" in cell or "," not in cell:
        return _STRONG.split(cell), False
    return _WEAK.split(cell), all(part.count(",") == 1 for part in cell.split(" and "))


def names_of(items: Sequence[str | Name]) -> tuple[Name, ...] | None:
    """None unless every item is plain."""
    found, in_capitals = [], 0
    for item in items:
        if not isinstance(item, str):
            found += [item] * bool(item.text)
            continue
        if match := _DIRECT.fullmatch(item):
            text, family, note = match[1], "", match[2]
        elif match := _INVERTED.fullmatch(item):
            text, family, note = f"{match[2]} {match[1]}", match[1], match[3]
        elif _IN_CAPITALS.fullmatch(item) and (in_capitals := in_capitals + 1) <= len(items) / 3:
            text, family, note = item, "", ""  # among plain names, `Wei MA` has no initials
        else:
            return None
        tokens = (text.title() if text.isupper() else text).split()
        if not _TELLING.isdisjoint(tokens) or tokens[0] in _OPENS_A_FAMILY_NAME or tokens[-1] in vocabulary.PARTICLES:
            return None
        found.append(Name(text, family, tuple(bracketed(note, text, {})) if note else ()))
    return tuple(found)
