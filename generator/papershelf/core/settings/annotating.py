"""The block `annotate`."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from papershelf.core.settings.blocks import Invalid
from papershelf.core.settings.downloads import check_address


def _requests(value: object) -> dict[str, str]:
    items = value if isinstance(value, list) else [value]
    pairs = (pair for item in items for pair in (item.items() if isinstance(item, dict) else [(item, "")]))
    return {str(name): str(request or "") for name, request in pairs}


def _options(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise Invalid(f"options is {value!r}", "Make it a mapping, as `{temperature: 0}`.")
    return dict(json.loads(json.dumps(value, default=str)))


@dataclass(frozen=True)
class Annotating:
    endpoint: str
    model: str
    fields: Mapping[str, str] = field(default_factory=dict, metadata={"parse": _requests})
    """What to ask for, by the name of a declared field. A translation or a summary needs no words."""
    key_variable: str = "PAPERSHELF_API_KEY"
    most: int = 100
    """Requests in one run."""
    sheet: Path | None = None
    options: Mapping[str, object] = field(default_factory=dict, metadata={"parse": _options})
    """Sent with each request."""

    def __post_init__(self) -> None:
        check_address("endpoint", self.endpoint)
        if not self.fields:
            raise Invalid("no field is named", "Add `fields:` with the text fields to fill, as `[title_zh]`.")
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.key_variable):  # not quoted, as it may be the key itself
            raise Invalid("key_variable is not the name of a variable", "Give a name in capitals, never the key.")
