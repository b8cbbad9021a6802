"""The grammar of author lists.

    list   = author+
    author = name (suffix | degree)* affiliation*  |  group
    name   = Given Family  |  Family "," [suffix ","] Given  |  Family Initials

Most lists can be read in several ways. Every choice has a cost, for how unusual it is, and the cheapest reading wins.
A list keeps to one notation as a rule, so it is read once in each, and an author who departs from it costs more.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from papershelf.core.model import Name
from papershelf.text.names.forms import from_parts
from papershelf.text.names.pieces import Joint, Piece
from papershelf.text.names.shapes import NEVER, shape_of
from papershelf.text.names.vocabulary import SUFFIX

_LONGEST = 8
"""Pieces in an affiliation, a group or a row of degrees. It keeps time linear."""
_PERSON_LIKE = 1.0


class Order(Enum):
    DIRECT = "First Last"
    INVERTED = "Last, First"
    FAMILY_FIRST = "Last First"


class Notation(NamedTuple):
    order: Order
    affiliated: bool = False
    """Whether an affiliation follows each name, without brackets."""

    @classmethod
    def parse(cls, setting: str) -> "Notation":
        return cls(Order(order := setting.removesuffix(", Affiliation")), order != setting)

    def __str__(self) -> str:
        return self.order.value + ", Affiliation" * self.affiliated


class Reading(NamedTuple):
    cost: float
    notation: Notation
    names: tuple[Name, ...]


class _Author(NamedTuple):
    """The pieces from `start` to `end`, of which those from `affiliation` on are not the name."""

    start: int
    affiliation: int
    end: int
    cost: float
    form: Order | None
    """None for a group, or a name whose parts the source has marked: those fit any notation."""
    is_guess: bool = False
    """Whether nothing but its position makes the affiliation one."""


class Grammar:
    def __init__(self, pieces: Sequence[Piece], *, are_items: bool, family_first: bool = False) -> None:
        """`are_items`: the source has set its authors apart. `family_first`: also where nothing in a name shows it."""
        self.pieces = pieces
        self.shapes = [shape_of(piece.text) for piece in pieces]
        self.joints = [*(piece.joint for piece in pieces), Joint.ITEM]
        self.are_items, self.family_first = are_items, family_first
        self.has_parts = are_items or Joint.SEMICOLON in self.joints or Joint.LINE in self.joints
        self.inverts_the_first = any(piece.sign.startswith(", and") for piece in pieces)  # as Chicago and MLA do
        self.authors = [list(self._authors(start)) for start in range(len(pieces))]
        self._names: dict[_Author, Name] = {}

    def notations(self) -> list[Notation]:
        """Those in which some author of the list could be written."""
        authors = [one for some in self.authors for one in some]
        orders = {Order.DIRECT, *(one.form for one in authors)}
        kinds = (False, True) if any(one.affiliation < one.end for one in authors) else (False,)
        return [Notation(order, affiliated) for affiliated in kinds for order in Order if order in orders]

    def read(self, notation: Notation) -> Reading:
        size = len(self.pieces)
        costs = [0.0] * (size + 1)
        best: dict[int, _Author] = {}
        for start in reversed(range(size)):
            options = ((one.cost + self._departure(one, notation) + costs[one.end], one) for one in self.authors[start])
            costs[start], best[start] = min(options, key=lambda option: option[0])
        names, start = [], 0
        while start < size:
            if (author := best[start]) not in self._names:
                self._names[author] = self._name(author)
            names.append(self._names[author])
            start = author.end
        return Reading(round(costs[0], 3), notation, tuple(names))

    def _departure(self, author: _Author, notation: Notation) -> float:
        if author.form is None:
            return 0.0
        is_affiliated = author.affiliation < author.end
        cost = 0.0 if is_affiliated == notation.affiliated else 0.9 if is_affiliated and not author.is_guess else 1.5
        is_first_inverted = author.form is Order.INVERTED and self.inverts_the_first and not author.start
        has_no_order = author.form is Order.DIRECT and " " not in self.shapes[author.start].text
        if author.form is notation.order or is_first_inverted or has_no_order:
            return cost
        return cost + (2.2 if notation.order is Order.INVERTED else 1.5)

    def _authors(self, start: int) -> Iterator[_Author]:
        if self.pieces[start].name:
            yield _Author(start, start + 1, start + 1, 0.0, None)
            return
        for end, cost in self._groups(start):
            yield _Author(start, end, end, cost + self._crowding(start, end), None)
        for end, cost, form in self._persons(start):
            for _ in range(_LONGEST):
                if self.joints[end] is not Joint.COMMA or not (self.shapes[end].is_degree or self._is_suffix(end)):
                    break
                end += 1
            yield _Author(start, end, end, cost + self._crowding(start, end), form)
            for last, extra, is_guess in self._affiliations(end):
                yield _Author(start, end, last, cost + extra + self._crowding(start, last), form, is_guess)

    def _crowding(self, start: int, end: int) -> float:
        """Where semicolons, lines or items part the authors, a second author in one part is unusual."""
        if not self.has_parts or self.joints[start] < Joint.LINE:
            return 0.0
        if self.are_items:
            return 1.3 * (self.joints[end] in (Joint.COMMA, Joint.AND, Joint.DASH))
        return 1.0 * (self.joints[end] in (Joint.COMMA, Joint.DASH))

    def _is_suffix(self, at: int) -> bool:
        return bool(SUFFIX.fullmatch(self.pieces[at].text))

    def _persons(self, start: int) -> Iterator[tuple[int, float, Order]]:
        shape = self.shapes[start]
        if shape.as_whole >= NEVER:
            return
        yield start + 1, shape.as_whole + 3.0 * (shape.is_degree or self._is_suffix(start)), Order.DIRECT
        if shape.as_family_first < NEVER or (self.family_first and shape.family_first[0]):
            yield start + 1, 0.0 if self.family_first else shape.as_family_first, Order.FAMILY_FIRST
        given = start + 1
        while given < start + 3 and self.joints[given] is Joint.COMMA:
            other = self.shapes[given]
            cost = shape.as_family + other.as_given + 4.0 * (other.is_degree and not other.is_initials)
            cost += 1.5 * (shape.has_initials and other.as_whole <= _PERSON_LIKE)
            is_amid_commas = Joint.COMMA in (self.joints[start], self.joints[given + 1])
            if cost and is_amid_commas and not other.is_initials and not self._ends_name(given + 1):
                cost += 1.3 if cost < 1.0 else 2.0  # a long name is easily two, or two halves
            if self._is_suffix(given) and not other.is_initials:
                cost += NEVER
            yield given + 1, cost + 2.0 * self.pieces[start].is_marked, Order.INVERTED
            # `Quill, Jr., Ada`; or `Quill, Quill, Ada`, where a form's box for the given name was filled with both.
            if not (self._is_suffix(given) or self.pieces[given].text == self.pieces[start].text):
                break
            given += 1

    def _ends_name(self, at: int) -> bool:
        if self.joints[at] is not Joint.COMMA:
            return False
        return self._is_suffix(at) or self.shapes[at].is_degree or self.shapes[at].is_institution

    def _groups(self, start: int) -> Iterator[tuple[int, float]]:
        cost, least = 0.0, 2.4 if self.are_items and self.joints[start] is Joint.ITEM else NEVER
        for at in range(start, min(start + _LONGEST, len(self.pieces))):
            shape = self.shapes[at]
            if at > start:
                if self.joints[at] not in (Joint.COMMA, Joint.AND):
                    return
                cost += 1.1
            if shape.is_collective or shape.is_institution:
                least = min(least, 0.2 if shape.is_collective else 1.3)
            elif shape.as_whole <= _PERSON_LIKE or shape.is_initials:
                cost += 1.5
                if at > start + 1:
                    return
            if least < 2.0 or (least < NEVER and self.joints[at] is Joint.AND):
                yield at + 1, cost + least

    def _affiliations(self, start: int) -> Iterator[tuple[int, float, bool]]:
        if self.joints[start] not in (Joint.COMMA, Joint.DASH, Joint.LINE):
            return
        first = self.shapes[start]
        is_guess = not (first.is_institution or first.is_place) or first.is_collective
        if not is_guess:
            cost = 0.0
        elif first.text.isupper() and first.text.isalpha() and len(first.text) > 2:
            cost = 0.8 if self.shapes[start - 1].text.isupper() else 0.55
        elif first.has_initials:
            return
        elif first.as_whole <= _PERSON_LIKE or first.is_collective:
            cost = 1.85 if self.has_parts else 2.2  # to lose an author is the worse mistake
        else:
            cost = 0.8
        cost += is_guess * (2.0 * (self.joints[start] is Joint.LINE) + 1.5 * self._ends_name(start + 1))
        for end in range(start + 1, start + _LONGEST + 1):
            yield end, cost + (is_guess and self.joints[end] in (Joint.COMMA, Joint.AND)), is_guess
            if (cost := cost + self._continuation(end, is_guess)) >= NEVER:
                return

    def _continuation(self, at: int, is_guess: bool) -> float:
        """The cost of one more piece in an affiliation: a part of its name, a town or a country."""
        if (joint := self.joints[at]) not in (Joint.COMMA, Joint.AND):
            return NEVER
        shape = self.shapes[at]
        if shape.is_institution or shape.is_place:
            return 0.1
        if is_guess or (shape.has_initials and not shape.text.isalpha()):
            return NEVER
        is_last = self.joints[at + 1] is not Joint.COMMA
        if shape.as_whole > _PERSON_LIKE:
            if self.shapes[at - 1].is_place:
                return NEVER if joint is Joint.AND else 1.0
            return 0.1 + shape.is_collective
        if joint is Joint.AND or not self.has_parts:
            return NEVER
        return 0.3 if is_last or self.shapes[at + 1].is_place else 1.5

    def _name(self, author: _Author) -> Name:
        start = author.start
        if name := self.pieces[start].name:
            return name
        if author.form is None:
            text = self._joined(start, author.end)
            return Name(text, text)
        shape = self.shapes[start]
        rest = list(range(start + 1, author.affiliation))
        if author.form is Order.INVERTED:
            is_skipped = len(rest) > 1 and (self._is_suffix(rest[0]) or self.shapes[rest[0]].text == shape.text)
            is_skipped &= not (self.shapes[rest[0]].is_initials and self._is_suffix(rest[-1]))
            given = self.shapes[rest.pop(is_skipped)]
        suffix = next((self.pieces[at].text for at in rest if self._is_suffix(at)), shape.suffix)
        if author.form is Order.INVERTED:
            name = from_parts(given.text, shape.text, suffix or given.suffix)
        elif author.form is Order.FAMILY_FIRST:
            name = from_parts(*shape.family_first, suffix)
        else:
            name = Name(f"{shape.text} {suffix}".strip())
        found = [text for piece in self.pieces[start : author.end] for text in piece.affiliations]
        if author.affiliation < author.end:
            found.insert(0, self._joined(author.affiliation, author.end))
        return name._replace(affiliations=tuple(dict.fromkeys(found))) if found else name

    def _joined(self, start: int, end: int) -> str:
        signs = ("" if piece.sign[:1] == "," else " " for piece in self.pieces[start + 1 : end])
        rest = (
            f"{space}{piece.sign} {piece.text}"
            for space, piece in zip(signs, self.pieces[start + 1 : end], strict=True)
        )
        return self.pieces[start].text + "".join(rest)
