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
_CELL_BITS, _FINE_BITS = 5, 6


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
        # Parts come after their parents, so the higher number is the narrower cluster's.
        data.file("map", {"clusters": clusters, **_packed(analysis.positions, analysis.levels.max(axis=0) + 1)})


def _packed(positions: np.ndarray, clusters: np.ndarray) -> dict[str, object]:
    """A cluster covers few cells of a coarse grid, so a paper needs only such a pair's number and its place there."""
    places = (positions * (2 ** (_CELL_BITS + _FINE_BITS) - 1)).round().astype(np.int64).T
    (column, row), (x, y) = np.divmod(places, 2**_FINE_BITS)
    cells, cell = np.unique(column | row << _CELL_BITS | clusters << 2 * _CELL_BITS, return_inverse=True)
    numbers = x | y << _FINE_BITS | cell << 2 * _FINE_BITS
    width = 3 if numbers.max() < 2**24 else 4
    points = numbers.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :width].tobytes()
    return {"cells": np.diff(cells, prepend=0).tolist(), "width": width, "points": base64.b64encode(points).decode()}
