"""Signs that a name was misread, or was wrong in its source."""

import re

from papershelf.core.model import Name
from papershelf.text import words
from papershelf.text.names.shapes import shape_of
from papershelf.text.names.vocabulary import PARTICLES, SUFFIX

_DAMAGED = re.compile("\ufffd|[ÃÂÅÄ][\x80-\xbf]|â€|[^\\W\\d]\\?")
_STRAY = re.compile(r"[\d@<>{}\[\]\\=|/:;_*†‡&]")
_MAX_WORDS = 5


def doubt(name: Name) -> str:
    """Why the name looks wrong, or nothing."""
    text = name.text
    if _DAMAGED.search(text):
        return "has damaged letters"
    if name.family == text or words.is_cjk(text):
        is_list = len(re.findall(r"(?:^|, | and )[A-Z][\w.]+ [A-Z]\w+(?=,| and |$)", text)) > 1
        return "may be several people" if is_list and not _is_body(text) else ""
    tokens = [token for token in text.split() if token not in PARTICLES and not SUFFIX.fullmatch(token)]
    if _STRAY.search(" ".join(tokens)) or text.count("(") != text.count(")"):
        return "has digits or signs"
    shape = shape_of(text)
    if shape.is_degree or shape.is_place or _is_body(text):
        return "may be an affiliation or a degree"
    if sum(len(token.rstrip(".")) > 1 and "." not in token for token in tokens) > _MAX_WORDS:
        return "may be several people"
    if len(tokens) < 2:
        return "is one word"
    return "ends in an initial" if re.fullmatch(r"(?:\w\.)+|[A-Z]", tokens[-1]) else ""


def _is_body(text: str) -> bool:
    return (shape := shape_of(text.replace(",", ""))).is_institution or shape.is_collective
