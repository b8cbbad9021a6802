"""Find the name that authors give their own work, as opposed to the names of others' work."""

import json
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from papershelf.text.cues import Mention, candidates

WEIGHTS = Path(__file__).with_name("cue_weights.json")
"""What each cue counts. `python -m benchmarks.naming` fits them, and must be run again when a cue changes."""

_THRESHOLD = 0.6  # above even odds, since a wrong name misleads and a missing one does not


def find_name(sentences: list[str], macros: Collection[str] = ()) -> Mention | None:
    """The word whose cues weigh most, at its first mention."""
    weights = _weights()
    found = candidates(sentences, macros)
    scores = {mention: round(sum(weights.get(cue, 0) for cue in cues), 2) for mention, cues in found.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > _THRESHOLD else None


@cache
def _weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
