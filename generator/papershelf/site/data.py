"""The files that the browser loads on demand: index shards, cards, citations, and the manifest that names them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from papershelf.analysis.index import Index
from papershelf.catalog.model import Catalog, Person
from papershelf.exports import citations
from papershelf.site import addresses
from papershelf.site.documents import Writer
from papershelf.site.findings import Findings
from papershelf.site.shards import Table, as_json, split_table
from papershelf.text import words
from papershelf.text.markup import Markup

FOLDER = f"{addresses.ASSETS}/data"
_CITATIONS_A_CHUNK = 16
_AUTHORS_A_WORD = 4
_ABSTRACT = "\0"


def _citations(writer: Writer, markup: Markup) -> Iterator[list[str]]:
    """Each entry names the abstract by a mark where it can, so that the text is stored once."""
    for paper in writer.catalog.papers:
        abstract = paper.abstract.plain
        texts = (citations.bibtex(paper, markup), citations.ris(paper), citations.csv_row(paper))
        short = citations.markdown(paper, writer.strings("untitled"), writer.strings("et_al"))
        yield [abstract, *(text.replace(abstract, _ABSTRACT) if abstract else text for text in texts), short]


def data_files(
    writer: Writer, markup: Markup, index: Index, findings: Findings, shell: Sequence[bytes]
) -> Iterator[tuple[str, bytes]]:
    """`shell` is whatever else an offline copy holds: when it changes, so does the version."""
    catalog = writer.catalog
    # Ten results are in ten chunks, so chunks are small; but very many files slow down saving for offline.
    cards_a_chunk = 4 if len(catalog.papers) <= 10_000 else 8
    cards = ((paper.id, paper.heading.plain, writer.card(paper)) for paper in catalog.papers)
    tables = {"terms": split_table(index.terms), "positions": split_table(index.positions)}
    tables |= {"authors": _authors(writer), "papers": _papers(catalog, findings)}
    series = {name: table.shards for name, table in tables.items()}
    series |= {
        "cards": _chunks(cards, cards_a_chunk),
        "citations": _chunks(_citations(writer, markup), _CITATIONS_A_CHUNK),
    }
    files = {f"{name}-{number}": shard for name, shards in series.items() for number, shard in enumerate(shards)}
    files |= {f"words-{name}": as_json(text) for name, text in sorted(index.vocabulary.items())}
    manifest = {
        "size": len(catalog.papers),
        "bytes": sum(map(len, (*files.values(), *shell))),
        "bounds": {name: table.bounds for name, table in tables.items()},
        "chunks": {"cards": cards_a_chunk, "citations": _CITATIONS_A_CHUNK},
        "words": sorted(index.vocabulary),
        "csvHeader": citations.csv_line(*citations.CSV_COLUMNS),
        **_facets(catalog),
    }
    # Ordinals tie all files together, so they share one hash: files of two builds can never mix.
    digest = hashlib.sha256(as_json(manifest))
    for content in (*files.values(), *shell):
        digest.update(content)
    version = digest.hexdigest()[:12]
    yield _script("manifest", as_json(manifest | {"version": version}))
    for name, content in files.items():
        yield _script(f"{name}.{version}", content)


def _script(name: str, data: bytes) -> tuple[str, bytes]:
    """A classic script, since nothing else loads from file://."""
    return f"{FOLDER}/{name}.js", b'papershelf.receive("%b",%b);\n' % (name.encode(), data)


def _chunks(items: Iterator[object], size: int) -> list[bytes]:
    return [as_json(chunk) for chunk in iter(lambda: list(islice(items, size)), [])]


def _facets(catalog: Catalog) -> dict[str, object]:
    """Papers are sorted by year, venue and track, so a few runs give these for all of them."""
    tracks = {track: number for number, track in enumerate(catalog.tracks)}
    venues = {venue: number for number, venue in enumerate(sorted({paper.venue for paper in catalog.papers}))}
    runs = groupby(
        (tracks[paper.track] if paper.track else -1, venues[paper.venue], paper.year or 0) for paper in catalog.papers
    )
    has_code = "".join("01"[any(link.kind == "code" for link in paper.links)] for paper in catalog.papers)
    return {
        "tracks": [(track.slug, track.levels[-1]) for track in tracks],
        "venues": list(venues),
        "runs": [(len(list(members)), *key) for key, members in runs],
        "code": "".join(f"{int(has_code[at : at + 4].ljust(4, '0'), 2):x}" for at in range(0, len(has_code), 4)),
    }


def _papers(catalog: Catalog, findings: Findings) -> Table:
    """For each id its ordinal and the related ids, or for a former id the present one."""
    table: dict[str, object] = {old: new for old, new in catalog.moves.papers.items() if new}
    for ordinal, (paper, relations) in enumerate(zip(catalog.papers, findings.related, strict=True)):
        table[paper.id] = (ordinal, [catalog.papers[relation.ordinal].id for relation in relations])
    return split_table(table)


def _authors(writer: Writer) -> Table:
    """People by their whole name, by first and last name, and the most prolific by surname alone."""
    people = writer.catalog.people
    table: dict[str, list[Person]] = defaultdict(list)
    for person in sorted(people, key=lambda person: -len(people[person])):
        if name := words.words(person.name.text):
            for key in {" ".join(name), f"{name[0]} {name[-1]}" if len(name) > 1 else name[0], name[-1]}:
                if len(table[key]) < _AUTHORS_A_WORD:
                    table[key].append(person)
    return split_table(
        {
            key: [(one.name.text, writer.addresses.author_url(one), len(people[one])) for one in found]
            for key, found in table.items()
        }
    )
