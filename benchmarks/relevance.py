"""How well each engine ranks: on labelled queries, and as nDCG@10 on test collections."""

import json
import math
import re
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from playwright.sync_api import Browser

from benchmarks import peers
from benchmarks.browser import chromium, serving
from benchmarks.engines import built_engines
from papershelf.catalog.loading import load


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def _rankings(
    browser: Browser, papers: Path, queries: list[str], with_peers: bool
) -> Iterator[tuple[str, list[list[str]]]]:
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as server:
        for engine in built_engines(papers, peers.read_catalog(papers), Path(scratch), with_peers=with_peers):
            with browser.new_page() as page:
                engine.open(page, server.url)
                yield engine.name, [engine.ids(page, query) for query in queries]


def labelled(browser: Browser, papers: Path, labels: Path, with_peers: bool) -> None:
    cases, catalog = _lines(labels), peers.read_catalog(papers)
    relevant = [
        {p.id for p in catalog.papers if p.abstract.source.startswith(tuple(case["relevant"]))} for case in cases
    ]
    for name, found in _rankings(browser, papers, [case["q"] for case in cases], with_peers):
        first, five = ([bool(set(ids[:k]) & right) for ids, right in zip(found, relevant, strict=True)] for k in (1, 5))
        missed = [case["q"] for case, hit in zip(cases, first, strict=True) if not hit]
        print(
            f"{labels.name}, {name}: first {sum(first)}, top five {sum(five)} of {len(cases)}; not first: {missed[:4]}"
        )


def collection(browser: Browser, folder: Path, with_peers: bool) -> None:
    """Gain is 1 for any relevant document. Queries without one are left out."""
    documents = _lines(folder / "docs.jsonl")
    shelf = load(peers.settings_for(folder / "docs.jsonl"))
    document_of = {
        draft.id: documents[min(m.record.place.number for m in draft.members) - 1]["id"] for draft in shelf.drafts
    }
    relevant: dict[str, set[str]] = defaultdict(set)
    for query, document, grade in (line.split() for line in (folder / "qrels.tsv").read_text().splitlines()):
        if int(grade) > 0:
            relevant[query].add(document)
    queries = [query for query in _lines(folder / "queries.jsonl") if relevant[query["id"]]]
    texts = [" ".join(re.findall(r"\w+", query["text"])) for query in queries]
    for name, found in _rankings(browser, folder / "docs.jsonl", texts, with_peers):
        scores = [
            _ndcg([document_of[key] for key in ids], relevant[q["id"]]) for q, ids in zip(queries, found, strict=True)
        ]
        print(f"{folder.name}, {name}: nDCG@10 {mean(scores):.4f} over {len(queries)} queries")


def _ndcg(ranking: list[str], relevant: set[str]) -> float:
    gain = sum(1 / math.log2(place + 2) for place, document in enumerate(ranking) if document in relevant)
    return gain / sum(1 / math.log2(place + 2) for place in range(min(10, len(relevant))))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "collections", nargs="*", type=Path, help="folders with docs.jsonl, queries.jsonl and qrels.tsv"
    )
    parser.add_argument("--labelled", nargs=2, type=Path, metavar=("PAPERS", "QUERIES"))
    parser.add_argument("--without-peers", action="store_true")
    arguments = parser.parse_args()
    with chromium() as browser:
        if arguments.labelled:
            labelled(browser, arguments.labelled[0], arguments.labelled[1], not arguments.without_peers)
        for folder in arguments.collections:
            collection(browser, folder, not arguments.without_peers)


if __name__ == "__main__":
    main()
