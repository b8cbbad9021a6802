"""A paper's fields as HTML, for its page and its row. Templates know this as `fields`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from papershelf.catalog.model import Paper
from papershelf.fields.kinds import Field
from papershelf.fields.own import OwnField
from papershelf.fields.table import FACTS
from papershelf.fields.vocabulary import PRESENTATIONS
from papershelf.readers.unread import is_translation
from papershelf.site import addresses as at
from papershelf.site import escaping
from papershelf.site.field_values import Value, distinct, pages_of, values_of

if TYPE_CHECKING:
    from papershelf.site.writer import Writer

_MOST_CHIPS = 20
_CHIPS_A_ROW = 6
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "ko": "[\uac00-\ud7af]", "zh": "[\u4e00-\u9fff]"}
_PLAIN = re.compile(r"(?:[^\W_]++|[ ,;?!()，。、；：！？（）]|[.:-](?= |$)|(?<=\w)-(?=\w))*+")
"""Most texts have no markup, and need no parser."""
_as_html, _as_markdown = cache(escaping.text), cache(escaping.markdown)
_DETAILS = [field for field in FACTS.values() if field.shown]


class Parts(NamedTuple):
    """The publisher's fields, by where they go. Links start with `addresses.ROOT`; a page's `links` are Markdown."""

    titles: str = ""
    badges: str = ""
    links: str = ""
    gist: str = ""
    texts: str = ""
    abstracts: str = ""
    tags: str = ""

    @property
    def hides_gist(self) -> bool:
        """The quoted gist stays in the row only for readers who switch a translated one off."""
        return bool(self.gist) and not self.gist.startswith('<p class="ps-summary ps-translated"')


_NOTHING = Parts()


class FieldDisplay:
    def __init__(self, writer: "Writer") -> None:
        self._writer, self._t = writer, writer.strings
        self._own = writer.catalog.fields
        self.filtering = [field for field in (*self._own, *FACTS.values()) if field.filter]
        self._by_name = {field.name: field for field in self.filtering}
        self._values = cache(self._find_values)
        self._pages = cache(lambda name: pages_of(name, distinct(self._values(name))))
        self._chip = cache(self._make_chip)

    def values(self, field: Field) -> dict[str, Value]:
        return self._values(field.name)

    def pages(self, field: Field) -> dict[str, str]:
        return self._pages(field.name) if isinstance(field, OwnField) and field.form == "tags" else {}

    def address(self, field: Field, text: str) -> str:
        """From the site's root: the value's page, or else a search for exactly its papers."""
        url = self._writer.addresses.url
        text = self.values(field)[text].text
        page = self.pages(field).get(text)
        return url(page) if page else f"{url(at.SEARCH)}?{at.selection(field.filter, text)}"

    def name_of(self, field: Field, text: str) -> str:
        return self.presentation(text) if field.name == "presentation" else text

    def presentation(self, kind: str) -> str:
        return self._t(kind) if kind in PRESENTATIONS else kind.capitalize()

    def in_row(self, paper: Paper) -> Parts:
        return self._parts(paper, in_row=True) if paper.fields else _NOTHING

    def on_page(self, paper: Paper) -> Parts:
        return self._parts(paper, in_row=False) if paper.fields else _NOTHING

    def has_translations(self) -> bool:
        papers = self._writer.catalog.papers
        return any(_is_translated(p, field) for field in self._own for p in papers if field.name in p.fields)

    def math_texts(self, paper: Paper) -> Iterator[str]:
        """As HTML, all that could hold a formula."""
        for field in self._own:
            if field.form == "text" and re.search(r"[$\\<]", source := str(paper.fields.get(field.name, ""))):
                yield from self._writer.markup.abstract(source).paragraphs

    def translated_abstracts(self, paper: Paper) -> str:
        """What opens in a row, below the abstract."""
        shown = (field for field in self._own if field.role == "abstract" and field.in_row)
        return "".join(self._text(paper, field, "ps-own") for field in shown if field.name in paper.fields)

    def chips(self, name: str, texts: Sequence[str], most: int = _MOST_CHIPS) -> str:
        return " ".join([self._chip(name, text) for text in texts[:most]])

    def affiliations(self, paper: Paper) -> tuple[list[str], str]:
        """The marks of each author, and the list that they refer to."""
        numbers = {text: number for number, text in enumerate(paper.affiliations, 1)}
        marks = [",".join(str(numbers[t]) for t in name.affiliations if t in numbers) for name in paper.printed_names]
        is_marked = len(set(marks)) > 1
        items = (f"<sup>{n}</sup>" * is_marked + self._chip("affiliations", text) for text, n in numbers.items())
        return [f"<sup>{mark}</sup>" if mark and is_marked else "" for mark in marks], " • ".join(items)

    def details(self, paper: Paper) -> str:
        """The built-in fields that have no place of their own."""
        items = []
        for field in _DETAILS:
            if (value := getattr(paper, field.name)) and (paper.authors or field.name != "editors"):
                shown = partial(self._chip, field.name) if field.filter else escaping.text
                label = escaping.text(self._t("labelled", label=self._t(f"field_{field.name}")))
                items.append(f"<span>{label}{', '.join(map(shown, field.texts(value)))}</span>")
        return " • ".join(items)

    def _find_values(self, name: str) -> dict[str, Value]:
        field, papers = self._by_name[name], self._writer.catalog.papers
        if isinstance(field, OwnField):
            return values_of(papers, lambda paper: field.texts(paper.fields.get(name)))
        return values_of(papers, lambda paper: field.texts(getattr(paper, name)))

    def _make_chip(self, name: str, text: str) -> str:
        field = self._by_name[name]
        kind = ' class="ps-badge"' if isinstance(field, OwnField) and field.form == "badge" else ""
        label = escaping.text(self.name_of(field, self.values(field)[text].text))
        return f'<a{kind} href={at.ROOT}{escaping.text(self.address(field, text))}">{label}</a>'

    def _parts(self, paper: Paper, *, in_row: bool) -> Parts:
        parts = dict.fromkeys(Parts._fields, "")
        for field in self._own:
            if (value := paper.fields.get(field.name)) is None or not (field.in_row if in_row else field.shown):
                continue
            if field.form == "tags":
                chips = self.chips(field.name, value, _CHIPS_A_ROW if in_row else len(value))
                parts["tags"] += f"{chips} " if in_row else f'<p class="ps-chips">{self._index(field)} {chips}</p>'
            elif field.form == "badge":
                parts["badges"] += self._chip(field.name, value) + " "
            elif field.form == "link" and in_row:
                parts["links"] += f'<a href="{escaping.text(value)}">{_as_html(field.label)}</a> '
            elif field.form == "link":
                parts["links"] += f" [{_as_markdown(field.label)}]({escaping.destination(str(value))})"
            elif field.role == "title":
                parts["titles"] += self._text(paper, field, "ps-subtitle")
            elif field.role == "abstract":
                parts["abstracts"] += "" if in_row else self._text(paper, field, "ps-own")
            elif field.role == "gist" and in_row and not parts["gist"]:
                parts["gist"] = self._text(paper, field, "ps-summary")
            else:
                parts["texts"] += self._text(paper, field, "ps-own")
        return Parts(**parts)

    def _index(self, field: OwnField) -> str:
        url = self._writer.addresses.url(f"{field.name}/index")
        return f'<a class="ps-label" href={at.ROOT}{url}">{_as_html(field.label)}</a>'

    def _text(self, paper: Paper, field: OwnField, kind: str) -> str:
        """A translation can be switched off. All but a title and a gist say what they are."""
        source = str(paper.fields[field.name])
        paragraphs = (source,) if _PLAIN.fullmatch(source) else self._writer.markup.abstract(source).paragraphs
        classes = f"{kind} ps-translated" if _is_translated(paper, field) else kind
        lang = field.lang or _language(source)
        opening = f'<p class="{classes}" lang="{lang}">' if lang else f'<p class="{classes}">'
        label = f"<b>{_as_html(field.label)}</b> " if kind == "ps-own" else ""
        body = (f"</p>{opening}" if kind == "ps-own" else " ").join(map(escaping.block, paragraphs))
        if field.name in paper.machine_written:
            body += f' <small class="ps-machine">{_as_html(self._t("machine_written"))}</small>'
        return f"{opening}{label}{body}</p>"


def _is_translated(paper: Paper, field: OwnField) -> bool:
    if field.role == "gist" and not field.lang:
        return is_translation(str(paper.fields[field.name]), paper.abstract.plain)
    return field.form == "text" and bool(field.lang or field.is_translation)


def _language(text: str) -> str:
    """Browsers choose the form of a Chinese character by the language."""
    return "" if text.isascii() else next((lang for lang, letters in _SCRIPTS.items() if re.search(letters, text)), "")
