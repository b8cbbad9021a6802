"""Merging reading lists, as a function. The modules are imported as they are written."""

import json
import random
from itertools import permutations

import pytest

from benchmarks.browser import serving
from tests.support import REPOSITORY

MERGE = """async (jobs) => {
  const { mergeLists } = await import("/reading/merging.js");
  const { listText, parseList } = await import("/common/list-format.js");
  const merged = (job) => Array.isArray(job) ? job.map(merged).reduce((a, b) => parseList(listText(mergeLists(a, b))))
    : parseList(job);
  return jobs.map((job) => listText(merged(job)));
}"""
WORDS = ["relevant", "not", "page 1", "2", "good", "相关", "不", "?", "see", "- a"]
GAPS = [" ", " ", "", ", ", "\n", "\n\n", "\n\n", "\n \n\n"]


@pytest.fixture(scope="module")
def merge(browser):
    """Each job is a list's text, or several jobs to be merged from left to right."""
    with serving(REPOSITORY / "templates" / "browser") as server, browser.new_page() as page:
        page.goto(server.url)
        yield lambda *jobs: page.evaluate(MERGE, jobs)


def listed(papers, **tastes):
    return json.dumps({"format": "papershelf-list", "version": 1, "papers": papers, **tastes})


def noted(note):
    return listed({"00000000": {"added": "2026-01-01T00:00:00.000Z", "heading": "H", "note": note, "read": False}})


def note_of(text):
    return json.loads(text)["papers"]["00000000"]["note"]


def random_list(chance, stem):
    def note():
        more = "".join(chance.choice(GAPS) + chance.choice(WORDS) for _ in range(chance.randrange(4)))
        return chance.choice(["", stem, stem, chance.choice(WORDS)]) + more

    papers = {
        f"0000000{number}": {
            "added": f"2026-01-0{chance.randint(1, 3)}T00:00:00.000Z",
            "heading": chance.choice(["", "One", "Two"]),
            "note": note(),
            "read": chance.random() < 0.3,
        }
        for number in chance.sample(range(4), chance.randint(0, 4))
    }
    return listed(papers, **{key: chance.sample(WORDS, chance.randrange(3)) for key in ("dismissed", "words")})


def test_merging_settles_in_any_order_and_loses_nothing(merge):
    chance = random.Random(1)
    cases = [[random_list(chance, stem) for _ in range(3)] for stem in chance.choices(WORDS, k=200)]
    jobs = [[*map(list, permutations([a, b, c])), [a, [b, c]], [a, b, c, a, b], [[a, b], [c, a]]] for a, b, c in cases]
    results = merge(*(job for ways in jobs for job in ways))
    for number, lists in enumerate(cases):
        first, *others = map(json.loads, results[9 * number : 9 * number + 9])
        assert others == [first] * 8
        for source in map(json.loads, lists):
            assert all(set(source[key]) <= set(first.get(key, [])) for key in ("dismissed", "words"))
            for key, paper in source["papers"].items():
                kept = first["papers"][key]
                assert kept["read"] >= paper["read"] and bool(kept["heading"]) >= bool(paper["heading"])
                # A line that only occurs inside another, as "relevant" in "not relevant", would be lost.
                starts = [line.strip() for line in kept["note"].split("\n")]
                assert all(any(s.startswith(line.strip()) for s in starts) for line in paper["note"].split("\n"))


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("not relevant", "relevant", "not relevant\n\nrelevant"),
        ("Useful", "Useful, see table 2", "Useful, see table 2"),
        ("page 1", "page 12", "page 1\n\npage 12"),
        ("相关", "不相关", "不相关\n\n相关"),
        ("z\n\n\na\n\nz ", "z\n\n\na\n\nz ", "z\n\n\na\n\nz "),
        ("Start\n\nmine", "Start\n\ntheirs", "Start\n\nmine\n\ntheirs"),
    ],
)
def test_two_notes(merge, one, other, joined):
    assert note_of(*merge([noted(one), noted(other)])) == joined


def test_a_note_that_goes_to_and_fro_does_not_multiply(merge):
    here, there = noted("Read first"), noted("Check the proof")
    for addition in (" again", "\n\nAsk Bo", " about it"):
        [there] = merge([there, here])
        there = noted(note_of(there) + addition)
        [here] = merge([here, there])
    assert note_of(here) == "Check the proof\n\nRead first again\n\nAsk Bo about it"
