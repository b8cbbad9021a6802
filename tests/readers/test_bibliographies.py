"""BibTeX, RIS and MEDLINE as people and databases write them."""

import pytest

from papershelf.core.settings.sources import Source
from papershelf.readers import read_sources
from tests.support import read


def facts(record, *names):
    values = (getattr(record, name) for name in names)
    return tuple(
        [one.text for one in v] if n in ("authors", "editors") else v for n, v in zip(names, values, strict=True)
    )


@pytest.mark.parametrize(
    "entry",
    [
        "@article{k, title={Nests} author={Ada Quill} year=2020 journal={Birds}}",
        '@article{k\n title={Nests},, author={Ada Quill},\n year=2020, journal="Birds",}',
        "@article{title={Nests}, author={Ada Quill}, year=2020, journal={Birds}}",
        "@article{\n title={Nests}, author={Ada Quill}, year=2020, journal={Birds}}",
        "@ARTICLE (k, % a { in a comment\n title={Nests}, % x=1,\n author={Ada Quill}, year=2020, journal={Birds})",
        "@article{k, title={Nests}, author={Ada Quill\n % and Bo Wren\n}, date={2020-03}, journaltitle={Birds}}",
        "% @misc{a, title={No}}\n@comment{\n@misc{b, title={No}}\n}\nAsk ada@example.org.\n"
        '@article{k, title={Nests}, author={Ada Quill}, year=2020, journal=bi # "rds"}\n@string{bi="Bi"}',
        "@xdata{j, journal={Birds}, year=2020}\n@article{k, title={Nests}, author={Ada Quill}, xdata={j}}",
    ],
    ids=range(8),
)
def test_sloppy_bibtex_gives_the_same_paper(entry):
    reading = read("a.bib", entry)
    [record] = reading.records
    assert facts(record, "title", "authors", "year", "venue") == ("Nests", ["Ada Quill"], 2020, "Birds")
    assert not reading.warnings


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("@misc{a, title={Nests}, year=2020\n\n", "closing brace is missing"),
        ("@misc{a, title={Nests}},\n year=2020}\n", "before its last fields"),
        ("@misc{a, title={Nests}, year=2020, journal=jbirds}\n", 'no @string defines "jbirds"'),
        ("@misc{a, title={Nests}, year=2020, crossref={gone}}\n", '"gone" names no entry'),
    ],
)
def test_a_doubtful_entry_is_kept_with_a_warning(entry, cause):
    reading = read("none/a.bib", f"\n{entry}@misc{{b, title={{Eggs}}}}")
    assert [facts(record, "title", "year") for record in reading.records] == [("Nests", 2020), ("Eggs", None)]
    [warning] = reading.warnings
    assert (warning.place.number, cause in warning.cause) == (2, True)


def test_a_value_that_swallows_the_next_fields_is_not_kept():
    reading = read("a.bib", "@misc{a, title={Nests {of, author={Ada Quill}\n}\n@misc{b, title={Eggs}}")
    assert ([record.title for record in reading.records], len(reading.warnings)) == (["Eggs"], 1)


def test_strings_and_volumes_come_from_the_other_files_of_a_folder(tmp_path):
    (tmp_path / "z-names.bib").write_text("@string{press = {Nest Press}}")
    (tmp_path / "volumes.bib").write_text(
        "@proceedings{V, title={Meeting}, subtitle={Papers}, editor={Bo Wren}, publisher=press, year=2019, month=may,"
        " doi={10.1000/volume}}"
    )
    (tmp_path / "a.bib").write_text("@inproceedings{a, title={Nests}, crossref={v}, pages={3--9}}")
    readings, _ = read_sources([Source(tmp_path)])
    found = facts(readings[0].records[0], "venue", "editors", "publisher", "year", "month", "pages", "doi")
    assert found == ("Meeting: Papers", ["Bo Wren"], "Nest Press", 2019, 5, "3-9", "")
    assert not [warning for reading in readings for warning in reading.warnings]


