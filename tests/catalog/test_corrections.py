import json

import pytest
import yaml

from papershelf.core.errors import ShelfError
from tests.support import digest, paper, shelf_of

PAPERS = [paper(1, doi="10.1000/one"), paper(2, title=None), paper(3, track="Practice · Tools")]


def corrected(root, text, papers=PAPERS):
    digest(root, papers)
    (root / "corrections.yml").write_text(text)
    return shelf_of(root)


def by_abstract(shelf):
    found = {one.abstract.source: one for one in shelf.catalog.papers}
    return [found.get(one["abstract"]) for one in PAPERS]


def test_fields_are_set_and_the_address_stays(tmp_path):
    before = by_abstract(corrected(tmp_path, ""))
    shelf = corrected(
        tmp_path,
        f"""papers:
        - {{paper: "{PAPERS[1]["abstract"][:50]}", title: NO, authors: "Cy Fox et al.", year: 1999, featured: yes}}
        - {{paper: 10.1000/one, note: "**Read** it", links: {{code: "https://example.org/c"}}}}
        - {{paper: "https://example.org/papers/{before[2].id}.html", hidden: true}}""",
    )
    first, second, third = by_abstract(shelf)
    assert (second.id, second.title.plain, second.year, second.featured) == (
        before[1].id,
        "NO",
        1999,
        True,
    )
    assert ([person.name.text for person in second.authors], second.authors_truncated) == (["Cy Fox"], True)
    assert (first.note, first.links[0].kind, third, shelf.warnings) == ("**Read** it", "code", None, [])


def test_merge_and_keep_apart(tmp_path):
    ids = [one.id for one in by_abstract(corrected(tmp_path, ""))]
    catalog = corrected(tmp_path, f"papers: [{{merge: [{ids[0]}, {ids[1]}]}}]").catalog
    [(former, kept)] = catalog.moves.papers.items()
    assert (len(catalog.papers), {former, kept}) == (2, set(ids[:2]))
    twins = [PAPERS[0], PAPERS[0] | {"year": 2020}]
    assert len(corrected(tmp_path, "", twins).catalog.papers) == 1
    assert len(corrected(tmp_path, "papers: [{apart: ['list.jsonl:1', 'list.jsonl:2']}]", twins).catalog.papers) == 2


def test_people_are_renamed_merged_and_split(tmp_path):
    catalog = corrected(
        tmp_path,
        """people:
        - {name: ada authorb, rename: ada lower}
        - {merge: [Ada Authorc, Ada Authord]}
        - {name: Bo Common, label: North, papers: [10.1000/one]}""",
    ).catalog
    assert {person.slug: (person.name.text, len(own)) for person, own in catalog.people.items()} == {
        "ada-lower": ("ada lower", 1),
        "ada-authorc": ("Ada Authorc", 2),
        "bo-common": ("Bo Common", 2),
        "bo-common--north": ("Bo Common", 1),
    }
    assert catalog.moves.authors == {"ada-authorb": "ada-lower", "ada-authord": "ada-authorc"}


def test_people_are_kept_apart(tmp_path):
    names = ["Ada Quill", "Ada W. Quill", "Ada W Quill", "Remi Fox", "Rémi Fox"]
    papers = [paper(number, authors=[name]) for number, name in enumerate(names)]
    text = "people: [{apart: [Ada Quill, Ada W. Quill]}, {apart: [Remi Fox, Rémi Fox]}]"
    people = corrected(tmp_path, text, papers).catalog.people
    assert [(person.slug[:10], person.name.text, len(own)) for person, own in people.items()] == [
        ("ada-quill", "Ada Quill", 1),
        ("ada-w-quil", "Ada W. Quill", 2),
        ("remi-fox", "Remi Fox", 1),
        ("remi-fox--", "Rémi Fox", 1),
    ]
    assert "ada-w-quill" in {person.slug for person in people}


def test_a_venue_brings_its_year_and_presentation(tmp_path):
    text = """papers:
    - {paper: 10.1000/one, venue: ICML 2025 Spotlight}
    - {paper: 'list.jsonl:2', venue: ACL 2025, year: 2024}"""
    first, second, _ = by_abstract(corrected(tmp_path, text))
    assert (first.edition, first.presentation, second.edition) == ("ICML 2025", "spotlight", "ACL 2024")


def test_a_record_is_named_as_check_prints_it(tmp_path):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "more.json").write_text(json.dumps([paper(8), paper(9)]))
    place = next(
        one.place
        for one in corrected(tmp_path, "").catalog.papers
        if one.title and one.title.plain == paper(9)["title"]
    )
    assert place.unit != "line"
    shelf = corrected(tmp_path, f"papers: [{{paper: '{place}', featured: true}}]")
    assert [one.title.plain for one in shelf.catalog.papers if one.featured] == [paper(9)["title"]]


def test_an_area_is_renamed_with_its_topics(tmp_path):
    catalog = corrected(tmp_path, "tracks: [{track: practice, rename: Theory}]").catalog
    assert [track.label for track in catalog.tracks] == ["Theory", "Theory · Bounds", "Theory · Tools"]
    assert catalog.moves.tracks == {"practice": "theory", "practice/tools": "theory/tools"}


def test_what_matches_nothing_warns_with_the_nearest_match(tmp_path, cli):
    text = f"papers:\n- paper: {PAPERS[0]['title']}x\npeople:\n- {{name: Bo Comon, rename: X}}\n"
    text += "tracks:\n- {track: Theroy, rename: X}"
    warnings = sorted(map(str, corrected(tmp_path, text).warnings))
    for warning, line, nearest in zip(warnings, (2, 4, 6), (PAPERS[0]["title"], "Bo Common", "Theory"), strict=True):
        assert warning.startswith(f"corrections.yml:{line}: ")
        assert f'Did you mean "{nearest}"?' in warning
    cli("check")
    assert "3 warnings" in cli("check", "--strict", status=1).err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("papers:\n- paper: x\n  titel: y", ':2: unknown key "titel". Did you mean "title"'),
        ("papers:\n- {paper: x, year: soon}", ":2: year"),
    ],
)
def test_a_mistake_in_the_file_is_an_error(tmp_path, text, message):
    with pytest.raises(ShelfError, match=message):
        corrected(tmp_path, text)


def test_check_accounts_for_every_record_and_its_suggestions_work(tmp_path, cli):
    papers = [*PAPERS, PAPERS[0], paper(4, status="Reject"), paper(5, authors=["Common Bo"], abstract=r"We use \ours.")]
    digest(tmp_path, papers)
    report = cli("check").out
    for line in (
        "JSON Lines, utf-8",
        "6 read = 4 kept + 1 merged + 1 skipped",
        "rejected: line 5",
        "line 4 with",
        "\\ours",
    ):
        assert line in report
    suggested = report[report.index("# These may") :]
    assert yaml.safe_load(suggested) == {"people": [{"merge": ["Bo Common", "Common Bo"]}]}
    assert "Common Bo" not in [person.name.text for person in corrected(tmp_path, suggested, papers).catalog.people]
