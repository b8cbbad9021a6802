"""The theme's frame, rendered once around a stand-in page and then filled in for each real one."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from mkdocs.structure.files import File
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

Reader = Callable[[Page], str]
_NAME = "zqxnamexqz"
_HOLE = re.compile(rf"({_NAME})|\ue000(\d+)&amp;\ue001")
_VERBATIM = re.compile(r"(<(pre|script|style|textarea|code)\b.*?</\2>)", re.S)
_AROUND_BLOCKS = re.compile(
    r" ?(</?(?:html|head|body|meta|link|title|div|ul|li|nav|header|main|footer|article|aside|form)\b[^<>]*>) ?"
)
_USUAL_CONTEXT = frozenset(
    "nav pages base_url extra_css extra_javascript mkdocs_version build_date_utc config page".split()
)
_USUAL_ATTRIBUTES = frozenset(
    "file children previous_page next_page parent _Page__active update_date canonical_url abs_url edit_url markdown "
    "content toc meta _title_from_render present_anchor_ids links_to_anchors".split()
)


def frame_key(page: Page, context: Mapping[str, Any]) -> Hashable:
    """Pages with the same key differ only in what a frame has holes for."""
    meta = [key if value and isinstance(value, str) else (key, value) for key, value in page.meta.items()]
    headings = [(item.id, item.level, [(sub.id, sub.title) for sub in item.children]) for item in page.toc]
    added = [(key, context[key]) for key in sorted(context.keys() - _USUAL_CONTEXT)], _added_attributes(page)
    assets = context["extra_css"], context["extra_javascript"]
    return repr((page.file.src_uri.rpartition("/")[0], meta, headings, added, assets, page.edit_url, page.update_date))


def _added_attributes(page: Page) -> dict[str, Any]:
    """What other plugins have set on the page."""
    return {key: getattr(page, key) for key in sorted(vars(page).keys() - _USUAL_ATTRIBUTES)}


class Frame:
    def __init__(self, render: Callable[[Mapping[str, Any]], str], page: Page, context: Mapping[str, Any]) -> None:
        self.model = page
        self.is_usable = True
        self.conditions: dict[tuple[Reader, str, Any], object] = {}
        """What the templates asked of the stand-in's values, and the answers, which are those for `model`."""
        self._readers: list[Reader] = []
        parts = _HOLE.split(_squeezed(render({**context, "page": self._stand_in(page, context)})))
        self._texts = parts[::3]
        holes = zip(parts[1::3], parts[2::3], strict=True)
        self._holes = [attrgetter("file.name") if name else self._readers[int(number)] for name, number in holes]

    @classmethod
    def around(
        cls, render: Callable[[Mapping[str, Any]], str], page: Page, context: Mapping[str, Any]
    ) -> "Frame | None":
        """None if the templates do more with a page's values than print and compare them."""
        try:
            frame = cls(render, page, context)
        except Exception:  # an override may do anything with the stand-in's odd values
            return None
        return frame if frame.is_usable else None

    def fits(self, page: Page) -> bool:
        """Whether the templates would take the same branches for this page."""
        asked = self.conditions.items()
        return all(getattr(read(page), method)(argument) == answer for (read, method, argument), answer in asked)

    def fill(self, page: Page) -> str:
        parts = [self._texts[0]]
        for read, text in zip(self._holes, self._texts[1:], strict=True):
            parts += (read(page), text)
        return "".join(parts)

    def _stand_in(self, page: Page, context: Mapping[str, Any]) -> Page:
        folder = page.file.src_uri.rpartition("/")[0]
        file = File(f"{folder}/{_NAME}.md", None, page.file.dest_dir, page.file.use_directory_urls)
        file.generated_by, file.inclusion = page.file.generated_by, page.file.inclusion
        stand_in = Page(None, file, context["config"])
        vars(stand_in).update(_added_attributes(page), edit_url=page.edit_url, update_date=page.update_date)
        for path in ("canonical_url", "abs_url", "file.url", "file.dest_uri", "file.name", "file.src_uri"):
            if value := attrgetter(path)(stand_in):
                owner = file if path.startswith("file.") else stand_in
                setattr(owner, path.removeprefix("file."), _Watched(value, attrgetter(path), self, is_address=True))
        stand_in.active = True
        stand_in.markdown, stand_in.content = self._hole(attrgetter("markdown")), self._hole(attrgetter("content"))
        stand_in.meta = {
            key: self._hole(partial(_meta, key)) if value and isinstance(value, str) else value
            for key, value in page.meta.items()
        }
        headings = [
            AnchorLink(self._hole(partial(_heading, n)), item.id, item.level) for n, item in enumerate(page.toc)
        ]
        for heading, item in zip(headings, page.toc, strict=True):
            heading.children = item.children
        stand_in.toc = TableOfContents(headings)
        return stand_in

    def _hole(self, read: Reader) -> str:
        self._readers.append(read)
        # With the entity inside, a filter that escapes or strips spoils the hole, and the check against samples fails.
        return _Watched(f"\ue000{len(self._readers) - 1}&amp;\ue001", read, self, is_address=False)


class _Watched(str):
    """A stand-in value that tells its frame whatever a template does with it besides printing it."""

    _read: Reader
    _frame: Frame
    _is_address: bool

    def __new__(cls, text: str, read: Reader, frame: Frame, *, is_address: bool) -> "_Watched":
        self = super().__new__(cls, text)
        self._read, self._frame, self._is_address = read, frame, is_address
        return self

    def _asked(self, method: str, argument: Any) -> Any:
        if not isinstance(argument, str | tuple) or _NAME in argument:
            return getattr(str, method)(self, argument)
        answer = getattr(self._read(self._frame.model), method)(argument)
        self._frame.conditions[self._read, method, argument] = answer
        return answer

    def __getattribute__(self, name: str) -> Any:
        if name in ("startswith", "endswith"):
            return partial(self._asked, name)
        if not name.startswith("_") and not self._is_address:  # MkDocs itself takes addresses apart, for links
            self._frame.is_usable = False
        return super().__getattribute__(name)

    def __eq__(self, other: object) -> Any:
        return self._asked("__eq__", other)

    def __ne__(self, other: object) -> Any:
        return self._asked("__ne__", other)

    def __contains__(self, other: object) -> Any:
        return self._asked("__contains__", other)

    def __len__(self) -> int:
        self._frame.is_usable &= self._is_address
        return super().__len__()

    def __getitem__(self, key: Any) -> str:
        self._frame.is_usable &= self._is_address
        return super().__getitem__(key)

    def __bool__(self) -> bool:
        return True

    __hash__ = str.__hash__


def _meta(key: str, page: Page) -> str:
    return str(page.meta[key])


def _heading(number: int, page: Page) -> str:
    return page.toc.items[number].title


def _squeezed(html: str) -> str:
    parts = _VERBATIM.split(html)
    parts[::3] = (_AROUND_BLOCKS.sub(r"\1", re.sub(r"[ \t\r\n]+", " ", part)) for part in parts[::3])
    del parts[2::3]
    return "".join(parts)
