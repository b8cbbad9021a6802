"""What each command does."""

import os
import sys
import zipfile
from argparse import Namespace
from datetime import UTC, date, datetime
from pathlib import Path

from papershelf import exports, files, report
from papershelf.catalog import lockfile
from papershelf.catalog.locking import next_lock
from papershelf.errors import ShelfError, count
from papershelf.fetch import fetch_all
from papershelf.loading import Shelf, load, without_collection
from papershelf.mkdocs_adapter import generating, running
from papershelf.mkdocs_adapter.project import Project, open_project
from papershelf.readers import shown_path
from papershelf.settings import parse_download
from papershelf.site import addresses
from papershelf.starter import start_digest

_MOST_VANISHED = 0.2


def say(message: object) -> None:
    print(message, file=sys.stderr)


def today() -> date:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    return (datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)).date()


@without_collection()
def build(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources)
    folder = arguments.directory or project.site_dir
    files.check_replaceable(folder, project.inputs)
    if arguments.zip and project.directory_urls:
        cause = "folder addresses don't open from a disk"
        raise ShelfError(str(project.path), cause, "Remove `use_directory_urls: true` to build a zip.")
    if arguments.zip and arguments.zip.resolve().is_relative_to(folder.resolve()):
        raise ShelfError(str(arguments.zip), "the zip would lie inside the site", "Choose a place outside it.")
    with files.replacing(folder) as draft:
        running.build(project, draft, strict=arguments.strict)
        if arguments.zip:
            _pack(draft, arguments.zip)
    say(f"Open {shown_path(folder / 'index.html')}")


def _pack(folder: Path, target: Path) -> None:
    """The same site gives the same bytes: names are sorted and no times are kept."""
    with files.drafting(target) as file, zipfile.ZipFile(file, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file() and path.name != files.MARKER):
            member = zipfile.ZipInfo(f"{target.stem}/{path.relative_to(folder).as_posix()}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, path.read_bytes(), zipfile.ZIP_DEFLATED)
    say(f"Packed {target}: {target.stat().st_size / 1e6:,.1f} MB. Unpack it and open index.html.")


def serve(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources)
    running.serve(project, arguments.address, sources_given=bool(arguments.sources))


@without_collection()
def generate(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources)
    files.check_replaceable(arguments.directory, project.inputs)
    shelf = _load(project, arguments)
    with files.replacing(arguments.directory) as draft:
        pages = generating.generate(project, shelf, draft)
    say(f"Wrote {count(pages, 'page')}. Run `mkdocs build` or `zensical build` in {arguments.directory}.")


@without_collection()
def export(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources)
    shelf = _load(project, arguments)
    where = addresses.Addresses(directory_urls=project.directory_urls)
    for text in exports.export(
        shelf.catalog, shelf.markup, arguments.format, lambda p: where.file(addresses.of_paper(p))
    ):
        sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


@without_collection()
def check(arguments: Namespace) -> None:
    shelf = load(open_project(arguments.config_file, arguments.sources).settings)
    print(*report.check_report(shelf), sep="\n", flush=True)
    _warn(shelf, arguments)


@without_collection()
def lock(arguments: Namespace) -> None:
    project = open_project(arguments.config_file)
    path = project.settings.lock
    if path is None:
        raise ShelfError(str(project.path), "the lock file is turned off", "Remove `lock: false`.")
    shelf = _load(project, arguments)
    new = next_lock(shelf.lock, shelf.drafts, shelf.catalog, project.settings.min_author_papers, today())
    changes = report.lock_changes(shelf.lock, new)
    say("\n".join(report.lock_report(changes)))
    recorded, gone = sum(not entry.state for entry in shelf.lock.papers.values()), len(changes["gone"])
    if gone > max(1, _MOST_VANISHED * recorded) and not arguments.allow_removals:
        remedy = "Look for a missing or cut file. If you meant it, run `papershelf lock --allow-removals`."
        raise ShelfError(shown_path(path), f"{gone:,} of {recorded:,} recorded papers have vanished", remedy)
    if new != shelf.lock:
        files.write_atomically(path, lockfile.as_bytes(new))


def fetch(arguments: Namespace) -> None:
    common = {"since": arguments.since, "name": arguments.name}
    wanted = [{"url": url, "name": arguments.name} for url in arguments.urls]
    wanted += [{"arxiv": query, "endpoint": arguments.endpoint} | common for query in arguments.arxiv]
    downloads = [parse_download(item, "") for item in wanted]
    has_config = arguments.config_file or not downloads or Path("mkdocs.yml").exists()
    settings = open_project(arguments.config_file, [] if has_config else [Path("papers")]).settings
    if not downloads and not settings.fetch:
        say("Nothing to fetch: mkdocs.yml has no `fetch:` list.")
    for line in fetch_all(downloads or settings.fetch, settings, today()):
        say(line)


def init(arguments: Namespace) -> None:
    for line in start_digest(arguments.directory, arguments.language, arguments.requirement):
        say(line)


def _load(project: Project, arguments: Namespace) -> Shelf:
    shelf = load(project.settings)
    _warn(shelf, arguments)
    return shelf


def _warn(shelf: Shelf, arguments: Namespace) -> None:
    for problem in shelf.warnings:
        say(f"warning: {problem}")
    if shelf.warnings and arguments.strict:
        raise ShelfError("", f"{count(len(shelf.warnings), 'warning')} under --strict", "Mend what is reported above.")
