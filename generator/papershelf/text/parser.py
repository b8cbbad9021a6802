"""One pass over text that mixes TeX, Markdown and a little HTML.

An opener is written out as plain text and remembered; its closer, if one comes, wraps what lies between.
So whatever is not closed stays text. Every look ahead and the stack are bounded: time is linear.
"""

import re
import unicodedata
from html import unescape
from html.entities import html5
from typing import NamedTuple

from papershelf.text import dollars, formulas, links, macros
from papershelf.text.tree import Node, Paragraph, Span, as_plain

_MAX_OPEN = 24
_LOOK_AHEAD = 3_000
_BREAK = "\n"
_EMPHASIS = {1: "em", 2: "strong", 3: "strong"}
_NESTED_EMPHASIS = (["*", "**"], ["**", "*"])

_TAGS = {"i": "em", "em": "em", "italic": "em", "b": "strong", "strong": "strong", "bold": "strong"}
_TAGS |= {"u": "u", "sub": "sub", "inf": "sub", "sup": "sup", "code": "code", "tt": "code"}
_TAGS |= {"a": "a", "span": "", "scp": "", "sc": ""}
_URL_CHARACTER = r"""(?:[^\s<>"{}\\|`$\u2013-\u201f\u3000-\u9fff\uff00-\uffef]|\\[_%\#&~])"""
_TOKEN = re.compile(
    rf"""(?=[\\${{}}*_`'<&~\[\nhwg-])(?:
      (?P<url>(?:https?://|(?<![\w./@-])(?:www\.|git(?:hub|lab)\.com/))(?=\w){_URL_CHARACTER}++)
    | (?P<macro>\\\\?[a-zA-Z]{{2,60}}+|\\[a-zA-Z])
    | (?P<escape>\\\\[%&_]|\\.)
    | (?P<dollar>\$\$?)
    | (?P<brace>[{{}}])
    | (?P<link>\[(?P<label>[^\[\]\n]{{1,300}}+)\]\(\s?(?P<target>https?://(?:[^\s()\[]|\([^\s()\[]*+\))++)\s?\))
    | (?P<emphasis>\*++|_++)
    | (?P<quoted>``|''|`(?P<inner>[^`'’\n]{{1,80}}+)(?P<closer>['’]|`(?!`)))
    | (?P<dash>-{{2,}}+)
    | (?P<tag><(?P<slash>/?)(?:jats:)?(?P<name>(?i:{"|".join(_TAGS)}|p|div|br))
        (?P<attributes>(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*')){{0,9}}+)\s?/?>)
    | (?P<entity>&(?:[a-zA-Z]\w{{1,30}}|\#\d{{1,7}}|\#[xX][0-9a-fA-F]{{1,6}});)
    | (?P<tie>~)
    | (?P<paragraph>\n[^\S\n]*+\n)
    )""",
    re.X | re.S,
)
_SIGNS = (*"\\${}*_`<&~\n", "''", "--", "http", "www.", "github.com", "gitlab.com")
_ACCENTED = re.compile(r" ?(?:\{(\\[ij]|[a-zA-Z])\s?\}|(\\[ij](?![a-zA-Z]) ?|[a-zA-Z]))")
_OPTIONS = re.compile(r"\*?(?:\[([^\[\]]{0,80})\]){0,2}(?=\{)")
_UNESCAPED_DOLLAR = re.compile(r"(?<!\\)\$")
_MATH_ENVIRONMENT = re.compile(r"\{((?:equation|align|gather|eqnarray|displaymath)\*?)\}")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


class Parsed(NamedTuple):
    paragraphs: list[Paragraph]
    unknown_macros: list[str]


class _Opener(NamedTuple):
    closer: str
    at: int
    tag: str
    url: str = ""
    before: str = ""
    after: str = ""


def clean(text: str) -> str:
    """Without control characters and ligatures, and composed."""
    text = _CONTROL.sub(lambda match: " " if match[0].isspace() else "", text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text))


