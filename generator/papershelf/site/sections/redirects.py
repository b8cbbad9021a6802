"""A small page at every former address."""

from collections.abc import Iterator

from papershelf.site import addresses
from papershelf.site.documents import Section


class Redirects(Section):
    def files(self) -> Iterator[tuple[str, bytes]]:
        moves, where = self.catalog.moves, self.writer.addresses
        people = {person.slug: person for person in self.catalog.people}
        targets = {f"papers/{old}": new and where.url(f"papers/{new}") for old, new in moves.papers.items()}
        for old, new in moves.authors.items():
            targets[f"authors/{old}"] = where.author_url(people[new]) if new else where.url(addresses.AUTHORS)
        for old, new in moves.tracks.items():
            targets[f"tracks/{old}"] = where.url(f"tracks/{new}" if new else addresses.TRACKS)
        for page, target in targets.items():
            yield where.file(page), self.writer.render("redirect.html", root=where.root(page), target=target).encode()
