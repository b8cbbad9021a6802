"""The files that the browser loads on demand, and the manifest that names them. common/shelf.js reads them."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from papershelf.site.addresses import ASSETS
from papershelf.site.shards import SHARD_CHARACTERS, as_json, split_table

FOLDER = f"{ASSETS}/data"


class Data:
    def __init__(self) -> None:
        self.manifest: dict[str, Any] = {"bounds": {}, "chunks": {}, "files": []}
        """Every page that uses any data loads this, so it stays small."""
        self._files: dict[str, bytes] = {}

    def table(self, name: str, entries: Mapping[str, object], a_shard: int = SHARD_CHARACTERS) -> None:
        """For `shelf.get(name, key)`."""
        self.manifest["bounds"][name], shards = split_table(entries, a_shard)
        self._number(name, shards)

    def series(self, name: str, items: Iterable[object], a_chunk: int) -> None:
        """One item a paper, for `shelf.item(name, ordinal)`. These are most of the data, so they are deflated."""
        self.manifest["chunks"][name] = a_chunk
        rest = iter(items)
        self._number(name, map(_deflated, iter(lambda: list(islice(rest, a_chunk)), [])))

    def file(self, name: str, value: object) -> None:
        """For `shelf.file(name)`. The name is part of the file's."""
        self.manifest["files"].append(name)
        self._files[name] = as_json(value)

    def _number(self, name: str, parts: Iterable[bytes]) -> None:
        self._files |= {f"{name}-{number}": part for number, part in enumerate(parts)}

    def files(self, shell: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
        """`shell` is whatever else an offline copy holds: when it changes, so does the version."""
        contents = (*self._files.values(), *shell.values())
        manifest = self.manifest | {"assets": sorted(shell), "bytes": sum(map(len, contents))}
        # Ordinals tie all files together, so they share one hash: files of two builds can never mix.
        digest = hashlib.sha256(as_json(manifest))
        for content in contents:
            digest.update(content)
        version = digest.hexdigest()[:12]
        yield _script("manifest", as_json(manifest | {"version": version}))
        for name, content in self._files.items():
            yield _script(f"{name}.{version}", content)


def _deflated(value: object) -> bytes:
    return b'"%b"' % base64.b64encode(zlib.compress(as_json(value)))


def _script(name: str, data: bytes) -> tuple[str, bytes]:
    """A classic script, since nothing else loads from file://."""
    return f"{FOLDER}/{name}.js", b'papershelf.receive("%b",%b);\n' % (name.encode(), data)
