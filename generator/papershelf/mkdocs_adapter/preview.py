"""While serving a large catalog, a generated page is built only when the browser asks for it."""

import threading
from collections.abc import Callable, Iterable
from typing import Any

import jinja2
from mkdocs.commands.build import _build_page, _populate_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from papershelf.mkdocs_adapter.pages import ShelfFile, ShelfPage

FEWEST_PAPERS = 300


class Preview:
    def __init__(self) -> None:
        self._is_built = threading.Event()
        self._one_at_a_time = threading.Lock()
        self._waiting: dict[str, ShelfFile] = {}

    def begin(self) -> None:
        self._is_built.clear()

    def end(self) -> None:
        self._is_built.set()

    def remember(self, config: MkDocsConfig, files: Files, nav: Navigation, env: jinja2.Environment) -> None:
        self._build = config, files, nav, env
        self._waiting = {file.dest_uri: file for file in files if isinstance(file, ShelfFile) and not file.is_wanted}

    def attach(self, server: LiveReloadServer) -> None:
        def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
            path = environ["PATH_INFO"].removeprefix(server.mount_path)
            self._is_built.wait()
            with self._one_at_a_time:
                if file := self._waiting.pop(path + "index.html" * path.endswith("/"), None):
                    self._make(file)
            return server.serve_request(environ, start_response)

        server.set_app(application)

    def _make(self, file: ShelfFile) -> None:
        config, files, nav, env = self._build
        file.is_wanted = True
        page = ShelfPage(None, file, config)
        _populate_page(page, config, files)
        _build_page(page, config, [], nav, env)
