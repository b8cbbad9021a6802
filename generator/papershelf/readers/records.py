"""A row under any column names to a Record. Only known fields get through."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from papershelf.core import limits
from papershelf.core.errors import shorten
from papershelf.core.model import Levels, Link, LinkKind, Name
from papershelf.fields.table import Record
from papershelf.readers import venues
from papershelf.readers.columns import Columns
from papershelf.readers.rows import Row, Skip
from papershelf.text import links, names, parser, tree

ID = re.compile(r"[a-z0-9]{8,32}")
TRACK_SEPARATOR = re.compile(r"\s?(?:-+>|→|›|»|::)\s?|\s[·•・>]\s|(?<=[^l])[·・](?=.)")

_EMPTY = frozenset(("", "n/a", "na", "nan", "null", "none", "-", "—", "#n/a"))
_NO_ABSTRACT = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract (?:is )?(?:not available|unavailable|missing)"
    r"|not available|tb[ad]|coming soon|to be (?:announced|added)|暂无(?:摘要)?|无(?:摘要)?)?\W*",
    re.I,
)
_FRONT_MATTER = re.compile(
    r"(?:.*: )?(?:preface|foreword|front ?matter|table of contents|(?:author|subject) index|program committee)\.?", re.I
)
_LEFT_OUT = {"rejected": r"reject|拒", "withdrawn": r"withdraw|撤"}
_PRESENTATIONS = ("oral", "spotlight", "highlight", "talk", "poster", "workshop", "demo")
_ENTRY_TYPES = {
    "conference": r"conf|proceedings|cpaper",
    "chapter": r"chap|section|incollection|inbook",
    "book": r"^e?book",
    "thesis": r"thes",
    "report": r"report|rprt",
    "article": r"^article$|^jour|journal",
}
_DOI = re.compile(r"10\.\d{4,9}/[^\s\"]{1,300}")
_ARXIV = re.compile(
    r"(?:^|arxiv[:.] ?|arxiv\.org/(?:abs|pdf)/)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?/?$",
    re.I,
)
_OPENREVIEW = re.compile(r"(?:^|openreview\.net/(?:forum|pdf)\?id=)([\w-]{6,40})(?:[&#]|$)", re.A)
_LINK_FIELDS: dict[str, LinkKind] = {"url": "paper", "pdf": "pdf", "code": "code", "project": "project"}
_LINK_KINDS: dict[str, LinkKind] = {kind: kind for kind in (*_LINK_FIELDS.values(), "doi", "other")}


class Damage(Exception):
    """Takes a cause and a remedy."""


def to_record(row: Row, columns: Columns) -> Record | Skip:
    try:
        return _record(row, _Fields(row.fields, columns))
    except Damage as damage:
        return Skip(row.place, *damage.args)


class _Fields:
    def __init__(self, values: Mapping[str, Any], columns: Columns) -> None:
        self.values = values
        self.plan = columns.plan(tuple(values))

    def all(self, field: str) -> list[Any]:
        if field not in self.plan:
            return []
        values = (self.values[column] for column in self.plan.get(field, ()))
        return [value for value in values if value and not (isinstance(value, str) and _is_empty(value))]

    def first(self, field: str) -> Any:
        return next(iter(self.all(field)), None) if field in self.plan else None

    def text(self, field: str, limit: int) -> str:
        value = self.first(field)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = "\n\n".join(value)
        if isinstance(value, list | dict):
            raise Damage(f"its {field} is a list or a mapping", "Make it text.")
        text = "" if value is None else str(value).strip()
        if len(text) > limit:
            raise Damage(f"its {field} has more than {limit:,} characters", "Shorten it, or look for a missing quote.")
        return names.EMAIL.sub("[e-mail]", text) if "@" in text else text

    def strings(self, field: str) -> list[str]:
        if field not in self.plan:
            return []
        values = (item for value in self.all(field) for item in (value if isinstance(value, list) else [value]))
        return [str(value).strip() for value in values if isinstance(value, str | int)]


def _is_empty(value: str) -> bool:
    return value.isspace() or (len(value) < 8 and value.strip().lower() in _EMPTY)


def _record(row: Row, fields: _Fields) -> Record | Skip:
    title = tree.squeeze(parser.clean(fields.text("title", limits.TITLE_CHARACTERS)))
    abstract = fields.text("abstract", limits.FIELD_CHARACTERS).encode(errors="replace").decode()
    if len(abstract) < 60 and _NO_ABSTRACT.fullmatch(abstract):
        abstract = ""
    label = _label(fields.text("venue", limits.TITLE_CHARACTERS))
    venue, venue_year, after_year = venues.split_label(label)
    statuses = fields.strings("status")
    status = " ".join([*statuses, after_year, label if label.endswith("Submission") else ""]).lower()
    is_export = {"id", "path", "heading", "abstract_text"} <= row.fields.keys()
    for reason, pattern in _LEFT_OUT.items():
        if re.search(pattern, status):
            return Skip(row.place, reason)
    if label.startswith("Submitted to ") and not any(text.endswith("/Submission") for text in statuses):
        return Skip(row.place, "rejected")  # how OpenReview labels a paper that was not accepted
    if not abstract and _FRONT_MATTER.fullmatch(title) and not is_export:
        return Skip(row.place, "front matter")
    if not title and not abstract:
        raise Damage("it has neither a title nor an abstract", "Add one, or name its column with `columns:`.")

    authors, was_cut = parse_authors(fields.first("authors") or fields.all("author_n"))
    if is_export:
        authors = _exported_authors(row.fields) or authors
    found = _links(fields)
    # A link that the abstract mentions may lead to a dataset or to earlier work, so it identifies nothing.
    own = () if is_export else [link for link in found if link.url.partition("://")[2] not in abstract]
    urls = [link.url for link in own if link.kind in ("paper", "pdf", "doi")]
    doi = parse_doi([*fields.strings("doi"), *(unquote(link.url) for link in own if link.kind == "doi")])
    entry_type = "".join(fields.strings("entry_type")[:1]).lower()
    return Record(
        place=row.place,
        title=title,
        abstract=abstract,
        authors=authors,
        authors_truncated=was_cut or is_true(fields.first("truncated")),
        track=_track(fields),
        venue=venue,
        year=parse_year(fields.first("year")) or venue_year,
        keywords=parse_keywords(fields.first("keywords")),
        presentation=parse_presentation(status) or (entry_type if entry_type in _PRESENTATIONS else ""),
        entry_type=next(
            (kind for kind, sign in _ENTRY_TYPES.items() if entry_type and re.search(sign, entry_type)), ""
        ),
        doi="" if doi.startswith("10.48550/arxiv.") else doi,
        arxiv=parse_arxiv([*fields.strings("arxiv"), doi, *urls]),
        openreview=parse_openreview([*fields.strings("openreview"), *urls]),
        links=found,
        featured=is_true(fields.first("featured")),
        first_seen=_day(fields.first("first_seen")),
        **(_exported(row.fields) if is_export else {}),
    )


def _exported(values: Mapping[str, Any]) -> dict[str, Any]:
    if not ID.fullmatch(str(values["id"])):
        raise Damage(f'its id "{shorten(str(values["id"]))}" is not one that Papershelf gives', "Remove the id key.")
    return {"exported_id": str(values["id"]), "note": parser.clean(str(values.get("note") or ""))}


def _day(value: object) -> date | None:
    try:
        return date.fromisoformat(str(value).strip()[:10].replace("/", "-")) if value else None
    except ValueError:
        raise Damage("its first_seen is not a day", "Write it as 2026-01-31.") from None


def _exported_authors(values: Mapping[str, Any]) -> tuple[Name, ...]:
    """An export's names are final, and its `family_names` say where each splits."""
    texts, families = values.get("authors"), values.get("family_names")
    if not isinstance(texts, list) or not isinstance(families, list) or len(texts) != len(families):
        return ()
    found = (
        Name(tree.squeeze(parser.clean(str(text))), str(family)) for text, family in zip(texts, families, strict=True)
    )
    return tuple(name if name.family in name.text else Name(name.text) for name in found if name.text)


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "1")


