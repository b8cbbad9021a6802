"""The values of the fields that filter: which papers have each, and where it leads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from papershelf.catalog.model import Paper
from papershelf.text import slugs


class Value(NamedTuple):
    text: str
    ordinals: list[int]


def values_of(papers: Sequence[Paper], texts_of: Callable[[Paper], Iterable[str]]) -> dict[str, Value]:
    """By each spelling. Those that differ only in case are one value, under the commonest."""
    spellings: Counter[str] = Counter()
    holders: dict[str, dict[int, None]] = defaultdict(dict)
    for ordinal, paper in enumerate(papers):
        for text in texts_of(paper):
            spellings[text] += 1
            holders[text.casefold()][ordinal] = None
    values: dict[str, Value] = {}
    for text in sorted(spellings, key=lambda text: (-spellings[text], text)):
        if (key := text.casefold()) not in values:
            values[key] = Value(text, list(holders[key]))
    return {text: values[text.casefold()] for text in spellings}


def distinct(values: dict[str, Value]) -> list[Value]:
    """The commonest first."""
    found = (value for text, value in values.items() if text == value.text)
    return sorted(found, key=lambda value: (-len(value.ordinals), value.text.casefold()))


def pages_of(folder: str, values: Iterable[Value]) -> dict[str, str]:
    """A page for each value that several papers share. Of two with one slug, the plainer spelling keeps it."""
    pages: dict[str, str] = {}
    taken = set()
    for text in sorted(
        (text for text, ordinals in values if ordinals[1:]), key=lambda text: (len(text), text.casefold())
    ):
        slug = slugs.slug(text)
        pages[text] = f"{folder}/{slug}-{slugs.digest(text.casefold(), 6)}" if slug in taken else f"{folder}/{slug}"
        taken.add(slug)
    return pages
