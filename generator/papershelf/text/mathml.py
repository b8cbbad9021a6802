"""MathML to plain Unicode."""

import re
import unicodedata
from html import unescape
from xml.etree import ElementTree

from papershelf.text.tree import script, squeeze

_MAX_TAGS = 400  # the walk is recursive
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot);)\w+;")
_RESTYLED = re.compile("[\U0001d400-\U0001d49b\U0001d5a0-\U0001d7d7\U0001d7e2-\U0001d7ff]")  # bold, italic, sans, mono
_INVISIBLE = re.compile("[\u2062-\u2064\ufe00-\ufe0f\u200b]")
_ACCENTS = dict(zip("ˆ^˜~¯‾˙¨→", "\u0302\u0302\u0303\u0303\u0304\u0304\u0307\u0308\u20d7", strict=True))


def as_xml(mathml: str) -> str:
    """Named entities are not XML."""
    return _ENTITY.sub(lambda match: unescape(match[0]), mathml)


def foreign_as_text(inner: str) -> str:
    """The content of somebody else's `<math>` element, as plain Unicode."""
    try:
        if inner.count("<") <= _MAX_TAGS:
            return as_text(f"<math>{as_xml(inner)}</math>")
    except ElementTree.ParseError:
        pass
    return unescape(re.sub(r"<[^<>]*>", "", inner))


def as_text(mathml: str) -> str:
    text = _INVISIBLE.sub("", _flatten(ElementTree.fromstring(mathml)))
    text = re.sub(r"\u2061(?=[(\[])", "", text).replace("\u2061", " ")
    text = _RESTYLED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return squeeze(unicodedata.normalize("NFC", text))


def _flatten(element: ElementTree.Element) -> str:
    tag = element.tag
    if tag in ("mi", "mn", "mo", "mtext"):
        return "".join(element.itertext())
    if tag in ("annotation", "annotation-xml"):
        return ""
    if tag == "mspace":
        return " " if element.get("width", "0")[0] != "-" and element.get("width") else ""
    parts = [_flatten(child) for child in element]
    if tag == "mover" and len(parts) == 2 and len(base := _INVISIBLE.sub("", parts[0])) == 1:
        return base + _ACCENTS.get(parts[1], parts[1])
    if tag in ("mover", "munder") and len(parts) == 2 and not any(c.isalnum() for c in parts[1]):
        return parts[0]
    if tag in ("msup", "mover", "msub", "munder") and len(parts) == 2:
        return parts[0] + _scripted(parts[1], raised=tag in ("msup", "mover"))
    if tag in ("msubsup", "munderover") and len(parts) == 3:
        return parts[0] + _scripted(parts[1], raised=False) + _scripted(parts[2], raised=True)
    if tag == "mfrac":
        return "/".join(map(_grouped, parts))
    if tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if tag == "mroot" and len(parts) == 2:
        return f"{_scripted(parts[1], raised=True)}√{_grouped(parts[0])}"
    return (" " if tag in ("mtable", "mtr") else "").join(parts)


def _scripted(text: str, *, raised: bool) -> str:
    text = unicodedata.normalize("NFKC", text) if text.isdecimal() else text
    if text in ("′", "″", "*", "∗", "⋆", "†", "∘"):
        return {"∗": "*", "⋆": "*", "∘": "°"}.get(text, text)
    return script(text, raised=raised) or (text and ("^" if raised else "_") + _grouped(text))


def _grouped(text: str) -> str:
    text = _INVISIBLE.sub("", text).strip()
    return text if len(text) <= 1 or text.isalnum() else f"({text})"
