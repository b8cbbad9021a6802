"""Fields on the site: their filters, the pages of tags, and what papers' pages and rows show of them."""

from collections.abc import Iterator
from functools import cached_property, partial

from papershelf.fields.own import OwnField
from papershelf.site import addresses as at
from papershelf.site.documents import Document, Section, Tab
from papershelf.site.field_values import Value, distinct
from papershelf.site.filters import Choice, Filter

_TAGS_A_PAGE = 500
_MOST_TABS = 3
_MOST_CHARTED = 15


class Fields(Section):
    @cached_property
    def _tags(self) -> list[OwnField]:
        return [field for field in self.catalog.fields if field.form == "tags" and self.writer.fields.values(field)]

    def tabs(self) -> Iterator[Tab]:
        return (Tab(55, field.label, f"{field.name}/index") for field in self._tags[:_MOST_TABS])

    def documents(self) -> Iterator[Document]:
        for field in self._tags:
            values, pages = distinct(self.writer.fields.values(field)), self.writer.fields.pages(field)
            index = f"{field.name}/index"
            links = [(text, self.writer.fields.address(field, text), len(ordinals)) for text, ordinals in values]
            more = {"charted": _MOST_CHARTED}.copy
            yield from self.listing(index, "tags", field.label, links, more, size=_TAGS_A_PAGE, needs_analysis=False)
            for value in (value for value in values if value.text in pages):
                papers = [self.catalog.papers[ordinal] for ordinal in value.ordinals]
                yield from self.listing(
                    pages[value.text],
                    "tag",
                    value.text,
                    papers,
                    partial(self._about, field, value),
                    selection=at.selection(field.filter, value.text),
                    needs_analysis=False,
                )

    def _about(self, field: OwnField, value: Value) -> dict[str, object]:
        return {"field": field, "query": "?" + at.selection(field.filter, value.text)}

    def filters(self) -> Iterator[Filter]:
        for field in self.writer.fields.filtering:
            values = distinct(self.writer.fields.values(field))
            choices = [Choice(text, self.writer.fields.name_of(field, text), ordinals) for text, ordinals in values]
            if isinstance(field, OwnField):
                yield Filter(field.filter, field.label, choices, order=5)
            elif choices:
                yield Filter(field.filter, self.t(f"facet_{field.filter}"), choices, order=60)
                # Zotero's tags and the headings of a Markdown list are read as keywords.
                if field.name == "keywords" and {"tag", "tags"}.isdisjoint(own.name for own in self.catalog.fields):
                    yield Filter("tag", "", choices)
