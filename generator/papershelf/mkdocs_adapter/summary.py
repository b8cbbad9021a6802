"""The last words of a build."""

import os

from papershelf.catalog.model import Catalog
from papershelf.core.errors import count

PAGES_LIMIT = 10**9
_NEAR = 0.85


def folder_size(path: str) -> int:
    with os.scandir(path) as entries:
        visible = [entry for entry in entries if entry.name != ".git"]
    return sum(folder_size(entry.path) if entry.is_dir() else entry.stat().st_size for entry in visible)


def summary(catalog: Catalog, pages: int, size: int, seconds: float) -> str:
    counts = (count(len(catalog.papers), "paper"), count(len(catalog.people), "author"), count(pages, "page"))
    return f"Built {', '.join(counts)}: {size / 1e6:,.1f} MB in {seconds:.1f} s."


def size_warning(size: int, min_author_papers: int) -> str | None:
    if size < _NEAR * PAGES_LIMIT:
        return None
    return (
        f"The site takes {size / 1e6:,.0f} MB, and GitHub Pages publishes at most 1 GB. Set `min_author_papers: "
        f"{min_author_papers + 1}`: authors with fewer papers then link to a search instead of having a page."
    )
