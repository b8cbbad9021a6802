"""New papers from arXiv, kept as one Atom file a month. The files themselves say where the last run ended."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from papershelf.core.errors import ShelfError, count
from papershelf.core.grouping import grouped
from papershelf.core.progress import Progress
from papershelf.core.settings.downloads import Download
from papershelf.fetch.download import ATTEMPTS, KEPT, Client
from papershelf.readers import shown_path
from papershelf.readers.records import parse_arxiv
from papershelf.readers.xml_feeds import ARXIV, ATOM, parse_xml
from papershelf.text import slugs

PAUSE = 3
PAGE_SIZE = 500
MOST_RESULTS = 30_000
OVERLAP = timedelta(days=14)
"""A paper is announced days after its submission date, and later still if moderators hold it."""
_FIRST_RUN = timedelta(days=7)
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"

ElementTree.register_namespace("", ATOM.strip("{}"))
ElementTree.register_namespace("arxiv", ARXIV.strip("{}"))


def pause_for(endpoint: str) -> float:
    """arXiv's rule of one request in three seconds holds everywhere but on this machine."""
    return 0 if urlsplit(endpoint).hostname in ("localhost", "127.0.0.1", "::1") else PAUSE


def fetch_arxiv(download: Download, papers: Path, client: Client, today: date) -> tuple[dict[Path, bytes], str]:
    """The files to write, and a line that says what came."""
    folder = papers / (download.name or f"arxiv-{slugs.slug(download.arxiv)}")
    held: dict[str, Element] = {}
    for path in sorted(folder.glob("*.xml")):
        held |= {
            _id(entry): entry for entry in parse_xml(path.read_text("utf-8"), shown_path(path)).findall(f"{ATOM}entry")
        }
    start = download.since or today - _FIRST_RUN
    if held:
        start = max(date.fromisoformat(max(map(_day, held.values()))) - OVERLAP, download.since or date.min)

    query = search_query(download.arxiv)
    changed: dict[str, Element] = {}
    seen = 0
    for entry in _entries(download.endpoint, query, start, max(start, today) + timedelta(days=1), client):
        seen += 1
        known = changed.get(_id(entry), held.get(_id(entry)))
        if known is None or _version(entry) > _version(known):
            changed[_id(entry)] = entry
    if not seen:
        # The days asked for include our latest paper, so on later runs too an empty reply is a fault.
        raise ShelfError(
            f"arXiv {query}", f"no papers since {start}", f"{KEPT} Check the query and `since:`, or try later."
        )

    months = grouped((entry for _, entry in sorted((held | changed).items())), lambda entry: _day(entry)[:7])
    files = {folder / f"{month}.xml": _feed(months[month]) for month in {_day(entry)[:7] for entry in changed.values()}}
    new = len(changed.keys() - held.keys())
    return files, f"arXiv {download.arxiv}: {count(new, 'new paper')} and {len(changed) - new:,} revised since {start}"


def search_query(text: str) -> str:
    """Categories such as `cs.LG, stat.ML` become a query; anything else is one already."""
    parts = re.split(r"[,\s]+", text.strip())
    is_category = re.compile(r"[a-z-]+\.[A-Za-z*-]+|[a-z]+-(?:ph|th|ex|lat|qc)")
    return " OR ".join(f"cat:{part}" for part in parts) if all(map(is_category.fullmatch, parts)) else text


def _entries(endpoint: str, query: str, first: date, last: date, client: Client) -> Iterator[Element]:
    dated = f"({query}) AND submittedDate:[{first:%Y%m%d}0000 TO {last:%Y%m%d}2359]"
    progress = Progress()
    position = total = faults = 0
    previous: list[str] = []
    while True:
        parameters = {"search_query": dated, "start": position, "max_results": PAGE_SIZE}
        url = f"{endpoint}?{urlencode(parameters | {'sortBy': 'submittedDate', 'sortOrder': 'ascending'})}"
        stated, entries = _page(client.get(url).body or b"", query)
        total = max(total, stated)
        if total > MOST_RESULTS:
            if first == last:
                raise ShelfError(f"arXiv {query}", f"over {MOST_RESULTS:,} papers on {first}", "Narrow the query.")
            middle = first + (last - first) // 2
            yield from _entries(endpoint, query, first, middle, client)
            yield from _entries(endpoint, query, middle + timedelta(days=1), last, client)
            return
        # A short page is no end: go on from where it stopped. An empty or repeated one is asked for again.
        if (ids := list(map(_id, entries))) == previous:
            entries = []
        previous = ids or previous
        yield from entries
        position, faults = position + len(entries), 0 if entries else faults + 1
        progress.update(f"arXiv {query}", position, total)
        if position >= total and (entries or (faults == ATTEMPTS and stated == 0)):
            progress.clear()
            return
        if faults == ATTEMPTS:
            cause = f"the reply was empty, repeated or unreadable {ATTEMPTS} times, at result {position:,} of {total:,}"
            raise ShelfError(f"arXiv {query}", cause, f"{KEPT} Try later.")


def _page(body: bytes, query: str) -> tuple[int, list[Element]]:
    """The number of results that the page states, or -1 if it is no reply of arXiv's; and its entries."""
    try:
        feed = parse_xml(body.decode(errors="replace"), "")
        total = int(feed.findtext(_TOTAL, ""))
    except (ShelfError, ValueError):
        return -1, []
    entries = feed.findall(f"{ATOM}entry")
    if entries and "/api/errors" in entries[0].findtext(f"{ATOM}id", ""):
        raise ShelfError(
            f"arXiv {query}", f"arXiv answered: {entries[0].findtext(f'{ATOM}summary')}", "Mend the query."
        )
    is_whole = all(_id(entry) and re.fullmatch(r"\d{4}-\d\d-\d\d", _day(entry)) for entry in entries)
    return (total, entries) if is_whole else (-1, [])


def _id(entry: Element) -> str:
    return parse_arxiv([entry.findtext(f"{ATOM}id", "").strip()])


def _version(entry: Element) -> int:
    match = re.search(r"v(\d+)\s*$", entry.findtext(f"{ATOM}id", ""))
    return int(match[1]) if match else 0


def _day(entry: Element) -> str:
    return entry.findtext(f"{ATOM}published", "").strip()[:10]


def _feed(entries: list[Element]) -> bytes:
    feed = Element(f"{ATOM}feed")
    feed.text = "\n"
    for entry in entries:
        entry.tail = "\n"
        feed.append(entry)
    return b"%b\n" % ElementTree.tostring(feed, encoding="utf-8")
