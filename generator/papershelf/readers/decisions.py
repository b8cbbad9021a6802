"""Which rows of a file are not to be published. Publishing can't be undone, so a doubt holds a paper back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from papershelf.core.errors import Problem, ShelfError, count, shorten
from papershelf.core.model import Place
from papershelf.fields.values import parse_flag
from papershelf.fields.vocabulary import known_presentation
from papershelf.readers import exported
from papershelf.readers.columns import Columns
from papershelf.readers.rows import Reading, Row
from papershelf.readers.verdicts import (
    ACCEPTED,
    FORMAT,
    REJECTED,
    UNDECIDED,
    UNKNOWN,
    WITHDRAWN,
    is_bare,
    is_rejection,
    unwrapped,
    verdict_of,
    wording,
)

_NAMED = re.compile(
    r"decision(?! (?:making|model|process|rule|support|theory|tree))|verdict|accept.*reject|acceptance(?! date| rate)"
    r"|entscheidung|décision|录用|录取|(?:评审|审稿)结[果论]|决定"
)
_MAY_BE_NAMED = re.compile(r"status|\bstate\b|outcome|result|状态|结果")
_ADVICE = re.compile(r"review|referee|recommend|score|rating|suggest|initial|previous|prior|round|\br\d|建议|初审")
_ABOUT_IT = re.compile(r"date|time|sent|letter|comment|reason|note|notif|日期|时间|意见")
_FLAGS = {
    ACCEPTED: re.compile(
        r"(?:is |paper |是否|已)?(?:accept(?:ed)?|selected|approved|included?|publish|录[用取]|接[收受]|通过|入选|中稿)"
        r"(?: (?:for|to|at|in|by) (?!.*(?:oral|spotlight|talk|award|journal|issue))[\w ]+)?"
        r"(?: y(?:es)? no?)?"
    ),
    REJECTED: re.compile(r"(?:is |desk |是否)?(?:reject(?:ed)?|declined|excluded|拒稿)(?: y(?:es)? no?)?"),
    WITHDRAWN: re.compile(r"(?:is |是否)?(?:withdrawn?|deleted|cancell?ed|撤稿)(?: y(?:es)? no?)?"),
}
_MAY_DECIDE = (None, "status", "presentation", "type", "track", "topic")
_CODES = {"a": True, "r": False, "pass": True, "fail": False, "passed": True, "failed": False, "in": True, "out": False}
"""Like ticks, they may be decisions or anything else."""
_EDITION = re.compile(r"^(?!rej|withdr|declin)[a-z]+[ -]?(?:20)?\d\d\b|(?<=ed|wn)[ -][a-z]+[ -]?(?:20)?\d\d$")
"""As in `icml2026-rejected`."""
_SAMPLE = 200
Verdicts = dict[str, str]
"""What each value of a column means; nothing, where it says nothing."""


class _Rank(IntEnum):
    """Where columns disagree on a rejection, the first of these that says anything counts."""

    FINAL = 0
    PLAIN = 1
    ADVICE = 2


class _Column(NamedTuple):
    name: str
    rank: _Rank
    verdicts: Verdicts


class Decision(NamedTuple):
    left_out: str = ""
    """The reason."""
    presentation: str = ""


def decide(rows: Sequence[Row], reasons: Sequence[str], columns: Columns, reading: Reading) -> list[Decision]:
    """`reasons` has, for each row, what leaves it out already."""
    if rows and rows[0].fields.keys() >= exported.KEYS:
        return [Decision()] * len(rows)
    judge = _Judge(columns, reading)
    found = sorted(judge.columns_of(rows), key=lambda column: column.rank)
    reading.decided_by = [column.name for column in found]
    for name in () if found else reading.stray_decisions:
        cause = f'sheet "{name}" seems to reject papers, but names none by its title, so all are published'
        reading.warnings.append(Problem(reading.at(), cause, "Copy the decisions into a column beside the titles."))
    found = [column for column in found if column.rank < _Rank.ADVICE] or found
    by_sheet, by_values = cache(judge.sheet), cache(lambda texts, is_event: judge.row(found, texts, is_event))
    decisions = []
    for row, reason in zip(rows, reasons, strict=True):
        if reason or not found:
            decisions.append(Decision(reason or by_sheet(row.place.unit)))
        else:
            texts = tuple(wording(row.fields[one.name]) if one.name in row.fields else None for one in found)
            decisions.append(by_values(texts, "eventtype" in row.fields))
    for column in found:
        _report(column, rows, decisions, reading)
    return decisions


class _Judge:
    def __init__(self, columns: Columns, reading: Reading) -> None:
        self._columns, self._reading = columns, reading
        self._mapped = {wording(value): meaning for value, meaning in reading.source.decisions.items()}

    def sheet(self, unit: str) -> str:
        """Without a column of decisions, a file or a workbook's sheet may be named for what it holds."""
        for name in (self._reading.source.path.name.partition(".")[0], unit.removesuffix("row")):
            text = wording(name)
            if is_rejection(_EDITION.sub("", text)) and text not in self._mapped:
                verdict = verdict_of(text)
                self._reading.guesses.append(
                    f'{verdict}, from the name; `decisions: {{"{text}": accept}}` overrides it'
                )
                return verdict
        return ""

    def columns_of(self, rows: Sequence[Row]) -> Iterator[_Column]:
        for name in dict.fromkeys(
            name for layout in dict.fromkeys(tuple(row.fields) for row in rows) for name in layout
        ):
            field = self._columns.field_of(name)
            if field not in _MAY_DECIDE and not str(field).startswith("fields."):
                continue
            words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
            is_chosen = self._columns.is_chosen(name, "status")
            cells = (row.fields[name] for row in rows if name in row.fields)
            values: Counter[str] = Counter()
            for cell, times in Counter(map(unwrapped, cells)).items():
                values[wording(cell)] += times
            if verdicts := self._ticks(words, values) or (
                self._named(name, values)
                if is_chosen or (_NAMED.search(words) and not _ABOUT_IT.search(words))
                else self._by_values(name, words, values)
            ):
                rank = _Rank.ADVICE if _ADVICE.search(words) else _Rank.PLAIN
                stated = {text: REJECTED if to == "reject" else ACCEPTED for text, to in self._mapped.items()}
                yield _Column(
                    name, _Rank.FINAL if is_chosen or re.search("final|最终", words) else rank, verdicts | stated
                )

    def _ticks(self, words: str, values: Counter[str]) -> Verdicts:
        """A column such as `Accepted` or `deleted?`."""
        verdict = next((verdict for verdict, pattern in _FLAGS.items() if pattern.fullmatch(words)), "")
        if not verdict or not (ticks := _flags(values)):
            return {}
        if verdict != ACCEPTED:
            return {text: verdict if ticks.get(text) == ACCEPTED else "" for text in values}
        blank = UNKNOWN if REJECTED in ticks.values() else REJECTED
        return {text: verdict_of(text) for text in values} | ticks | {"": blank}

    def _named(self, name: str, values: Counter[str]) -> Verdicts:
        verdicts = {text: verdict_of(text) for text in values if text} | _flags(values)
        said = set(verdicts.values())
        if said == {UNKNOWN} and self._mapped.keys().isdisjoint(verdicts):
            # A few codes under such a name: some of them may well mean a rejection.
            if (1 < len(verdicts) <= 8 and max(map(len, verdicts)) <= 30) or _refusals(verdicts):
                cause = f'no decision in the column "{name}" is understood: {_listed(verdicts)}'
                raise ShelfError(self._reading.at(), cause, _remedy(name, list(verdicts)))
            return {}
        return verdicts | {"": UNKNOWN if ACCEPTED in said or said >= {REJECTED, FORMAT} else ""}

    def _by_values(self, name: str, words: str, values: Counter[str]) -> Verdicts:
        field = self._columns.field_of(name)
        is_status = field in ("status", "presentation")
        is_hinted = is_status or bool(_MAY_BE_NAMED.search(words))
        if not is_hinted and len(values) > max(_SAMPLE, values.total() / 2):
            return {}
        bare = [text for text in values if text and (is_bare(text) or text in self._mapped)]
        said = {verdict_of(text) for text in (values if is_status else bare)}
        if said.isdisjoint((ACCEPTED, REJECTED, WITHDRAWN)) and not (is_hinted and self._mapped.keys() & bare):
            if is_hinted:
                self._doubt(name, _refusals(values))
            return {}
        if not is_hinted and 2 * sum(map(values.__getitem__, bare)) < values.total() - values[""]:
            if not field:
                self._doubt(name, [text for text in bare if verdict_of(text) in (REJECTED, WITHDRAWN)])
            return {}
        verdicts = {text: verdict_of(text) for text in values if text}
        if words in ("venueid", "eventtype") or said.isdisjoint((ACCEPTED, REJECTED)):
            # The column is about something else, and names a decision only where a paper is out.
            return {text: "" if verdict in (UNKNOWN, UNDECIDED) else verdict for text, verdict in verdicts.items()}
        if REJECTED not in said:  # a lab may well list what it has submitted, so that is not dropped in silence
            return {text: UNKNOWN if verdict == UNDECIDED else verdict for text, verdict in verdicts.items()}
        return verdicts | {"": UNKNOWN if said & {ACCEPTED, FORMAT} else ""}

    def _doubt(self, name: str, texts: Sequence[str]) -> None:
        if texts and not str(self._columns.field_of(name)).startswith("fields."):
            cause = f'the column "{name}" says {_listed(texts)} of some papers, but is not read as decisions'
            remedy = f"Write `columns: {{{name}: status}}` if it holds them, or `{{{name}: ignore}}`."
            self._reading.warnings.append(Problem(self._reading.at(), cause, remedy))

    def row(self, found: Sequence[_Column], texts: Sequence[str | None], is_event: bool) -> Decision:
        """`texts` has None for a column that the row lacks."""
        cells = [(column, text) for column, text in zip(found, texts, strict=True) if text is not None]
        said = [(column.rank, verdict) for column, text in cells if text and (verdict := column.verdicts.get(text))]
        counted = {verdict for rank, verdict in said if rank == said[0][0] or verdict == WITHDRAWN}
        if not counted and not is_event:  # a virtual site lists only what takes place
            counted = {column.verdicts.get(text, "") for column, text in cells}
        reasons = (REJECTED, WITHDRAWN, UNDECIDED, *[UNKNOWN] * (ACCEPTED not in counted))
        kinds = (known_presentation(self._mapped.get(text, text)) for _, text in cells)
        return Decision(next((one for one in reasons if one in counted), ""), next(filter(None, kinds), ""))


