"""The catalog as pages and files. Nothing here writes to disk or knows MkDocs."""

from collections.abc import Iterator
from functools import partial

from papershelf.aside import run_aside
from papershelf.model import Catalog
from papershelf.settings import Settings
from papershelf.site import assets, data, feeds, redirects
from papershelf.site.documents import Writer
from papershelf.site.findings import study
from papershelf.site.options import SiteOptions
from papershelf.site.pages import Pages
from papershelf.text.markup import Markup

_WORTH_A_PROCESS = 300


class Site:
    def __init__(self, catalog: Catalog, markup: Markup, settings: Settings, options: SiteOptions) -> None:
        self._findings = run_aside(partial(study, catalog), is_worthwhile=len(catalog.papers) >= _WORTH_A_PROCESS)
        self._markup, self._settings, self._options = markup, settings, options
        self.writer = Writer(catalog, markup, settings, options)
        pages = Pages(self.writer, options, settings.page_size, self._findings)
        self.tabs = pages.tabs()
        self.documents = list(pages.documents())

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Every file that is not a Markdown page, with its path."""
        shell = dict(assets.browser_files(self._options, self.writer.strings))
        yield from shell.items()
        cited = data.citation_chunks(self.writer, self._markup)
        yield from data.data_files(self.writer, self._findings(), cited, list(shell.values()))
        yield from feeds.feed_files(self.writer, self._options, self._settings.feed_size)
        yield from redirects.redirect_files(self.writer)
