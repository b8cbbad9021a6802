"""`init`: start a digest."""

from argparse import Namespace

from papershelf.cli.common import say
from papershelf.cli.starter import start_digest


def run(arguments: Namespace) -> None:
    for line in start_digest(arguments.directory, arguments.language, arguments.requirement):
        say(line)
