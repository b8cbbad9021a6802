"""What 20 declared fields, all filled in a side sheet, add to a build."""

import csv
import json
import random
import resource
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from benchmarks import peers
from benchmarks.build import measure

_KINDS = ["text"] * 8 + ["badge"] * 4 + ["tags"] * 4 + ["link"] * 4
_FIELDS = {f"own_{number}": {"kind": kind} for number, kind in enumerate(_KINDS)}


def _write_sheet(papers: Path, path: Path) -> None:
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", *_FIELDS])
        for paper in peers.read_catalog(papers).papers:
            words = [word for word in paper.abstract.plain.split() if word.isalpha()] or ["empty"]
            writer.writerow([paper.id, *(_cell(kind, words, chance) for kind in _KINDS)])


def _cell(kind: str, words: list[str], chance: random.Random) -> str:
    if kind == "text":
        return " ".join(chance.choices(words, k=15))
    if kind == "tags":
        return "; ".join(f"tag {chance.randrange(40)}" for _ in range(2))
    return f"Grade {chance.randrange(5)}" if kind == "badge" else f"https://example.org/{chance.randrange(10**9)}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path, help="any file or folder of papers")
    papers = parser.parse_args().papers.absolute()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        _write_sheet(papers, root / "sheet.csv")
        blocks = {
            "plain": {"sources": [str(papers)]},
            "fields": {"sources": [str(papers), "sheet.csv"], "fields": _FIELDS},
        }
        print("| Build | Seconds | CPU seconds | MB |\n|---|---|---|---|")
        for name, block in blocks.items():
            config = root / f"{name}.yml"
            config.write_text(json.dumps({"site_name": name, "site_dir": name, "plugins": [{"papershelf": block}]}))
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            run = measure([[sys.executable, "-m", "papershelf", "build", "-f", str(config)]])
            cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            size = sum(path.stat().st_size for path in (root / name).rglob("*") if path.is_file())
            print(f"| {name} | {run.seconds:.1f} | {cpu:.1f} | {size / 1e6:.0f} |")


if __name__ == "__main__":
    main()
