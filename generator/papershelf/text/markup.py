"""Marked-up text in the forms that pages, search and citations need."""

from collections.abc import Mapping
from html import escape

from papershelf.core.model import Text
from papershelf.text import macros, parser, tree


class Markup:
    """Parses each distinct text once, with the publisher's macros."""

    def __init__(self, definitions: Mapping[str, str] | None = None) -> None:
        self._definitions = definitions or {}
        self._texts: dict[tuple[str, bool], Text] = {}

    def abstract(self, source: str) -> Text:
        return self._text(source, self._expand(source), links=True)

    def title(self, source: str) -> Text:
        """Without links, since a title is itself the text of one."""
        return self._text(source, self._expand(source), links=False)

    def plain(self, source: str, *, is_title: bool) -> str:
        """Without the publisher's macros, so that defining one changes no paper's identity."""
        return self._text(source, source, links=not is_title).plain

    def tex(self, text: Text, *, keep_capitals: bool = False) -> str:
        is_plain = text.paragraphs == (text.source,)
        paragraphs = [[text.plain]] if is_plain else parser.parse(self._expand(text.source)).paragraphs
        return "\n\n".join(tree.squeeze(tree.as_tex(nodes, keep_capitals=keep_capitals)) for nodes in paragraphs)

    def quotation(self, excerpt: str, abstract: Text) -> Text:
        """A piece of an abstract's plain text, with math again where Unicode can't show it."""
        html = tree.as_html([excerpt])
        if any(mark in excerpt for mark in "^_√"):
            nodes = [n for nodes in parser.parse(self._expand(abstract.source)).paragraphs for n in tree.walk(nodes)]
            done, rest = "", html
            for node in nodes:
                if isinstance(node, tree.Formula) and node.mathml and any(mark in node.plain for mark in "^_√"):
                    before, found, after = rest.partition(escape(node.plain, quote=False))
                    if found and not node.display:
                        done, rest = done + before + node.mathml, after
            html = done + rest
        return Text(excerpt, excerpt, (html,))

    def _expand(self, source: str) -> str:
        return macros.expand(source, self._definitions) if self._definitions and "\\" in source else source

    def _text(self, source: str, expanded: str, *, links: bool) -> Text:
        text = self._texts.get((expanded, links))
        if text is None:
            paragraphs, unknown = parser.parse(expanded)
            spans = (node for nodes in paragraphs for node in tree.walk(nodes) if isinstance(node, tree.Span))
            plain = ("\n\n" if links else " ").join(tree.squeeze(tree.as_plain(nodes)) for nodes in paragraphs)
            html = tuple(tree.squeeze(tree.as_html(nodes, links=links)) for nodes in paragraphs)
            text = self._texts[expanded, links] = Text(
                source,
                # Most texts have no markup: let the forms share one string.
                source if plain == source else plain,
                (source,) if html == (source,) else html,
                tuple(dict.fromkeys(span.url for span in spans if span.url)),
                tuple(dict.fromkeys(unknown)),
            )
        return text
