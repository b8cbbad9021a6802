"""What is the reader's own: the reading list, "For you", and the saved copy."""

from collections.abc import Iterator
from functools import partial

from papershelf.core.grouping import grouped
from papershelf.site import addresses as at
from papershelf.site import assets, offline
from papershelf.site.data import Data
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.profiles import packed_profiles

FOR_YOU = "for-you"


class Reading(Section):
    def tabs(self) -> Iterator[Tab]:
        yield Tab(90, self.t("list"), at.READING_LIST)

    def documents(self) -> Iterator[Document]:
        yield Document(at.READING_LIST, "reading-list", partial(Content, self.t("list")))
        yield Document(FOR_YOU, "for-you", self._for_you, at.READING_LIST)
        yield Document(at.OFFLINE_PAPER, "offline-paper", partial(Content, self.t("saved_copy")))

    def _for_you(self) -> Content:
        """Each broad cluster with its narrow ones, or all as one family if there is only one level."""
        clusters = self.writer.analysis.clusters
        families = list(grouped(clusters, lambda cluster: cluster.parent or cluster.slug).values())
        is_nested = len(families) < len(clusters)
        return Content(
            self.t("for_you"), {"clusters": families if is_nested else clusters and [clusters], "is_nested": is_nested}
        )

    def assets(self) -> Iterator[tuple[str, bytes]]:
        for name in ("reading", "for-you", "saving", "stand-in"):
            yield from assets.page_files(name, self.t)
        yield "papershelf-worker.js", assets.bundle("worker")
        yield from offline.app_files(self.writer)

    def add_data(self, data: Data) -> None:
        for number, profiles in enumerate(packed_profiles(self.writer.analysis)):
            data.file(f"profiles-{number}", profiles)

    def files(self) -> Iterator[tuple[str, bytes]]:
        page = b"<!doctype html><meta charset=utf-8><title>Papershelf</title><script>%b</script>"
        yield f"{at.ASSETS}/keeper.html", page % assets.bundle("keeper")
