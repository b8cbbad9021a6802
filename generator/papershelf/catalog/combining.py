"""Several records of one paper to one, with the best of each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from papershelf.fields.table import Record

_PRESENTATIONS = ("", "demo", "workshop", "poster", "talk", "highlight", "spotlight", "oral")
_DAMAGE = re.compile(r"\ufffd|\?\w|â€|Ã.")
_CUT = re.compile(r"(?:…|\.\.\.)\W*$")


def combine(records: Sequence[Record]) -> Record:
    """Ties go to the value that more records have, then to the greater, so order plays no part."""
    if len(records) == 1:
        return records[0]

    def best(field: str, merit: Callable[[Any], Any] = bool, among: Sequence[Record] = records) -> Any:
        votes = Counter(value for record in among if (value := getattr(record, field)))
        return max(votes, key=lambda value: (merit(value), votes[value], value), default=getattr(among[0], field))

    def edition_merit(record: Record) -> tuple[object, ...]:
        is_published = record.venue.lower() not in ("", "arxiv", "corr")
        stated = "venue" not in record.guessed
        return is_published, bool(record.venue), stated, record.year or 0, -len(record.venue), record.venue

    def authors_merit(record: Record) -> tuple[object, ...]:
        spelled = "".join(name.text for name in record.authors)
        letters = sum(map(str.isalpha, spelled))
        return (
            len(record.authors),
            not record.authors_truncated,
            -len(_DAMAGE.findall(spelled)),
            letters,
            record.authors,
        )

    edition = max(records, key=edition_merit)
    by = max(records, key=authors_merit)
    first_seen = [record.first_seen for record in records if record.first_seen]
    return replace(
        edition,
        title=best("title", lambda title: (-len(_DAMAGE.findall(title)), not title.isupper(), not _CUT.search(title))),
        abstract=best("abstract", lambda text: (not _CUT.search(text), -len(_DAMAGE.findall(text)), len(text) // 200)),
        authors=by.authors,
        authors_truncated=by.authors_truncated,
        track=best("track", len, [r for r in records if r.track and r.venue in ("", edition.venue)] or records),
        year=edition.year or best("year"),
        keywords=tuple({word.lower(): word for word in sorted(w for r in records for w in r.keywords)}.values()),
        presentation=best("presentation", _PRESENTATIONS.index),
        entry_type=edition.entry_type or best("entry_type"),
        links=tuple(sorted({link for record in records for link in record.links})),
        featured=any(record.featured for record in records),
        first_seen=min(first_seen, default=None),
        **{field: best(field) for field in ("doi", "arxiv", "openreview", "exported_id", "note")},
    )
