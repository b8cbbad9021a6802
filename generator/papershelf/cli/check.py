"""`check`: how the input was read."""

from argparse import Namespace

from papershelf.catalog.loading import load
from papershelf.cli import report
from papershelf.cli.common import warn
from papershelf.core.memory import without_collection
from papershelf.core.project import open_project


@without_collection()
def run(arguments: Namespace) -> None:
    shelf = load(open_project(arguments.config_file, arguments.sources).settings)
    print(*report.check_report(shelf, None if arguments.all else report.MOST_LISTED), sep="\n", flush=True)
    warn(shelf, arguments)
