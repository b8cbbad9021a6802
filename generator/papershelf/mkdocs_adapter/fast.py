"""The fast path: generated pages skip the Markdown parser and the re-rendering of the theme's frame.

Every MkDocs event still fires for every page. The first pages of each kind are also made in the ordinary way;
if one differs, that kind goes the ordinary way from then on.
"""

import logging
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from html import unescape
from itertools import groupby
from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import weak_property

from papershelf.mkdocs_adapter.converter import Converter
from papershelf.mkdocs_adapter.frames import Frame, frame_key
from papershelf.site.documents import Document, Writer

log = logging.getLogger("mkdocs.plugins.papershelf")
_NUMEROUS = ("paper", "author")
_SAMPLES = 8
_MOST_BRANCHES = 16


def samples_first(documents: Sequence[Document]) -> list[Document]:
    """Start each kind with pages from all over it, since its first pages are the ones that are checked."""
    ordered = []
    for _, run in groupby(documents, lambda document: document.kind):
        members = list(run)
        step = max(1, len(members) // _SAMPLES)
        ordered += members[::step] + [document for at, document in enumerate(members) if at % step]
    return ordered


class ShelfFile(File):
    """A generated page, whose Markdown is written only if someone asks for it."""

    def __init__(self, document: Document, writer: Writer, config: MkDocsConfig) -> None:
        inclusion = InclusionLevel.NOT_IN_NAV
        super().__init__(f"{document.page}.md", None, config.site_dir, config.use_directory_urls, inclusion=inclusion)
        self.dest_uri = writer.addresses.file(document.page)
        self.generated_by = "papershelf"
        self.document, self.writer = document, writer
        self.replacement: str | bytes | None = None

    @property  # type: ignore[override]
    def _content(self) -> str | bytes:
        return self.writer.source(self.document) if self.replacement is None else self.replacement

    @_content.setter
    def _content(self, value: str | bytes) -> None:
        self.replacement = value


class _Outlined(bytes):
    """Text that still lacks its cards, in UTF-8: as a string, one curly quote would double its size."""

    __slots__ = ()


_FORGOTTEN = object()
"""In place of Markdown that has been converted. It is rarely read again, and would be a quarter of all memory."""


class _WithCards:
    """A page's text, kept without its cards until a plugin changes it."""

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name
        self.latest: tuple[object, str] = (None, "")

    def __get__(self, page: "ShelfPage", _: type) -> Any:
        text = vars(page)[self.name]
        if text is _FORGOTTEN:
            text = _Outlined(page.file.writer.outline(page.file.document).body.encode())
        if not isinstance(text, _Outlined):
            return text
        if self.latest[0] is not text:
            self.latest = text, page.file.writer.with_cards(text.decode(), page.file.document.page)
        return self.latest[1]

    def __set__(self, page: "ShelfPage", text: object) -> None:
        if not (text == self.latest[1] and vars(page).get(self.name) is self.latest[0]):
            vars(page)[self.name] = text


class ShelfPage(Page):
    __slots__ = ("fast",)
    file: ShelfFile
    markdown = _WithCards()
    content = _WithCards()

    def __init__(self, file: ShelfFile, config: MkDocsConfig, fast: "FastPath") -> None:
        super().__init__(None, file, config)
        self.fast = fast

    @weak_property
    def title(self) -> str | None:
        """MkDocs' own would look at the Markdown first."""
        title: str | None = self.meta.get("title") or super().title
        return title

    def read_source(self, config: MkDocsConfig) -> None:
        if config.plugins.events["page_read_source"] or self.file.replacement is not None:
            super().read_source(config)
        else:
            self.meta, body = self.file.writer.outline(self.file.document)
            self.markdown = _Outlined(body.encode())

    def render(self, config: MkDocsConfig, files: Files) -> None:
        kind, body = self.file.document.kind, vars(self)["markdown"]
        check = self.fast.markdown_checks
        is_eligible = isinstance(body, _Outlined) and check.holds(kind)
        converted = self.fast.converter.convert(body.decode(), self.file) if is_eligible else None
        if converted is None or check.is_due(kind, kind):
            super().render(config, files)
            if converted is None:
                return
            ours = self.file.writer.with_cards(converted.html, self.file.document.page) + str(get_toc(converted.toc))
            if not check.compare(kind, ours, self.content + str(self.toc)):
                return
        self.markdown, self.content = _FORGOTTEN, _Outlined(converted.html.encode())
        self.toc, self.present_anchor_ids = get_toc(converted.toc), converted.ids


class _Checks:
    """Counts the samples of each kind of page, and remembers the kinds that failed."""

    def __init__(self, reason: str) -> None:
        self._reason = reason
        self._seen: Counter[Hashable] = Counter()
        self._failed: set[str] = set()

    def holds(self, kind: str) -> bool:
        return kind not in self._failed

    def is_due(self, kind: str, variant: Hashable) -> bool:
        self._seen[variant] += 1
        return self._seen[variant] <= (_SAMPLES if kind in _NUMEROUS else 1)

    def compare(self, kind: str, fast: str, ordinary: str) -> bool:
        if "".join(unescape(fast).split()) != "".join(unescape(ordinary).split()):
            self.fail(kind)
        return self.holds(kind)

    def fail(self, kind: str) -> None:
        self._failed.add(kind)
        log.info(f"Building {kind} pages the ordinary, slower way: {self._reason}.")


class FastPath:
    def __init__(self, config: MkDocsConfig, files: Files) -> None:
        self.converter = Converter(config, files)
        self.markdown_checks = _Checks("a Markdown extension changes them")
        self._frame_checks = _Checks("a template override or a plugin computes something from each page")
        self._frames: dict[Hashable, list[Frame]] = {}

    def install(self, environment: jinja2.Environment) -> None:
        render_page = self._render

        class FramedTemplate(environment.template_class):  # type: ignore[misc,name-defined]
            def render(self, *args: Any, **kwargs: Any) -> str:
                page = args[0].get("page") if len(args) == 1 and not kwargs else None
                if isinstance(page, ShelfPage) and self.name == page.meta.get("template"):
                    return render_page(super().render, page, args[0])
                return str(super().render(*args, **kwargs))

        environment.template_class = FramedTemplate

    def _render(self, render: Callable[[Mapping[str, Any]], str], page: ShelfPage, context: Mapping[str, Any]) -> str:
        kind, check = page.file.document.kind, self._frame_checks
        if kind not in _NUMEROUS or not check.holds(kind):
            return render(context)
        key = frame_key(page, context)
        if key not in self._frames:
            self._frames[key] = []  # a frame pays only from the second page on
            return render(context)
        frames = self._frames[key]
        frame = next((frame for frame in frames if frame.fits(page)), None)
        if frame is None:
            frame = Frame.around(render, page, context) if len(frames) < _MOST_BRANCHES else None
            if frame is None:
                check.fail(kind)
                return render(context)
            frames.append(frame)
        filled = frame.fill(page)
        if not check.is_due(kind, frame):
            return filled
        ordinary = render(context)
        return filled if check.compare(kind, filled, ordinary) else ordinary
