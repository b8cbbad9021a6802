"""A cluster, and the publisher's changes to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from papershelf.core.errors import Problem, did_you_mean
from papershelf.core.settings.clusters import ClusterSettings
from papershelf.text import slugs


@dataclass(frozen=True, eq=False)
class Cluster:
    slug: str
    label: str
    members: tuple[int, ...]
    """Ordinals, the most central paper first."""
    parent: str = ""
    """The slug of the broad cluster that it lies in, if any."""
    aliases: tuple[str, ...] = ()
    """Slugs that it might have had with some papers more or fewer, and that no cluster has."""


def edited(clusters: Sequence[Cluster], settings: ClusterSettings) -> tuple[tuple[Cluster, ...], tuple[Problem, ...]]:
    """Renamed and hidden as the publisher says. A name that fits none is a warning, as clusters come and go."""
    named = {slugs.slug(one.label): one.slug for one in clusters} | {one.slug: one.slug for one in clusters}
    problems = []
    for name in (*settings.rename, *settings.hide):
        if slugs.slug(name) not in named:
            remedy = did_you_mean(name, [one.label for one in clusters]) + "Clusters can change when papers are added."
            problems.append(Problem("clusters", f'there is no cluster "{name}"', remedy))
    labels = {named.get(slugs.slug(name)): " ".join(label.split()) for name, label in settings.rename.items()}
    hidden = {named.get(slugs.slug(name)) for name in settings.hide}
    shown = (
        replace(one, label=labels.get(one.slug, one.label), parent="" if one.parent in hidden else one.parent)
        for one in clusters
        if one.slug not in hidden
    )
    return tuple(shown), tuple(problems)
