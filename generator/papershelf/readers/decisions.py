"""Which rows of a file are not to be published. Publishing can't be undone, so a doubt holds a paper back."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from papershelf.core.errors import Problem, ShelfError, count, shorten
from papershelf.fields.values import is_empty, parse_flag
from papershelf.fields.vocabulary import PRESENTATIONS, known_presentation
from papershelf.readers import exported
from papershelf.readers.columns import Columns
from papershelf.readers.rows import Reading, Row

ACCEPTED, REJECTED, WITHDRAWN, UNDECIDED = "accepted", "rejected", "withdrawn", "not decided"
_UNKNOWN, _FORMAT = "its decision is not understood", "format"
_VERDICTS = {
    REJECTED: r"(?:not|non|un|never)[ -]?(?:be )?(?:accept|select|approv|admitt|includ|invit|successful)\w*"
    r"|reject(?:ed|ion)?|declined?|denied|refused|excluded?|turned down|abgelehnt|refus[ée]e?|rejet[ée]e?"
    r"|rechazad[oa]|rejeitad[oa]|[未不][予被]?(?:录用|录取|接[收受]|通过|入选|採録)|拒[稿绝收]?|退稿|落选|不採[択録]",
    WITHDRAWN: r"withdraw(?:n|al)?|withdrew|deleted|cancell?ed|retracted|zurückgezogen|retir[ée]e?|撤[稿回销]?",
    UNDECIDED: r"no decision|not (?:yet )?decided|undecided|pending|awaiting \w+|(?:under|in) (?:review|revision)"
    r"|submitted|wait[ -]?list(?:ed)?|on hold|tb[ad]|maybe|borderline|(?:major|minor) revisions?|revise|revision"
    r"|resubmit|待[定审]|审稿中|[在送]审|[大小]修",
    ACCEPTED: r"accept(?:ed|ance)?|approved?|selected|admitted|included?|angenommen|accept[ée]e?|aceptad[oa]"
    r"|aceit[oa]|录用|录取|接[收受]|通过|入选|採[択録]",
    _FORMAT: rf"(?:{'|'.join(PRESENTATIONS)}|keynote|tutorial)s?|long|short|full|regular|main|findings"
    r"|technical|journal"
    r"|notable|top[ -]?\d+|award|best paper|invited?|lightning|published|in press|camera[ -]ready|preprint"
    r"|口头|海报|墙报|已?发表",
}
_PATTERNS = {verdict: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for verdict, words in _VERDICTS.items()}
_FILLERS = re.compile(
    r"\(.*\)|\b(?:desk|weak(?:ly)?|strong(?:ly)?|conditional(?:ly)?|probably|final|as|an?|and|to|for|by|with|the"
    r"|papers?|presentation|track|submission|authors?)\b|已|被|报告|[\W\d]"
)
_NAMED = re.compile(
    r"decision|verdict|acceptance(?! date| rate)|entscheidung|décision|录用|录取|(?:评审|审稿)结[果论]|决定"
)
_MAY_BE_NAMED = re.compile(r"status|\bstate\b|outcome|result|状态|结果")
_ADVICE = re.compile(r"review|referee|recommend|score|rating|suggest|initial|previous|prior|round|\br\d|建议|初审")
_ABOUT_IT = re.compile(r"date|time|sent|letter|comment|reason|note|notif|日期|时间|意见")
_FLAGS = {
    ACCEPTED: re.compile(
        r"(?:is |paper |是否|已)?(?:accept(?:ed)?|selected|approved|included?|录用|接收)(?: y(?:es)? no?)?"
    ),
    REJECTED: re.compile(r"(?:is |desk |是否)?(?:reject(?:ed)?|declined|excluded|拒稿)(?: y(?:es)? no?)?"),
    WITHDRAWN: re.compile(r"(?:is |是否)?(?:withdrawn?|deleted|cancell?ed|撤稿)(?: y(?:es)? no?)?"),
}
_LONGEST = 200


class _Rank(IntEnum):
    """Where columns disagree on a rejection, the first of these that says anything counts."""

    FINAL = 0
    PLAIN = 1
    ADVICE = 2


class _Column(NamedTuple):
    name: str
    rank: _Rank
    verdicts: Mapping[str, str]


class Decision(NamedTuple):
    left_out: str = ""
    """The reason."""
    presentation: str = ""


def decide(rows: Sequence[Row], reasons: Sequence[str], columns: Columns, reading: Reading) -> list[Decision]:
    """`reasons` has, for each row, what leaves it out already."""
    if rows and rows[0].fields.keys() >= exported.KEYS:
        return [Decision()] * len(rows)
    mapped = _mapped(reading)
    names = dict.fromkeys(name for layout in {tuple(row.fields): None for row in rows} for name in layout)
    found = []
    for name in names:
        meaning = columns.field_of(name)
        if meaning in (None, "status", "presentation", "type", "track", "topic") or str(meaning).startswith("fields."):
            values = Counter(_key(row.fields[name]) for row in rows if name in row.fields)
            if column := _judge(name, values, mapped, columns, reading):
                found.append(column)
    reading.decided_by = [column.name for column in found]
    if not found:
        return list(map(Decision, reasons))
    found.sort(key=lambda column: column.rank)
    if found[0].rank < _Rank.ADVICE:
        found = [column for column in found if column.rank < _Rank.ADVICE]
    decisions = [
        Decision(why) if why else _decision(row, found, mapped) for row, why in zip(rows, reasons, strict=True)
    ]
    for column in found:
        _report(column, rows, decisions, reading)
    return decisions


def _key(value: object) -> str:
    if isinstance(value, bool | int):
        return str(value).lower()
    if not isinstance(value, str) or is_empty(value):
        return ""
    return " ".join(value[:_LONGEST].lower().replace("_", " ").split())


def _mapped(reading: Reading) -> dict[str, str]:
    """The `decisions:` setting. YAML turns a bare `No` into false, so that stands for every way to say it."""
    return {_as_flag(_key(value)): meaning for value, meaning in reading.source.decisions.items()}


def _as_flag(key: str) -> str:
    return {"yes": "true", "no": "false"}.get(key, key)


@lru_cache(maxsize=2**10)
def _verdict(key: str) -> str:
    found = [verdict for verdict, pattern in _PATTERNS.items() if pattern.search(key)]
    is_conditional = found[:2] == [UNDECIDED, ACCEPTED] and key.startswith("accept")  # "Accept with minor revisions"
    return ACCEPTED if is_conditional else next(iter(found), _UNKNOWN)


def _is_bare(key: str) -> bool:
    """Whether a value is a decision and nothing else: "Desk reject" is, and "Rejection sampling" is not."""
    if len(key) > 50 or _verdict(key) == _UNKNOWN:
        return False
    for pattern in _PATTERNS.values():
        key = pattern.sub(" ", key)
    return not _FILLERS.sub("", key)


def _judge(
    name: str, values: Counter[str], mapped: Mapping[str, str], columns: Columns, reading: Reading
) -> _Column | None:
    """What each value of a column means, if it is one of decisions."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
    is_chosen = columns.is_chosen(name, "status")
    rank = _Rank.ADVICE if _ADVICE.search(words) else _Rank.PLAIN
    rank = _Rank.FINAL if is_chosen or re.search("final|最终", words) else rank
    filled = [key for key in values if key]
    flagged = next((verdict for verdict, pattern in _FLAGS.items() if pattern.fullmatch(words)), "")
    if flagged and any(parse_flag(key) is not None for key in filled) and flagged != ACCEPTED:
        verdicts = {key: flagged if parse_flag(key) else "" for key in values}
    else:
        is_ticked = flagged == ACCEPTED and any(parse_flag(key) is not None for key in filled)
        is_named = is_chosen or is_ticked or bool(_NAMED.search(words) and not _ABOUT_IT.search(words))
        if not is_named and len(filled) > max(50, values.total() / 2):
            return None
        verdicts = {key: _verdict(key) for key in filled}
        if is_named:
            ticks = {key: tick for key in filled if (tick := parse_flag(key)) is not None}
            verdicts |= {key: ACCEPTED if tick else REJECTED for key, tick in ticks.items()}
        meaning = columns.field_of(name)
        is_hinted = meaning in ("status", "presentation") or bool(_MAY_BE_NAMED.search(words))
        bare = [key for key in filled if _is_bare(key) or _as_flag(key) in mapped]
        says = {verdicts[key] for key in (filled if is_named or meaning in ("status", "presentation") else bare)}
        is_mapped = any(_as_flag(key) in mapped for key in filled)
        if is_named:
            if says == {_UNKNOWN} and not is_mapped:
                _refuse(name, filled, reading)
                return None
        elif not (says & {ACCEPTED, REJECTED, WITHDRAWN} or (is_hinted and is_mapped)):
            return None
        elif not is_hinted and 2 * sum(values[key] for key in bare) < values.total() - values[""]:
            _doubt(name, [key for key in bare if verdicts[key] in (REJECTED, WITHDRAWN)], meaning, reading)
            return None
        elif words in ("venueid", "eventtype") or not says & {ACCEPTED, REJECTED}:
            # The column is about something else, and names a decision only where a paper is out.
            verdicts = {key: "" if verdict in (_UNKNOWN, UNDECIDED) else verdict for key, verdict in verdicts.items()}
        is_blank_undecided = (REJECTED in says and says & {ACCEPTED, _FORMAT}) or (is_named and ACCEPTED in says)
        verdicts[""] = _UNKNOWN if is_blank_undecided and words != "venueid" else ""
        if is_ticked and REJECTED not in says:
            verdicts[""] = REJECTED
    stated = {key: mapped[_as_flag(key)] for key in verdicts if _as_flag(key) in mapped}
    return _Column(name, rank, verdicts | {key: REJECTED if to == "reject" else ACCEPTED for key, to in stated.items()})


