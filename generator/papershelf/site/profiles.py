"""What each paper is about, packed small, so that the browser can order papers by a reader's stars.

templates/browser/for-you/profiles.js reads it.
"""

from base64 import b64encode
from collections.abc import Iterator

import numpy as np

from papershelf.analysis import Analysis
from papershelf.analysis.corpus import rank_in_run
from papershelf.analysis.weights import rows_of, strongest, term_weights

PAPERS_A_FILE = 2500
_DIMENSIONS = 192
_TERMS = 40
_TERM_IDS = 2**16


def packed_profiles(analysis: Analysis) -> Iterator[dict[str, object]]:
    """Half a byte for each value: more precision recommends no better."""
    ids, weights = _strongest_terms(analysis)
    vectors = analysis.vectors[:, :_DIMENSIONS]
    values = np.hstack([_scaled(vectors, 7) + 7, _scaled(weights, 15)]).astype(np.uint8)
    for first in range(0, len(values), PAPERS_A_FILE):
        rows = slice(first, first + PAPERS_A_FILE)
        halves = np.pad(values[rows].ravel(), (0, values[rows].size % 2))
        yield {
            "size": len(values[rows]),
            "dimensions": vectors.shape[1],
            "terms": _TERMS,
            "values": b64encode((halves[::2] << 4 | halves[1::2]).tobytes()).decode(),
            "ids": b64encode(ids[rows].tobytes()).decode(),
        }


def _strongest_terms(analysis: Analysis) -> tuple[np.ndarray, np.ndarray]:
    """Numbers and weights, a row for each paper. Terms are numbered from the commonest, as far as two bytes go."""
    terms = strongest(term_weights(analysis.corpus), _TERMS)
    number = np.argsort(np.argsort(-np.bincount(terms.indices), kind="stable"))[terms.indices]
    paper = rows_of(terms)
    ids, weights = np.zeros((terms.shape[0], _TERMS), "<u2"), np.zeros((terms.shape[0], _TERMS), np.float32)
    place = paper, rank_in_run(paper)
    ids[place], weights[place] = number % _TERM_IDS, terms.data * (number < _TERM_IDS)
    return ids, weights


def _scaled(rows: np.ndarray, top: int) -> np.ndarray:
    return np.asarray(np.round(rows * top / np.maximum(np.abs(rows).max(axis=1, keepdims=True, initial=0), 1e-6)))
