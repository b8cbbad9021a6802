"""`build`: the site, and its zip."""

import zipfile
from argparse import Namespace
from pathlib import Path

from papershelf.catalog.loading import without_collection
from papershelf.cli.common import say
from papershelf.core import files
from papershelf.core.errors import ShelfError
from papershelf.core.project import open_project
from papershelf.mkdocs_adapter import running
from papershelf.readers import shown_path


@without_collection()
def run(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources, running.read_config)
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
