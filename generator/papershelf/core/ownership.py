"""Which files in a folder Papershelf wrote. It removes and overwrites no others."""

import base64
import hashlib
import math
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

RECORD = ".papershelf"
Kind = Literal["site", "project"]
Sizes = Mapping[str, int]
"""By path within the folder."""

_HEADER = "Papershelf wrote this {kind}. These hashes tell its files from yours, which it leaves alone.\n"
_HASH_BYTES = 5
"""The record is deployed with the site. With 100,000 files, one stranger in ten million is mistaken."""

# What the first release wrote, whose record lists nothing, and what MkDocs writes without the plugin.
_UNLISTED_PATHS = re.compile(
    r"(?:docs/)?(?:assets/papershelf/(?:data/[\w.-]+\.js|(?:site|search|reading|lunr)\.js|site\.css|STIXTwoMath\.ttf)"
    r"|papershelf-worker\.js)|sitemap(?:-\d+)?\.xml(?:\.gz)?|search/search_index\.js(?:on)?"
    r"|assets/(?:javascripts/(?:bundle|workers/search)|stylesheets/(?:main|palette))\.[0-9a-f]{8}\.min\.\w+(?:\.map)?"
    r"|assets/javascripts/lunr/.*\.js|overrides/(?:papershelf\.html|\.icons/papershelf/\w+\.svg)"
)
_UNLISTED_CONTENT = {
    ".html": re.compile(
        rb'<meta name="?generator"? content="mkdocs-|<meta name="robots" content="noindex">\s*<meta name="color-scheme"'
    ),
    ".md": re.compile(rb'(?m)^template: "papershelf\.html"'),
    ".xml": re.compile(rb'<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="[\w-]*">\s*<id>urn:uuid:'),
}
_HEAD = 8192


def sizes_in(folder: Path) -> dict[str, int]:
    """Links, empty folders and `.git` count as files."""
    sizes: dict[str, int] = {}
    waiting = [""] if folder.is_dir() else []
    while waiting:
        prefix = waiting.pop()
        with os.scandir(folder / prefix) as listing:
            entries = list(listing)
        if prefix and not entries:
            sizes[prefix[:-1]] = 0
        for entry in entries:
            if entry.is_dir(follow_symlinks=False) and entry.name not in (".git", "lost+found"):
                waiting.append(f"{prefix}{entry.name}/")
            else:
                sizes[prefix + entry.name] = entry.stat(follow_symlinks=False).st_size
    sizes.pop(RECORD, None)
    return sizes


def record(kind: Kind, *written: Sizes) -> bytes:
    hashes = {_hash(path, size) for sizes in written for path, size in sizes.items()}
    return _HEADER.format(kind=kind).encode() + base64.encodebytes(b"".join(sorted(hashes)))


def kind_of(folder: Path) -> Kind | None:
    """What Papershelf wrote there, if anything."""
    if not (folder / RECORD).is_file():
        return None
    with (folder / RECORD).open("rb") as file:
        named = re.match(rb"Papershelf wrote this (site|project)\.", file.readline())
    is_project = named[1] == b"project" if named else (folder / "overrides" / "papershelf.html").exists()
    return "project" if is_project else "site"


def own_files(folder: Path, present: Sizes, coming: Collection[str] = ()) -> dict[str, int]:
    """Those of the present files that are as Papershelf left them. `coming` are about to be written."""
    if (hashes := _recorded(folder)) is not None:
        return {path: size for path, size in present.items() if _hash(path, size) in hashes}
    if (folder / RECORD).is_file():
        built = _last_change(folder / RECORD)
    elif any(path in present and _looks_generated(folder, path) for path in ("404.html", "index.html")):
        built = math.inf
    else:
        return {}
    # Copies of the publisher's own files bear no sign, but they come again and are no younger than their build.
    return {
        path: size
        for path, size in present.items()
        if _looks_generated(folder, path) or (path in coming and _last_change(folder / path) <= built)
    }


def _recorded(folder: Path) -> set[bytes] | None:
    try:
        body = (folder / RECORD).read_bytes().partition(b"\n")[2]
        data = base64.b64decode(b"".join(body.split()), validate=True)
    except (FileNotFoundError, ValueError):
        return None
    return {data[start : start + _HASH_BYTES] for start in range(0, len(data), _HASH_BYTES)} or None


def _hash(path: str, size: int) -> bytes:
    """With the size, a file that somebody has edited or put in its place is theirs."""
    return hashlib.blake2s(os.fsencode(f"{size} {path}"), digest_size=_HASH_BYTES).digest()


def _looks_generated(folder: Path, path: str) -> bool:
    if _UNLISTED_PATHS.fullmatch(path):
        return True
    file = folder / path
    if file.suffix not in _UNLISTED_CONTENT or file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as opened:
        return bool(_UNLISTED_CONTENT[file.suffix].search(opened.read(_HEAD)))


def _last_change(path: Path) -> float:
    status = path.lstat()
    return max(status.st_mtime_ns, status.st_ctime_ns)
