"""The catalog as pages and files. Nothing here writes to the site's folder or knows MkDocs."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from papershelf.analysis.corpus import analyse
from papershelf.analysis.expansions import find_expansions
from papershelf.analysis.index import build_index
from papershelf.catalog.model import Catalog
from papershelf.core.aside import run_aside
from papershelf.core.settings import Settings
from papershelf.site import assets, data, feeds, redirects
from papershelf.site.documents import Writer
from papershelf.site.findings import study
from papershelf.site.options import SiteOptions
from papershelf.site.pages import Pages
from papershelf.text.markup import Markup

_WORTH_A_PROCESS = 300


class Site:
    def __init__(self, catalog: Catalog, markup: Markup, settings: Settings, options: SiteOptions) -> None:
        self.writer = Writer(catalog, markup, settings, options)
        work = partial(_findings_then_files, self.writer, markup, settings, options)
        self._made = run_aside(work, is_worthwhile=len(catalog.papers) >= _WORTH_A_PROCESS)
        self._findings = cache(self._made.__next__)
        pages = Pages(self.writer, options, settings.page_size, self._findings)
        self.tabs = pages.tabs()
        self.documents = list(pages.documents())

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Every file that is not a Markdown page, with its path. It can be gone through once."""
        self._findings()
        return self._made


def _findings_then_files(writer: Writer, markup: Markup, settings: Settings, options: SiteOptions) -> Iterator[Any]:
    """All that can be made while MkDocs is busy with the pages, in the order in which it is needed."""
    papers = writer.catalog.papers
    corpus = analyse(papers)
    findings = study(writer.catalog, corpus)
    yield findings
    index = build_index(corpus, find_expansions(papers, corpus))
    del corpus
    shell = dict(assets.browser_files(options, writer.strings))
    yield from shell.items()
    yield from data.data_files(writer, markup, index, findings, list(shell.values()))
    yield from feeds.feed_files(writer, options, settings.feed_size)
    yield from redirects.redirect_files(writer)
