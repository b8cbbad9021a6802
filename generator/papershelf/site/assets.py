"""Scripts, styles and the math font."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from papershelf.catalog.model import Paper
from papershelf.core.resources import TEMPLATES, installed_file
from papershelf.site.addresses import ASSETS, SEARCH
from papershelf.site.shards import as_json
from papershelf.site.strings import Strings

if TYPE_CHECKING:
    from papershelf.site.writer import Writer

SCRIPT = f"{ASSETS}/site.js"
STYLES = f"{ASSETS}/site.css"
GUEST = f"{ASSETS}/guest.js"
"""The one file that a host's own pages load."""
_STYLES = TEMPLATES / "styles"
_STRING_KEY = re.compile(r'(?<=["`])\w+(?=")|(?<=`)\w+_(?=\$\{)')


def common_files(writer: "Writer") -> Iterator[tuple[str, bytes]]:
    """What every page loads."""
    config = as_json(
        {
            "strings": {},
            "directoryUrls": writer.site.directory_urls,
            "hasTranslations": writer.fields.has_translations(),
        }
    )
    yield SCRIPT, b"window.papershelf={config:%b};%b" % (config, script("site", writer.strings))
    yield STYLES, styles(sorted(_STYLES.glob("*.css"))).encode()
    if writer.settings.mount:
        host = {"label": writer.strings("search_among_papers"), "search": writer.addresses.url(SEARCH)}
        yield GUEST, b"window.papershelfGuest=%b;%b" % (as_json(host), bundle("guest"))
    if any("<math" in text for paper in writer.catalog.papers for text in _texts(writer, paper)):
        yield f"{ASSETS}/STIXTwoMath.ttf", installed_file("ziamath", "fonts/STIXTwoMath-Regular.ttf").read_bytes()


def _texts(writer: "Writer", paper: Paper) -> Iterator[str]:
    """All of a paper that can hold math."""
    yield from paper.abstract.paragraphs
    yield writer.row(paper)
    yield from writer.fields.math_texts(paper)


def page_files(name: str, strings: Strings) -> Iterator[tuple[str, bytes]]:
    """browser/NAME/main.js and styles/pages/NAME.css, as far as they exist, for pages with `load(NAME, root)`."""
    if (TEMPLATES / "bundles" / f"{name}.js").exists():
        yield f"{ASSETS}/{name}.js", script(name, strings)
    if (path := _STYLES / "pages" / f"{name}.css").exists():
        yield f"{ASSETS}/{name}.css", styles([path]).encode()


def page_tags(name: str, root: str) -> str:
    """What loads the `page_files`."""
    has_script, has_styles = (
        (TEMPLATES / path).exists() for path in (f"bundles/{name}.js", f"styles/pages/{name}.css")
    )
    link = f'<link rel="stylesheet" href="{root}{ASSETS}/{name}.css">' * has_styles
    return "<div>" + link + f'<script defer src="{root}{ASSETS}/{name}.js"></script>' * has_script + "</div>"


def script(name: str, strings: Strings) -> bytes:
    """A bundle with the strings that it names: "key", or all of a kind by `prefix_${…}`."""
    code = bundle(name)
    named = set(_STRING_KEY.findall(code.decode()))
    prefixes = tuple(key for key in named if key.endswith("_"))
    texts = {key: text for key, text in strings.texts.items() if key in named or key.startswith(prefixes)}
    return b"Object.assign(papershelf.config.strings,%b);\n%b" % (as_json(texts), code)


def bundle(name: str) -> bytes:
    """templates/browser/NAME/main.js with all that it imports."""
    return (TEMPLATES / "bundles" / f"{name}.js").read_bytes()


def styles(paths: Iterable[Path]) -> str:
    return compact("\n".join(path.read_text("utf-8") for path in paths))


def compact(code: str) -> str:
    """Without indentation and whole-line comments. Licence comments stay."""
    uncommented = re.sub(r"(?ms)^[ \t]*(?:/\*(?!!)(?:(?!\*/).)*+\*/|//[^\n]*)[ \t]*$", "", code)
    return "\n".join(filter(None, map(str.strip, uncommented.split("\n"))))
