"""What BibTeX and biblatex add to the grammar of names: braces, and parts given by key."""

import re

from papershelf.core.model import Name
from papershelf.text.names.forms import decode, from_parts, group

_KEYED = re.compile(r"(?:^|,)\s*(?:family|given)\s*=")
_BRACED_FAMILY = re.compile(r"([^,{}]+) \{([^\\{},]+ [^{},]+)\}")


def from_bibtex(field: str) -> list[Name | str]:
    """A name list, still with its braces: names where those settle them, and text for `parse_names` elsewhere."""
    return [
        _name(piece) for piece in _outside_braces(" ".join(field.split()), r"(?<!\S)(?i:and)(?!\S)|;(?= )") if piece
    ]


def _name(text: str) -> Name | str:
    text = re.sub(r"(?<!\\)~", " ", text)
    if "=" in text and _KEYED.search(text):
        pairs = (piece.partition("=") for piece in _outside_braces(text, ","))
        part = {key.strip().lower(): decode(value).strip('"') for key, _, value in pairs}
        family = f"{part.get('prefix', '')} {part.get('family', '')}"
        return from_parts(part.get("given") or part.get("given-i", ""), family, part.get("suffix", ""))
    if text.endswith("}"):
        if text[0] == "{" and _outside_braces(text, r"[^{}]") == [text] and not re.search(r"^\{(?:others|et al)", text):
            return group(text)
        if braced := _BRACED_FAMILY.fullmatch(text):
            return from_parts(braced[1], braced[2])
    return text


def _outside_braces(text: str, separator: str) -> list[str]:
    pieces, depth, start = [], 0, 0
    for match in re.finditer(rf"\\.|&#?\w+;|[{{}}]|({separator})", text):
        if match[1] and not depth:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
        depth += (match[0] == "{") - (match[0] == "}")
    return [*pieces, text[start:].strip()]