@pytest.mark.parametrize(
    ("fields", "name", "value"),
    [
        ("journal={arXiv preprint arXiv: 2101.00003}", "arxiv", "2101.00003"),
        ("journal={CoRR}, volume={abs/2101.00003}", "volume", ""),
        ("note={arXiv:2101.00003 [cs]}", "arxiv", "2101.00003"),
        ("eprint={2101.00003}, eprinttype={pubmed}", "arxiv", ""),
        ("journal={{\\apjl}}", "venue", "The Astrophysical Journal Letters"),
        ("journal=jacm", "venue", "Journal of the ACM"),
        ("booktitle={Meeting}, venue={Oslo}", "venue", "Meeting"),
        ("howpublished={Nest Seminar}", "venue", "Nest Seminar"),
        ("doi={10.1000/a{\\textunderscore}b}", "doi", "10.1000/a_b"),
        ("url={https://doi.org/10.1000%2Fab}", "doi", "10.1000/ab"),
        ("url={\\url{https://example.org/\\~ada/a\\_b}}", "links", (("paper", "https://example.org/~ada/a_b"),)),
        ("note={See \\href{https://example.org/a}{here}}", "links", (("paper", "https://example.org/a"),)),
        ("subtitle={Or Not}", "title", "Nests? Or Not"),
        ("institution={Nest Lab}", "affiliations", ()),
    ],
)
def test_a_fact_is_found_wherever_bibtex_keeps_it(fields, name, value):
    [record] = read("a.bib", f"@misc{{k, title={{Nests?}}, {fields}}}").records
    assert getattr(record, name) == value


@pytest.mark.parametrize(
    ("lines", "name", "value"),
    [
        ("KW  - nests; eggs\nKW  - moss\nrain", "keywords", ("nests", "eggs", "moss", "rain")),
        ("PY  - ///\nDA  - 2019/05/02/", "year", 2019),
        ("PY  - 2019\nDA  - SEP 22", "month", 9),
        ("AU  - Quill, Ada\nA1  - Quill, A.\nA1  - Wren, Bo", "authors", ["Ada Quill", "Bo Wren"]),
        ("AU  - Wang, Y.\nAU  - Wang, Y.", "authors", ["Y. Wang", "Y. Wang"]),
        ("AU  - Quill, Ada\nWren, Bo", "authors", ["Ada Quill", "Bo Wren"]),
        ("AU  - ORNIS,", "authors", ["ORNIS"]),
        ("A2  - Wren, Bo", "editors", ["Bo Wren"]),
        ("L3  - 10.1000/ab", "doi", "10.1000/ab"),
        ("N1  - Corrects 10.1000/other", "doi", ""),
        ("DO  - https://doi.org/10.1000%2Fab", "doi", "10.1000/ab"),
        ("N1  - arXiv: 2101.00003", "arxiv", "2101.00003"),
        ("JO  - arXiv preprint arXiv:2101.00003", "venue", "arXiv"),
        ("SP  - 3\nEP  - 9", "pages", "3-9"),
        ("SP  - 3\nEP  - 3", "pages", "3"),
        ("SN  - 12345679 (ISSN); 978-3-16-148410-0 (ISBN)", "isbn", "978-3-16-148410-0"),
        ("AB  - We take\nCT - based\nT2 - weighted scans.", "abstract", "We take\nCT - based\nT2 - weighted scans."),
        ("AB  - We count.\nKW - nests", "keywords", ("nests",)),
    ],
)
def test_a_fact_is_found_wherever_ris_keeps_it(lines, name, value):
    [record] = read("a.ris", f"TY  - JOUR\nTI  - Nests\n{lines}\nER  - \n").records
    assert facts(record, name) == (value,)


def test_ris_with_one_space_and_no_end_tags():
    records = read("a.ris", "TY - JOUR\nTI - Nests\nKW - moss\nTY - BOOK\nTI - Eggs").records
    assert [facts(one, "title", "keywords", "entry_type") for one in records] == [
        ("Nests", ("moss",), "article"),
        ("Eggs", (), "book"),
    ]


def test_medline_keeps_groups_in_their_place_and_addresses_with_their_authors():
    text = (
        "PMID- 1\nTI  - Nests.\nFAU - Quill, Ada\nAU  - Quill A\nAD  - Nest Institute, Oslo. ada@example.org\n"
        "CN  - Heron Study Group\nFAU - Wren, Bo\nAU  - Wren B\nFIR - Fox, Cy\nAD  - Elsewhere\n"
        "DP  - 2016 Nov 10\nVI  - 3\nIP  - 2\nPG  - 10-9\nIS  - 1234-5679 (Print)\nIS  - 1234-5679 (Linking)"
    )
    [record] = read("a.nbib", text).records
    assert facts(record, "authors", "month", "volume", "number", "pages", "issn") == (
        (["Ada Quill", "Heron Study Group", "Bo Wren"], 11, "3", "2", "10-9", "1234-5679")
    )
    assert [bool(name.affiliations) for name in record.authors] == [True, False, False]
    assert "example.org" not in repr(record)
