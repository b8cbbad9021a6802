"""The block `annotate`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from papershelf.core.settings.blocks import Invalid
from papershelf.core.settings.downloads import check_address


@dataclass(frozen=True)
class Annotating:
    endpoint: str
    model: str
    fields: Mapping[str, str] = field(default_factory=dict)
    """What to ask for, by the name of a declared field."""
    key_variable: str = "PAPERSHELF_API_KEY"
    most: int = 100
    """Requests in one run."""
    sheet: Path | None = None

    def __post_init__(self) -> None:
        check_address("endpoint", self.endpoint)
        if not self.fields:
            raise Invalid("no field is named", "Add `fields: {summary: Say in one sentence what the paper found.}`.")
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.key_variable):  # not quoted, as it may be the key itself
            raise Invalid("key_variable is not the name of a variable", "Give a name in capitals, never the key.")
