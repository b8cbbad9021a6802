"""What a service's module is given, and what it returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from papershelf.core.settings.downloads import Download
from papershelf.core.settings.sources import Source
from papershelf.fetch.download import Client
from papershelf.text import slugs

_FIRST_RUN = timedelta(days=7)


@dataclass(frozen=True)
class Job:
    download: Download
    source: Source
    """Its path is the file or the folder to fill."""
    endpoint: str
    client: Client
    today: date
    memory: dict[str, Any]
    """Kept until the next run, also if this one fails."""

    @property
    def validators(self) -> dict[str, str]:
        """The headers that ask whether the address has anything new."""
        is_saved = self.source.path.exists() and self.memory.get("url") == self._address
        return dict(self.memory.get("headers", {})) if is_saved else {}

    def remember(self, validators: dict[str, str]) -> None:
        self.memory.update(url=self._address, headers=validators)

    @property
    def _address(self) -> str:
        return slugs.digest(self.download.query, 12)  # the address itself may hold a key

    def start(self, days_held: Iterable[str], overlap: timedelta) -> date:
        """The first day to ask for. The saved papers say where the last good run ended, so a missed one is made up."""
        since = self.download.since
        if newest := max(days_held, default=""):
            return max(min(date.fromisoformat(newest), self.today) - overlap, since or date.min)
        return since or date.fromisoformat(self.memory.setdefault("since", str(self.today - _FIRST_RUN)))


class Outcome(NamedTuple):
    files: dict[Path, bytes]
    line: str
    """Says what came."""
    validators: dict[str, str] | None = None
    """To be remembered once the files are written."""
