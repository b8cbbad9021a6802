"""Scripts, styles and the math font."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from papershelf.analysis.corpus import FIELDS
from papershelf.analysis.expansions import MAX_WORDS
from papershelf.core.resources import TEMPLATES, installed_file
from papershelf.site.addresses import ASSETS
from papershelf.site.options import SiteOptions
from papershelf.site.shards import as_json
from papershelf.site.strings import Strings
from papershelf.text import words

SCRIPT = f"{ASSETS}/site.js"
STYLES = f"{ASSETS}/site.css"
_COMMENT = re.compile(r"(?ms)^[ \t]*(?:/\*(?!!)(?:(?!\*/).)*+\*/|//[^\n]*)[ \t]*$")


def browser_files(site: SiteOptions, strings: Strings) -> Iterator[tuple[str, bytes]]:
    config = {"strings": strings.texts, "directoryUrls": site.directory_urls}
    yield SCRIPT, b"window.papershelf={config:%b};\n%b" % (as_json(config), bundle("site"))
    rules: dict[str, object] = {"spelled": words.SPELLED, "stopWords": sorted(words.STOP_WORDS), "cjk": words.CJK}
    rules |= {"unstemmed": words.UNSTEMMED, "fields": FIELDS, "longestPhrase": MAX_WORDS}
    yield f"{ASSETS}/search.js", b"papershelf.wordRules=%b;\n%b" % (as_json(rules), bundle("search-page"))
    yield f"{ASSETS}/reading.js", bundle("reading")
    yield "papershelf-worker.js", bundle("worker")
    yield f"{ASSETS}/lunr.js", _lunr().encode()
    yield STYLES, _compact(_read(sorted((TEMPLATES / "styles").glob("*.css")))).encode()
    yield f"{ASSETS}/STIXTwoMath.ttf", installed_file("ziamath", "fonts/STIXTwoMath-Regular.ttf").read_bytes()


def bundle(name: str) -> bytes:
    """templates/browser/NAME/main.js with all that it imports."""
    return (TEMPLATES / "bundles" / f"{name}.js").read_bytes()


def _read(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)


def _compact(code: str) -> str:
    """Without indentation and whole-line comments. Licence comments stay."""
    return "\n".join(filter(None, map(str.strip, _COMMENT.sub("", code).split("\n"))))


def _lunr() -> str:
    banner, end, code = (
        installed_file("mkdocs", "contrib/search/templates/search/lunr.js").read_text("utf-8").partition("*/")
    )
    return f"{banner}{end}\n{_compact(code)}\n"
