"""Which frame generated pages get, and which converter. docs/customising.md has the rules."""

from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from papershelf.core.settings import Settings

LIGHT = {"template": "papershelf-light.html"}
_FRAME_EXTRAS = ("analytics", "consent", "version", "alternate", "social", "generator", "polyfills", "scope")
_FRAME_FEATURES = ("header.", "navigation.footer", "navigation.path", "navigation.tabs.sticky", "navigation.top")
_FRAME_PLUGINS = ("material/search", "material/offline", "i18n", "rss")
_INERT_EXTENSIONS = frozenset(
    "abbr admonition attr_list codehilite def_list extra fenced_code footnotes md_in_html meta sane_lists tables toc "
    "arithmatex betterem caret critic details emoji highlight inlinehilite keys magiclink mark snippets superfences "
    "tabbed tasklist tilde".split()
)
"""They act on marks that our templates never write, and that are escaped in a paper's text."""
_ACTIVE_OPTIONS = {"toc": ("permalink", "anchorlink", "baselevel"), "pymdownx.snippets": ("auto_append",)}


def themes_frame(*, is_guest: bool) -> dict[str, object]:
    """A site of its own has tabs, and would show empty sidebars. On a phone the drawer stays."""
    return {"template": "papershelf.html", "hide": ["toc"] if is_guest else ["navigation", "toc"]}


def needs_themes_frame(config: MkDocsConfig, settings: Settings) -> Iterator[str]:
    """The settings that only the theme's own frame can show."""
    theme = config.theme
    if settings.mount:
        yield "mount"
    if not settings.fast:
        yield "fast: false"
    if theme.name != "material":
        yield "theme.name"
    if theme.custom_dir and any(Path(theme.custom_dir).rglob("*.html")):
        yield "theme.custom_dir"
    if theme.get("font"):
        yield "theme.font"
    yield from (f"theme.features: {name}" for name in theme["features"] if name.startswith(_FRAME_FEATURES))
    yield from (f"extra.{key}" for key in _FRAME_EXTRAS if config.extra.get(key))
    for name, plugin in config.plugins.items():
        if name in _FRAME_PLUGINS and plugin.config.get("enabled", True):
            yield f"plugins: {name.removeprefix('material/')}"
    for script in map(str, config.extra_javascript):
        if (path := Path(config.docs_dir, script)).is_file() and b"document$" in path.read_bytes():
            yield f"extra_javascript: {script}"  # it subscribes to the theme's script


def needs_python_markdown(config: MkDocsConfig) -> Iterator[str]:
    """The Markdown extensions that may change a generated page."""
    for name in config.markdown_extensions:
        if str(name).removeprefix("pymdownx.").removeprefix("markdown.extensions.") not in _INERT_EXTENSIONS:
            yield str(name)
        else:
            options = config.mdx_configs.get(name, {})
            yield from (f"{name}.{key}" for key in _ACTIVE_OPTIONS.get(name, ()) if options.get(key))
