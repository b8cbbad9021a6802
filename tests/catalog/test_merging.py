import itertools

import pytest

from papershelf.exports import export
from tests.support import paper, prose, shelf_of, write_papers

A = paper(1)
REVISED = A["abstract"].replace("We study", "Here we examine") + " Code will follow."
PLACEHOLDER = (
    "The abstract of this contribution will be made available to registered participants after the event has ended."
)


def merged(root, *files):
    for number, papers in enumerate(files):
        write_papers(root / "papers" / f"{number}.jsonl", papers if isinstance(papers, list) else [papers])
    return shelf_of(root).catalog.papers


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (A | {"doi": "10.1000/X"}, paper(2, authors=A["authors"], url="https://doi.org/10.1000/x")),
        (A | {"arxiv": "2601.00001v1"}, paper(2, doi="10.48550/arXiv.2601.00001")),
        (A, {"title": A["title"].upper() + ".", "authors": "Authorb, A.; Common, B."}),
        (A, {"title": A["title"]}),
        (A, {"abstract": REVISED, "authors": A["authors"]}),
        (A, A | {"title": "Retitled for the proceedings"}),
    ],
)
def test_one_paper(tmp_path, first, second):
    assert len(merged(tmp_path, first, second)) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (paper(1, title="Introduction", authors=["Ada Quill"]), paper(2, title="Introduction", authors=["Bo Wren"])),
        (
            {"title": "Editorial", "authors": ["Ada Quill"], "year": 2020},
            {"title": "Editorial", "authors": ["Ada Quill"], "year": 2021},
        ),
        (paper(1, abstract="To follow."), paper(2, abstract="To follow.")),
        (paper(1, abstract=PLACEHOLDER, authors=["Ada Quill"]), paper(2, abstract=PLACEHOLDER, authors=["Bo Wren"])),
        (A | {"title": "Sorting, Part I"}, A | {"title": "Sorting, Part II"}),
        (A | {"doi": "10.1000/a"}, A | {"doi": "10.1000/b", "abstract": prose(2)}),
        (
            paper(1, doi="10.1000/book", title="Rivers", authors=["Ada Quill"]),
            paper(2, doi="10.1000/book", title="Hills", authors=["Bo Wren"]),
        ),
        (A, {"abstract": prose(2), "authors": A["authors"]}),
        (A, {"abstract": prose(2), "title": A["title"]}),
    ],
)
def test_two_papers_with_ids_of_their_own(tmp_path, first, second):
    assert len({one.id for one in merged(tmp_path, first, second)}) == 2


def test_an_untitled_record_does_not_bridge_two_papers(tmp_path):
    assert len(merged(tmp_path, A | {"title": "Part 1"}, A | {"title": "Part 2"}, A | {"title": None})) == 2


def test_the_best_of_each_in_any_order(tmp_path):
    records = [
        {"abstract": A["abstract"], "authors": "Ada Authorb et al.", "track": "Theory · Bounds"},
        A | {"track": "Theory", "venue": "ICML 2026 Oral"},
        {"title": A["title"].upper(), "abstract": A["abstract"][:400] + "…", "doi": "10.1000/x"},
    ]
    outputs = set()
    for order in itertools.permutations(records):
        [one] = merged(tmp_path, *order)
        shelf = shelf_of(tmp_path)
        outputs.add("".join(export(shelf.catalog, shelf.markup, "jsonl", lambda one: one.id)))
    assert len(outputs) == 1
    assert (one.title.plain, one.abstract.plain, one.track.label) == (A["title"], A["abstract"], "Theory · Bounds")
    assert (len(one.authors), one.authors_truncated, one.doi, one.edition) == (
        2,
        False,
        "10.1000/x",
        "ICML 2026",
    )


def test_ids_are_those_of_the_first_release(tmp_path):
    """Without a lock file, addresses rest on these."""
    abstract = r"We prove that $\alpha$-sorted lists of Schr\"odinger's cats can be **learned** "
    abstract += r"from 5\% of their noisy pairs, and never fewer."
    found = merged(tmp_path, {"abstract": abstract, "id": "mine12345"}, {"title": "On Lists", "authors": ["Ada Quill"]})
    assert sorted(one.id for one in found) == ["604983e242f9", "8acb7e2a9777"]
