"""Downloads into the papers' folder: the only part of Papershelf that uses the network."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from papershelf.core.errors import ShelfError
from papershelf.core.files import write_atomically
from papershelf.core.settings import Settings
from papershelf.core.settings.downloads import Download
from papershelf.fetch import arxiv, urls
from papershelf.fetch.download import Client
from papershelf.text import slugs

_STATE = ".fetched.json"


def fetch_all(downloads: Sequence[Download], settings: Settings, today: date) -> Iterator[str]:
    """Yields a line for each download. Nothing is written until all have succeeded."""
    if not downloads:
        return
    source = next(
        (one for one in settings.sources if one.path.is_dir() or not (one.path.exists() or one.path.suffix)), None
    )
    if source is None:
        raise ShelfError("mkdocs.yml", "no source is a folder to fetch into", "Add `papers` to `sources:`.")
    state_path = source.path / _STATE
    before = _read_state(state_path)
    state = dict(before)
    files: dict[Path, bytes] = {}
    names: set[str] = set()
    clients: dict[float, Client] = {}
    for download in downloads:
        pause = arxiv.pause_for(download.endpoint) if download.arxiv else 0
        client = clients.setdefault(pause, Client(pause))
        name = (download.name or download.arxiv) if download.arxiv else urls.file_name(download)
        if name in names:
            raise ShelfError(
                download.url or download.arxiv, f"two downloads would be saved as {name}", "Give each a `name:`."
            )
        names.add(name)
        if download.arxiv:
            found, line = arxiv.fetch_arxiv(download, source.path, client, today)
            files |= found
        else:
            path = source.path / name
            own = next((one for one in settings.sources if one.path == path), replace(source, path=path))
            address = slugs.digest(download.url, 12)  # the address itself may hold a key
            known = state.get(name, {})
            body, headers, line = urls.fetch_url(
                download.url, own, client, known.get("headers", {}) if known.get("url") == address else {}
            )
            state[name] = {"url": address, "headers": headers}
            files |= {} if body is None else {path: body}
        yield line
    if state != before:
        files[state_path] = json.dumps(state, indent=1, sort_keys=True).encode() + b"\n"
    for path, content in files.items():
        write_atomically(path, content)


def _read_state(path: Path) -> dict[str, Any]:
    """Losing it costs only a download."""
    try:
        return {name: dict(entry) for name, entry in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