def _remedy(name: str, keys: Sequence[str]) -> str:
    pairs = ", ".join(f'"{key}": accept' for key in keys[:3])
    return (
        f"Say what each means, accept or reject, in mkdocs.yml: `decisions: {{{pairs}}}`. "
        f"If the column holds no decisions, write `columns: {{{name}: ignore}}`."
    )


def _listed(keys: Sequence[str]) -> str:
    return shorten(", ".join(f'"{shorten(key, 40)}"' if key else "an empty cell" for key in keys), 400)


def _refuse(name: str, keys: Sequence[str], reading: Reading) -> None:
    """A few codes under a name such as Decision: some of them may well mean a rejection."""
    if 1 < len(keys) <= 8 and max(map(len, keys)) <= 30:
        cause = f'no decision in the column "{name}" is understood: {_listed(keys)}'
        raise ShelfError(reading.at(), cause, _remedy(name, keys))


def _doubt(name: str, keys: Sequence[str], meaning: str | None, reading: Reading) -> None:
    if keys and not meaning:
        cause = f'the column "{name}" says {_listed(keys)} of some papers, but is not read as decisions'
        remedy = f"Write `columns: {{{name}: status}}` if it holds them, or `{{{name}: ignore}}`."
        reading.warnings.append(Problem(reading.at(), cause, remedy))


