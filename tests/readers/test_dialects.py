"""Tagged text other than RIS. Papers and people are invented."""

import pytest

from tests.support import read

ENDNOTE = """%0 Journal Article
%A Quill, Ada
%A Wren, Bo
%T Moss in Winter
%J Bryology
%D 2020
%P 3-9
%K moss;frost
%X We study moss.
%R 10.1000/moss

"""
REFWORKS = """RT Journal Article
SR 1
A1 Quill, Ada;Wren, Bo
T1 Moss in Winter
JF Bryology
YR 2020
OP 3-9
K1 moss;frost
AB We study moss.
DO 10.1000/moss

"""
WEB_OF_SCIENCE = """PT J
AU Quill, A
   Wren, B
AF Quill, Ada
   Wren, Bo
TI Moss in
   Winter
SO Bryology
DE moss; frost
AB We study moss.
PY 2020
BP 3
EP 9
DI 10.1000/moss
ER

"""


@pytest.mark.parametrize("text", [ENDNOTE * 2, REFWORKS * 2, f"FN Web of Science\nVR 1.0\n{WEB_OF_SCIENCE * 2}EF\n"])
def test_each_gives_the_same_papers(text):
    reading = read("saved.txt", text.replace("\n", "\r\n"))
    assert (len(reading.records), reading.warnings) == (2, [])
    for one in reading.records:
        assert (one.title, one.abstract, one.venue, one.year) == ("Moss in Winter", "We study moss.", "Bryology", 2020)
        assert [name.text for name in one.authors] == ["Ada Quill", "Bo Wren"]
        assert (one.pages, one.keywords, one.doi) == ("3-9", ("moss", "frost"), "10.1000/moss")
        assert one.entry_type == "article"


def test_columns_that_are_named_in_two_languages():
    [one] = read("a.csv", "Title-题名,Source-文献来源,Year-年,DOI-DOI\n苔藓,植物学报,2020,10.1000/moss\n").records
    assert (one.title, one.venue, one.year, one.doi) == ("苔藓", "植物学报", 2020, "10.1000/moss")
