"""Days and times of day, as people write them in a programme."""

import re
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from papershelf.fields import dates, zones

_WEEKDAYS = (
    "mon(?:day)?|montag|lundi|(?:周|星期)一 tue(?:s|sday)?|dienstag|mardi|(?:周|星期)二 "
    "wed(?:s|nesday)?|mittwoch|mercredi|(?:周|星期)三 thu(?:rs?|rsday)?|donnerstag|jeudi|(?:周|星期)四 "
    "fri(?:day)?|freitag|vendredi|(?:周|星期)五 sat(?:urday)?|samstag|samedi|(?:周|星期)六 "
    "sun(?:day)?|sonntag|dimanche|(?:周|星期)[日天]"
)
_WEEKDAY = re.compile(rf"(?<![a-z])(?:{'|'.join(f'({names})' for names in _WEEKDAYS.split())})(?![a-z])", re.I)
_MONTH = r"(?P<name>(?:jan|jän|feb|fév|mar|mär|apr|avr|ma[iy]|ju[nl]|jui|aug|aoû|sep|o[ck]t|nov|de[cz]|déc)[^\W\d]*)\.?"
_ORDINAL = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?(?![\d:])"
_YEAR = r"(?:,? (?P<year>20\d\d|19\d\d)(?![\d:-]))?"
_DATES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)T?",
        r"(?<!\d)(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?:T|(?!\d))",
        r"(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]?",
        r"(?<![\d.:-])(?P<day>\d\d?)\. ?(?P<month>\d\d?)\.(?: ?(?P<year>\d{4})|(?P<short>\d\d)(?![\d:]))?(?!\d)",
        r"(?<![\d:./])(?P<either>\d\d?)([/-])(?P<other>\d\d?)\2(?:(?P<year>\d{4})|(?P<short>\d\d))(?![\d:])",
        r"(?<![\d:./])(?P<either>\d\d?)/(?P<other>\d\d?)(?![\d:/])",
        rf"(?<![\d:]){_ORDINAL}-{_MONTH}-(?:(?P<year>\d{{4}})|(?P<short>\d\d))",
        rf"(?<![\d:]){_ORDINAL}(?:\.| of)?[ -]?{_MONTH}{_YEAR}",
        rf"{_MONTH}[ -]?{_ORDINAL}{_YEAR}",
    )
]
_NUMBERED_DAY = re.compile(r"\bday ?\d\d?(?![\d:])|第.天", re.I)
_CLOCK = re.compile(
    r"(?P<before>[上中下]午|晚上?)? ?(?P<hour>\d\d?)"
    r"(?:[:.h点时]?(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?分?|[点时](?P<half>半)?)?"
    r"(?!\d) ?(?:(?P<after>[ap])\.?(?:m\.?)?(?![a-z]))?",
    re.I,
)
_SURE_CLOCK = re.compile(r"\d[:：.h]\d\d|\d ?[ap]\.?m|\d[点时]|noon|\d{4} ?[-–] ?\d{4}(?!-)", re.I)
_FILLER = re.compile(r"from|to|till|until|at|on|the|uhr|bis|hrs?|h|local|time|[至到]|\W|_", re.I)
_EXCEL = re.compile(r"([3-6]\d{4}|0)(\.\d+)?")
_EXCEL_EPOCH = datetime(1899, 12, 30)


class Day(NamedTuple):
    year: int | None
    month: int
    day: int
    may_be_swapped: bool = False
    """Whether day and month are numbers in an order that the text doesn't give."""


class Clock(NamedTuple):
    time: time
    may_be_afternoon: bool = False


class When(NamedTuple):
    """All that one cell says. A range has two clocks, and may have two days."""

    days: tuple[Day, ...] = ()
    label: str = ""
    """Of a day, as in `Monday` or `Day 2`."""
    weekday: int | None = None
    clocks: tuple[Clock, ...] = ()
    zone: str = ""
    rest: str = ""
    """What was not understood."""


def has_clock(text: str) -> bool:
    return bool((_SURE_CLOCK.search(text) or _EXCEL.fullmatch(text.strip())) and parse_when(text).clocks)


def has_date(text: str) -> bool:
    return bool(parse_when(text).days)


def weekday_in(text: str) -> int | None:
    named = _WEEKDAY.search(text)
    return named.lastindex - 1 if named and named.lastindex else None


def zone_in(text: str) -> str:
    return zones.take_zone(text)[0]


@lru_cache(maxsize=2**12)
def parse_when(text: str) -> When:
    text = text[:200].strip().replace("：", ":")
    if (serial := _EXCEL.fullmatch(text)) and text != "0":
        moment = _EXCEL_EPOCH + timedelta(minutes=round(float(text) * 24 * 60))
        return parse_when(f"{moment:%Y-%m-%d %H:%M}" if serial[2] else f"{moment:%Y-%m-%d}")
    zone, text = zones.take_zone(text)
    weekday = weekday_in(text)
    label = _NUMBERED_DAY.search(text) or _WEEKDAY.search(text)
    text = _WEEKDAY.sub(" ", _NUMBERED_DAY.sub(" ", text))
    days: list[Day] = []
    for pattern in _DATES:
        days += map(_day, pattern.finditer(text))
        text = pattern.sub(" ", text)
    text = re.sub(r"(?i)(?:12(?::00)? ?)?noon", "12pm", re.sub(r"(?i)(?:12(?::00)? ?)?midnight", "12am", text))
    found = list(_CLOCK.finditer(text))
    clocks = _clocks(found)
    rest = _FILLER.sub("", _CLOCK.sub(" ", text)) if len(clocks) == len(found) <= 2 else text.strip()
    # A spreadsheet gives a time alone the first day of its calendar.
    real = tuple(day for day in days if not day.year or day.year > 1904)
    return When(real, label[0] if label else "", weekday, clocks, zone, rest)


def _day(match: re.Match[str]) -> Day:
    parts = match.groupdict()
    year = int(parts["year"]) if parts.get("year") else None
    if parts.get("short"):
        year = 2000 + int(parts["short"])
    if parts.get("either"):
        return Day(year, int(parts["either"]), int(parts["other"]), may_be_swapped=True)
    return Day(year, int(parts.get("month") or dates.parse_month(parts["name"]) or 0), int(parts["day"]))


def _clocks(found: list[re.Match[str]]) -> tuple[Clock, ...]:
    """In `2–3:30 pm` and `下午2:00-3:30`, the half of the day goes for both."""
    halves = [
        (match["after"] or "").lower() or {"上午": "a", "": ""}.get(match["before"] or "", "p") for match in found
    ]
    clocks = []
    for match, half in zip(found, halves, strict=True):
        hour, minute = int(match["hour"]), 30 if match["half"] else int(match["minute"] or 0)
        if hour > 24 or minute > 59:
            return ()
        if half and hour <= 12 and not (match["before"] == "中午" and hour == 11):
            hour = hour % 12 + 12 * (half == "p")
        is_open = not any(halves) and 1 <= hour <= 6 and len(match["hour"]) == 1
        clocks.append(Clock(time(hour % 24, minute), is_open))
    if len(clocks) == 2 and halves[1] and not halves[0] and clocks[0].time.hour <= 12:
        start, end = (clock.time for clock in clocks)
        options = [start.replace(hour=start.hour % 12 + shift) for shift in (0, 12)]
        clocks[0] = Clock(max((one for one in options if one <= end), default=options[1]))
    return tuple(clocks)
