"""A day's issue: the publisher's picks, the best few papers for each interest, and the rest by subject."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from papershelf.analysis import Analysis
from papershelf.analysis.interests import Match, Matcher, Wish
from papershelf.analysis.issue_record import Choice, Recorded, read_record
from papershelf.analysis.meaning import open_encoder
from papershelf.analysis.search.glossary import read_glossary
from papershelf.catalog.model import Catalog, Paper
from papershelf.core.grouping import grouped
from papershelf.core.settings import Settings
from papershelf.text import slugs

_MOST_COMMENTS = 10
"""Where more of a day's papers have a comment, it marks none of them out."""


class Entry(NamedTuple):
    """A paper with the reason for it: a phrase that it has or is close to, or an example that it is like."""

    paper: Paper
    by: str = ""
    phrase: str = ""
    example: Paper | None = None


class Issue(NamedTuple):
    """Each of the day's papers stands once in `picks`, `sections` or `rest`."""

    day: date
    papers: Sequence[Paper]
    picks: Sequence[Paper]
    sections: dict[str, list[Entry]]
    rest: dict[str, list[Paper]]
    """By the label of their group. The last may have none."""

    @property
    def leading(self) -> list[Paper]:
        """The picks, then each interest's best paper, then each one's second, and so on."""
        return [*self.picks, *(entry.paper for rank in zip_longest(*self.sections.values()) for entry in rank if entry)]


