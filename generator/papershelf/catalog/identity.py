"""Give each paper its id: the one that the lock file remembers, else the one that it earns by itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from papershelf.catalog import likeness
from papershelf.catalog.combining import combine
from papershelf.catalog.lockfile import Entry, Lock
from papershelf.catalog.traits import ID_LENGTH, Traits, share_authors, traits_of
from papershelf.text import slugs
from papershelf.text.markup import Markup

_MOST_CANDIDATES = 50


@dataclass(eq=False)
class Draft:
    """A merged paper before corrections."""

    members: Sequence[Traits]
    traits: Traits
    id: str = ""
    first_seen: date | None = None
    former_ids: list[str] = field(default_factory=list)

    @classmethod
    def from_members(cls, members: Sequence[Traits], markup: Markup) -> "Draft":
        merged = members[0] if len(members) == 1 else traits_of(combine([m.record for m in members]), markup)
        return cls(members, merged, first_seen=merged.record.first_seen)

    @property
    def fingerprints(self) -> list[str]:
        found = {key for one in (self.traits, *self.members) for key in (one.fingerprint, one.record.exported_id)}
        return sorted(found - {""})

    @property
    def identifiers(self) -> list[str]:
        return sorted({f"{kind}:{value}" for member in self.members for kind, value in member.identifiers.items()})

    @property
    def title_key(self) -> str:
        return self.traits.title and slugs.digest(self.traits.title, ID_LENGTH)


def identify(drafts: Sequence[Draft], lock: Lock) -> None:
    """Set each draft's id, first day and former ids."""
    claims = _recognise(drafts, lock)
    for draft, entries in claims.items():
        oldest, *others = sorted(entries, key=lambda entry: (entry.state == "merged", entry.first_seen, entry.id))
        draft.id, draft.first_seen = oldest.id, min(entry.first_seen for entry in entries)
        draft.former_ids = [entry.id for entry in others]

    newcomers = [draft for draft in drafts if draft not in claims]
    wanted = Counter(_own_id(draft) for draft in newcomers)
    taken = set(lock.papers)
    for draft in newcomers:
        draft.id = _own_id(draft)
        shared = wanted[draft.id] > 1
        while shared or draft.id in taken:
            record = draft.traits.record
            rest = (draft.traits.title, *draft.traits.surnames, *draft.identifiers, record.venue, str(record.year))
            draft.id, shared = slugs.digest("\n".join((draft.id, *rest)), ID_LENGTH), False
        taken.add(draft.id)

    # Before they were merged, the records had addresses of their own, with or without a lock file.
    owners = Counter(key for draft in drafts for key in draft.fingerprints)
    for draft in drafts:
        if len(draft.members) > 1:
            alone = {member.record.exported_id or member.fingerprint for member in draft.members}
            draft.former_ids += sorted(key for key in alone - taken if owners[key] == 1)


def _own_id(draft: Draft) -> str:
    return draft.traits.record.exported_id or draft.traits.fingerprint


def _recognise(drafts: Sequence[Draft], lock: Lock) -> dict[Draft, list[Entry]]:
    """Each recorded paper goes to the draft that is most like it. A draft with several entries is a merge."""
    claims: dict[Draft, list[Entry]] = defaultdict(list)
    if not lock.papers:
        return claims
    index: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        pair = f"{draft.title_key} {' '.join(draft.traits.surnames)}"
        for key in filter(None, {*draft.fingerprints, *draft.identifiers, draft.title_key, pair}):
            index[key].append(draft)

    ranked = []
    for entry in lock.papers.values():
        pair = f"{entry.title} {' '.join(entry.surnames)}" if entry.title else ""
        keys = (pair, entry.id, *entry.fingerprints, *entry.identifiers, entry.title)
        for draft in dict.fromkeys(draft for key in keys for draft in index.get(key, ())[:_MOST_CANDIDATES]):
            if strength := _strength(entry, draft):
                ranked.append((strength, entry, draft))
    placed: set[str] = set()
    # Look-alikes that fit each other's entries equally well are paired off first, rather than merged.
    for may_merge in (False, True):
        best: dict[str, int] = {}
        for strength, entry, draft in sorted(ranked, key=lambda match: (-match[0], match[1].state, match[1].id)):
            is_best = best.setdefault(entry.id, strength) == strength
            can_take = draft not in claims or (may_merge and len(draft.members) > 1)
            if entry.id not in placed and is_best and can_take:
                placed.add(entry.id)
                claims[draft].append(entry)

    lost = [entry for entry in lock.papers.values() if entry.id not in placed and entry.state != "merged"]
    for _, entry, draft in sorted(_revisions(lost, drafts, claims), key=lambda match: (-match[0], match[1].id)):
        if entry.id not in placed and draft not in claims:
            placed.add(entry.id)
            claims[draft].append(entry)
    return claims


def _strength(entry: Entry, draft: Draft) -> int:
    """0 for another paper, and more with each kind of agreement."""
    authors = share_authors(entry.surnames, draft.traits.surnames)
    titles = {slugs.digest(member.title, ID_LENGTH) for member in draft.members if member.title}
    title = entry.title in titles if entry.title and titles else None
    identifiers = draft.identifiers
    identifier = not set(entry.identifiers).isdisjoint(identifiers)
    fingerprint = not {entry.id, *entry.fingerprints}.isdisjoint(draft.fingerprints)
    exported = entry.id == draft.traits.record.exported_id
    kinds = {key.partition(":")[0] for key in entry.identifiers} & {key.partition(":")[0] for key in identifiers}
    if not exported and title is False and authors is False:
        return 0
    if kinds and not (identifier or exported or (fingerprint and entry.sketch and title is not False)):
        return 0
    is_specific = len(draft.traits.title.encode()) >= 25
    if not (identifier or fingerprint or (title and (authors or (authors is None and is_specific)))):
        return 0
    same_authors = entry.surnames == draft.traits.surnames
    return 32 * exported + 16 * identifier + 8 * fingerprint + 4 * bool(title) + 2 * same_authors + bool(authors)


def _revisions(
    lost: Sequence[Entry], drafts: Sequence[Draft], claims: dict[Draft, list[Entry]]
) -> Iterator[tuple[float, Entry, Draft]]:
    """Papers that seem to have vanished, paired with new ones that have most of their words."""
    holders: dict[bytes, list[Entry]] = defaultdict(list)
    for entry in lost:
        for word in likeness.sketched_hashes(entry.sketch):
            holders[word].append(entry)
    for draft in drafts if holders else ():
        if draft in claims:
            continue
        hashes = likeness.word_hashes(draft.traits.text)
        votes = Counter(e for word in hashes if len(found := holders.get(word, ())) <= _MOST_CANDIDATES for e in found)
        for entry in (entry for entry, shared in votes.items() if shared >= 3):
            sample = likeness.sketched_hashes(entry.sketch)
            share = len(sample & hashes) / len(sample)
            authors = share_authors(entry.surnames, draft.traits.surnames)
            retitled = bool(entry.title and draft.title_key)
            conflicting = {key.partition(":")[0] for key in entry.identifiers} & draft.traits.identifiers.keys()
            if authors is not False and not conflicting and share >= (0.5 if authors else 0.7) + 0.15 * retitled:
                yield share, entry, draft
