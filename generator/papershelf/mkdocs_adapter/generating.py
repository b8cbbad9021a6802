"""`generate`: a plain project that MkDocs or Zensical builds without the plugin."""

import shutil
from pathlib import Path
from typing import Any

import yaml
from mkdocs.utils import is_markdown_file, write_file

from papershelf.catalog.loading import Shelf
from papershelf.core.progress import Progress
from papershelf.core.project import PLUGIN, Project
from papershelf.mkdocs_adapter import own_pages
from papershelf.site import Site, assets, theme
from papershelf.site.options import SiteOptions


def generate(project: Project, shelf: Shelf, folder: Path) -> int:
    """Returns the number of generated pages."""
    config = project.config
    name, description, url = (str(config.get(key) or "") for key in ("site_name", "site_description", "site_url"))
    options = SiteOptions(name, description, url, project.theme.get("language") or "en", project.directory_urls)
    site = Site(shelf.catalog, shelf.markup, project.settings, options)

    docs = folder / "docs"
    if project.docs_dir:
        shutil.copytree(project.docs_dir, docs, copy_function=shutil.copyfile, ignore=shutil.ignore_patterns(".*"))
    own = {path.relative_to(docs).as_posix() for path in docs.rglob("*") if is_markdown_file(path.name)}
    own_pages.check_clashes(site, own)
    home = own_pages.home_page(site, own, lambda path: (docs / path).read_text("utf-8-sig"))
    (docs / "README.md").unlink(missing_ok=True)
    progress = Progress()
    for number, document in enumerate(site.documents):
        write_file((site.writer.source(document) if number else home).encode(), str(docs / f"{document.page}.md"))
        progress.update("Writing pages", number, len(site.documents))
    progress.clear()
    for path, content in site.files():
        if not (docs / path).exists():
            write_file(content, str(docs / path))

    shutil.copytree(theme.OVERRIDES, folder / "overrides")
    if custom_dir := project.theme.get("custom_dir"):
        shutil.copytree(project.settings.root / custom_dir, folder / "overrides", dirs_exist_ok=True)
    text = yaml.dump(_plain_config(project, site, own), allow_unicode=True, sort_keys=False)
    (folder / "mkdocs.yml").write_text(text, "utf-8")
    return len(site.documents)


def _plain_config(project: Project, site: Site, own: set[str]) -> dict[str, Any]:
    config = {key: value for key, value in project.config.items() if key not in ("docs_dir", "site_dir", "watch")}
    extensions = config.get("markdown_extensions") or []
    extensions = (
        [{name: value or {}} for name, value in extensions.items()] if isinstance(extensions, dict) else extensions
    )
    plugins = {name: block for name, block in config["plugins"].items() if name != PLUGIN}
    folders = sorted({document.page.partition("/")[0] for document in site.documents if "/" in document.page})
    if config.get("hooks"):
        config["hooks"] = [str((project.settings.root / path).resolve()) for path in config["hooks"]]
    return config | {
        "theme": project.theme
        | theme.theme_settings(project.theme, site.writer.strings)
        | {"custom_dir": "overrides", "variant": "classic"},  # Zensical's name for Material's look
        "use_directory_urls": project.directory_urls,
        "plugins": [{name: block} for name, block in ({"search": {"enabled": False}} | plugins).items()],
        "markdown_extensions": [*extensions, *(name for name in theme.MARKDOWN_EXTENSIONS if name not in extensions)],
        "extra": {"generator": False} | (config.get("extra") or {}),
        "extra_css": [assets.STYLES, *(config.get("extra_css") or ())],
        "extra_javascript": [assets.SCRIPT, *(config.get("extra_javascript") or ())],
        "edit_uri": "",
        "nav": own_pages.navigation(site, config.get("nav"), own),
        "not_in_nav": "\n".join([config.get("not_in_nav") or "", *(f"/{name}/" for name in folders)]).lstrip(),
    }
