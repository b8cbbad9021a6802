"""A small page at every former address."""

from collections.abc import Iterator

from papershelf.site import addresses
from papershelf.site.documents import Writer


def redirect_files(writer: Writer) -> Iterator[tuple[str, bytes]]:
    moves, url = writer.catalog.moves, writer.addresses.url
    people = {person.slug: person for person in writer.catalog.people}
    targets = {f"papers/{old}": new and url(f"papers/{new}") for old, new in moves.papers.items()}
    for old, new in moves.authors.items():
        targets[f"authors/{old}"] = writer.addresses.author_url(people[new]) if new else url(addresses.AUTHORS)
    for old, new in moves.tracks.items():
        targets[f"tracks/{old}"] = url(f"tracks/{new}" if new else addresses.TRACKS)
    for page, target in targets.items():
        html = writer.render("redirect.html", root=writer.addresses.root(page), target=target)
        yield writer.addresses.file(page), html.encode()
