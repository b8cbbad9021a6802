"""Kinds of presentation and of work, under the names that sources give them."""

import re
from functools import lru_cache

from papershelf.fields.values import NO, YES, parse_label

PRESENTATIONS = ("oral", "spotlight", "highlight", "talk", "poster", "workshop", "demo")
"""From the most distinguished."""
_IN_CHINESE = {"口头": "oral", "海报": "poster", "墙报": "poster", "壁报": "poster"}
_ENTRY_TYPES = {
    "conference": r"conf|proceedings|cpaper|会议",
    "chapter": r"chap|section|incollection|inbook",
    "book": r"^(?:e|mv)?book(?!let)|^(?:mv)?collection$",
    "masters": r"^master|硕士",
    "thesis": r"thes|dissertation|学位",
    "report": r"report|rprt",
    "article": r"^article$|^e?jour|journal|期刊",
    "preprint": r"preprint|posted-content|unpublished|^unpb$|manuscript",
    "dataset": r"^data(?:set)?$",
    "software": r"software|computer ?program",
    "webpage": r"web ?(?:page|site)|^online$|^elec(?:tronic)?$|blog",
    "patent": r"^pat(?:ent)?$",
}
_TYPES_OF_COLUMNS = {
    **dict.fromkeys(("journal", "journaltitle", "期刊"), "article"),
    **dict.fromkeys(("conference", "conference name", "会议"), "conference"),
}
_NO_TYPE = ("misc", "gen", "generic", "document", "other")


def known_presentation(text: str) -> str:
    text = text.lower()
    found = (kind for kind in PRESENTATIONS if kind in text and re.search(rf"\b{kind}", text))
    return next(found, "") or next((kind for word, kind in _IN_CHINESE.items() if word in text), "")


def parse_presentation(value: object) -> str:
    """A known kind, else the source's own word, such as `keynote` or `invited talk`."""
    text = parse_label(value).lower()
    known = known_presentation(text)
    is_name = re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+){0,3}", text) and not re.search(r"accept|^tb[ad]$", text)
    return text if is_name and known in ("", "talk") and text not in YES | NO else known


def type_of_column(column: str, venue: str) -> str:
    """A venue that stands under `Journal` is one."""
    if venue.lower().startswith(("arxiv", "corr")):
        return ""
    return _TYPES_OF_COLUMNS.get(column.strip().lower(), "")


@lru_cache(maxsize=256)
def known_entry_type(text: str) -> str:
    return next((kind for kind, sign in _ENTRY_TYPES.items() if re.search(sign, text.lower())), "")


def parse_entry_type(value: object) -> str:
    """A known type, else the source's own word, such as `dataset`."""
    text = parse_label(value).lower()
    return known_entry_type(text) or ("" if text in _NO_TYPE else text)
