"""The map's page and its data. browser/map/ draws it."""

import base64
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from papershelf.site import addresses as at
from papershelf.site import assets
from papershelf.site.data import Data
from papershelf.site.documents import Content, Document, Section, Tab
from papershelf.site.sections.clusters import hues_of

_FEWEST_PAPERS = 20
_BITS = 12


class Map(Section):
    @property
    def _has_map(self) -> bool:
        return len(self.catalog.papers) >= _FEWEST_PAPERS and self.settings.clusters.enabled

    def template_values(self) -> Mapping[str, object]:
        return {"has_map": self._has_map}

    def tabs(self) -> Iterator[Tab]:
        if self._has_map:
            yield Tab(31, self.t("map"), at.MAP)

    def documents(self) -> Iterator[Document]:
        if self._has_map:
            yield Document(at.MAP, "map", partial(Content, self.t("map"), {"total": len(self.catalog.papers)}))

    def assets(self) -> Iterator[tuple[str, bytes]]:
        if self._has_map:
            yield from assets.page_files("map", self.t)
            yield from assets.page_files("map-search", self.t)

    def add_data(self, data: Data) -> None:
        if not self._has_map:
            return
        analysis = self.writer.analysis
        hues, numbers = hues_of(analysis), {one.slug: number for number, one in enumerate(analysis.clusters)}
        clusters = [(one.slug, one.label, numbers.get(one.parent, -1), hues[one.slug]) for one in analysis.clusters]
        # Four bytes a paper: x, y, and its narrowest cluster's number from 1. Parts come after their parents.
        x, y = (analysis.positions * (2**_BITS - 1)).round().astype(np.uint32).T
        packed = x | y << _BITS | (analysis.levels.max(axis=0) + 1).astype(np.uint32) << 2 * _BITS
        data.file("map", {"clusters": clusters, "points": base64.b64encode(packed.astype("<u4").tobytes()).decode()})