@lru_cache(maxsize=2**12)
def _label(text: str) -> str:
    """A short text that the site shows without markup."""
    return text and tree.squeeze(" ".join(tree.as_plain(nodes) for nodes in parser.parse(text).paragraphs))


def parse_authors(value: object) -> tuple[tuple[Name, ...], bool]:
    if not value:
        return (), False
    too_many = Damage(f"it has more than {limits.AUTHORS:,} authors", "Cut the list and end it with `et al.`")
    items: list[Any] = value if isinstance(value, list) else [value]
    if len(items) > limits.AUTHORS or (isinstance(value, str) and len(value) > 100 * limits.AUTHORS):
        raise too_many
    if isinstance(value, str):
        listed = re.findall(r"""'([^']+)'|"([^"]+)\"""", value) if re.match(r"""\[['"]""", value) else []
        found, was_cut = names.parse_names(map("".join, listed)) if listed else names.split_authors(value)
    elif not isinstance(value, Name) and all(isinstance(item, str) for item in items):
        found, was_cut = names.parse_names(items)
    else:
        parsed = [_author(item) for item in items]
        found, was_cut = tuple(name for some, _ in parsed for name in some), parsed[-1][1]
    if len(found) > limits.AUTHORS:
        raise too_many
    if long := next((name for name in found if len(name.text) > limits.LABEL_CHARACTERS), None):
        raise Damage(f'the name "{shorten(long.text)}" is too long to be one', "Separate the names with semicolons.")
    return found, was_cut


