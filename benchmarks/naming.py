"""Fit the weights of the cues that tell a method's name in an abstract, on half of a file of titled papers.

A title `Name: …` says which word is right. A title without a colon is weak evidence that none is.
"""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from benchmarks import peers
from papershelf.catalog.model import Catalog, Paper
from papershelf.text.cues import candidates
from papershelf.text.naming import WEIGHTS
from papershelf.text.sentences import sentences_of

_UNNAMED_WEIGHT = 0.2
_SHRINKAGE = 0.5
Vector = NDArray[np.float64]


def is_held_out(paper: Paper) -> bool:
    return bool(crc32(paper.heading.plain.encode()) % 2)


def named_papers(catalog: Catalog) -> list[Paper]:
    return [paper for paper in catalog.papers if paper.title and paper.method and paper.method in paper.abstract.plain]


def unnamed_papers(catalog: Catalog) -> list[Paper]:
    """As many as there are named ones, evenly spread."""
    papers = [paper for paper in catalog.papers if paper.title and paper.abstract.plain]
    papers = [paper for paper in papers if ":" not in paper.heading.plain]
    return papers[:: max(1, len(papers) // max(1, len(named_papers(catalog))))]


def fit(papers: Sequence[Paper]) -> dict[str, float]:
    """A conditional logit: each paper chooses one of its candidates, or none, which has no cues."""
    options: list[tuple[int, set[str], bool]] = []
    for number, paper in enumerate(papers):
        found = candidates(sentences_of(paper.abstract.plain))
        options += ((number, cues, mention.name == paper.method) for mention, cues in found.items())
        options.append((number, set(), all(mention.name != paper.method for mention in found)))
    names = sorted({cue for _, cues, _ in options for cue in cues})
    matrix = sparse.csr_array(np.array([[name in cues for name in names] for _, cues, _ in options])).astype(float)
    owners = np.array([number for number, _, _ in options])
    is_right = np.array([right for _, _, right in options], dtype=float)
    importance = np.array([1.0 if paper.method else _UNNAMED_WEIGHT for paper in papers])[owners]

    def loss(weights: Vector) -> tuple[float, Vector]:
        odds = np.exp(matrix @ weights)
        chances = odds / np.bincount(owners, odds)[owners]
        value = -(importance * is_right) @ np.log(chances) + _SHRINKAGE * weights @ weights / 2
        return float(value), matrix.T @ (importance * (chances - is_right)) + _SHRINKAGE * weights

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 1) for weight, name in sorted(zip(best, names, strict=True), reverse=True)}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    catalog = peers.read_catalog(parser.parse_args().papers)
    papers = [paper for paper in (*named_papers(catalog), *unnamed_papers(catalog)) if not is_held_out(paper)]
    WEIGHTS.write_text(json.dumps(fit(papers), indent=2) + "\n", "utf-8")
    print(f"Wrote {WEIGHTS.name} from {len(papers):,} papers; benchmarks.content measures it on the others.")


if __name__ == "__main__":
    main()
