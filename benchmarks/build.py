"""Build time, peak memory and site size, beside tuned stock Material and Hugo with Pagefind."""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

import papershelf
from benchmarks import peers

_SAMPLE_SECONDS = 0.2


class Run(NamedTuple):
    seconds: float
    memory: int


def measure(commands: list[peers.Command]) -> Run:
    """Memory is the peak of all the build's processes together, with pages that they share counted in each."""
    started, peak = time.perf_counter(), 0
    for command in commands:
        with tempfile.TemporaryFile() as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
            tree = psutil.Process(process.pid)
            while process.poll() is None:
                with suppress(psutil.Error, subprocess.TimeoutExpired):
                    peak = max(peak, sum(one.memory_info().rss for one in (tree, *tree.children(recursive=True))))
                    process.wait(_SAMPLE_SECONDS)
            if process.returncode:
                log.seek(0)
                sys.exit(f"{' '.join(command)} failed:\n{log.read().decode()}")
    return Run(time.perf_counter() - started, peak)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path, help="any file or folder of papers")
    parser.add_argument("--larger", type=Path, help="a second input, for Papershelf alone, to show how it scales")
    parser.add_argument("--runs", type=int, default=1, help="report the median of this many, taken in turns")
    parser.add_argument("--without-material", action="store_true", help="skip the slowest peer")
    parser.add_argument("--both-frames", action="store_true", help="also build with `frame: material`")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the sites here, for benchmarks.search")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(papershelf.__file__).parent, quiet=1)  # as installing does, and did for the peers
    catalog = peers.read_catalog(arguments.papers)
    print(f"{len(catalog.papers):,} papers, {len(catalog.people):,} authors, {psutil.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as scratch:
        root = arguments.keep or Path(scratch)
        builds = {
            "papershelf": peers.papershelf(arguments.papers, root / "papershelf"),
            "papershelf-material": arguments.both_frames
            and peers.papershelf(arguments.papers, root / "papershelf-material", "material"),
            "hugo-pagefind": peers.hugo_and_pagefind(catalog, root / "hugo-pagefind"),
            "material": None if arguments.without_material else peers.material(catalog, root / "material"),
            "papershelf-larger": arguments.larger and peers.papershelf(arguments.larger, root / "papershelf-larger"),
        }
        runs: dict[str, list[Run]] = {name: [] for name, commands in builds.items() if commands}
        for _ in range(arguments.runs):
            for name, found in runs.items():
                shutil.rmtree(root / name / "site", ignore_errors=True)
                found.append(measure(builds[name] or []))
        ours = median(run.seconds for run in runs["papershelf"])
        print("| build | time | Papershelf ÷ this | peak memory | site | largest page |\n|---|---|---|---|---|---|")
        for name, found in runs.items():
            seconds, memory = median(run.seconds for run in found), max(run.memory for run in found)
            sizes = [(path.suffix, path.stat().st_size) for path in (root / name / "site").rglob("*") if path.is_file()]
            total, largest = sum(size for _, size in sizes), max(size for suffix, size in sizes if suffix == ".html")
            print(
                f"| {name} | {seconds:.1f} s | {ours / seconds:.3f} | {memory / 1e6:,.0f} MB | {total / 1e6:,.0f} MB "
                f"| {largest / 1e3:,.0f} kB |"
            )
        if not builds["hugo-pagefind"]:
            print("\nHugo or Pagefind is not installed, and was left out.")


if __name__ == "__main__":
    main()
