"""`export`: the catalog on stdout."""

import sys
from argparse import Namespace

from papershelf import exports
from papershelf.analysis import analyse
from papershelf.cli.common import load_and_warn, say
from papershelf.core.memory import without_collection
from papershelf.core.project import open_project
from papershelf.fetch.models import with_model
from papershelf.site import addresses


@without_collection()
def run(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources)
    shelf = load_and_warn(project, arguments)
    where = addresses.Addresses(directory_urls=project.directory_urls)
    analysis = analyse(shelf.catalog, with_model(project.settings)) if arguments.format == "jsonl" else None
    for problem in analysis.warnings if analysis else ():
        say(f"warning: {problem}")
    for text in exports.export(
        shelf.catalog, shelf.markup, arguments.format, lambda p: where.file(addresses.of_paper(p)), analysis
    ):
        sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()
