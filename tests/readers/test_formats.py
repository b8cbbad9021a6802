import gzip
import io
import json
import lzma

import openpyxl
import pytest
import xlwt

from papershelf.core.model import Link
from papershelf.core.settings.sources import Source
from papershelf.readers import read_sources
from tests.support import read

TITLE, ABSTRACT = "Trees, Again", "We sort 5% of trees."
RECORD = {"title": TITLE, "authors": ["Ada Quill", "Émile Rook"], "abstract": ABSTRACT, "year": 2026}
ROWS = [
    ["Export of Monday"],
    [],
    ["Paper Title", "AUTHORS", "Abstract", "Year"],
    [],
    [TITLE, "Quill, Ada; Rook, Émile", ABSTRACT, 2026],
]
CSV = f'Title,Authors,Abstract,Year\n"{TITLE}",Ada Quill|Émile Rook,{ABSTRACT},2026\n'


def workbook(is_old):
    file = io.BytesIO()
    if is_old:
        book = xlwt.Workbook()
        sheet = book.add_sheet("Papers")
        for y, row in enumerate(ROWS):
            for x, value in enumerate(row):
                sheet.write(y, x, value)
    else:
        book = openpyxl.Workbook()
        book.active.append(["Notes only"])
        sheet = book.create_sheet("Papers")
        for row in ROWS:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


