"""`fetch`: download papers into the sources."""

from argparse import Namespace
from pathlib import Path

from papershelf.cli.common import say, today
from papershelf.core.project import open_project
from papershelf.core.settings.blocks import read_block
from papershelf.core.settings.downloads import Download
from papershelf.fetch import fetch_all


def run(arguments: Namespace) -> None:
    common = {"since": arguments.since, "name": arguments.name}
    wanted = [{"url": url, "name": arguments.name} for url in arguments.urls]
    wanted += [{"arxiv": query, "endpoint": arguments.endpoint} | common for query in arguments.arxiv]
    downloads = [read_block(Download, item, "") for item in wanted]
    has_config = arguments.config_file or not downloads or Path("mkdocs.yml").exists()
    settings = open_project(arguments.config_file, [] if has_config else [Path("papers")]).settings
    if not downloads and not settings.fetch:
        say("Nothing to fetch: mkdocs.yml has no `fetch:` list.")
    for line in fetch_all(downloads or settings.fetch, settings, today()):
        say(line)
