"""What a citation needs survives every export."""

import json

import bibtexparser
import pytest
import rispy

from papershelf.exports import citations
from tests.support import shelf_of

BIBTEX = r"""
@article{quill:20, title={Nests}, author={Quill, Ada and {Heron Group}},
  journal={Birds \& Eggs}, year=2020, month=mar,
  volume=3, number={2--3}, pages={10--19}, issn={1234-5679}, doi={10.1000/nests}, eprint={2001.00001}}
@incollection{wren, title={Eggs}, author={Bo Wren}, booktitle={The Book},
  editor={van Fox, Jr, Cy and Di Lark}, year=2019,
  publisher={Nest Press}, address={Oslo}, series={Notes}, edition={Second}, isbn={978-3-16-148410-0}, pages={e12}}
@book{10.1000/1, title={Moss}, editor={Di Lark}, publisher={Nest Press}, year=2018}
@phdthesis{phd, title={Rivers}, author={Cy Fox}, school={Nest University}, year=2017}
@mastersthesis{msc, title={Ponds}, author={Cy Fox}, school={Nest University}, year=2016}
@techreport{report, title={Walls}, author={Cy Fox}, institution={Nest Lab}, number={TR-7}, year=2015}
@dataset{data, title={Counts}, author={Cy Fox}, year=2014}
@proceedings{v, booktitle={Proceedings of the Third Nest Meeting}, shortname={NEST}, year=2013, publisher={PMLR}}
@inproceedings{talk, title={Twigs}, author={Cy Fox}, crossref={v}}
"""
KEPT = (
    "venue proceedings year month volume number pages publisher publisher_place series book_edition editors isbn issn "
    "citation_key entry_type doi arxiv authors"
).split()


@pytest.fixture
def exported(tmp_path, cli):
    (tmp_path / "a.bib").write_text(BIBTEX)
    return lambda name, source="a.bib": cli("export", source, "--format", name).out


@pytest.mark.parametrize("name", ["jsonl", "bibtex", "ris", "csl", "csv"])
def test_everything_comes_back_from_an_export(tmp_path, exported, name):
    def kept(source):
        papers = map(json.loads, exported("jsonl", source).splitlines())
        return {paper["title"]: {key: paper[key] for key in KEPT} for paper in papers}

    (tmp_path / "back.dat").write_text(exported(name))
    before = kept("a.bib")
    assert kept("back.dat") == before
    assert all(any(paper[key] for paper in before.values()) for key in KEPT)


def test_each_type_has_the_fields_that_bibtex_requires(exported):
    entries = bibtexparser.parse_string(exported("bibtex")).entries_dict
    wanted = {
        "quill:20": ("article", {"journal": r"Birds \& Eggs", "pages": "10--19", "month": "mar", "volume": "3"}),
        "wren": ("incollection", {"editor": "van Fox, Jr, Cy and Lark, Di", "publisher": "Nest Press"}),
        "10.1000/1": ("book", {"editor": "Lark, Di", "author": None}),
        "phd": ("phdthesis", {"school": "Nest University"}),
        "msc": ("mastersthesis", {"school": "Nest University"}),
        "report": ("techreport", {"institution": "Nest Lab", "number": "TR-7"}),
        "talk": ("inproceedings", {"booktitle": "Proceedings of the Third Nest Meeting"}),
    }
    for key, (kind, fields) in wanted.items():
        assert (entries[key].entry_type, {name: dict(entries[key].items()).get(name) for name in fields}) == (
            kind,
            fields,
        )


def test_ris_and_csl_use_their_own_names(exported):
    ris = next(entry for entry in rispy.loads(exported("ris")) if entry["title"] == "Nests")
    assert [ris[key] for key in ("start_page", "end_page", "volume", "issn")] == ["10", "19", "3", "1234-5679"]
    csl = next(entry for entry in json.loads(exported("csl")) if entry["title"] == "Nests")
    assert (csl["page"], csl["issued"], csl["citation-key"]) == ("10-19", {"date-parts": [[2020, 3]]}, "quill:20")


def test_a_key_that_two_papers_have_is_written_once(tmp_path, exported):
    (tmp_path / "b.bib").write_text("@misc{k, title={Nests}}\n@misc{K, title={Eggs}}")
    keys = sorted(entry.key.lower() for entry in bibtexparser.parse_string(exported("bibtex", "b.bib")).entries)
    assert (keys[0], keys[1][:2]) == ("k", "k-")


def test_an_unknown_type_with_a_venue_is_no_conference_paper(tmp_path, exported):
    (tmp_path / "a.yml").write_text("- {title: Nests, venue: Ardea, pages: 3-9}")
    assert [exported(name, "a.yml").split("\n")[0][:9] for name in ("bibtex", "ris")] == ["@misc{nes", "TY  - GEN"]
    assert "howpublished = {Ardea}" in exported("bibtex", "a.yml")
    [paper] = shelf_of(tmp_path, sources="a.yml").catalog.papers
    assert citations.meta_tags(paper) == [("firstpage", "3"), ("lastpage", "9")]


@pytest.mark.parametrize("name", ["bibtex", "ris", "csl"])
def test_the_publishers_own_fields_come_back_too(tmp_path, cli, name):
    own = {"标签": ["a, b", "c"], "gist": "Up 5% & more", "talk": "https://example.org/a_b?c=1&d=2"}
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "a.dat").write_text(json.dumps([{"title": "Nests", "authors": "Ada Quill"} | own]))
    kinds = "{标签: {kind: tags}, gist: {kind: text}, talk: {kind: link}}"
    (tmp_path / "mkdocs.yml").write_text(f"site_name: A\nplugins:\n  - papershelf:\n      fields: {kinds}\n")
    (tmp_path / "papers" / "a.dat").write_text(cli("export", "--format", name).out)
    back = json.loads(cli("export").out)["fields"]
    assert back | {"gist": back["gist"].replace("\\", "")} == own
