"""The plugin's block of mkdocs.yml, checked. docs/settings.md describes each setting."""

import codecs
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from papershelf.errors import ShelfError, did_you_mean

LOCK_NAME = "papershelf.lock"
ARXIV_ENDPOINT = "https://export.arxiv.org/api/query"
LAYOUT_PARTS = ("track", "title", "authors", "abstract")


@dataclass(frozen=True)
class Source:
    """A file or a folder of papers, with what the publisher says of it."""

    path: Path
    venue: str = ""
    year: int | None = None
    track: str = ""
    encoding: str = ""
    layout: tuple[str, ...] = ()
    header: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Download:
    """One entry under `fetch`: an arXiv query or a URL."""

    arxiv: str = ""
    url: str = ""
    name: str = ""
    since: date | None = None
    endpoint: str = ARXIV_ENDPOINT


@dataclass(frozen=True)
class Settings:
    root: Path
    sources: tuple[Source, ...]
    corrections: Path | None = None
    lock: Path | None = None
    macros: Mapping[str, str] = field(default_factory=dict)
    fetch: tuple[Download, ...] = ()
    page_size: int = 50
    min_author_papers: int = 1
    feed_size: int = 500
    templates: Path | None = None
    fast: bool = True


KEYS = (
    *("sources", "columns", "corrections", "lock", "macros", "fetch", "page_size", "min_author_papers"),
    *("feed_size", "templates", "fast", "enabled"),
)
_SOURCE_KEYS = ("path", "venue", "year", "track", "encoding", "layout", "header", "columns")
_KIND_NAMES = {str: "text", int: "a whole number above 0", bool: "true or false", dict: "a mapping", list: "a list"}


class _Block:
    """A mapping from the config whose mistakes are reported with their place."""

    def __init__(self, values: object, keys: Collection[str], place: str) -> None:
        if not isinstance(values, Mapping):
            raise ShelfError(place, f"expected settings, found {values!r}", f"Use these keys: {', '.join(keys)}.")
        self.values = {key: value for key, value in values.items() if value is not None}
        self.place = place
        for key in self.values:
            if key not in keys:
                remedy = f"{did_you_mean(str(key), keys)}The settings here are: {', '.join(keys)}."
                raise ShelfError(place, f'unknown setting "{key}"', remedy)

    def get(self, key: str, kind: type, default: Any) -> Any:
        value = self.values.get(key, default)
        if kind is int and isinstance(value, str) and value.isdecimal():
            value = int(value)
        if value is not default and (type(value) is not kind or (isinstance(value, int) and kind is int and value < 1)):
            raise ShelfError(self.place, f"{key} is {value!r}", f"Make it {_KIND_NAMES[kind]}.")
        return value

    def several(self, key: str, default: list[Any]) -> list[Any]:
        value = self.values.get(key, default)
        return value if isinstance(value, list) else [value]

    def texts(self, key: str) -> dict[str, str]:
        return {str(name): str(value) for name, value in self.get(key, dict, {}).items()}

    def file(self, key: str, root: Path, default: str | None) -> Path | None:
        """A path that `false` turns off. One that the publisher names must exist."""
        if self.values.get(key) is False or not (name := self.get(key, str, default)):
            return None
        if key != "lock" and name != default and not (root / name).exists():
            raise ShelfError(self.place, f'{key} names "{name}", which does not exist', "Mend the path.")
        return Path(root, name)


def parse_settings(values: Mapping[str, object], root: Path, place: str) -> Settings:
    """Paths are relative to `root`, the folder of mkdocs.yml."""
    block = _Block(values, KEYS, place)
    return Settings(
        root=root,
        sources=tuple(_source(item, root, block) for item in block.several("sources", ["papers"])),
        corrections=block.file("corrections", root, "corrections.yml"),
        lock=block.file("lock", root, LOCK_NAME),
        macros={name.lstrip("\\"): body for name, body in block.texts("macros").items()},
        fetch=tuple(parse_download(item, f"{place}, fetch") for item in block.several("fetch", [])),
        page_size=block.get("page_size", int, Settings.page_size),
        min_author_papers=block.get("min_author_papers", int, Settings.min_author_papers),
        feed_size=block.get("feed_size", int, Settings.feed_size),
        templates=block.file("templates", root, None),
        fast=block.get("fast", bool, True),
    )


def _source(item: object, root: Path, outer: _Block) -> Source:
    block = _Block({"path": item} if isinstance(item, str) else item, _SOURCE_KEYS, f"{outer.place}, sources")
    if not block.get("path", str, ""):
        raise ShelfError(block.place, "a source has no path", "Add `path:` with a file or a folder.")
    layout = tuple(word for part in block.several("layout", []) for word in str(part).replace(",", " ").split())
    if layout and (layout[-1] != "abstract" or len(set(layout) & set(LAYOUT_PARTS)) != len(layout)):
        remedy = "List an entry's blocks in order, ending with the abstract: [title, track, authors, abstract]."
        raise ShelfError(block.place, f"layout is {list(layout)}", remedy)
    encoding = block.get("encoding", str, "")
    try:
        b"".decode(codecs.lookup(encoding or "utf-8").name)
    except LookupError:
        raise ShelfError(block.place, f'unknown encoding "{encoding}"', "Try utf-8, gb18030 or cp1252.") from None
    return Source(
        path=root / block.values["path"],
        venue=block.get("venue", str, ""),
        year=block.get("year", int, None),
        track=block.get("track", str, ""),
        encoding=encoding,
        layout=layout,
        header="" if block.values.get("header") is False else block.get("header", str, None),
        columns=outer.texts("columns") | block.texts("columns"),
    )


def parse_download(item: object, place: str) -> Download:
    block = _Block(item, ("arxiv", "url", "name", "since", "endpoint"), place)
    if ("arxiv" in block.values) == ("url" in block.values):
        raise ShelfError(place, "an entry needs either arxiv or url", "Write `- arxiv: cs.LG` or `- url: https://…`.")
    try:
        since = date.fromisoformat(str(block.values["since"])) if "since" in block.values else None
    except ValueError:
        raise ShelfError(place, f"since is {block.values['since']!r}", "Write a day as 2026-01-31.") from None
    name = block.get("name", str, "")
    if name.startswith(".") or "/" in name or "\\" in name:
        raise ShelfError(place, f'name is "{name}"', "Give a plain file name, without folders or a leading dot.")
    return Download(
        block.get("arxiv", str, ""), block.get("url", str, ""), name, since, block.get("endpoint", str, ARXIV_ENDPOINT)
    )
