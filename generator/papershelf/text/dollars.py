"""Telling formulas from prices."""

import re
from itertools import islice

_MAX_TOKENS = 300
_TOKEN = re.compile(r"(?P<text>\\(?:text\w{0,6}|emph|mbox) ?\{)|\\[${}]|[${}]")
_PROSE = re.compile(r"(?<![\\\w{])[a-zA-Z]{2,}[,.]? [a-zA-Z]{2,}[,.]? [a-zA-Z]{2,}\b(?![^{}]{0,200}\})")
_WORD = re.compile(r" (?!log|exp|max|min)[a-z]{2,}[,.]? (?![^{}]{0,200}\})|\\(?:textbf|textit|emph|cite[pt]?)\{")


def closer(source: str, start: int, limit: int) -> int:
    """The place of the dollar sign that closes a formula, or -1. Those within its `\\text{…}` are inner formulas'."""
    first, depth = -1, 0
    for token in islice(_TOKEN.finditer(source, start, limit), _MAX_TOKENS):
        if token[0] == "$":
            if not depth:
                return token.start()
            first = token.start() if first < 0 else first
        elif token["text"] or (depth and token[0] == "{"):
            depth += 1
        elif depth and token[0] == "}":
            depth -= 1
    return first


def is_math(tex: str, following: str) -> bool:
    """Whether two dollar signs enclose a formula, and not the words between two prices."""
    if not tex.strip() or "\n\n" in tex:
        return False
    has_tex = any(character in tex for character in "\\^_=")
    loose = tex[0].isspace() or tex[-1].isspace()
    if re.match(r"\s?\.?\d", tex):
        has_word = bool(re.search(r"[a-zA-Z]{2}", tex))
        if not has_tex and (following.isdigit() or (has_word and (loose or tex[-1] in "(~-–/"))):
            return False
        opens_next = tex[-1] in " (" and (following.isalnum() or following == "\\")
        return not (_PROSE.search(tex) or (opens_next and _WORD.search(tex)))
    if loose and not has_tex and re.search(r"(?:^|\s)(?!log|exp|max|min)[a-z]{3,}\s", tex):
        return False
    return not ((loose or following.isdigit()) and _PROSE.search(tex))
