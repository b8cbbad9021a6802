"""A place in marked-up text, and the nodes that were read up to it.

An opener is written out as plain text and remembered; its closer, if one comes, wraps what lies between.
So whatever is not closed stays text.
"""

import re
from typing import NamedTuple

from papershelf.text.tree import Node, Span, as_plain

BREAK = "\n"
_MAX_OPEN = 24
_OPENS_WORDS = re.compile(r"[^\W_]|[(“‘]\w|[-+−]\d")
_MATH_BEFORE = re.compile(r"(?:[=∈⊂⊆→^_]|\b(?:min|max)) ?$")


class Opener(NamedTuple):
    closer: str
    at: int
    tag: str
    url: str = ""
    before: str = ""
    after: str = ""


class Cursor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.nodes: list[Node] = []
        self.open: list[Opener] = []
        self.unknown: list[str] = []
        self.idle_dollar = -1
        """The place of a dollar sign that closes no formula, since its partner opened none."""

    def text(self, text: str) -> None:
        if text:
            self.nodes.append(text.replace("\n", " "))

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
        self.open.append(Opener(closer, len(self.nodes), tag, url, *around))
        del self.open[:-_MAX_OPEN]
        self.nodes.append(literal)

    def end(self, closer: str) -> bool:
        depth = next((i for i in reversed(range(len(self.open))) if self.open[i].closer == closer), None)
        if depth is None:
            return False
        opener = self.open[depth]
        children = self.nodes[opener.at + 1 :]
        if self.nodes[opener.at] == "{" and not opener.tag and self._braces_are_text(opener, as_plain(children)):
            children = ["{", *children, "}"]
        del self.open[depth:], self.nodes[opener.at :]
        self.nodes.append(Span(opener.tag, [opener.before, *children, opener.after], opener.url))
        return True

    def _braces_are_text(self, opener: Opener, inside: str) -> bool:
        """Braces around a set or a template are meant to be seen; around words or a figure they are TeX's."""
        before = self.nodes[opener.at - 1] if opener.at else ""
        is_doubled = before == "{" and self.source.startswith("}", self.position)
        if is_doubled or len(inside) < 2:
            return is_doubled
        if not _OPENS_WORDS.match(inside) or "|" in inside or '":' in inside or "...," in inside:
            return True
        is_math = isinstance(before, str) and _MATH_BEFORE.search(before[-5:]) and not inside.isalnum()
        sizes = [len(item.split()) for item in inside.split(",")]
        is_set = len(sizes) > 1 and min(sizes) > 0 and sum(sizes) <= 2 * len(sizes)
        return bool(is_math) or is_set or self.source.startswith(("^", "_"), self.position)
