"""What each column of a file means, by its name. One table of names serves every format."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from papershelf.core.errors import ShelfError, did_you_mean
from papershelf.fields.own import normalise
from papershelf.fields.table import FIELDS, HINT_COLUMNS, LINK_COLUMNS

_NAMES = {
    **{name: ",".join(filter(None, (one.columns, name, one.bibtex, one.csl))) for name, one in FIELDS.items()},
    **{name: names for name, (_, names) in LINK_COLUMNS.items()},
    **HINT_COLUMNS,
}
_IGNORE = "ignore"


_MEANINGS = {
    normalise(name): (field, rank)
    for field, names in _NAMES.items()
    for rank, name in reversed(list(enumerate(names.split(","))))
}
# In the files that others write, notes are private.
del _MEANINGS["note"]


class Columns:
    """Maps column names to fields, with the publisher's `columns:` setting first."""

    def __init__(self, setting: Mapping[str, str], place: str) -> None:
        self._own: dict[str, tuple[str, int]] = {}
        for column, field in setting.items():
            if field not in _NAMES and field != _IGNORE:
                if column not in _NAMES:
                    remedy = f"{did_you_mean(field, _NAMES)}The fields are: {', '.join(_NAMES)}, {_IGNORE}."
                    raise ShelfError(place, f'columns: "{field}" is not a field', remedy)
                column, field = field, column  # written the other way round
            self._own[normalise(column)] = (field, -1)
        self.plan = lru_cache(maxsize=256)(self._plan)

    def header_score(self, cells: Sequence[str]) -> int:
        """How many fields a row of a table names, if it can be the header."""
        plan = self.plan(tuple(cell for cell in cells if len(cell) < 200))
        return len(plan) if "title" in plan or "abstract" in plan else 0

    def _plan(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        """For each field, the columns that may hold it, the most trusted first."""
        found = [(meaning, name) for name in names if (meaning := self._meaning(str(name)))]
        plan: dict[str, list[str]] = {}
        for (field, _), name in sorted(found, key=lambda pair: pair[0]):
            if field != _IGNORE:
                plan.setdefault(field, []).append(name)
        if "authors_truncated" in plan and "note" in names:  # Papershelf's own export
            plan.setdefault("note", ["note"])
        return plan

    def _meaning(self, name: str) -> tuple[str, int] | None:
        key = normalise(name)
        if meaning := self._own.get(key) or _MEANINGS.get(key):
            return meaning
        if re.fullmatch(r"(?:author|作者)\d{1,3}(?:name)?", key):
            return "author_n", 0
        if repeated := re.fullmatch(r"(.+?)(?: #|\.)\d{1,3}", name):
            return self._meaning(repeated[1])
        # "Title (English)", and the bilingual "Title-题名"
        for part in re.split(r"[(（\[]|[-/ ](?=[\u4e00-\u9fff])", name[:200])[:2]:
            meaning = _MEANINGS.get(normalise(part))
            if meaning and meaning[0] in ("title", "abstract", "authors", "keywords"):
                return meaning[0], 100
        return None
