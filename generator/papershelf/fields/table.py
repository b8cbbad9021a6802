"""What can be known of a paper."""

from dataclasses import dataclass
from datetime import date

from papershelf.core.model import Levels, Link, Name, Place


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Facts:
    """The fields that a record and a paper have in the same form."""

    authors_truncated: bool = False
    venue: str = ""
    year: int | None = None
    keywords: tuple[str, ...] = ()
    presentation: str = ""
    entry_type: str = ""
    doi: str = ""
    arxiv: str = ""
    openreview: str = ""
    links: tuple[Link, ...] = ()
    featured: bool = False
    first_seen: date | None = None
    note: str = ""
    note_is_own: bool = False
    """Whether the publisher wrote the note. Only then is it trusted as Markdown."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(Facts):
    """What one source says of one paper. Title and abstract still hold their markup."""

    place: Place
    title: str = ""
    abstract: str = ""
    authors: tuple[Name, ...] = ()
    track: Levels = ()
    guessed: frozenset[str] = frozenset()
    """The fields that were taken from the file's name."""
    exported_id: str = ""
    """Only Papershelf's own export sets it."""