def parse(source: str) -> Parsed:
    source = clean(source)
    if not any(sign in source for sign in _SIGNS):
        return Parsed([[source]] if source.strip() else [], [])
    return _Parser(source).parse()


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.nodes: list[Node] = []
        self.open: list[_Opener] = []
        self.unknown: list[str] = []
        self.has_blocks = bool(re.search(r"</(?:jats:)?(?:p|div)>|^\s*<p>", source, re.I))

    def parse(self) -> Parsed:
        while match := _TOKEN.search(self.source, self.position):
            self.text(self.source[self.position : match.start()])
            self.position = match.end()
            getattr(self, f"on_{match.lastgroup}")(match)
        self.text(self.source[self.position :])
        paragraphs: list[list[Node]] = [[]]
        for node in self.nodes:
            if node == _BREAK:
                paragraphs.append([])
            else:
                paragraphs[-1].append(node)
        return Parsed([nodes for nodes in paragraphs if as_plain(nodes).strip()], self.unknown)

    def text(self, text: str) -> None:
        if text:
            self.nodes.append(text.replace("\n", " "))

    def inline(self, source: str) -> list[Node]:
        parsed = _Parser(source).parse()
        self.unknown += parsed.unknown_macros
        return [node for paragraph in parsed.paragraphs for node in paragraph]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.source, self.position):
            self.position = match.end()
        return match

    def skip(self, *choices: str) -> bool:
        found = next((text for text in choices if self.source.startswith(text, self.position)), "")
        self.position += len(found)
        return bool(found)

    def neighbours(self, match: re.Match[str]) -> tuple[str, str]:
        return self.source[match.start() - 1 : match.start()] or " ", self.source[match.end() : match.end() + 1] or " "

    def begin(self, closer: str, literal: str, tag: str, url: str = "", around: tuple[str, str] = ("", "")) -> None:
        self.open.append(_Opener(closer, len(self.nodes), tag, url, *around))
        del self.open[:-_MAX_OPEN]
        self.nodes.append(literal)

    def end(self, closer: str) -> bool:
        depth = next((i for i in reversed(range(len(self.open))) if self.open[i].closer == closer), None)
        if depth is None:
            return False
        opener = self.open[depth]
        children = self.nodes[opener.at + 1 :]
        if self.nodes[opener.at] == "{" and not opener.tag and _braces_are_text(as_plain(children)):
            children = ["{", *children, "}"]
        del self.open[depth:], self.nodes[opener.at :]
        self.nodes.append(Span(opener.tag, [opener.before, *children, opener.after], opener.url))
        return True

    def formula(self, tex: str, end: int, *, display: bool = False) -> None:
        if tex.strip():
            formula, unknown = formulas.convert(tex, display)
            self.nodes.append(formula)
            self.unknown += unknown
        self.position = end

    def formula_until(self, closer: str, *, display: bool) -> bool:
        end = self.source.find(closer, self.position, self.position + _LOOK_AHEAD)
        if end < 0:
            return False
        tex = self.source[self.position : end]
        if closer == r"\]" and re.fullmatch(r"[\d,\s–-]+|[a-zA-Z]{3}[\w\s.,]*", tex):
            return False  # brackets escaped for Markdown, around a citation
        self.formula(tex, end + len(closer), display=display)
        return True

    def on_dollar(self, match: re.Match[str]) -> None:
        if match[0] == "$$" and self.formula_until("$$", display=True):
            return
        limit = self.position + _LOOK_AHEAD
        closer = _UNESCAPED_DOLLAR.search(self.source, self.position, limit) if match[0] == "$" else None
        if closer and re.search(r"\\text\w{0,6}\{[^{}]*$", self.source[self.position : closer.start()][-200:]):
            inner = _UNESCAPED_DOLLAR.search(self.source, closer.end(), limit)  # math within text within math
            closer = (inner and _UNESCAPED_DOLLAR.search(self.source, inner.end(), limit)) or closer
        if closer and dollars.is_math(tex := self.source[self.position : closer.start()], self.neighbours(closer)[1]):
            self.formula(tex, closer.end())
        else:
            self.text(match[0])

    def on_escape(self, match: re.Match[str]) -> None:
        character = match[0][-1]
        if character in "([" and self.formula_until(r"\)" if character == "(" else r"\]", display=character == "["):
            return
        if character in macros.ACCENTS and self.accent(character):
            return
        if character in "~^":
            self.skip("{}")
        if character in "\\,;: \n":
            self.text(" ")
        elif character not in "-/!@":
            self.text(match[0] if character.isalnum() else character)

    def accent(self, name: str) -> bool:
        if not name.isalpha() and self.source.startswith(" ", self.position):
            return False
        if letter := self.take(_ACCENTED):
            self.text(unicodedata.normalize("NFC", (letter[1] or letter[2]).strip("\\ ") + macros.ACCENTS[name]))
        return bool(letter)

    def on_macro(self, match: re.Match[str]) -> None:
        name = match[0].lstrip("\\")
        if name in macros.ACCENTS and self.accent(name):
            return
        if name in macros.LETTERS:
            self.text(macros.LETTERS[name])
            self.skip("{}", " ")
        elif name in macros.WORDS:
            self.text(macros.WORDS[name])
            self.skip("{}", "." if macros.WORDS[name].endswith(".") else "{}")
        elif name in macros.SWITCHES or name in macros.SILENT:
            if name in macros.SWITCHES and self.open and self.open[-1].closer == "}" and not self.open[-1].tag:
                self.open[-1] = self.open[-1]._replace(tag=macros.SWITCHES[name])
            self.skip("{}" if name == "xspace" else " ")
        elif name == "par":
            self.nodes.append(_BREAK)
        elif not self.macro_with_argument(name, match.start()):
            self.skip("{}")
            known = formulas.symbol(name)
            if known is None and name not in macros.STYLES:
                self.unknown.append(name)
            self.text(known or ("" if name in macros.STYLES else name))

    def macro_with_argument(self, name: str, start: int) -> bool:
        if name == "begin" and (environment := self.take(_MATH_ENVIRONMENT)):
            end = self.source.find(closer := rf"\end{environment[0]}", self.position, self.position + _LOOK_AHEAD)
            if end >= 0:
                kind = "aligned" if "&" in self.source[self.position : end] else "gathered"
                tex = rf"\begin{{{kind}}}{self.source[self.position : end]}\end{{{kind}}}"
                self.formula(tex, end + len(closer), display=True)
            return True
        if name in macros.STYLES and self.source.startswith(" {", self.position):
            self.position += 1
        options = self.take(_OPTIONS) if name in macros.ENCLOSURES or name in macros.WITH_SETTING else None
        if name in macros.WITH_SETTING and self.take(macros.ARGUMENT):
            if self.skip("{"):
                self.begin("}", "", "")
            return True
        if name in macros.MATH_ONLY and self.take(macros.ARGUMENT):
            if name == "frac":
                self.take(macros.ARGUMENT)
            self.formula(self.source[start : self.position], self.position)
            return True
        if name in ("href", "url") and (argument := self.take(macros.ARGUMENT)):
            url = links.safe_url(argument[1])
            if name == "href" and self.skip("{"):
                self.begin("}", "", "a" if url else "", url or "")
            else:
                shown = re.sub(r"\\(?=\W|_)", "", argument[1].replace("\n", " ").strip())
                self.nodes.append(Span("a", [shown], url) if url else shown)
            return True
        if (self.source.startswith("{}", self.position) and name not in macros.ENCLOSURES) or not self.skip("{"):
            return False
        if name not in macros.STYLES and name not in macros.ENCLOSURES:
            self.text(formulas.symbol(name) or "")
            self.unknown += [] if formulas.symbol(name) else [name]
        before, after = macros.ENCLOSURES.get(name, ("", ""))
        if options and options[1]:
            after = f", {options[1].replace('~', ' ')}{after}"
        self.begin("}", "", macros.STYLES.get(name, ""), around=(before, after))
        return True

    def on_brace(self, match: re.Match[str]) -> None:
        if match[0] == "{":
            self.begin("}", "" if self.source.startswith("\\", self.position) else "{", "")
        elif not self.end("}"):
            self.text("}")

    def on_emphasis(self, match: re.Match[str]) -> None:
        run = match[0]
        before, after = self.neighbours(match)
        # Doubled stars may style part of a word; a single star or an underscore there is a name or a product.
        inside_word = len(run) > 1 and run[0] == "*"
        can_close = not before.isspace() and (run[0] == "*" or not after.isalnum())
        can_open = not after.isspace() and after not in ".,;:)" and (inside_word or not before.isalnum())
        if len(run) <= 3 and can_close and self.end(run):
            return
        if run in ("*", "**") and can_close and self.open and self.open[-1].closer == "***":
            # Three stars open two styles, and this closes the inner one.
            at, outer = self.open.pop().at, "***"[len(run) :]
            self.nodes[at:] = [outer, Span(_EMPHASIS[len(run)], self.nodes[at + 1 :])]
            self.open.append(_Opener(outer, at, _EMPHASIS[len(outer)]))
        elif len(run) == 3 and can_close and [opener.closer for opener in self.open[-2:]] in _NESTED_EMPHASIS:
            for opener in reversed(self.open[-2:]):
                self.end(opener.closer)
        elif len(run) <= 3 and can_open and not (run[0] == "_" and (after == "{" or before in ")]}|")):
            self.begin(run, run, _EMPHASIS[len(run)])
        else:
            self.text(run)

    def on_url(self, match: re.Match[str]) -> None:
        address = links.trim(match[0])
        self.position = match.start() + len(address)
        url = links.safe_url(address)
        self.nodes.append(Span("a", [address.replace("\\", "").replace("&amp;", "&")], url) if url else address)

    def on_link(self, match: re.Match[str]) -> None:
        url = links.safe_url(match["target"])
        self.nodes.append(Span("a", self.inline(match["label"]) or [url], url) if url else match[0])

    def on_quoted(self, match: re.Match[str]) -> None:
        if match["closer"] == "`":
            self.nodes.append(Span("code", [match["inner"]]))
        elif match["closer"]:
            self.nodes += ("‘", *self.inline(match["inner"]), "’")
        else:
            self.text("“" if match[0] == "``" or self.neighbours(match)[0].isspace() else "”")

    def on_dash(self, match: re.Match[str]) -> None:
        before, after = self.neighbours(match)
        is_option = before.isspace() and after.isalpha() and len(match[0]) == 2
        self.text(match[0] if is_option or after == ">" else {2: "–", 3: "—"}.get(len(match[0]), match[0]))

    def on_tag(self, match: re.Match[str]) -> None:
        name = match["name"].lower()
        if name == "br":
            self.text(" ")
        elif name in ("p", "div"):
            self.nodes.append(_BREAK if self.has_blocks else match[0])
        elif name not in _TAGS:
            self.text(match[0])
        elif not match["slash"]:
            href = re.search(r"""href=["']([^"']*)""", match["attributes"])
            url = (name == "a" and href and links.safe_url(href[1])) or ""
            self.begin(name, match[0].replace("\n", " "), _TAGS[name] if url or name != "a" else "", url)
        elif not self.end(name):
            self.text(match[0])

    def on_entity(self, match: re.Match[str]) -> None:
        self.text(clean(unescape(match[0])) if match[0][1] == "#" or match[0][1:] in html5 else match[0])

    def on_tie(self, match: re.Match[str]) -> None:
        """Between words a tilde is TeX's space; before or between numbers it means "about" or "to"."""
        before, after = self.neighbours(match)
        is_space = (before.isalpha() or before in ".,})$") and not after.isspace()
        self.text(" " if is_space or after == "\\" or (before.isdigit() and after.isalpha()) else "~")

    def on_paragraph(self, _: re.Match[str]) -> None:
        self.open = [opener for opener in self.open if opener.closer[0] not in "*_"]
        self.nodes.append(_BREAK)


def _braces_are_text(inside: str) -> bool:
    """Braces around a list or a template are meant to be seen; around a word they are TeX's."""
    return len(inside) > 1 and (not inside[0].isalnum() or "," in inside or "|" in inside or '":' in inside)
