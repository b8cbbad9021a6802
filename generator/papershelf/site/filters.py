"""A filter is a named set of papers: name → value → papers. browser/search/facets.js knows that form alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from papershelf.catalog.model import Paper
from papershelf.site.data import Data
from papershelf.site.shards import as_json

_MOST_INLINE_BYTES = 7_000
"""A larger filter has a file of its own, which is loaded when it is used."""


class Choice(NamedTuple):
    value: str
    """As it stands in the search page's address."""
    label: str
    ordinals: Sequence[int]


class Filter(NamedTuple):
    name: str
    """Its parameter in the search page's address."""
    label: str
    """Heads it on the search page. Without one it is not offered there, but works all the same."""
    choices: Sequence[Choice]
    operator: str | None = None
    """What a query calls it, as in `NAME:value`, if not by its name; "" for nothing."""
    match: Literal["exact", "words", "range"] = "exact"
    """How an operator's text picks choices: as their value or label, as words of their label, or as `from..to`."""
    page: str = ""
    """Where each choice has a page, with {} for its value. A query that names the choice then offers the page."""
    order: int = 50
    """Its place among the filters."""
    keeps_order: bool = False
    """Whether its choices are offered as they are given, rather than the largest first."""


def choices_by(
    papers: Sequence[Paper], values_of: Callable[[Paper], Iterable[str]], label_of: Callable[[str], str] = str
) -> list[Choice]:
    """`papers` is the whole catalog."""
    found: dict[str, list[int]] = defaultdict(list)
    for ordinal, paper in enumerate(papers):
        for value in values_of(paper):
            found[value].append(ordinal)
    return [Choice(value, label_of(value), ordinals) for value, ordinals in sorted(found.items()) if value]


def add_filters(data: Data, filters: Sequence[Filter]) -> None:
    data.manifest["filters"] = entries = []
    for number, one in enumerate(sorted(filters, key=lambda one: one.order)):
        entry: dict[str, object] = {"name": one.name, "operator": one.name if one.operator is None else one.operator}
        # A choice that every paper has, or none, would filter nothing.
        is_offered = one.label and any(0 < len(choice.ordinals) < data.manifest["size"] for choice in one.choices)
        entry |= {"label": one.label if is_offered else "", "match": one.match, "page": one.page}
        entry |= {"keepsOrder": True} if one.keeps_order else {}
        choices = [(value, "" if label == value else label, _gaps(ordinals)) for value, label, ordinals in one.choices]
        if not choices or (one.label and len(as_json(choices)) <= _MOST_INLINE_BYTES):
            entry["choices"] = choices
        else:
            entry["file"] = f"filter-{number}"
            data.file(f"filter-{number}", choices)
        entries.append(entry)


def _gaps(ordinals: Iterable[int]) -> list[int]:
    """The step to each paper. Papers lie in order of venue and track, so -N stands for N steps of one."""
    steps: list[int] = []
    previous = -1
    for ordinal in sorted(set(ordinals)):
        if ordinal > previous + 1:
            steps.append(ordinal - previous)
        elif steps and steps[-1] < 0:
            steps[-1] -= 1
        else:
            steps.append(-1)
        previous = ordinal
    return steps
