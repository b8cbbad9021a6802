"""How the publisher's own pages and the generated ones share a site."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from mkdocs.utils import nest_paths

from papershelf.core.errors import ShelfError
from papershelf.site import Site, theme

HOMES = ("index.md", "README.md")


def check_clashes(site: Site, own: Collection[str]) -> None:
    for document in site.documents:
        if (path := f"{document.page}.md") in own and path not in HOMES:
            raise ShelfError(f"docs/{path}", "a generated page has this address", "Rename your page.")


def home_page(site: Site, own: Collection[str], read: Callable[[str], str]) -> str:
    generated = site.writer.source(site.documents[0])
    return next((theme.home_page(generated, read(path)) for path in HOMES if path in own), generated)


def navigation(site: Site, nav: Sequence[Any] | None, own: Collection[str]) -> list[Any]:
    if nav is None:
        nav = nest_paths(sorted((path for path in own if path not in HOMES), key=lambda path: ("/" in path, path)))
    return theme.navigation(site.tabs, nav)
