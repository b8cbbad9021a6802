"""RIS and MEDLINE: lines of `TAG - value`."""

import re
from collections.abc import Iterator
from typing import Any

from papershelf.readers.rows import Reading, Row, Rows

RIS_START = re.compile(r"(?m)^\s?TY\s{1,2}[-–—]\s")
MEDLINE_START = re.compile(r"(?m)^PMID- ")
_RIS_LINE = re.compile(r"\s?([A-Z][A-Z0-9])(?:\s\s[-–—]\s*|\s[-–—](?:\s+|$))(.*)")
_MEDLINE_LINE = re.compile(r"([A-Z]{2,4})\s{0,2}[-–—](?:\s(.*)|$)")
Tags = dict[str, list[str]]


def read_ris(text: str, reading: Reading) -> Rows:
    reading.format = "RIS"
    for line, tags in _records(text, _RIS_LINE, "TY"):
        notes = dict(note.split(": ", 1) for note in _all(tags, "N1") if ": " in note)  # as Papershelf exports them
        fields: dict[str, Any] = {
            "track": notes.get("Track"),
            "authors_truncated": notes.get("Authors") == "incomplete",
            "title": _first(tags, "TI", "T1", "CT", "BT"),
            "abstract": "\n\n".join(dict.fromkeys(_all(tags, "AB", "N2"))),
            "authors": _all(tags, "AU", "A1"),
            "venue": _first(tags, "T2", "JF", "JO", "JA", "J2", "BT"),
            "year": _first(tags, "PY", "Y1", "DA"),
            "keywords": [word for value in _all(tags, "KW") for word in value.split("\n")],
            "entry_type": _first(tags, "TY"),
            "doi": _first(tags, "DO", "DI"),
            "url": _all(tags, "UR", "L2"),
            "pdf": _all(tags, "L1"),
        }
        yield Row(reading.at(line), fields)


def read_medline(text: str, reading: Reading) -> Rows:
    reading.format = "MEDLINE"
    for line, tags in _records(text, _MEDLINE_LINE, "PMID"):
        title = _first(tags, "TI", "BTI")
        fields: dict[str, Any] = {
            "title": title.removesuffix("."),  # PubMed ends every title with one
            "abstract": "\n\n".join(_all(tags, "AB")),
            "authors": tags.get("FAU") or tags.get("AU") or [{"literal": name} for name in _all(tags, "CN")],
            "venue": _first(tags, "JT", "TA"),
            "year": _first(tags, "DP"),
            "keywords": _all(tags, "OT"),
            "entry_type": "article",
            "doi": [value for value in _all(tags, "LID", "AID") if value.endswith("[doi]")],
            "url": f"https://pubmed.ncbi.nlm.nih.gov/{_first(tags, 'PMID')}/",
        }
        yield Row(reading.at(line), fields)


def _records(text: str, tagged: re.Pattern[str], opening: str) -> Iterator[tuple[int, Tags]]:
    """A record runs to the next opening tag, so a missing `ER` loses nothing. Untagged lines continue a value."""
    records: list[tuple[int, dict[str, list[list[str]]]]] = []
    is_open = False
    value: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        match = tagged.match(line.rstrip())
        if not match:
            value.append(line.strip())
        elif match[1] == "ER":
            is_open, value = False, []
        else:
            if match[1] == opening or not is_open:
                records.append((number, {}))
            is_open, value = True, [match[2] or ""]
            records[-1][1].setdefault(match[1], []).append(value)
    for number, tags in records:
        yield number, {tag: ["\n".join(lines).strip() for lines in values] for tag, values in tags.items()}


def _all(tags: Tags, *wanted: str) -> list[str]:
    return [value for tag in wanted for value in tags.get(tag, ()) if value]


def _first(tags: Tags, *wanted: str) -> str:
    return next(iter(_all(tags, *wanted)), "")
