"""The entries under `fetch`."""

from dataclasses import dataclass
from datetime import date

from papershelf.core.settings.blocks import Invalid

ARXIV_ENDPOINT = "https://export.arxiv.org/api/query"


@dataclass(frozen=True)
class Download:
    """An arXiv query or a URL."""

    arxiv: str = ""
    url: str = ""
    name: str = ""
    since: date | None = None
    endpoint: str = ARXIV_ENDPOINT

    def __post_init__(self) -> None:
        if bool(self.arxiv) == bool(self.url):
            raise Invalid("an entry needs either arxiv or url", "Write `- arxiv: cs.LG` or `- url: https://…`.")
        if self.name.startswith(".") or "/" in self.name or "\\" in self.name:
            raise Invalid(f'name is "{self.name}"', "Give a plain file name, without folders or a leading dot.")
