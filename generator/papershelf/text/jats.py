"""Publishers' markup to the little HTML that the parser knows: JATS, and tags that were escaped on their way."""

import re
from html import escape, unescape

from papershelf.text import mathml

_OPENS = r"\{\\textless\}|\\textless(?:\{\}| )?|\$<\$|&lt;"
_CLOSES = r"\{\\textgreater\}|\\textgreater(?:\{\})?|\$>\$|&gt;"
_ESCAPED = re.compile(rf"({_OPENS})(/?)(i|em|b|strong|sub|sup|inf|scp|sc|p|italic|jats:[a-z-]+)(?:{_CLOSES})")
_SIGN = re.compile(r"<(?:jats:|mml:|sec[ >]|inline-formula|h4>)")
_NAMES = "abstract|sec|title|list|list-item|ext-link|xref|monospace|underline|(?:inline|disp)-formula|alternatives|h4"
_TAG = re.compile(rf"<(/?)(?:jats:([\w-]+)|({_NAMES}|mml:\w+))(\s[^<>]{{0,500}}+|/)?>")
_WITHIN = r"(?:\s[^<>]*+)?>((?:(?!</?{0}[\s>]).){{0,20000}}+)</{0}>"
_TITLE = re.compile(
    "<(?:(?:jats:)?title|h4)" + _WITHIN.format("(?:(?:jats:)?title|h4)") + r"\s*(?:<(?:jats:)?p>)?", re.S
)
_TEX = re.compile("<(?:jats:)?tex-math" + _WITHIN.format("(?:jats:)?tex-math"), re.S)
_MATHML = re.compile("<mml:math" + _WITHIN.format("mml:math"), re.S)
_AS_HTML = {"italic": "i", "bold": "b", "sub": "sub", "sup": "sup", "monospace": "code", "underline": "u"}
_AS_HTML |= dict.fromkeys(("p", "sec", "list-item"), "p") | {"break": "br", "ext-link": "a", "uri": "a"}
_DONE = "\0"  # marks a formula that was taken from its TeX; the parser's input has no such character


def as_html(source: str) -> str:
    if "\\textless" in source or "&lt;/" in source or "$<$/" in source:
        source = _unescape_tags(source)
    if "<" not in source or not _SIGN.search(source):
        return source
    source = _TEX.sub(_tex, source)
    source = re.sub(rf"{_MATHML.pattern}(?=\s*{_DONE})|(?<={_DONE})\s*{_MATHML.pattern}", "", source, flags=re.S)
    source = _MATHML.sub(_mathml, source).replace(_DONE, "")
    return _TAG.sub(_tag, _TITLE.sub(_title, source)) + "</p>"


def _unescape_tags(source: str) -> str:
    """Only those that are closed too: one alone is being talked about."""
    tags = [match.group(2, 3) for match in _ESCAPED.finditer(source)]
    paired = {name for slash, name in tags if slash} & {name for slash, name in tags if not slash}
    return _ESCAPED.sub(lambda match: f"<{match[2]}{match[3]}>" if match[3] in paired else match[0], source)


def _title(match: re.Match[str]) -> str:
    """A section's title runs into its first paragraph. That of the whole says nothing."""
    title = match[1].strip().rstrip(":.")
    return "<p>" if title.lower() in ("", "abstract", "summary") else f"<p><b>{title}:</b> "


def _tex(match: re.Match[str]) -> str:
    tex = unescape(match[1]).replace("<![CDATA[", "").replace("]]>", "")
    tex = tex.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0].strip().strip("$")
    tex = tex[2:-2] if tex.startswith((r"\(", r"\[")) else tex
    return rf"{_DONE}\({tex}\){_DONE}"


def _mathml(match: re.Match[str]) -> str:
    return escape(mathml.foreign_as_text(match[1].replace("<mml:", "<").replace("</mml:", "</")), quote=False)


def _tag(match: re.Match[str]) -> str:
    slash, name = match[1], _AS_HTML.get(match[2] or match[3])
    href = re.search(r'href="[^"]*"', match[4] or "") if name == "a" else None
    return f"<{slash}{name}{' ' + href[0] if href else ''}>" if name else ""
