"""Atom feeds of the papers that the lock file has dated: one for the site and one for each area."""

import uuid
from collections.abc import Iterator, Sequence
from datetime import date

from papershelf.catalog.model import Paper
from papershelf.site import addresses
from papershelf.site.options import SiteOptions
from papershelf.site.writer import Writer


def newest_first(papers: Sequence[Paper]) -> list[Paper]:
    """Within a day, what the publisher features or comments on comes first."""
    dated = (paper for paper in papers if paper.first_seen)
    return sorted(dated, key=lambda p: (p.first_seen or date.min, p.featured, bool(p.note)), reverse=True)


def feed_files(writer: Writer, site: SiteOptions, size: int) -> Iterator[tuple[str, bytes]]:
    catalog = writer.catalog
    feeds = [(addresses.FEED, addresses.HOME, site.name, catalog.papers)]
    for area, papers in catalog.tracks.items():
        if not area.parent:
            feeds.append((addresses.of_feed(area), addresses.of_track(area), f"{site.name}: {area.label}", papers))
    for path, page, title, papers in feeds:
        if entries := newest_first(papers)[:size]:
            base = site.url.rstrip("/") + "/" if site.url else "../" * path.count("/")
            values = {"path": path, "page": page, "title": title, "base": base, "papers": entries}
            yield path, writer.render("feed.xml", name=site.url or site.name, urn=_urn, **values).encode()


def _urn(name: str) -> str:
    """An entry's id rests on the paper's id alone, so it outlasts a move to another domain."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"papershelf:{name}").urn
