"""mkdocs-static-i18n builds the site once for each language. Each build gets the papers, in its own folder."""

from collections.abc import Iterable
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File


def translator(config: MkDocsConfig) -> Any:
    return config.plugins.get("i18n")


def site_folder(config: MkDocsConfig) -> str:
    plugin = translator(config)
    return f"{plugin.current_language}/" if plugin and not plugin.is_default_language_build else ""


def source_path(file: File) -> str:
    """Without its language."""
    return str(getattr(file, "norm_src_uri", file.src_uri))


def adopt(config: MkDocsConfig, files: Iterable[File]) -> None:
    """Give the files what that plugin's navigation and sitemap expect."""
    if plugin := translator(config):
        language = plugin.current_language
        for file in files:
            values = {"locale": language, "locale_alternate_of": language, "localization": None}
            vars(file).update(values, alternates={language: file}, norm_src_uri=file.src_uri)
            plugin.i18n_files_per_language[language].append(file)
