"""Which clusters have a larger share of the recent papers than of the earlier ones."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import numpy as np

from papershelf.catalog.model import Paper

_RECENT_SHARE = 0.25
_SMALLEST_SHARE = 0.1
"""Of the papers, on either side of the comparison: a few strays of another year are no trend."""
_LEAST_FACTOR = 1.25
_LEAST_DEVIATIONS = 2.5
_FEWEST_RECENT = 4


class Timeline(NamedTuple):
    is_recent: np.ndarray
    is_earlier: np.ndarray
    since: str
    """The first recent year, or the Monday of the first recent week."""

    def growth(self, members: Sequence[int]) -> float:
        """By what factor the share of these papers has grown, or 0 where that is little or could be chance."""
        recent, earlier = (int(side[list(members)].sum()) for side in (self.is_recent, self.is_earlier))
        odds = self.is_recent.sum() / self.is_earlier.sum()
        chance = odds / (1 + odds)
        deviation = (chance * (1 - chance) * (recent + earlier)) ** 0.5
        is_real = (
            recent >= _FEWEST_RECENT and recent - 0.5 - chance * (recent + earlier) >= _LEAST_DEVIATIONS * deviation
        )
        factor = float(recent / max(earlier, 1) / odds)
        return factor if is_real and factor >= _LEAST_FACTOR else 0


def timeline_of(papers: Sequence[Paper]) -> Timeline | None:
    """By year or by the week of adding, whichever divides the papers more finely. None where neither does."""
    years = [str(paper.year or "") for paper in papers]
    weeks = [str(day - timedelta(day.weekday())) if (day := paper.first_seen) else "" for paper in papers]
    divisions = sorted((years, weeks), key=lambda periods: max(Counter(periods).values()))
    return next(filter(None, map(_split, divisions)), None)


def _split(periods: list[str]) -> Timeline | None:
    """The recent periods are the fewest latest ones that hold a quarter of the papers."""
    dated = sorted(filter(None, periods))
    if not dated:
        return None
    since = dated[int(len(dated) * (1 - _RECENT_SHARE))]
    if since == dated[0]:
        since = next((period for period in dated if period > since), since)
    of_paper = np.array(periods)
    timeline = Timeline(of_paper >= since, (of_paper < since) & (of_paper != ""), since)
    is_balanced = min(timeline.is_recent.sum(), timeline.is_earlier.sum()) >= _SMALLEST_SHARE * len(periods)
    return timeline if is_balanced else None
