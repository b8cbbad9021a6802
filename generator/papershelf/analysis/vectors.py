"""Each paper as a short dense vector, so that papers on one subject are near though their words differ."""

import numpy as np
from scipy.sparse import csr_array

_DIMENSIONS = 192
_FUSED_DIMENSIONS = 256
_PAPERS_A_DIMENSION = 4
_MOST_TERMS = 12_000
_PASSES = 3


def latent_vectors(weights: csr_array) -> np.ndarray:
    """Latent semantic analysis, by a randomised SVD of the centred weights."""
    holders = np.bincount(weights.indices, minlength=weights.shape[1])
    common = np.sort(np.argsort(-holders, kind="stable")[: min(_MOST_TERMS, np.count_nonzero(holders))])
    matrix = weights[:, common]
    size, terms = matrix.shape
    dimensions = min(_DIMENSIONS, max(size // _PAPERS_A_DIMENSION, 16), size, terms)
    if not dimensions:
        return np.zeros((size, 1), np.float32)
    mean = np.asarray(matrix.mean(axis=0), np.float32)
    basis = np.random.default_rng(0).standard_normal((terms, min(dimensions + 32, terms)), np.float32)
    for _ in range(_PASSES):
        basis = matrix.T @ (matrix @ basis - mean @ basis)
    basis = np.linalg.qr(basis)[0]
    vectors = matrix @ basis - mean @ basis
    vectors = vectors @ principal_axes(vectors, dimensions)
    vectors[np.diff(matrix.indptr) == 0] = 0
    return unit(vectors)


def fused(latent: np.ndarray, meanings: np.ndarray) -> np.ndarray:
    """What the site's own words say and what a model says, in equal parts."""
    both = np.hstack([latent, unit(meanings - meanings.mean(axis=0))])
    return unit(both @ principal_axes(both, _FUSED_DIMENSIONS))


def principal_axes(centred: np.ndarray, count: int) -> np.ndarray:
    """As columns, the strongest first, each pointing the same way on every machine."""
    axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))[1][:, ::-1][:, :count].astype(np.float32)
    return np.asarray(axes * np.where(((centred @ axes) ** 3).sum(axis=0) < 0, np.float32(-1), np.float32(1)))


def unit(rows: np.ndarray) -> np.ndarray:
    """Rows of length 1. A row of zeros stays one."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6), np.float32)


def sums_by(group: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """The sum of each group's rows."""
    return np.asarray(membership(group, count).T @ rows)


def membership(group: np.ndarray, count: int) -> csr_array:
    """Rows by groups, with a 1 for each row's group. A row of group -1 has none."""
    rows = np.flatnonzero(group >= 0)
    return csr_array((np.ones(len(rows), np.float32), (rows, group[rows])), shape=(len(group), count))
