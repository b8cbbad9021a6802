"""The MkDocs plugin: the phases of a build, hung on MkDocs' events."""

import logging
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme
from mkdocs.utils import write_file

from papershelf.catalog.loading import Shelf, load, without_collection
from papershelf.core.errors import ShelfError
from papershelf.core.files import MARKER, MARKER_TEXT
from papershelf.core.progress import Progress
from papershelf.core.settings import Settings, parse_settings
from papershelf.mkdocs_adapter import own_pages, preview, summary
from papershelf.mkdocs_adapter.fast import FastPath, ShelfFile, ShelfPage, samples_first
from papershelf.mkdocs_adapter.sitemaps import split_sitemap
from papershelf.readers import shown_path
from papershelf.site import Site, assets, theme
from papershelf.site.options import SiteOptions
from papershelf.site.strings import Strings

log = logging.getLogger("mkdocs.plugins.papershelf")


class PapershelfPlugin(BasePlugin[LegacyConfig]):
    _preview: preview.Preview | None = None

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """The block is checked by `parse_settings`, which the commands use without MkDocs too."""
        self.config = LegacyConfig(())
        self.config.update(options)
        self._cleanup = ExitStack()
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """With this event, MkDocs keeps one instance of the plugin for all builds of a `serve`."""
        self._preview = preview.Preview() if command == "serve" else None

    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        if self._preview:
            self._preview.begin()
            self._cleanup.callback(self._preview.end)
        self._started = time.monotonic()
        path = Path(config.config_file_path or "mkdocs.yml")
        with _as_plugin_error():
            self._settings = parse_settings(dict(self.config), path.absolute().parent, shown_path(path))
            _configure(config, self._settings)
        return config

    def on_pre_build(self, config: MkDocsConfig) -> None:
        """Read the papers before MkDocs clears the old site, so that bad input leaves it whole."""
        self._cleanup.enter_context(without_collection())
        with _as_plugin_error():
            self._shelf: Shelf = load(self._settings)
            language = config.theme.get("language") or "en"
            options = SiteOptions(
                config.site_name,
                config.site_description or "",
                config.site_url or "",
                language,
                config.use_directory_urls,
            )
            self._site = Site(self._shelf.catalog, self._shelf.markup, self._settings, options)
        for problem in self._shelf.warnings:
            log.warning(problem)
        self._progress, self._steps = Progress(), 0

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        site = self._site
        own = {file.src_uri: file for file in files.documentation_pages()}
        with _as_plugin_error():
            own_pages.check_clashes(site, own)
            home = own_pages.home_page(site, own, lambda path: own[path].content_string)
        listed = [path for path, file in own.items() if file.inclusion.is_in_nav()]
        config.nav = own_pages.navigation(site, config.nav, listed)
        for path in own.keys() & own_pages.HOMES:
            files.remove(own[path])
        files.append(File.generated(config, "index.md", content=home))
        self._fast = FastPath(config, files) if self._settings.fast else None
        in_nav = set(theme.nav_paths(config.nav))
        may_wait = self._preview and len(self._shelf.catalog.papers) >= preview.FEWEST_PAPERS
        for document in samples_first(site.documents[1:]):
            is_tab = f"{document.page}.md" in in_nav
            file = (preview.DeferredFile if may_wait and not is_tab else ShelfFile)(document, site.writer, config)
            files.append(file)
            if self._fast and not (is_tab or may_wait):
                ShelfPage(file, config, self._fast)
        self._pages = len(site.documents) + len(own.keys() - set(own_pages.HOMES))
        return files

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._step()

    @event_priority(-100)  # after the plugins that change the environment
    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.auto_reload = False
        if self._fast:
            self._fast.install(env)
        if self._preview:
            self._preview.remember(config, files, self._nav, env)
        self._taken = {file.dest_uri for file in files}

    def on_post_template(self, output_content: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if template_name != "sitemap.xml":
            return output_content
        parts = split_sitemap(output_content, config.site_url or "")
        for name in parts.keys() - {template_name}:
            Path(config.site_dir, name).write_text(parts[name], "utf-8")
        return parts[template_name]

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        self._step()

    @event_priority(100)  # before the plugins that look at the finished site
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        for path, content in self._site.files():
            if path not in self._taken:
                write_file(content, f"{config.site_dir}/{path}")
        self._progress.clear()
        Path(config.site_dir, MARKER).write_text(MARKER_TEXT)
        size = summary.folder_size(config.site_dir)
        log.info(summary.summary(self._shelf.catalog, self._pages, size, time.monotonic() - self._started))
        if warning := summary.size_warning(size, self._settings.min_author_papers):
            log.warning(warning)
        self._cleanup.close()

    def on_build_error(self, *, error: Exception) -> None:
        self._cleanup.close()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        if self._preview:
            self._preview.attach(server)
        settings = self._settings
        for path in (
            *(source.path for source in settings.sources),
            settings.corrections,
            settings.lock,
            settings.templates,
        ):
            if path and path.exists():
                server.watch(str(path))

    def _step(self) -> None:
        phase, done = divmod(self._steps, self._pages)
        self._progress.update("Writing pages" if phase else "Preparing pages", done + 1, self._pages)
        self._steps += 1


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except ShelfError as error:
        raise PluginError(str(error)) from None


def _configure(config: MkDocsConfig, settings: Settings) -> None:
    with warnings.catch_warnings(action="ignore"):  # deprecated, but the only way to tell a default from a choice
        own = {key: value for layer in config.user_configs for key, value in layer.items()}
    if not own.get("theme"):
        config.theme = Theme(name="material")
    if not any(Path(folder, "partials", "language.html").exists() for folder in config.theme.dirs):
        raise ShelfError("mkdocs.yml", f"the theme is {config.theme.name}", "Set `theme: {name: material}`.")
    own_theme = own["theme"] if isinstance(own.get("theme"), dict) else {}
    language = config.theme.get("language") or "en"
    strings = Strings(language, settings.templates)
    if not strings.is_translated:
        log.info(f"The interface stays English: the `templates` folder has no strings/{language}.yml.")
    config.theme.update(theme.theme_settings(own_theme, strings))
    if str(theme.OVERRIDES) not in config.theme.dirs:
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(theme.OVERRIDES))
        config.extra_css.insert(0, assets.STYLES)
        config.extra_javascript.insert(0, assets.SCRIPT)
    config.use_directory_urls = bool(own.get("use_directory_urls"))
    config.extra.setdefault("generator", False)
    config.markdown_extensions += [name for name in theme.MARKDOWN_EXTENSIONS if name not in config.markdown_extensions]
