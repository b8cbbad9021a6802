"""Which records are the same paper. The answer depends on the records, never on their order."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from enum import IntEnum

from papershelf.catalog import likeness
from papershelf.catalog.traits import Traits, share_authors
from papershelf.core.model import Place
from papershelf.text import words

_NEIGHBOURS = 20
"""A record is compared with this many others under the same key, so that no key costs quadratic time."""
_SAME_TEXT = 0.7
_REWORDED = 0.25
_SPECIFIC_TITLE = 25
_NUMBER = re.compile(r"\d+|[ivx]+")


class _Verdict(IntEnum):
    SAME_IDENTIFIER = 0
    SAME_ABSTRACT = 1
    SAME_TITLE = 2
    REWORDED = 3
    UNKNOWN = 4
    DIFFERENT = 5


def group_records(records: Iterable[Traits], apart: Iterable[Sequence[Collection[Traits]]] = ()) -> list[list[Traits]]:
    """One list a paper. Each item of `apart` holds sets of records that must not come together."""
    ordered = sorted(records, key=_content_order)
    sides: dict[Traits, dict[int, int]] = defaultdict(dict)
    for rule, groups in enumerate(apart):
        for side, group in enumerate(groups):
            for traits in group:
                sides[traits][rule] = side

    def may_join(a: Traits, b: Traits) -> bool:
        if any(sides.get(b, {}).get(rule, side) != side for rule, side in sides.get(a, {}).items()):
            return False
        return _judge(a, b, ambiguous) is not _Verdict.DIFFERENT

    ambiguous = _placeholders(ordered)
    verdicts = ((_judge(ordered[i], ordered[j], ambiguous), i, j) for i, j in set(_candidates(ordered)))
    papers = {traits: [traits] for traits in ordered}
    for _, i, j in sorted(edge for edge in verdicts if edge[0] < _Verdict.UNKNOWN):
        small, large = sorted((papers[ordered[i]], papers[ordered[j]]), key=len)
        # A record that resembles two different papers must not bridge them.
        if small is not large and all(may_join(a, b) for a in _witnesses(small) for b in _witnesses(large)):
            large += small
            papers.update(dict.fromkeys(small, large))
    groups_by_identity: dict[int, list[Traits]] = defaultdict(list)
    for traits in ordered:
        groups_by_identity[id(papers[traits])].append(traits)
    return list(groups_by_identity.values())


def _witnesses(group: list[Traits]) -> list[Traits]:
    return group if len(group) <= _NEIGHBOURS else group[: _NEIGHBOURS // 2] + group[-_NEIGHBOURS // 2 :]


class _Tiebreak:
    """Compares whole records, but only when all else is equal."""

    def __init__(self, traits: Traits) -> None:
        self.record = traits.record

    def __lt__(self, other: "_Tiebreak") -> bool:
        first, second = (replace(one.record, place=Place(""), guessed=frozenset()) for one in (self, other))
        return first != second and repr(astuple(first)) < repr(astuple(second))


def _content_order(traits: Traits) -> tuple[object, ...]:
    return traits.surnames[:1], traits.title, traits.fingerprint, _Tiebreak(traits)


def _placeholders(records: Sequence[Traits]) -> set[bytes]:
    """Abstracts that stand under three or more titles say nothing of any."""
    titles: dict[bytes, set[str]] = defaultdict(set)
    for traits in records:
        if traits.abstract and traits.title:
            titles[traits.abstract].add(traits.title)
    return {abstract for abstract, found in titles.items() if len(found) > 2}


def _candidates(records: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    buckets: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, traits in enumerate(records):
        keys = {"id": traits.record.exported_id, "fingerprint": traits.fingerprint, "title": traits.title}
        for kind, value in (keys | traits.identifiers | {"authors": " ".join(traits.surnames[:3])}).items():
            if value:
                buckets[kind, value].append(number)
    for (kind, _), numbers in buckets.items():
        by_authors = kind == "authors"
        for at, i in enumerate(numbers[:-1]):
            near = numbers[at + 1 : at + 1 + _NEIGHBOURS]
            yield from ((i, j) for j in near if not (by_authors and records[i].title and records[j].title))
    holders: dict[bytes, list[int]] = defaultdict(list)
    for number, traits in enumerate(records):
        if traits.abstract:
            holders[traits.abstract].append(number)
    lists = list(holders.values())
    for first, second in likeness.candidate_pairs(list(holders)):
        yield from ((i, j) for i in lists[first][:_NEIGHBOURS] for j in lists[second][:_NEIGHBOURS])


def _judge(a: Traits, b: Traits, placeholders: set[bytes]) -> _Verdict:
    same_file = a.record.place.file == b.record.place.file
    if a.record.exported_id and b.record.exported_id:
        if a.record.exported_id == b.record.exported_id:
            return _Verdict.SAME_IDENTIFIER
        if same_file:
            return _Verdict.DIFFERENT
    authors = share_authors(a.surnames, b.surnames)
    same_title = a.title == b.title if a.title and b.title else None
    agreements = {kind: value == b.identifiers[kind] for kind, value in a.identifiers.items() if kind in b.identifiers}
    if any(agreements.values()):
        # Chapters are often given the DOI of their book.
        is_book_doi = list(agreements) == ["doi"] and same_title is False and (authors is False or same_file)
        if not is_book_doi or _title_overlap(a, b) > 0.6:
            return _Verdict.SAME_IDENTIFIER

    overlap = None
    if a.abstract and b.abstract and not placeholders & {a.abstract, b.abstract}:
        overlap = 1.0 if a.abstract == b.abstract else likeness.overlap(a.text, b.text)
    same_text = overlap is not None and overlap >= _SAME_TEXT
    if same_title is False:
        is_retitled = not same_file and not agreements and _numbers(a) == _numbers(b)
        if is_retitled and same_text and (authors or (authors is None and _title_overlap(a, b) > 0.3)):
            return _Verdict.SAME_ABSTRACT
        return _Verdict.DIFFERENT
    if same_title is None:
        if same_text and (authors is not False or len(a.abstract) > 400):
            return _Verdict.SAME_ABSTRACT
        if a.fingerprint == b.fingerprint and a.surnames == b.surnames and not (a.title or b.title):
            return _Verdict.SAME_ABSTRACT
        # A group's next paper can be as close as a rewording, but it doesn't share a file or differ in venue.
        is_reworded = overlap is not None and overlap >= _REWORDED and not same_file and _same_edition(a, b)
        return _Verdict.REWORDED if is_reworded and authors is not False and not agreements else _Verdict.UNKNOWN

    is_specific = len(a.title.encode()) >= _SPECIFIC_TITLE
    if same_text and (authors is not False or is_specific):
        return _Verdict.SAME_ABSTRACT
    may_be_rewritten = is_specific and authors and not same_file
    if agreements or authors is False or (overlap is not None and overlap < _REWORDED and not may_be_rewritten):
        return _Verdict.DIFFERENT
    if _same_edition(a, b) and (authors or is_specific or (overlap or 0) >= _REWORDED or a.surnames == b.surnames):
        return _Verdict.SAME_TITLE
    years_apart = abs((a.record.year or 0) - (b.record.year or 0)) if a.record.year and b.record.year else 0
    is_version = is_specific and (a.surnames or b.surnames) and years_apart <= (3 if authors else 1)
    return _Verdict.SAME_TITLE if is_version else _Verdict.UNKNOWN


def _same_edition(a: Traits, b: Traits) -> bool:
    pairs = ((a.record.year, b.record.year), (a.record.venue.lower(), b.record.venue.lower()))
    return all(first == second for first, second in pairs if first and second)


def _numbers(traits: Traits) -> list[str]:
    """What tells Part I from Part II."""
    return [word for word in words.words(traits.record.title) if _NUMBER.fullmatch(word)]


def _title_overlap(a: Traits, b: Traits) -> float:
    first, second = (set(words.words(traits.record.title)) - words.STOP_WORDS for traits in (a, b))
    return len(first & second) / max(1, min(len(first), len(second)))
