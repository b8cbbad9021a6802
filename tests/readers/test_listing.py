import textwrap

import pytest

from papershelf.core.errors import ShelfError
from tests.support import prose, read

ENTRIES = [
    ("Optimization · Large Scale, Parallel and Distributed", "Ada Quill, Bo Wren Jr., Cy Fox 等", prose(1)),
    (None, "Dee Solo", prose(2)),
    ("Probabilistic Methods", "Émile Rook, Fay Lark", prose(3)),
    ("Theory · Bounds", "gus heron", prose(4)),
    ("Theory", "Hal Crane, Ida Swift", prose(5)),
]
TITLES = ["Can Trees Learn?", "Deep Minds, Shallow Hearts", "On sorting, again.", "Lantern", "Nets: A Very Long Survey"]


def listing(entries=ENTRIES, header="论文检索", inner="\n\n", outer="\n\n", width=0):
    def block(text):
        return "\n\n".join(textwrap.fill(part, width) for part in text.split("\n\n")) if width else text

    return (
        outer.join(filter(None, [header, *(inner.join(map(block, filter(None, entry))) for entry in entries)])) + "\n"
    )


def papers(content, **settings):
    reading = read("list.txt", content, **settings)
    assert not reading.warnings
    return [
        (r.track, [n.text for n in r.authors], r.authors_truncated, " ".join(r.abstract.split()))
        for r in reading.records
    ]


def test_the_clean_file():
    assert papers(listing()) == [
        (
            ("Optimization", "Large Scale, Parallel and Distributed"),
            ["Ada Quill", "Bo Wren Jr.", "Cy Fox"],
            True,
            prose(1),
        ),
        ((), ["Dee Solo"], False, prose(2)),
        (("Probabilistic Methods",), ["Émile Rook", "Fay Lark"], False, prose(3)),
        (("Theory", "Bounds"), ["gus heron"], False, prose(4)),
        (("Theory",), ["Hal Crane", "Ida Swift"], False, prose(5)),
    ]


VARIANTS = {
    "no header": listing(header=None),
    "another header": listing(header="My Reading"),
    "no blank lines": listing(inner="\n", outer="\n"),
    "blank lines between entries only": listing(inner="\n"),
    "wrapped": listing(width=72),
    "narrowly wrapped": listing(width=30),
    "wrapped without blank lines": listing(inner="\n", outer="\n", width=80),
    "crlf": listing().replace("\n", "\r\n"),
    "bom": listing().encode("utf-8-sig"),
    "utf-16": listing().encode("utf-16"),
    "utf-16 without bom": listing().encode("utf-16-le"),
    "gbk": listing().encode("gb18030"),
    "arrows": listing().replace(" · ", "->"),
    "semicolons": listing().replace("Quill, Bo Wren Jr., ", "Quill; Bo Wren, Jr.; "),
    "full-width commas": listing().replace("Rook, ", "Rook，"),
    "and": listing().replace("Rook, ", "Rook and "),
    "et al": listing().replace("等", "et al."),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variants_give_the_same_papers(name):
    assert papers(VARIANTS[name]) == papers(listing())


@pytest.mark.parametrize("header", ["论文检索", "My Reading"])
def test_pasted_pages(header):
    assert papers(listing(header=header) + "\ufeff" + listing(header=header)) == 2 * papers(listing())


@pytest.mark.parametrize("title_first", [True, False])
@pytest.mark.parametrize("shape", [{}, {"inner": "\n", "outer": "\n"}, {"width": 60}, {"header": "My Reading"}])
def test_title_blocks(title_first, shape):
    entries = [
        (title, track, *rest) if title_first else (track, title, *rest)
        for title, (track, *rest) in zip(TITLES, ENTRIES, strict=True)
    ]
    assert papers(listing(entries, **shape)) == papers(listing())
    assert [record.title for record in read("list.txt", listing(entries, **shape)).records] == TITLES


@pytest.mark.parametrize("second", [prose(9), "Code is available.", "Code: https://example.org/x"])
def test_two_paragraphs(second):
    entries = [(track, authors, f"{abstract}\n\n{second}") for track, authors, abstract in ENTRIES]
    assert [record.abstract for record in read("list.txt", listing(entries)).records] == [e[2] for e in entries]


def test_a_block_that_could_be_title_or_track_asks_for_the_layout():
    text = listing([("Deep Residual Learning", "Ada Quill", prose(1)), ("Online Convex Games", "Bo Wren", prose(2))])
    with pytest.raises(ShelfError, match=r"list\.txt:3: .*title or a track.*`layout:`"):
        papers(text)
    assert papers(text, layout=("track", "authors", "abstract"))[0][0] == ("Deep Residual Learning",)
    assert read("list.txt", text, layout=("title", "authors", "abstract")).records[1].title == "Online Convex Games"


def test_a_block_that_could_be_header_or_track_asks_for_the_header():
    text = listing(ENTRIES[1:], header="My Reading")
    with pytest.raises(ShelfError, match=r"list\.txt:1: .*`header:"):
        papers(text)
    assert papers(text, header="My Reading")[0][0] == ()
    assert papers(text, header="")[0][0] == ("My Reading",)


def test_a_missing_abstract_shifts_nothing():
    reading = read("list.txt", listing([ENTRIES[0][:2], ENTRIES[3], ENTRIES[0][:2]]))
    assert [(record.track, record.abstract) for record in reading.records] == [(("Theory", "Bounds"), prose(4))]
    assert [problem.place.number for problem in reading.warnings] == [3, 13]
