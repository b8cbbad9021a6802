"""What `check` and `lock` tell the publisher."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice

from papershelf.catalog.loading import Shelf
from papershelf.catalog.lockfile import Entry, Lock
from papershelf.catalog.model import Paper, Person
from papershelf.core.errors import count, shorten
from papershelf.core.grouping import grouped
from papershelf.fields.table import Record
from papershelf.readers.rows import Reading
from papershelf.text import slugs, words

_MOST_SUGGESTIONS = 25
_MOST_NAMED = 10


def check_report(shelf: Shelf) -> Iterator[str]:
    merged_into = {id(member.record): draft for draft in shelf.drafts for member in draft.members}
    first_place = {draft: min(member.record.place for member in draft.members) for draft in shelf.drafts}

    def merged_with(record: Record) -> str | None:
        draft = merged_into[id(record)]
        return None if first_place[draft] == record.place else f"{first_place[draft]} (paper {draft.id})"

    for reading in shelf.readings:
        yield from _file_report(reading, merged_with)
    yield from (f"{name}: passed over, not a list of papers" for name in shelf.strays)
    catalog = shelf.catalog
    untitled = sum(not paper.title for paper in catalog.papers)
    tracks = len({paper.track for paper in catalog.papers} - {None})
    yield ""
    yield (
        f"{count(len(catalog.papers), 'paper')} ({untitled:,} without a title, "
        f"{len(shelf.drafts) - len(catalog.papers):,} more hidden), "
        f"{count(len(catalog.people), 'author')}, {count(tracks, 'track')}"
    )
    yield from _macros(catalog.papers)
    yield from _suggestions(shelf)


def _file_report(reading: Reading, merged_with: Callable[[Record], str | None]) -> Iterator[str]:
    merged = [(record.place, other) for record in reading.records if (other := merged_with(record))]
    kept, skipped = len(reading.records) - len(merged), len(reading.skipped)
    yield f"{reading.file}: {', '.join(filter(None, (reading.format, reading.encoding)))}"
    yield f"  {kept + len(merged) + skipped} read = {kept} kept + {len(merged)} merged + {skipped} skipped"
    yield from (f"  guessed: {guess}" for guess in reading.guesses)
    for (reason, unit), skips in grouped(reading.skipped, lambda skip: (skip.reason, skip.place.unit)).items():
        yield f"  skipped, {reason}: {unit} {', '.join(str(skip.place.number) for skip in skips)}"
    yield from (f"  merged: {place.unit} {place.number} with {other}" for place, other in merged)


def _macros(papers: Iterable[Paper]) -> Iterator[str]:
    uses = [
        (name, paper) for paper in papers for name in {*paper.heading.unknown_macros, *paper.abstract.unknown_macros}
    ]
    if uses:
        yield "\nUnknown TeX macros show as their argument or their name. Define them under `macros:` in mkdocs.yml:"
        for name, found in sorted(grouped(uses, lambda use: use[0]).items()):
            yield f"  \\{name}: {count(len(found), 'paper')}, as in {found[0][1].place}"


def _suggestions(shelf: Shelf) -> Iterator[str]:
    sections = {"papers": _similar_papers(shelf), "people": _similar_people(shelf), "tracks": _similar_tracks(shelf)}
    found = {
        name: entries for name, section in sections.items() if (entries := list(islice(section, _MOST_SUGGESTIONS)))
    }
    if found:
        yield "\n# These may be the same. Paste those that are into corrections.yml:"
    for name, entries in found.items():
        yield f"{name}:"
        yield from (f"  - merge: {json.dumps(members, ensure_ascii=False)}  # {why}" for members, why in entries)


def _similar_papers(shelf: Shelf) -> Iterator[tuple[list[str], str]]:
    papers = shelf.catalog.papers
    for same in grouped((p for p in papers if p.title), lambda paper: words.letters(paper.heading.plain)).values():
        if len(same) == 2 and set(same[0].authors) & set(same[1].authors):
            yield [paper.id for paper in same], f"same title: {shorten(same[0].heading.plain)}"
    for same in grouped((p for p in papers if len(p.authors) > 1), lambda paper: paper.authors).values():
        titled = [paper for paper in same if paper.title]
        if len(same) == 2 and len(titled) == 1:
            yield [paper.id for paper in same], f"same authors, one untitled: {shorten(titled[0].heading.plain)}"


def _similar_people(shelf: Shelf) -> Iterator[tuple[list[str], str]]:
    people = shelf.catalog.people
    ordered = sorted((person for person in people if not person.label), key=lambda person: -len(people[person]))
    groups = [g for g in grouped(ordered, lambda one: " ".join(sorted(slugs.tokens(one.name.text)))).values() if g[1:]]

    def shared_coauthors(group: list[Person]) -> int:
        first, second = ({other for paper in people[person] for other in paper.authors} for person in group[:2])
        return len(first & second)

    for group in sorted(groups, key=shared_coauthors, reverse=True):
        yield [person.name.text for person in group], "the same names in another order"


def _similar_tracks(shelf: Shelf) -> Iterator[tuple[list[str], str]]:
    def key(levels: tuple[str, ...]) -> Hashable:
        return levels[:-1], frozenset(
            words.stem(word) for word in words.words(levels[-1]) if word not in words.STOP_WORDS
        )

    for same in grouped(shelf.catalog.tracks, lambda track: key(track.levels)).values():
        if same[1:]:
            yield [track.label for track in same], "the same words"


def lock_changes(old: Lock, new: Lock) -> dict[str, list[Entry]]:
    """The entries that differ, under `new`, `changed`, `merged`, `hidden` and `gone`."""
    changes: dict[str, list[Entry]] = {kind: [] for kind in ("new", "changed", "merged", "hidden", "gone")}
    for key, entry in new.papers.items():
        before = old.papers.get(key)
        if entry != before and (before or not entry.state):
            changes[entry.state or ("changed" if before else "new")].append(entry)
    return changes


def lock_report(changes: dict[str, list[Entry]]) -> Iterator[str]:
    for kind, entries in changes.items():
        yield from (f"{kind}: {entry.id} {entry.heading}" for entry in entries[:_MOST_NAMED])
        if len(entries) > _MOST_NAMED:
            yield f"{kind}: and {len(entries) - _MOST_NAMED:,} more"
    sizes = {kind: len(entries) for kind, entries in changes.items()}
    yield ", ".join(f"{size:,} {kind}" for kind, size in sizes.items() if size or kind in ("new", "changed", "gone"))
