"""The reading list, and what stands in for other pages offline."""

from collections.abc import Iterator
from functools import partial

from papershelf.site import addresses as at
from papershelf.site import assets
from papershelf.site.documents import Content, Document, Section, Tab


class Reading(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(90, self.t("list"), at.READING_LIST)

    def documents(self) -> Iterator[Document]:
        yield Document(at.READING_LIST, "reading-list", partial(Content, self.t("list")))
        yield Document(at.OFFLINE_PAPER, "offline-paper", partial(Content, self.t("saved_copy")))

    def assets(self) -> Iterator[tuple[str, bytes]]:
        yield from assets.page_files("reading", self.t)
        yield "papershelf-worker.js", assets.bundle("worker")
