"""Generated pages as values, and the Jinja templates that write their Markdown."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import jinja2

from papershelf.catalog.model import Catalog, Paper, Person, Track
from papershelf.core.errors import ShelfError
from papershelf.core.model import Place
from papershelf.core.resources import TEMPLATES
from papershelf.core.settings import Settings
from papershelf.site import addresses, escaping
from papershelf.site.addresses import Addresses
from papershelf.site.options import SiteOptions
from papershelf.site.strings import Strings
from papershelf.text.markup import Markup

_CARDS = re.compile(r"<!--cards ([\d ]*)-->")
_BLANK_LINES = re.compile(r"\n{3,}")
_CODE_OR_MATH = re.compile(r"(`++)[^`]*+\1|\\\$|(?P<math>\$\$[^$]++\$\$|\$(?!\s)[^$\n]++(?<!\s)\$(?!\d))")
_FRAME = {"template": "papershelf.html", "search": {"exclude": True}}


class Content(NamedTuple):
    """What a page's template is given."""

    title: str
    values: Mapping[str, Any] = {}
    description: str = ""
    head: str = ""


class Document(NamedTuple):
    """A page. Its content is worked out only when it is needed."""

    page: str
    kind: str
    """The name of its template."""
    content: Callable[[], Content]


class Outline(NamedTuple):
    """A page's front matter and Markdown, with a short comment in place of each list of cards.

    A card shows on about ten pages: holding it once, not ten times, is what keeps memory low.
    """

    meta: dict[str, Any]
    body: str


def _load(environment: jinja2.Environment, name: str) -> jinja2.Template:
    template = environment.get_template(name)
    template.globals = dict(template.globals)  # Jinja copies them for every page, and a plain dict copies faster
    return template


def _with_math(markup: Markup, markdown: str) -> str:
    """The publisher's Markdown with its formulas as MathML, which MkDocs passes on."""
    return _CODE_OR_MATH.sub(
        lambda match: escaping.inline(markup.title(match[0]).inline_html) if match["math"] else match[0], markdown
    )


class Writer:
    def __init__(self, catalog: Catalog, markup: Markup, settings: Settings, site: SiteOptions) -> None:
        few = {person for person, papers in catalog.people.items() if len(papers) < settings.min_author_papers}
        self.catalog = catalog
        self.addresses = Addresses(directory_urls=site.directory_urls, without_page=few)
        self.strings = Strings(site.language, settings.templates)
        self.ordinals = {paper: ordinal for ordinal, paper in enumerate(catalog.papers)}
        self._own_templates = settings.templates
        folders = [folder / "pages" for folder in (settings.templates, TEMPLATES) if folder]
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(folders),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.filters |= {
            "text": escaping.text,
            "md": escaping.markdown,
            "inline": escaping.inline,
            "block": escaping.block,
            "destination": escaping.destination,
            "with_math": partial(_with_math, markup),
        }
        editions = {paper.edition for paper in catalog.papers if paper.venue}
        author_anchor, author_link, track_link = (
            cache(self._author_anchor),
            cache(self._author_link),
            cache(self._track_link),
        )
        environment.globals |= {
            "t": self.strings,
            "site": site,
            "notice": catalog.notice,
            "at": addresses,
            "url": self.addresses.url,
            "cards": self._card_list,
            "markup": markup,
            "has_editions": len(editions) > 1,
            "author_anchors": lambda people: ", ".join(map(author_anchor, people)),
            "author_links": lambda people, up: ", ".join([author_link(up, person) for person in people]),
            "track_links": lambda tracks, up: " • ".join([track_link(up, track) for track in tracks]),
        }
        self._template = cache(partial(_load, environment))
        self._usual_root = self.addresses.root("authors/anyone")

    def card(self, paper: Paper) -> str:
        """Every list shows this, and so does the search page."""
        return self.render("card.html", paper=paper).replace("\n", "")

    @cached_property
    def _cards(self) -> list[str]:
        """Ready for the depth of the authors' pages, where most of them are shown."""
        return [self.card(paper).replace(addresses.ROOT, f'"{self._usual_root}') for paper in self.catalog.papers]

    def render(self, template: str, **values: object) -> str:
        try:
            return self._template(template).render(values)
        except jinja2.TemplateError as error:
            if not self._own_templates:
                raise
            place = Place(getattr(error, "filename", None) or template, getattr(error, "lineno", 0))
            raise ShelfError(place, f"the template fails: {error.message}", "Mend it or remove it.") from None

    def outline(self, document: Document) -> Outline:
        title, values, description, head = document.content()
        meta: dict[str, Any] = {"title": escaping.text(title), **_FRAME}
        if description:
            meta["description"] = escaping.text(description)
        if head:
            meta["head"] = head
        page = document.page
        place = {"up": "../" * page.count("/"), "root": self.addresses.root(page)}
        body = self.render(f"{document.kind}.md", title=title, **place, **values)
        return Outline(meta, _BLANK_LINES.sub("\n\n", body).strip() + "\n")

    def with_cards(self, text: str, page: str) -> str:
        """Fill in an outline's body, or the HTML made from it."""
        parts = _CARDS.split(text)
        for at in range(1, len(parts), 2):
            html = "".join([self._cards[int(ordinal)] for ordinal in parts[at].split()])
            if (root := self.addresses.root(page)) != self._usual_root:
                html = html.replace(f'href="{self._usual_root}', f'href="{root}')
            parts[at] = f'<div class="ps-cards">{html}</div>'
        return "".join(parts)

    def source(self, document: Document) -> str:
        """The whole Markdown file. JSON is YAML too, and quotes any text."""
        meta, body = self.outline(document)
        front_matter = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in meta.items())
        return f"---\n{front_matter}---\n\n{self.with_cards(body, document.page)}"

    def _card_list(self, papers: Iterable[Paper]) -> str:
        return f"<!--cards {' '.join([str(self.ordinals[paper]) for paper in papers])}-->"

    def _author_anchor(self, person: Person) -> str:
        return f'<a href={addresses.ROOT}{self.addresses.author_url(person)}">{escaping.text(person.name.text)}</a>'

    def _author_link(self, up: str, person: Person) -> str:
        page, query = self.addresses.author(person)
        return f"[{escaping.markdown(person.name.text)}]({up}{page}.md{query})"

    def _track_link(self, up: str, track: Track) -> str:
        return f"[{escaping.markdown(track.label)}]({up}{addresses.of_track(track)}.md)"
