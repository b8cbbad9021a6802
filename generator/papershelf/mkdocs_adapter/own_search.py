"""The publisher's own pages, for the search page to find."""

import html
import re
from collections.abc import Iterable, Iterator

from mkdocs.structure.pages import Page

from papershelf.site import assets
from papershelf.site.shards import as_json
from papershelf.site.strings import Strings

NAME = "own-pages"
_HEADING = re.compile(r'<h[1-3][^>]*? id="([^"]+)"[^>]*>(.*?)</h[1-3]>', re.S)
_UNSEEN = re.compile(r'<(script|style)\b.*?</\1>|<a class="headerlink".*?</a>|<!--.*?-->', re.S)
_TAG = re.compile(r"<[^<>]*>")


def search_files(pages: Iterable[Page], folder: str, strings: Strings) -> Iterator[tuple[str, bytes]]:
    sections = [
        (page.url.removeprefix(folder) + anchor, title, text)
        for page in pages
        if not (page.meta.get("search") or {}).get("exclude")
        for anchor, title, text in _sections(page)
    ]
    for path, content in assets.page_files(NAME, strings):
        yield path, b"window.papershelfPages=%b;%b" % (as_json(sections), content) if path.endswith(".js") else content


def _sections(page: Page) -> Iterator[tuple[str, str, str]]:
    name = _text(page.title or "")
    opening, *rest = _HEADING.split(_UNSEEN.sub("", page.content or ""))
    if _text(opening):
        yield "", name, _text(opening)
    for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield f"#{anchor}", " › ".join(dict.fromkeys((name, _text(heading)))), _text(body)


def _text(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", markup)).split())
