"""The little Markdown that the page templates write, converted without a parser.

It knows headings with an id, one-line paragraphs of text and links with an optional class, and blocks of HTML.
Anything else, and any link that doesn't resolve, is left to MkDocs.
"""

import posixpath
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

_HEADING = re.compile(r"(##?) ([^\n]*) \{#([\w-]+)\}")
_PARAGRAPH = re.compile(r"(?![\s>#+-]|\d+[.)] )([^\n]++)(?:\n\{\.([\w-]+)\})?")
_HTML_BLOCK = re.compile(r"<(?:!--|(?:div|p|ul|nav|form|blockquote|script)[ >])")
_LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]+)\)")
_TAG = re.compile(r"</?[a-z][^<>]*>")
_MARKUP = re.compile(r"[\\`*_\[\]{}<]|&(?!#?\w+;)")


class Converted(NamedTuple):
    html: str
    toc: list[Any]
    """As the Markdown library lists headings."""
    ids: set[str]


class _NotPlain(Exception):
    pass


class Converter:
    def __init__(self, config: MkDocsConfig, files: Files) -> None:
        self._files = files
        # Learn from the real converter what a heading looks like, with the publisher's permalinks for instance.
        real = markdown.Markdown(
            extensions=["toc", "attr_list"], extension_configs={"toc": config.mdx_configs.get("toc", {})}
        )
        self._headings = {level: real.reset().convert(f"{level} Ztext {{#zid}}") for level in ("#", "##")}
        self._anchor = cache(self._make_anchor)

    def convert(self, body: str, file: File) -> Converted | None:
        folders = file.src_uri.rpartition("/")[0], file.url.rpartition("/")[0]
        if file.use_directory_urls and file.name != "index":
            folders = folders[0], f"{folders[0]}/-"  # any page of the folder: the way from each is the same
        html: list[str] = []
        toc: list[dict[str, Any]] = []
        ids: set[str] = set()
        try:
            for block in body.strip().split("\n\n"):
                if block.startswith("<"):
                    if not _HTML_BLOCK.match(block) or not block.endswith(">") or ' markdown="' in block:
                        return None
                    html.append(block)
                elif heading := _HEADING.fullmatch(block):
                    level, text, name = heading[1], self._inline(heading[2], folders), heading[3]
                    html.append(self._headings[level].replace("zid", name).replace("Ztext", text))
                    entry: dict[str, Any] = {
                        "level": len(level),
                        "id": name,
                        "name": _TAG.sub("", text),
                        "children": [],
                    }
                    (toc[-1]["children"] if toc and toc[-1]["level"] < len(level) else toc).append(entry)
                    ids.add(name)
                elif paragraph := _PARAGRAPH.fullmatch(block):
                    attributes = f' class="{paragraph[2]}"' if paragraph[2] else ""
                    html.append(f"<p{attributes}>{self._inline(paragraph[1], folders)}</p>")
                else:
                    return None
        except _NotPlain:
            return None
        return Converted("\n".join(html), toc, ids)

    def _inline(self, text: str, folders: tuple[str, str]) -> str:
        pieces = _LINK.split(text)
        _check("".join(pieces[::3]))
        anchor = self._anchor
        return pieces[0] + "".join(
            [anchor(pieces[at], pieces[at + 1], folders) + pieces[at + 2] for at in range(1, len(pieces), 3)]
        )

    def _make_anchor(self, label: str, target: str, folders: tuple[str, str]) -> str:
        _check(label)
        if not target.startswith(("https://", "http://")):
            path, mark, query = target.partition("?")
            directory, _, name = path.rpartition("/")
            file = self._files.src_uris.get(_joined(folders[0], directory) + name)
            if file is None or file.inclusion.is_excluded():
                raise _NotPlain
            directory, _, name = file.url.rpartition("/")
            target = (_way(folders[1], directory) + name or "./") + mark + query
        return f'<a href="{target.replace("&", "&amp;")}">{label}</a>'


@lru_cache(maxsize=2**12)
def _joined(folder: str, relative: str) -> str:
    return f"{posixpath.normpath(posixpath.join(folder, relative))}/".removeprefix("./")


@lru_cache(maxsize=2**12)
def _way(folder: str, to_folder: str) -> str:
    return get_relative_url(f"{to_folder}/", f"{folder}/").removeprefix("./")


def _check(text: str) -> None:
    if _MARKUP.search(_TAG.sub("", text) if "<" in text else text):
        raise _NotPlain
