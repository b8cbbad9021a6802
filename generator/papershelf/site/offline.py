"""What a saved copy needs to show every page, and what lets the site be installed.

A list of papers is drawn from the data by browser/stand-in. Any other page is saved as it is.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from papershelf.catalog.model import Paper
from papershelf.core.resources import TEMPLATES
from papershelf.site import addresses as at
from papershelf.site.data import Data
from papershelf.site.documents import Document
from papershelf.site.shards import as_json

if TYPE_CHECKING:
    from papershelf.site.writer import Writer

_ICON_SIZES = (192, 512)
_COLOUR = "#14404d"


def add_pages(data: Data, writer: "Writer", documents: Iterable[Document]) -> None:
    lists: dict[str, object] = {}
    whole: list[str] = []
    for document in documents:
        if document.kind == "paper":  # which is found by its id
            continue
        part = document.part
        if not part or not part.items or not isinstance(part.items[0], Paper):
            whole.append(document.page)
            continue
        first, number, last = part.pager
        steps = {"previous": number - 1, "next": number + 1}
        lists[document.page.removesuffix("/index")] = {
            "title": writer.strings("page_number", title=part.title, n=number) if number > 1 else part.title,
            "total": len(part.items),
            "selection": part.selection,
            "ordinals": [writer.ordinals[paper] for paper in part.shown],
            **{key: writer.addresses.url(at.of_part(first, n)) for key, n in steps.items() if 1 <= n <= last},
        }
    data.table("lists", lists)
    data.file("saved-pages", whole)


def app_files(writer: "Writer") -> Iterator[tuple[str, bytes]]:
    icons = {f"{at.ASSETS}/icon-{size}.png": size for size in _ICON_SIZES}
    manifest = {
        "name": writer.site.name,
        "description": writer.site.description,
        "lang": writer.site.language,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _COLOUR,
        "background_color": _COLOUR,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for path, size in icons.items()
        ],
    }
    yield "papershelf.webmanifest", as_json(manifest)
    for path, size in icons.items():
        yield path, (TEMPLATES / "icons" / f"icon-{size}.png").read_bytes()
