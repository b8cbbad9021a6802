"""Atom feeds of what the lock file has dated."""

import uuid
from collections.abc import Iterator, Sequence
from datetime import date

from papershelf.catalog.model import Paper
from papershelf.site import addresses
from papershelf.site.writer import Writer

_NEVER = date(1970, 1, 1)


def newest_first(papers: Sequence[Paper]) -> list[Paper]:
    """Within a day, what the publisher features or comments on comes first."""
    dated = (paper for paper in papers if paper.first_seen)
    return sorted(dated, key=lambda p: (p.first_seen or date.min, p.featured, bool(p.note)), reverse=True)


def feed_files(writer: Writer) -> Iterator[tuple[str, bytes]]:
    catalog, name = writer.catalog, writer.site.name
    feeds = [(addresses.FEED, addresses.HOME, name, catalog.papers)]
    for area, papers in catalog.tracks.items():
        if not area.parent:
            feeds.append((addresses.of_feed(area), addresses.of_track(area), f"{name}: {area.label}", papers))
    for path, page, title, papers in feeds:
        if entries := newest_first(papers):
            yield path, feed_of_papers(writer, path, page, title, entries)


def feed_of_papers(writer: Writer, path: str, page: str, title: str, papers: Sequence[Paper]) -> bytes:
    updated = papers[0].first_seen if papers else None
    return feed(writer, path, page, title, updated, papers=papers[: writer.settings.feed_size], issues=())


def feed(writer: Writer, path: str, page: str, title: str, updated: date | None, **entries: object) -> bytes:
    values = {"path": path, "page": page, "title": title, "base": base_of(writer, path), "updated": updated or _NEVER}
    return writer.render("feed.xml", name=writer.site.url or writer.site.name, urn=_urn, **values, **entries).encode()


def base_of(writer: Writer, path: str) -> str:
    return writer.site.url.rstrip("/") + "/" if writer.site.url else "../" * path.count("/")


def _urn(name: str) -> str:
    """An entry's id rests on the paper's id alone, so it outlasts a move to another domain."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"papershelf:{name}").urn
