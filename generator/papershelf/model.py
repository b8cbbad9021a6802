"""The values that flow through the build: frozen, typed, without I/O."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

LinkKind = Literal["paper", "pdf", "code", "project", "doi", "other"]
Levels = tuple[str, ...]
"""A track's names, from broad to narrow."""


class Place(NamedTuple):
    """Where in which file something stands. Formats without useful lines count rows or records."""

    file: str
    number: int = 0
    unit: str = "line"

    def __str__(self) -> str:
        if not self.number:
            return self.file
        return f"{self.file}:{self.number}" if self.unit == "line" else f"{self.file}, {self.unit} {self.number}"


class Link(NamedTuple):
    kind: LinkKind
    url: str


class Name(NamedTuple):
    """A name as printed, in reading order. `family` is set when the source marks it."""

    text: str
    family: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    """What one source says of one paper. Title and abstract still hold their markup."""

    place: Place
    title: str = ""
    abstract: str = ""
    authors: tuple[Name, ...] = ()
    authors_truncated: bool = False
    track: Levels = ()
    venue: str = ""
    year: int | None = None
    guessed: frozenset[str] = frozenset()
    """The fields that were taken from the file's name."""
    keywords: tuple[str, ...] = ()
    presentation: str = ""
    entry_type: str = ""
    doi: str = ""
    arxiv: str = ""
    openreview: str = ""
    links: tuple[Link, ...] = ()
    featured: bool = False
    first_seen: date | None = None
    # Only Papershelf's own export and the corrections file set these.
    exported_id: str = ""
    note: str = ""
    note_is_own: bool = False
    """Whether the publisher wrote the note. Only then is it trusted as Markdown."""


@dataclass(frozen=True, slots=True)
class Text:
    """One piece of marked-up text in each form that the build needs."""

    source: str
    plain: str
    paragraphs: tuple[str, ...]
    """Safe inline HTML, one string a paragraph."""
    urls: tuple[str, ...] = ()
    unknown_macros: tuple[str, ...] = ()

    @property
    def html(self) -> str:
        return "".join(f"<p>{paragraph}</p>" for paragraph in self.paragraphs)

    @property
    def inline_html(self) -> str:
        return " ".join(self.paragraphs)


@dataclass(frozen=True, slots=True, eq=False)
class Person:
    """Everyone who writes under one name, however it is spelled."""

    slug: str
    name: Name
    spellings: tuple[str, ...]
    label: str = ""
    """Tells namesakes apart, where the publisher has split them."""


@dataclass(frozen=True, slots=True, eq=False)
class Track:
    slug: str
    """Has one `/`-separated part a level."""
    levels: Levels
    parent: "Track | None"

    @property
    def label(self) -> str:
        return " · ".join(self.levels)

    @property
    def lineage(self) -> "tuple[Track, ...]":
        return (*self.parent.lineage, self) if self.parent else (self,)


@dataclass(frozen=True, slots=True, eq=False)
class Paper:
    id: str
    title: Text | None
    heading: Text
    """The title, else a quotation from the abstract."""
    method: str
    """The name that the authors give their work, if any."""
    abstract: Text
    authors: tuple[Person, ...]
    track: Track | None
    links: tuple[Link, ...]
    first_seen: date | None
    record: Record
    """The merged and corrected record, which holds the remaining facts."""

    @property
    def edition(self) -> str:
        """Venue and year, as far as known."""
        return " ".join(str(part) for part in (self.record.venue, self.record.year) if part)


@dataclass(frozen=True, slots=True)
class Moves:
    """Former ids and slugs, each with its successor, or None where there is none."""

    papers: Mapping[str, str | None] = field(default_factory=dict)
    authors: Mapping[str, str | None] = field(default_factory=dict)
    tracks: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Catalog:
    papers: tuple[Paper, ...]
    """Newest year first, then by venue, track and heading. A paper's position is its ordinal in the index."""
    people: Mapping[Person, tuple[Paper, ...]]
    tracks: Mapping[Track, tuple[Paper, ...]]
    """Every level of every track, with the papers at or below it."""
    moves: Moves
    notice: str = ""
    """What readers should know of the papers' origin."""
