"""What the site takes from mkdocs.yml outside the plugin's own block."""

from typing import NamedTuple


class SiteOptions(NamedTuple):
    name: str
    description: str = ""
    url: str = ""
    language: str = "en"
    directory_urls: bool = False
