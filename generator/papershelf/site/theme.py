"""The MkDocs settings that the generated pages need, merged into the publisher's own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from papershelf.core.resources import TEMPLATES
from papershelf.site.strings import Strings

OVERRIDES = TEMPLATES / "theme"
MARKDOWN_EXTENSIONS = ("attr_list",)
HOME_MARK = "<!-- papershelf -->"


def theme_settings(own: Mapping[str, Any], strings: Strings) -> dict[str, Any]:
    """What to lay over the publisher's `theme:`. Their choices win, except where they would break the site."""
    defaults: dict[str, Any] = {
        "font": False,  # Material's fonts come from another host
        "palette": [
            _palette("light", "default", "papershelf/moon", strings("to_dark")),
            _palette("dark", "slate", "papershelf/sun", strings("to_light")),
        ],
    }
    # Instant navigation downloads the whole sitemap, and swaps pages without running their scripts.
    features = [name for name in own.get("features") or () if not name.startswith("navigation.instant")]
    settings = {key: value for key, value in defaults.items() if key not in own}
    icons = {"logo": "papershelf/shelf"} | (own.get("icon") or {})
    return settings | {"icon": icons, "features": list(dict.fromkeys(["navigation.tabs", *features]))}


def _palette(preference: str, scheme: str, icon: str, name: str) -> dict[str, Any]:
    media = f"(prefers-color-scheme: {preference})"
    return {"media": media, "scheme": scheme, "primary": "shelf", "toggle": {"icon": icon, "name": name}}


def navigation(tabs: Sequence[tuple[str, str]], own: Sequence[Any]) -> list[Any]:
    """Our tabs first, except those that the publisher has placed themselves. The home page always leads."""
    placed = set(nav_paths(own))
    ours = [{label: f"{page}.md"} for label, page in tabs if f"{page}.md" not in placed]
    leads = int(bool(own) and list(nav_paths(own[0])) == ["index.md"])
    return [*own[:leads], *ours, *own[leads:]]


def nav_paths(item: object) -> Iterator[str]:
    if isinstance(item, str):
        yield item
    elif isinstance(item, list | tuple | dict):
        for child in item.values() if isinstance(item, dict) else item:
            yield from nav_paths(child)


def home_page(generated: str, own: str) -> str:
    """The publisher's own index.md replaces the home page's heading; the rest goes at its mark, or below it."""
    front_matter, _, body = generated.partition("\n---\n")
    overview = body.partition(HOME_MARK)[2]
    page = own.replace(HOME_MARK, overview, 1) if HOME_MARK in own else f"{own.rstrip()}\n{overview}"
    return page if own.startswith("---") else f"{front_matter}\n---\n\n{page}"
