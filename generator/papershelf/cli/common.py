"""What several commands do."""

import os
import sys
from argparse import Namespace
from datetime import UTC, date, datetime

from papershelf.catalog.loading import Shelf, load
from papershelf.core.errors import ShelfError, count
from papershelf.core.project import Project


def say(message: object) -> None:
    print(message, file=sys.stderr)


def today() -> date:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    return (datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)).date()


def load_and_warn(project: Project, arguments: Namespace) -> Shelf:
    shelf = load(project.settings)
    warn(shelf, arguments)
    return shelf


def warn(shelf: Shelf, arguments: Namespace) -> None:
    for problem in shelf.warnings:
        say(f"warning: {problem}")
    if shelf.warnings and arguments.strict:
        raise ShelfError("", f"{count(len(shelf.warnings), 'warning')} under --strict", "Mend what is reported above.")