class Editor:
    """Makes up the issues. What the record holds is kept, and the analysis is asked for only what it lacks."""

    def __init__(
        self, catalog: Catalog, settings: Settings, analysis: Callable[[], Analysis], today: date | None = None
    ) -> None:
        """With `today`, the papers that the lock file has not dated yet are of that day."""
        self._catalog, self._settings, self._analysis = catalog, settings, analysis
        by_day = grouped(catalog.papers, lambda paper: paper.first_seen or today)
        self.days = {day: by_day[day] for day in sorted(filter(None, by_day), reverse=True)}
        self._saved = read_record(settings.digest.record)
        self._issues: dict[date, Issue] = {}
        self._wishes = slugs.digest(repr((settings.interests, settings.digest.top)), 8)

    def issue(self, day: date) -> Issue:
        if day not in self._issues:
            self._issues[day] = self._issue(day)
        return self._issues[day]

    def record(self) -> dict[date, Recorded]:
        """What is saved, brought up to date."""
        return self._saved | {day: self._recorded(day) for day in self.days if self._settings.interests}

    @cached_property
    def matches(self) -> dict[str, list[Match]]:
        """For each interest, the good ones among all papers, best first."""
        matcher = Matcher(self._analysis(), read_glossary(self._settings.glossary), open_encoder(self._settings))
        wishes = {}
        for interest in self._settings.interests:
            examples = [ordinal for reference in interest.like for ordinal in self._catalog.examples[reference]]
            unwanted = [self._ordinals[key] for key in interest.not_ if key in self._ordinals]
            wishes[interest.name] = Wish(interest.phrases, examples, interest.not_, unwanted)
        return {name: matcher.matches(wish) for name, wish in wishes.items()}

    def entry(self, choice: Choice) -> Entry:
        paper = self._catalog.papers[self._ordinals[choice.id]]
        if choice.by != "example":
            return Entry(paper, choice.by, choice.of)
        example = self._ordinals.get(choice.of)
        return Entry(paper, choice.by, example=None if example is None else self._catalog.papers[example])

    def choice(self, match: Match) -> Choice:
        papers = self._catalog.papers
        return Choice(papers[match.ordinal].id, match.by, match.phrase or papers[match.example].id)

    @cached_property
    def _ordinals(self) -> dict[str, int]:
        """By present and former ids."""
        present = {paper.id: ordinal for ordinal, paper in enumerate(self._catalog.papers)}
        return {old: present[new] for old, new in self._catalog.moves.papers.items() if new} | present

    def _issue(self, day: date) -> Issue:
        papers, picks = self.days[day], self._picks(day)
        if not self._settings.interests:
            return Issue(day, papers, list(picks), {}, _by_track(paper for paper in papers if paper not in picks))
        recorded, unplaced = self._recorded(day), set(papers) - picks.keys()

        def place(key: str) -> Paper | None:
            """Nothing for a paper that has been hidden, picked or merged into another day's since."""
            paper = self._catalog.papers[self._ordinals[key]] if key in self._ordinals else None
            if paper not in unplaced:
                return None
            unplaced.remove(paper)
            return paper

        sections = {name: [self.entry(one) for one in own if place(one.id)] for name, own in recorded.sections.items()}
        rest = {label: list(filter(None, map(place, ids))) for label, ids in recorded.groups.items()}
        return Issue(day, papers, list(picks), sections, {label: own for label, own in rest.items() if own})

    def _picks(self, day: date) -> dict[Paper, None]:
        commented = [paper for paper in self.days[day] if paper.note and not paper.featured]
        featured = [paper for paper in self.days[day] if paper.featured]
        is_telling = len(commented) <= _MOST_COMMENTS or not self._settings.interests
        return dict.fromkeys(featured + commented * is_telling)

    def _recorded(self, day: date) -> Recorded:
        """Papers that come later on the same day are added. Only the latest issue follows a change of interests."""
        saved = self._saved.get(day)
        if saved is None or (saved.interests != self._wishes and day == next(iter(self.days))):
            saved = Recorded(self._wishes, {}, {})
        known = {self._ordinals.get(key) for ids in saved.groups.values() for key in ids}
        new = [paper for paper in self.days[day] if self._ordinals[paper.id] not in known]
        if not new:
            return saved
        sections, groups = dict(saved.sections), dict(saved.groups)
        if saved.interests == self._wishes:
            for name, matches in self._best(day).items():
                added = (self.choice(match) for match in matches if match.ordinal not in known)
                sections[name] = (*sections.get(name, ()), *added)
        for label, papers in self._by_subject(new).items():
            groups[label] = (*groups.get(label, ()), *(paper.id for paper in papers))
        return Recorded(saved.interests, sections, dict(sorted(groups.items(), key=lambda item: not item[0])))

    def _best(self, day: date) -> dict[str, list[Match]]:
        """A paper that suits several interests goes to the one that it suits best and that has room."""
        picks = self._picks(day)
        free = {self._ordinals[paper.id] for paper in self.days[day] if paper not in picks}
        room = {interest.name: interest.top or self._settings.digest.top for interest in self._settings.interests}
        offers = [(name, match) for name, own in self.matches.items() for match in own if match.ordinal in free]
        best: dict[str, list[Match]] = {name: [] for name in room}
        for name, match in sorted(offers, key=lambda offer: -round(offer[1].score, 5)):
            if match.ordinal in free and len(best[name]) < room[name]:
                free.remove(match.ordinal)
                best[name].append(match)
        return best

    def _by_subject(self, papers: Sequence[Paper]) -> dict[str, list[Paper]]:
        """The largest cluster first. A fold around one paper would only hide it."""
        analysis = self._analysis()
        if not analysis.clusters:
            return _by_track(papers)
        labels = {p: next((one.label for one in analysis.clusters_of(self._ordinals[p.id])), "") for p in papers}
        sizes = {label: len(own) for label, own in grouped(papers, labels.__getitem__).items()}
        groups = grouped(papers, lambda paper: labels[paper] if sizes[labels[paper]] > 1 else "")
        return dict(sorted(groups.items(), key=lambda item: (not item[0], -len(item[1]), item[0])))


def _by_track(papers: Iterable[Paper]) -> dict[str, list[Paper]]:
    ordered = sorted(papers, key=lambda paper: (not paper.track, paper.track.slug if paper.track else ""))
    return grouped(ordered, lambda paper: paper.track.label if paper.track else "")
