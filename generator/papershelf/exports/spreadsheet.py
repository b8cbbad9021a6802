"""Papers as rows of CSV."""

import csv
import io
import re
from collections.abc import Sequence

from papershelf.catalog.model import Paper
from papershelf.fields.own import MACHINE_COLUMN, OwnField, machine_mark
from papershelf.fields.table import FACTS, LINK_COLUMNS

_FIRST = "id title authors authors_truncated track venue year keywords doi url pdf code abstract".split()
_COLUMNS = list(dict.fromkeys([*_FIRST, *(name for name, field in FACTS.items() if field.csv), *LINK_COLUMNS]))
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def header(own: Sequence[OwnField] = ()) -> str:
    return line(*_columns(own))


def _columns(own: Sequence[OwnField]) -> list[str]:
    # A publisher's link field may take the place of a built-in column, such as `video`.
    return list(dict.fromkeys([*_COLUMNS, *(field.name for field in own), *[MACHINE_COLUMN] * bool(own)]))


def row(paper: Paper, own: Sequence[OwnField] = ()) -> str:
    links = {link.kind: link.url for link in reversed(paper.links)}
    cells = {
        "id": paper.id,
        "title": paper.title.plain if paper.title else "",
        "authors": "; ".join(person.name.text for person in paper.authors),
        "track": paper.track.label if paper.track else "",
        "abstract": paper.abstract.plain,
        **{name: links.get(kind, "") for name, (kind, _) in LINK_COLUMNS.items()},
        **{field.name: field.cell(paper.fields.get(field.name)) for field in own},
        MACHINE_COLUMN: "; ".join(machine_mark(name, str(paper.fields[name])) for name in paper.machine_written),
    }
    return line(*(cells[name] if name in cells else FACTS[name].cell(getattr(paper, name)) for name in _columns(own)))


def line(*cells: str) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, which the reader takes off again."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerow("'" + cell if _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue()