FILES = {
    "csv": CSV,
    "csv in cp1252": CSV.encode("cp1252"),
    "csv.gz": gzip.compress(CSV.encode()),
    "csv.xz": lzma.compress(CSV.encode()),
    "tsv": "\n".join("\t".join(map(str, row)) for row in ROWS),
    "chinese csv": f"标题;作者;摘要;年份\n{TITLE};Ada Quill，Émile Rook;{ABSTRACT};2026年".encode("gb18030"),
    "xlsx": workbook(False),
    "xls": workbook(True),
    "json": json.dumps({"papers": [RECORD]}, indent=1),
    "jsonl": json.dumps(RECORD) + "\n",
    "yaml": f"- title: {TITLE}\n  authors: [Ada Quill, Émile Rook]\n  abstract: {ABSTRACT}\n  year: 2026",
    "openreview 1": json.dumps({"notes": [{"id": "abcdefgh", "content": RECORD}]}),
    "openreview 2": json.dumps(
        {"notes": [{"id": "abcdefgh", "content": {k: {"value": v} for k, v in RECORD.items()}}]}
    ),
    "csl": json.dumps(
        [
            {
                "title": TITLE,
                "abstract": ABSTRACT,
                "author": [{"family": "Quill", "given": "Ada"}, {"family": "Rook", "given": "Émile"}],
                "issued": {"date-parts": [[2026, 1]]},
            }
        ]
    ),
    "bibtex": '@string{y = "2026"}\n@Article{k, Title = {{T}rees, {{Again}}}, year = y,\n'
    f'author = {{Quill, Ada and {{\\\'E}}mile Rook}}, abstract = "{ABSTRACT}"}}',
    "ris": f"\ufeffTY  - JOUR\nTI  - {TITLE}\nAU  - Quill, Ada\nAU  - Rook, Émile\nAB  - {ABSTRACT}\nPY  - 2026///\n",
    "ris from a word processor": f"TY  - JOUR\nTI\xa0 – {TITLE}\nAU  - Quill, Ada\nAU  - Rook, Émile\n"
    f"AB  -{ABSTRACT}\nPY  - 2026",
    "yaml with a hard space": f"- title:\xa0{TITLE}\n  authors: Ada Quill; Émile Rook\n  abstract: {ABSTRACT}\n"
    "  year: 2026",
    "medline": f"PMID- 1\nTI  - Trees,\n      Again.\nAB  - {ABSTRACT}\n"
    "FAU - Quill, Ada\nFAU - Rook, Émile\nDP  - 2026 Jan",
    "acl": '<collection id="2026.acl"><volume id="long"><meta><year>2026</year></meta><paper id="1">'
    "<title><fixed-case>T</fixed-case>rees, Again</title><author><first>Ada</first><last>Quill</last></author>"
    f"<author><first>Émile</first><last>Rook</last></author><abstract>{ABSTRACT}</abstract></paper></volume></collection>",
    "atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/abs/2601.00001v2</id>'
    f"<title>{TITLE}</title><summary>{ABSTRACT}</summary><published>2026-01-01T00:00:00Z</published>"
    "<author><name>Ada Quill</name></author><author><name>Émile Rook</name></author></entry></feed>",
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_known_by_its_content_and_gives_the_same_paper(name):
    reading = read("papers.dat", FILES[name])
    [record] = reading.records
    assert (record.title, record.abstract, record.year) == (TITLE, ABSTRACT, 2026)
    assert [author.text for author in record.authors] == RECORD["authors"]
    assert not reading.warnings


def test_bibtex_keeps_repeated_keys_and_fields_and_reports_a_broken_entry():
    reading = read(
        "a.bib", "@misc{k, title={A}}\n@misc{k, title={B}, title={C}}\n@misc{m, title={D\n@misc{n, title={E}}"
    )
    assert [record.title for record in reading.records] == ["A", "B", "E"]
    assert [str(problem.place) for problem in reading.warnings] == ["a.bib:3"]


def test_yaml_scalars_stay_text():
    [record] = read("a.yml", "- {title: NO, arxiv: 2401.10000, track: 12:30}").records
    assert (record.title, record.arxiv, record.track) == ("NO", "2401.10000", ("12:30",))


def test_a_virtual_site_with_its_abstracts_apart(tmp_path):
    event = {"id": 7, "name": TITLE, "authors": [{"fullname": "Ada Quill"}], "topic": "A->B", "eventtype": "Oral"}
    site = {"count": 1, "next": None, "results": [event | {"virtualsite_url": "/virtual/2026/oral/7"}]}
    (tmp_path / "iclr-2026-orals-posters.json").write_text(json.dumps(site))
    (tmp_path / "iclr-2026-abstracts.json").write_text(json.dumps({"7": ABSTRACT}))
    readings, _ = read_sources([Source(tmp_path)])
    [record] = readings[1].records
    assert (record.abstract, record.track, record.presentation) == (ABSTRACT, ("A", "B"), "oral")
    assert (record.venue, record.year, record.links) == (
        "ICLR",
        2026,
        (Link("paper", "https://iclr.cc/virtual/2026/oral/7"),),
    )
    assert "from the file's name" in readings[1].guesses[0]
    assert not readings[0].warnings


def test_rejected_and_withdrawn_papers_and_front_matter_are_counted():
    text = "title,decision,venue\nA,Reject,\nB,,ICLR 2026 Conference Withdrawn Submission\nC,,Submitted to ICLR 2026\n"
    reading = read("a.csv", text + "Preface,,\nD,Accept (spotlight),ICLR 2026\n")
    assert [skip.reason for skip in reading.skipped] == ["rejected", "withdrawn", "rejected", "front matter"]
    assert [(r.title, r.presentation, r.venue, r.year) for r in reading.records] == [("D", "spotlight", "ICLR", 2026)]


def test_private_columns_and_addresses_do_not_get_through():
    text = "title,authors,abstract,review,email\n"
    text += "A,Ada Quill (ada@example.org),Ask bo@example.org on pass@k.,secret,c@example.org"
    [record] = read("a.csv", text).records
    assert record.abstract == "Ask [e-mail] on pass@k."
    assert "example.org" not in repr(record)
    assert "secret" not in repr(record)


def test_columns_and_source_settings():
    [record] = read(
        "icml2020.csv",
        "Heading,Who\nA,Ada Quill",
        columns={"Heading": "title", "Who": "authors"},
        venue="X",
        track="B->C",
    ).records
    assert (record.title, record.authors[0].text, record.venue, record.year, record.track) == (
        "A",
        "Ada Quill",
        "X",
        2020,
        ("B", "C"),
    )


def test_stray_files_are_passed_over(tmp_path):
    for name in (".DS_Store", "README.md", "~$list.xlsx", "Thumbs.db"):
        (tmp_path / name).write_bytes(b"\0\1")
    (tmp_path / "list.csv").write_text(CSV)
    readings, strays = read_sources([Source(tmp_path), Source(tmp_path / "list.csv", venue="X")])
    assert ([reading.records[0].venue for reading in readings], len(strays)) == (["X"], 4)
