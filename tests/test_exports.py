import csv
import io
import json

import bibtexparser
import pytest
import rispy

from tests.support import EXAMPLE, paper, shelf_of, write_papers

AWKWARD = [
    paper(
        1, title="=SUM(A1) & 5% of {a, b}_c in A* and D* #1", authors=["Ada van Quill Jr.", "林晓岚"], keywords=["a, b"]
    ),
    paper(
        2, title=r"$\pi$-Net: <think> \textbf{Twice}", authors=[{"literal": "Rook and Wren Lab"}, "Bo Wren", "et al."]
    ),
    paper(3, title=None, track="+Plus", abstract="@risk: we show that an unbalanced } costs $5.\n\nAnd more."),
    paper(4, abstract="Our data is at https://doi.org/10.1000/data and we build on https://arxiv.org/pdf/2601.00001."),
]


def facts(root):
    return sorted(
        (
            one.id,
            one.title and one.title.plain,
            " ".join(one.abstract.plain.split()),
            [person.name.text for person in one.authors],
            one.authors_truncated,
            one.track and one.track.levels,
            one.edition,
            one.keywords,
            (one.doi, one.arxiv),
        )
        for one in shelf_of(root).catalog.papers
    )


@pytest.fixture
def exported(tmp_path, cli):
    write_papers(tmp_path / "papers" / "awkward.jsonl", AWKWARD)
    for path in EXAMPLE.iterdir():
        (tmp_path / "papers" / path.name).write_bytes(path.read_bytes())
    return lambda name: cli("export", "papers", "--format", name).out


@pytest.mark.parametrize("name", ["jsonl", "bibtex", "ris", "csl", "csv"])
def test_an_export_reads_back_as_the_same_papers(tmp_path, exported, name):
    (tmp_path / "again" / "papers").mkdir(parents=True)
    (tmp_path / "again" / "papers" / "export.dat").write_text(exported(name))
    assert facts(tmp_path / "again") == facts(tmp_path)


def test_json_lines_lose_nothing(tmp_path, exported, cli):
    (tmp_path / "export.jsonl").write_text(text := exported("jsonl"))
    assert cli("export", "export.jsonl").out == text
    line = next(line for line in map(json.loads, text.splitlines()) if line["heading"].startswith("SlowBoil"))
    assert (line["title"], line["path"], line["track"]) == (
        None,
        f"papers/{line['id']}.html",
        ["Optimization", "Learning Rates"],
    )
    assert line["links"] == [{"kind": "code", "url": "https://example.org/slowboil"}]
    assert ("40\\%" in line["abstract"], "40%" in line["abstract_text"], "<math" in line["abstract_html"]) == (
        True,
    ) * 3
    assert line["related"]


def test_independent_parsers_accept_every_entry_and_see_no_made_up_title(exported):
    library = bibtexparser.parse_string(exported("bibtex"))
    assert not library.failed_blocks
    parsed = [
        [dict(entry.items()) for entry in library.entries],
        rispy.loads(exported("ris")),
        json.loads(exported("csl")),
    ]
    for entries in (*parsed, list(csv.DictReader(io.StringIO(exported("csv"))))):
        assert (len(entries), sum(not entry.get("title") for entry in entries)) == (34, 9)


def test_no_cell_runs_as_a_formula(exported):
    cells = [cell for row in csv.reader(io.StringIO(exported("csv"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "'+Plus" in cells
