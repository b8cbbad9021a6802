"""How well math, headings and related papers come out, on a file of titled papers."""

import re
from argparse import ArgumentParser
from pathlib import Path

from benchmarks import naming, peers
from papershelf.analysis import analyse
from papershelf.analysis.related import COUNT
from papershelf.catalog.model import Catalog
from papershelf.core.settings import Settings
from papershelf.text.gists import gist
from papershelf.text.headings import quote_heading

_SPAN = re.compile(r"\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$|\\\(.+?\\\)|\\\[.+?\\\]", re.S)
_PRICE = re.compile(r"\$ ?\d[\d.,]*[kKMB]?\b[^\\^_=]*[a-z]{2} [^\\^_=]*\$", re.S)


def formulas(catalog: Catalog) -> str:
    """Spans are counted by a pattern of their own, so those that the parser takes for text count as misses."""
    spans = converted = prices = 0
    for text in (text for paper in catalog.papers for text in (paper.title, paper.abstract) if text):
        found = _SPAN.findall(text.source)
        own_prices = sum(bool(_PRICE.fullmatch(span)) for span in found)
        prices, spans = prices + own_prices, spans + len(found) - own_prices
        converted += min(len(found) - own_prices, text.html.count("<math"))
    return f"Math: {converted:,} of {spans:,} spans are MathML ({converted / max(spans, 1):.1%}); {prices} prices apart"


def headings(catalog: Catalog) -> str:
    """Of papers titled `Name: …` whose abstract has that one-word name, with the title hidden."""
    named, unnamed = naming.named_papers(catalog), naming.unnamed_papers(catalog)
    guesses = {paper: quote_heading(paper.abstract).method for paper in (*named, *unnamed)}
    lines = []
    for label, papers in (("Headings", named), ("Headings, held out", list(filter(naming.is_held_out, named)))):
        right, given = sum(guesses[one] == one.method for one in papers), sum(bool(guesses[one]) for one in papers)
        lines.append(
            f"{label}: {right / max(len(papers), 1):.1%} of {len(papers):,} start with the name; "
            f"{right / max(given, 1):.1%} of the {given:,} names given are right"
        )
    others = sum(bool(guesses[paper]) for paper in unnamed)
    lines.append(f"Headings: {others / max(len(unnamed), 1):.1%} of {len(unnamed):,} without a colon get a name")
    told = sum(paper.method in gist(paper.abstract, paper.method) for paper in named)
    return "\n".join([*lines, f"Gists: {told / max(len(named), 1):.1%} of the named papers' have the name"])


def related(catalog: Catalog) -> str:
    papers = catalog.papers
    found = analyse(catalog, Settings(Path())).related
    pairs = [
        (paper.track, papers[other.ordinal].track) for paper, near in zip(papers, found, strict=True) for other in near
    ]
    tracked = [a is b for a, b in pairs if a and b]
    full = sum(len(near) == COUNT for near in found)
    return (
        f"Related: {sum(tracked) / max(len(tracked), 1):.1%} share the exact track; {full / len(papers):.1%} have five"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    catalog = peers.read_catalog(parser.parse_args().papers)
    for measure in (formulas, headings, related):
        print(measure(catalog))


if __name__ == "__main__":
    main()
