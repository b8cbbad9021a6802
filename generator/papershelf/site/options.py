"""What the site takes from mkdocs.yml outside the plugin's own block."""

from collections.abc import Mapping
from typing import NamedTuple


class SiteOptions(NamedTuple):
    name: str
    description: str = ""
    url: str = ""
    """Of the generated home page's folder."""
    language: str = "en"
    directory_urls: bool = False
    meta: Mapping[str, object] = {}
    """The front matter that puts a page in its frame."""
