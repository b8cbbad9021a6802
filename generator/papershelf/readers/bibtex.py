"""BibTeX and BibLaTeX. bibtexparser splits the file; values are decoded here, as its own decoder cuts at `%`."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ParsingFailedBlock, Preamble, String

from papershelf.core import limits
from papershelf.core.model import Name
from papershelf.readers.rows import Reading, Row, Rows, Skip
from papershelf.text import names

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # it logs what is reported here as a skipped record

_VERBATIM = ("url", "doi", "pdf", "eprint", "code", "software")
_TEX = re.compile(r"\$[^$]{0,3000}\$|\\\[.{0,3000}?\\\]|\\[a-zA-Z]+\*?|\\.|[{}]", re.S)


def read_bibtex(text: str, reading: Reading) -> Rows:
    reading.format = "BibTeX"
    text = re.sub(r"(?m)^[ \t]*%[ \t%]*(?:@|\w+[ \t]*=).*", "", text)  # entries and fields that were commented out
    strings: dict[str, str] = {}
    entries: list[tuple[int, Entry | None, dict[str, str]]] = []
    for block in parse_string(text, parse_stack=[]).blocks:
        line = (block.start_line or 0) + 1
        # A repeated key or field fails the block, though it is whole.
        inner: Any = block
        while isinstance(inner, ParsingFailedBlock):
            inner = inner.ignore_error_block
        if isinstance(inner, String):
            strings[inner.key.lower()] = _value(inner.value, strings)
        elif isinstance(inner, Entry):
            fields = {field.key.lower(): _value(str(field.value), strings) for field in reversed(inner.fields)}
            entries.append((line, inner, fields))
        elif isinstance(inner, Preamble):
            yield Skip(reading.at(line), "a @preamble")
        elif inner is None:
            entries.append((line, None, {}))

    by_key = {entry.key.lower(): fields for _, entry, fields in entries if entry}
    volumes = [fields for _, entry, fields in entries if entry and entry.entry_type.lower() == "proceedings"]
    for line, entry, fields in entries:
        if entry is None:
            yield Skip(reading.at(line), "the entry is malformed", "Check its key, its commas and its braces.")
        elif entry.entry_type.lower() == "proceedings":
            yield Skip(reading.at(line), "front matter")
        else:
            # PMLR's entries say nothing of their volume, which stands once at the top.
            implied = volumes[0] if len(volumes) == 1 and not fields.keys() & {"booktitle", "journal", "year"} else {}
            volume = by_key.get(fields.get("crossref", "").lower(), implied)
            venue = volume.get("shortname") or volume.get("booktitle") or volume.get("title", "")
            yield Row(reading.at(line), _fields({"booktitle": venue, "year": volume.get("year", "")} | fields, entry))


def _fields(raw: dict[str, str], entry: Entry) -> dict[str, Any]:
    fields: dict[str, Any] = {key: value if key in _VERBATIM else _unprotect(value) for key, value in raw.items()}
    if raw.get("archiveprefix", raw.get("eprinttype", "arxiv")).lower() != "arxiv":
        fields.pop("eprint", None)
    if preprint := re.search(r"(?:arXiv:|abs/)(\S+)", f"{raw.get('journal', '')} {raw.get('volume', '')}"):
        fields.setdefault("eprint", preprint[1])
        fields["journal"] = "arXiv"
    fields.pop("status", None)
    authors = [_name(piece) for piece in _outside_braces(raw.get("author", ""), r"(?i:\sand\s)") if piece.strip()]
    is_pasted_list = len(authors) == 1 and isinstance(authors[0], str) and authors[0].count(",") > 2
    return fields | {
        "author": authors[0] if is_pasted_list else authors,
        "entry_type": entry.entry_type,
        "topic": fields.get("section") or fields.get("topic"),
    }


def _name(text: str) -> Name | str:
    text = text.strip()
    if re.fullmatch(r"\{(?:[^{}]|\{[^{}]*\})*\}", text) and " " in text:
        return names.from_parts("", text[1:-1])
    return re.sub(r"(?<!\\)~", " ", text)


def _outside_braces(text: str, separator: str) -> Iterator[str]:
    depth = start = 0
    quoted = False
    for match in re.finditer(rf'\\.|[{{}}"]|({separator})', text):
        if match[1] and not depth and not quoted:
            yield text[start : match.start()]
            start = match.end()
        depth += (match[0] == "{") - (match[0] == "}")
        quoted ^= separator == "#" and match[0] == '"' and not depth
    yield text[start:]


def _value(raw: str, strings: dict[str, str]) -> str:
    """Without its delimiters, with `@string` names and `#` resolved."""
    value = ""
    for piece in map(str.strip, _outside_braces(raw, "#") if "#" in raw else [raw]):
        value += (
            piece[1:-1] if piece[:1] in ("{", '"') else strings.get(piece.lower(), piece)[: limits.TITLE_CHARACTERS]
        )
    return value


def _unprotect(value: str) -> str:
    """Drop the braces that only protect capitals, and keep those of macros and math."""
    kept: list[bool] = []
    argument_at = -1

    def replace(token: re.Match[str]) -> str:
        nonlocal argument_at
        keep = True
        if token[0] == "{":
            keep = token.start() == argument_at or value[token.end() : token.end() + 1] in ("\\", "}")
            kept.append(keep)
        elif token[0] == "}" and kept:
            keep = kept.pop()
        if keep and token[0][0] in "\\}":
            argument_at = token.end()
        return token[0] if keep else ""

    return _TEX.sub(replace, value) if "{" in value else value
