"""A place on the map for each paper: t-SNE over the neighbours, with each cluster held together.

Neighbours attract, and all papers repel. The repulsion is one convolution on a grid, so a step takes linear time.
Points are complex numbers.
"""

from functools import lru_cache

import numpy as np
import scipy  # which loads `fft` and `spatial` on first use: only the process that analyses needs them
from scipy.sparse import csr_array, triu

from papershelf.analysis.neighbours import Neighbours
from papershelf.analysis.vectors import membership, principal_axes

_STAGES = ((50, 6.0, 0.6), (40, 2.0, 0.8), (60, 0.4, 0.85))
"""Steps, exaggeration of the attraction, and momentum: clusters find their places first, and then unfold."""
_ACROSS_CLUSTERS = 0.3
_TOWARDS_CLUSTER = 0.02
_GRAVITY = 0.02
_GAPS = (0.15, 0.1)
"""How far the clusters of each level draw together in the end, which leaves channels between them."""
_WIDENING = 1.55
_FILLED = 0.5
"""The share of the map that the papers cover, each with its own room."""
_SPACING_STEPS = 24
_LONGEST_STEP = 3.0
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def lay_out(vectors: np.ndarray, neighbours: Neighbours, levels: np.ndarray) -> np.ndarray:
    """Rows of x and y from 0 to 1, on one scale. `levels` give each paper's cluster as a number, or -1 for none."""
    size = len(vectors)
    graph = triu(neighbours.graph() + neighbours.graph().T, format="coo")
    one, other, pull = graph.row.astype(np.intp), graph.col.astype(np.intp), graph.data / np.float32(2)
    for level in levels:
        pull = np.where(level[one] == level[other], pull, pull * np.float32(_ACROSS_CLUSTERS))
    pull *= size / max(2 * pull.sum(), 1)
    edges = np.arange(len(pull))
    ends = csr_array((np.r_[-pull, pull], (np.r_[one, other], np.r_[edges, edges])), shape=(size, len(pull)))
    groups = [membership(level, level.max() + 1) for level in levels if level.max() >= 0]
    means = [csr_array(group.T / np.maximum(group.sum(axis=0), 1)[:, None]) for group in groups]

    points = _start(vectors, groups, means)
    velocity = np.zeros_like(points)
    for steps, exaggeration, momentum in _STAGES:
        for _ in range(steps):
            apart = points[one] - points[other]
            attraction = _apply(ends, apart / (1 + apart.real**2 + apart.imag**2))
            for group, mean in zip(groups, means, strict=True):
                astray = _to_centre(points, group, mean)
                attraction += _TOWARDS_CLUSTER * astray / (1 + np.abs(astray))
            force = attraction + (_repulsion(points) - _GRAVITY * points / size**0.5) / exaggeration
            velocity = momentum * velocity + force
            velocity /= np.maximum(np.abs(velocity) / _LONGEST_STEP, 1)
            points += velocity
            points -= points.mean()
    for group, mean, gap in zip(groups, means, _GAPS, strict=False):
        points += gap * _to_centre(points, group, mean)
    points *= np.exp(-0.5j * np.angle((points**2).sum()))  # the longer side lies across
    points.real *= _WIDENING
    return _framed(_spaced(points))


def _to_centre(points: np.ndarray, group: csr_array, mean: csr_array) -> np.ndarray:
    """From each paper to the middle of its cluster."""
    return np.where(np.diff(group.indptr), _apply(group, _apply(mean, points)) - points, 0)


def _apply(matrix: csr_array, points: np.ndarray) -> np.ndarray:
    return np.asarray(matrix @ points.view(np.float32).reshape(-1, 2), np.float32).view(np.complex64).ravel()


def _start(vectors: np.ndarray, groups: list[csr_array], means: list[csr_array]) -> np.ndarray:
    """The two strongest themes, with each cluster's papers close together, and no two papers in one place."""
    size = len(vectors)
    drawn = vectors[:, :32] / 4 + sum(
        group @ (mean @ vectors[:, :32]) for group, mean in zip(groups, means, strict=True)
    )
    drawn = np.pad(drawn - drawn.mean(axis=0), ((0, 0), (0, 1)))
    points = drawn @ principal_axes(drawn, 2) @ np.array([1, 1j])
    points *= size**0.5 / 20 / max(points.std(), 1e-6)
    return np.asarray(points + 0.05 * np.exp(1j * _GOLDEN_ANGLE * np.arange(size)), np.complex64)


def _repulsion(points: np.ndarray) -> np.ndarray:
    size = len(points)
    x, y = points.real - points.real.min(), points.imag - points.imag.min()
    extent = float(max(x.max(), y.max(), 1))
    cells = int(np.clip(32 * np.ceil(extent / 0.7 / 32), 32, 128 if size < 20_000 else 256))
    spacing = 2 ** (np.ceil(8 * np.log2(extent / (cells - 2))) / 8)  # in steps, so that kernels are used again
    (across, column), (down, row) = np.modf(x / np.float32(spacing)), np.modf(y / np.float32(spacing))
    corners = (row.astype(np.intp) * cells + column.astype(np.intp)) + np.array([[0], [1], [cells], [cells + 1]])
    shares = np.stack([(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down])
    density = np.bincount(corners.ravel(), shares.ravel(), cells**2).astype(np.float32).reshape(cells, cells)

    spectrum = scipy.fft.fft2(density, (2 * cells, 2 * cells))
    nearness, push = _kernels(cells, float(spacing))
    total = float(((spectrum.real**2 + spectrum.imag**2) * nearness).mean())  # of all pairs, by Parseval's theorem
    field = scipy.fft.ifft2(spectrum * push, overwrite_x=True)[:cells, :cells].ravel()
    return np.asarray((field[corners] * shares).sum(axis=0) * (size / total))


@lru_cache(maxsize=2)
def _kernels(cells: int, spacing: float) -> tuple[np.ndarray, np.ndarray]:
    line = scipy.fft.fftfreq(2 * cells, 1 / (2 * cells)) * spacing
    offsets = (line + 1j * line[:, None]).astype(np.complex64)
    nearness = 1 / (1 + np.abs(offsets) ** 2)
    return scipy.fft.fft2(nearness).real.copy(), scipy.fft.fft2(offsets * nearness**2)


def _spaced(points: np.ndarray) -> np.ndarray:
    """Nudged apart until hardly any paper hides another. Their room grows slowly, so that neighbours stay such."""
    size = len(points)
    room = float(np.sqrt(_FILLED * 2 * np.pi * points.var() / size))
    points = points + np.complex64(room / 20) * np.exp(1j * _GOLDEN_ANGLE * np.arange(size), dtype=np.complex64)
    for step in range(_SPACING_STEPS):
        reach = room * min(1, (step + 4) / (0.7 * _SPACING_STEPS))
        if step % 2 == 0:
            places = points.view(np.float32).reshape(-1, 2)
            tree = scipy.spatial.KDTree(places, balanced_tree=False)
            near = np.reshape(tree.query(places, min(9, size))[1], (size, -1))
        apart = points[:, None] - points[near]
        distance = np.maximum(np.abs(apart), 1e-6)
        points = points + 0.45 * (apart / distance * (reach - distance).clip(0)).sum(axis=1)
    return np.asarray(points)


def _framed(points: np.ndarray) -> np.ndarray:
    """Centred in the unit square."""
    places = np.stack([points.real, points.imag], axis=1).astype(np.float64)
    low, high = places.min(axis=0), places.max(axis=0)
    return np.asarray(((places - (low + high) / 2) / max((high - low).max(), 1e-6) + 0.5).round(5))