def _author(item: object) -> tuple[tuple[Name, ...], bool]:
    if isinstance(item, dict):
        person = item["author"] if isinstance(item.get("author"), dict) else item
        values = {key.lower().replace("_", ""): value for key, value in person.items() if isinstance(value, str)}

        def pick(*keys: str) -> str:
            return next((values[key].strip() for key in keys if values.get(key)), "")

        if family := pick("family", "last", "lastname", "surname"):
            family = f"{pick('non-dropping-particle')} {family}".strip()
            given = f"{pick('given', 'first', 'firstname')} {pick('dropping-particle')}".strip()
            item = names.from_parts(given, family, pick("suffix"))
        elif (literal := pick("literal")) and literal not in ("others", "et al."):
            item = names.from_parts("", literal)
        else:
            item = pick("fullname", "name", "displayname", "literal", "given")
    if isinstance(item, Name):
        return ((item,) if item.text and not names.EMAIL.search(item.text) else ()), False
    if item is not None and not isinstance(item, str):
        raise Damage("its authors are not names", "Write them as text, or as a list of texts.")
    return names.parse_names([item or ""])


def parse_track(value: object) -> Levels:
    parts = value if isinstance(value, list) else TRACK_SEPARATOR.split(tree.squeeze(str(value or "")))
    if not all(isinstance(part, str | int) for part in parts):
        raise Damage("its track is not text", "Write it as `Area · Topic`.")
    levels = tuple(filter(None, (_label(names.EMAIL.sub("", str(part))) for part in parts)))
    if len(levels) > limits.TRACK_LEVELS or any(len(level) > limits.LABEL_CHARACTERS for level in levels):
        cause = f"its track has more than {limits.TRACK_LEVELS} levels or {limits.LABEL_CHARACTERS} characters a level"
        raise Damage(cause, "Shorten it.")
    return levels


def _track(fields: _Fields) -> Levels:
    # Paper Copilot files every paper under the track "main".
    track = parse_track(next((value for value in fields.all("track") if value != "main"), None))
    topic = parse_track(fields.first("topic"))
    if len(topic) > 1 and len(track) < 2:
        return topic
    return track + topic if len(track) < 2 and track != topic else track


def parse_year(value: object) -> int | None:
    """Also from a date, a spreadsheet's `2012.0` or `2,012`, and CSL's date parts."""
    if isinstance(value, dict):
        value = value.get("date-parts") or value.get("raw") or value.get("literal")
    text = re.sub(r"^([12])[,.' \xa0\u202f](\d{3})(?:[.,]0+)?$", r"\1\2", str(value or "")[:100])
    match = re.search(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)", text)
    return int(match[1]) if match else None


def parse_presentation(status: str) -> str:
    return next((kind for kind in _PRESENTATIONS if kind in status and re.search(rf"\b{kind}", status)), "")


def parse_keywords(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = re.split(r"[;|；\n]" if re.search(r"[;|；\n]", value) else r"[,，、]", value[: limits.FIELD_CHARACTERS])
    items = (item for item in (value if isinstance(value, list) else ()) if isinstance(item, str))
    labels = (_label(item) for item in items if len(item) <= limits.LABEL_CHARACTERS and not names.EMAIL.search(item))
    return tuple(dict.fromkeys(filter(None, labels)))


def parse_doi(candidates: Iterable[str]) -> str:
    matches = (_DOI.search(parser.clean(text).replace("\\", "")) for text in candidates)
    return next((match[0].rstrip(".,;").lower() for match in matches if match), "")


def parse_arxiv(candidates: Iterable[str]) -> str:
    return next((match[1] for text in candidates if (match := _ARXIV.search(text))), "")


def parse_openreview(candidates: Iterable[str]) -> str:
    return next((match[1] for text in candidates if (match := _OPENREVIEW.search(text))), "")


def parse_links(value: object, default: LinkKind = "other") -> list[Link]:
    """From addresses, `{kind, url}` pairs or a mapping of kinds to addresses."""
    if isinstance(value, dict) and "url" not in value:
        value = [{"kind": kind, "url": url} for kind, url in value.items()]
    found = []
    for item in value if isinstance(value, list) else [value]:
        stated = _LINK_KINDS.get(str(item.get("kind"))) if isinstance(item, dict) else None
        text = item.get("url") if isinstance(item, dict) else item
        for address in re.split(r"(?:[;|,]\s?|\s)(?=https?://)", text) if isinstance(text, str) else ():
            if not names.EMAIL.search(address) and (url := links.safe_url(address.strip(" ;"))):
                kind = default if default in ("code", "project", "pdf") else links.classify(url, default=default)
                found.append(Link(stated or kind, url))
    return found


def _links(fields: _Fields) -> tuple[Link, ...]:
    found = [link for value in fields.all("links") for link in parse_links(value)]
    for field, kind in _LINK_FIELDS.items():
        found += (link for value in fields.all(field) for link in parse_links(value, kind))
    return tuple(dict.fromkeys(found))
