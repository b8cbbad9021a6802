"""What a record is recognised by."""

from dataclasses import dataclass

from papershelf.fields.table import Record
from papershelf.text import names, slugs, words
from papershelf.text.markup import Markup

ID_LENGTH = 12
_SHORTEST_ABSTRACT = 80
"""In bytes of letters. Anything shorter may be a placeholder that many papers share."""


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    record: Record
    title: str
    """Letters and digits only."""
    text: str
    """The abstract as plain text, or nothing if it is too short to tell papers apart."""
    abstract: bytes
    """The letters and digits of `text`."""
    surnames: tuple[str, ...]
    fingerprint: str
    """The id that the record earns by itself. Page addresses rest on how it is computed: it must never change."""

    @property
    def identifiers(self) -> dict[str, str]:
        known = {"doi": self.record.doi, "arxiv": self.record.arxiv, "openreview": self.record.openreview}
        return {kind: value for kind, value in known.items() if value}


def traits_of(record: Record, markup: Markup) -> Traits:
    title = words.letters(markup.plain(record.title, is_title=True)) or record.title
    text = markup.plain(record.abstract, is_title=False)
    letters = words.letters(text)
    surnames = tuple("".join(slugs.tokens(names.parts(name)[1])[-1:]) for name in record.authors)
    if len(abstract := letters.encode()) >= _SHORTEST_ABSTRACT:
        return Traits(record, title, text, abstract, surnames, slugs.digest(letters, ID_LENGTH))
    fingerprint = slugs.digest("\n".join((title, *surnames) if title else (letters or text, *surnames)), ID_LENGTH)
    return Traits(record, title, "", b"", surnames, fingerprint)


def share_authors(a: tuple[str, ...], b: tuple[str, ...]) -> bool | None:
    """Whether most of the shorter list is in the longer one; None when either is unknown."""
    if not a or not b:
        return None
    first, second = set(a), set(b)
    return len(first & second) > min(len(first), len(second)) / 2 or (a[0] == b[0] and min(len(first), len(second)) < 3)
