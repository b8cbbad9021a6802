"""Track names to a tree. Spellings that differ only in case or punctuation are one track."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from papershelf.catalog.model import Track
from papershelf.core.model import Levels
from papershelf.text import slugs


def track_slug(levels: Levels) -> str:
    return "/".join(map(slugs.slug, levels))


def resolve_tracks(uses: Iterable[Levels]) -> dict[Levels, Track]:
    counts = Counter(filter(None, uses))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for levels, papers in counts.items():
        for depth, level in enumerate(levels, 1):
            spellings[track_slug(levels[:depth])][level] += papers
    tracks: dict[str, Track] = {}
    for slug in sorted(spellings, key=len):
        parent = tracks.get(slug.rpartition("/")[0])
        name = min(spellings[slug], key=lambda text: (text.islower(), text.isupper(), -spellings[slug][text], text))
        tracks[slug] = Track(slug, (*(parent.levels if parent else ()), name), parent)
    return {levels: tracks[track_slug(levels)] for levels in counts}
