"""`export`: the catalog on stdout."""

import sys
from argparse import Namespace

from papershelf import exports
from papershelf.catalog.loading import without_collection
from papershelf.cli.common import load_and_warn
from papershelf.core.project import open_project
from papershelf.site import addresses


@without_collection()
def run(arguments: Namespace) -> None:
    project = open_project(arguments.config_file, arguments.sources)
    shelf = load_and_warn(project, arguments)
    where = addresses.Addresses(directory_urls=project.directory_urls)
    for text in exports.export(
        shelf.catalog, shelf.markup, arguments.format, lambda p: where.file(addresses.of_paper(p))
    ):
        sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()