def _flags(texts: Iterable[str]) -> Verdicts:
    return {text: ACCEPTED if tick else REJECTED for text in texts if (tick := parse_flag(text)) is not None}


def _refusals(texts: Iterable[str]) -> list[str]:
    """The values that may mean a rejection, in a column that has only codes, ticks and formats."""
    said = {text: _CODES.get(text, parse_flag(text)) for text in texts if text and verdict_of(text) != FORMAT}
    return [] if None in said.values() else [text for text, is_in in said.items() if not is_in]


def _listed(texts: Iterable[str]) -> str:
    return shorten(", ".join(f'"{shorten(text, 40)}"' if text else "an empty cell" for text in texts), 400)


def _remedy(name: str, texts: Sequence[str]) -> str:
    pairs = ", ".join(f'"{text}": accept' for text in texts[:3])
    return (
        f"Say what each means, accept or reject, in mkdocs.yml: `decisions: {{{pairs}}}`. "
        f"If the column holds no decisions, write `columns: {{{name}: ignore}}`."
    )


def _report(column: _Column, rows: Sequence[Row], decisions: Sequence[Decision], reading: Reading) -> None:
    out: list[tuple[Place, str]] = [
        (row.place, text)
        for row, decision in zip(rows, decisions, strict=True)
        if decision.left_out and column.name in row.fields
        if column.verdicts.get(text := wording(row.fields[column.name])) == decision.left_out
    ]
    if out:
        reading.guesses.append(f'decisions from the column "{column.name}"; `decisions:` overrides what a value means')
    if unknown := [(place, text) for place, text in out if column.verdicts[text] == UNKNOWN]:
        texts = list(dict.fromkeys(text for _, text in unknown))
        cause = (
            f'{count(len(unknown), "paper")} held back: beside known decisions, "{column.name}" has {_listed(texts)}'
        )
        reading.warnings.append(Problem(unknown[0][0], cause, _remedy(column.name, texts)))
