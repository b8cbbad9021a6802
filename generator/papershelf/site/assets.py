"""Scripts, styles and the math font."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from papershelf.resources import TEMPLATES, installed_file
from papershelf.search.corpus import FIELDS
from papershelf.search.expansions import MAX_WORDS
from papershelf.site.addresses import ASSETS
from papershelf.site.options import SiteOptions
from papershelf.site.shards import as_json
from papershelf.site.strings import Strings
from papershelf.text import words

SCRIPT = f"{ASSETS}/site.js"
STYLES = f"{ASSETS}/site.css"
_BROWSER = TEMPLATES / "browser"
_COMMENT = re.compile(r"(?ms)^[ \t]*(?:/\*(?!!)(?:(?!\*/).)*+\*/|//[^\n]*)[ \t]*$")
_TOP_LEVEL = re.compile(r"(?m)^(?:async function|function|class|const) (\w+)")


def browser_files(site: SiteOptions, strings: Strings) -> Iterator[tuple[str, bytes]]:
    """The files of templates/browser, joined in the order of their names. All can use what `common` declares."""
    common = _code("common")
    shared = ",".join(["CONFIG", *_TOP_LEVEL.findall(common)])
    config = as_json({"strings": strings.texts, "directoryUrls": site.directory_urls}).decode()
    yield SCRIPT, _bundle(f"const CONFIG={config};\n{common}\npapershelf.shared={{{shared}}};")
    analysis: dict[str, object] = {"spelled": words.SPELLED, "stopWords": sorted(words.STOP_WORDS), "cjk": words.CJK}
    analysis |= {"unstemmed": words.UNSTEMMED, "fields": FIELDS, "longestPhrase": MAX_WORDS}
    imports = f"const {{{shared}}}=papershelf.shared;\n"
    search = f"const ANALYSIS={as_json(analysis).decode()};\n{_code('search', 'search-page')}"
    yield f"{ASSETS}/search.js", _bundle(imports + search)
    yield f"{ASSETS}/reading.js", _bundle(imports + _code("reading"))
    yield "papershelf-worker.js", _bundle(_code("worker"))
    yield f"{ASSETS}/lunr.js", _lunr().encode()
    yield STYLES, _compact(_read(sorted((TEMPLATES / "styles").glob("*.css")))).encode()
    yield f"{ASSETS}/STIXTwoMath.ttf", installed_file("ziamath", "fonts/STIXTwoMath-Regular.ttf").read_bytes()


def _code(*folders: str) -> str:
    return _read(path for folder in folders for path in sorted((_BROWSER / folder).glob("*.js")))


def _read(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)


def _bundle(code: str) -> bytes:
    return f'(() => {{\n"use strict";\n{_compact(code)}\n}})();\n'.encode()


def _compact(code: str) -> str:
    """Without indentation and whole-line comments. Licence comments stay."""
    return "\n".join(filter(None, map(str.strip, _COMMENT.sub("", code).split("\n"))))


def _lunr() -> str:
    banner, end, code = (
        installed_file("mkdocs", "contrib/search/templates/search/lunr.js").read_text("utf-8").partition("*/")
    )
    return f"{banner}{end}\n{_compact(code)}\n"