def _decision(row: Row, found: Sequence[_Column], mapped: Mapping[str, str]) -> Decision:
    keys = [(column, _key(row.fields[column.name])) for column in found if column.name in row.fields]
    said = [(column.rank, verdict) for column, key in keys if key and (verdict := column.verdicts.get(key))]
    counted = {verdict for rank, verdict in said if rank == said[0][0] or verdict == WITHDRAWN}
    if not counted and "eventtype" not in row.fields:  # a virtual site lists only what takes place
        counted = {column.verdicts.get(key, "") for column, key in keys}
    reason = next((verdict for verdict in (REJECTED, WITHDRAWN, UNDECIDED) if verdict in counted), "")
    if not reason and _UNKNOWN in counted and ACCEPTED not in counted:
        reason = _UNKNOWN
    kinds = (_presentation(mapped.get(_as_flag(key), key)) for _, key in keys)
    return Decision(reason, next(filter(None, kinds), ""))


_presentation = lru_cache(maxsize=2**10)(known_presentation)


def _report(column: _Column, rows: Sequence[Row], decisions: Sequence[Decision], reading: Reading) -> None:
    out = [
        (row, key)
        for row, decision in zip(rows, decisions, strict=True)
        if decision.left_out and column.name in row.fields
        if column.verdicts.get(key := _key(row.fields[column.name])) == decision.left_out
    ]
    if out:
        reading.guesses.append(f'decisions from the column "{column.name}"; `decisions:` overrides what a value means')
    if unknown := [(row, key) for row, key in out if column.verdicts[key] == _UNKNOWN]:
        keys = list(dict.fromkeys(key for _, key in unknown))
        cause = (
            f'{count(len(unknown), "paper")} held back: the column "{column.name}" has, beside known decisions, '
            + _listed(keys)
        )
        reading.warnings.append(Problem(unknown[0][0].place, cause, _remedy(column.name, keys)))
