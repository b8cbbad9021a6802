"""Replies and exports of outside services, in their shape but with invented papers."""

import json

import pytest

from tests.readers.test_bibliographies import facts
from tests.support import read, shelf_of

CITED = ("title", "authors", "venue", "year", "volume", "number", "pages", "doi", "entry_type")
ARTICLE = ("Nests in Winter", ["Ada Quill", "Bo Wren"], "Birds", 2020, "3", "2", "10-19", "10.1000/nests", "article")
CROSSREF = {
    "DOI": "10.1000/nests",
    "type": "journal-article",
    "title": ["Nests in\n   Winter"],
    "author": [{"given": "Ada", "family": "Quill"}, {"given": "Bo", "family": "Wren"}],
    "container-title": ["Birds"],
    "issued": {"date-parts": [[None]]},
    "published-print": {"date-parts": [[2020, 4]]},
    "volume": "3",
    "issue": "2",
    "page": "10-19",
}
OPENALEX = {
    "doi": "https://doi.org/10.1000/nests",
    "title": "Nests in Winter",
    "type": "article",
    "publication_year": 2020,
    "authorships": [{"author": {"display_name": name}, "institutions": []} for name in ARTICLE[1]],
    "primary_location": {"source": {"display_name": "Birds", "type": "journal"}},
    "biblio": {"volume": "3", "issue": "2", "first_page": "10", "last_page": "19"},
    "abstract_inverted_index": {"nest": [1, 3], "Birds": [0], "to": [2]},
}
DBLP = {
    "authors": {"author": [{"@pid": "1", "text": "Ada Quill 0001"}, {"@pid": "2", "text": "Bo Wren"}]},
    "title": "Nests in Winter.",
    "venue": "Birds",
    "type": "Journal Articles",
    "key": "journals/birds/QuillW20",
    "year": "2020",
    "volume": "3",
    "number": "2",
    "pages": "10-19",
    "doi": "10.1000/NESTS",
}
PUBMED = """<?xml version="1.0"?><!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "https://example.org/pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article><Journal><JournalIssue><Volume>3</Volume>
<Issue>2</Issue><PubDate><MedlineDate>2020 Mar-Apr</MedlineDate></PubDate></JournalIssue><Title>Birds</Title></Journal>
<ArticleTitle>Nests in Winter.</ArticleTitle><Pagination><MedlinePgn>10-19</MedlinePgn></Pagination><Abstract>
<AbstractText Label="AIM">CO<sub>2</sub>.</AbstractText><AbstractText Label="RESULT">None.</AbstractText></Abstract>
<AuthorList><Author><LastName>Quill</LastName><ForeName>Ada</ForeName></Author><Author><LastName>Wren</LastName>
<ForeName>Bo</ForeName></Author></AuthorList></Article></MedlineCitation><PubmedData><ReferenceList><Reference>
<ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
<ArticleIdList><ArticleId IdType="doi">10.1000/nests</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
</PubmedArticleSet>"""
REPLIES = {
    "crossref": json.dumps({"status": "ok", "message": {"items": [CROSSREF]}}),
    "crossref, one work": json.dumps({"status": "ok", "message": CROSSREF}),
    "crossref, a reply a line": json.dumps({"message": {"items": [CROSSREF]}}) + '\n{"message": {"items": []}}',
    "openalex": json.dumps({"meta": {}, "results": [OPENALEX]}),
    "openalex, one work": json.dumps(OPENALEX),
    "dblp": json.dumps({"result": {"hits": {"hit": [{"info": DBLP}]}}}),
    "dblp xml": '<dblpperson><r><article key="journals/birds/QuillW20"><author>Ada Quill 0001</author><author>Bo Wren'
    "</author><title>Nests in Winter.</title><pages>10-19</pages><year>2020</year><volume>3</volume><journal>Birds"
    "</journal><number>2</number><ee>https://doi.org/10.1000/nests</ee></article></r></dblpperson>",
    "pubmed": PUBMED,
    "refworks": "Reference Type\tAuthors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tVolume\tIssue\t"
    "Start Page\tOther Pages\tDOI\nJournal Article\tQuill,Ada;Wren,Bo\t"
    "Nests in Winter\tBirds\t2020\t3\t2\t10\t19\t10.1000/nests",
    "covidence": "Title,Authors,Published Year,Published Month,Journal,Volume,Issue,Pages,DOI,Covidence #\n"
    'Nests in Winter,"Quill, Ada; Wren, Bo",2020,,Birds,3,2,10-19,10.1000/nests,#1',
}


@pytest.mark.parametrize("name", REPLIES)
def test_each_service_gives_the_whole_citation(name):
    reading = read("reply.dat", REPLIES[name])
    assert [facts(record, *CITED) for record in reading.records] == [ARTICLE]
    assert not reading.warnings


def test_the_account_of_a_file_names_its_service():
    assert [read("a.json", REPLIES[name]).format for name in ("crossref", "dblp")] == ["Crossref JSON", "DBLP JSON"]


def test_abstracts_come_in_order_and_with_their_labels():
    assert read("a.json", REPLIES["openalex"]).records[0].abstract == "Birds nest to nest"
    assert read("a.xml", PUBMED).records[0].abstract == "AIM: CO<sub>2</sub>.\n\nRESULT: None."


def test_a_crossref_chapter_with_a_group_among_its_authors():
    work = CROSSREF | {
        "type": "book-chapter",
        "subtitle": ["A Count"],
        "container-title": ["Notes on Birds", "The Book of Nests"],
        "author": [{"name": "The NEST Consortium"}],
        "editor": [{"given": "Bo", "family": "Wren"}],
    }
    reading = read("a.json", json.dumps([work, {"DOI": "10.1000/issue", "type": "journal-issue", "indexed": {}}]))
    assert facts(reading.records[0], "title", "venue", "series", "authors", "editors", "month") == (
        ("Nests in Winter: A Count", "The Book of Nests", "Notes on Birds", ["The NEST Consortium"], ["Bo Wren"], 4)
    )
    assert ([skip.reason for skip in reading.skipped], reading.warnings) == (["front matter"], [])


def test_dblp_with_one_author_and_a_preprint():
    info = DBLP | {"authors": {"author": {"text": "Ada Quill"}}, "venue": "CoRR", "volume": "abs/2101.00003"}
    [record] = read("a.json", json.dumps({"result": {"hits": {"hit": [{"info": info}]}}})).records
    assert facts(record, "authors", "venue", "arxiv", "volume") == (["Ada Quill"], "arXiv", "2101.00003", "")


def test_of_a_biorxiv_preprint_the_newest_version_counts(tmp_path):
    first = {
        "doi": "10.1101/2024.01.02.000003",
        "title": "Nests",
        "authors": "Quill, A.; Wren, B.",
        "version": "1",
        "date": "2024-01-02",
        "category": "cell biology",
        "published": "NA",
        "server": "medrxiv",
        "abstract": "An early and much longer text. " * 20,
    }
    second = first | {"version": "2", "abstract": "Short.", "published": "10.1000/2031.5"}
    withdrawn = first | {"doi": "10.1101/2024.01.02.000004", "type": "withdrawn"}
    (tmp_path / "a.json").write_text(json.dumps({"messages": [{"count": 3}], "collection": [second, first, withdrawn]}))
    [paper] = shelf_of(tmp_path, sources="a.json").catalog.papers
    assert (paper.abstract.plain, paper.edition, paper.track.label) == ("Short.", "medRxiv 2024", "Cell biology")
    assert (paper.doi, paper.work_type) == (first["doi"], "preprint")


@pytest.mark.parametrize(
    ("venue", "group", "expected"),
    [
        ("Accepted by TMLR", "TMLR", [("TMLR 2024", "article")]),
        ("Under review for TMLR", "TMLR/Under_Review", [("Under review for TMLR 2024", "")]),
        ("Rejected by TMLR", "TMLR/Rejected", []),
        ("ICLR 2025 Poster", "ICLR.cc/2025/Conference", [("ICLR 2025", "conference")]),
        ("ICLR 2025 Conference Submission", "ICLR.cc/2025/Conference/Submission", [("ICLR 2025", "conference")]),
        ("ICLR 2025 Conference Desk Rejected Submission", "ICLR.cc/2025/Conference/Desk_Rejected_Submission", []),
    ],
)
def test_the_venues_of_openreview(tmp_path, venue, group, expected):
    content = {"title": {"value": "Nests"}, "venue": {"value": venue}, "venueid": {"value": group}}
    notes = [{"id": "aB3dE5fG7h", "pdate": 1720000000000, "content": content}, {"content": {"title": "Eggs"}}]
    (tmp_path / "a.json").write_text(json.dumps({"notes": notes}))
    papers = shelf_of(tmp_path, sources="a.json").catalog.papers
    assert [(paper.edition, paper.work_type) for paper in papers if paper.openreview] == expected


def test_an_oral_and_its_poster_are_one_paper_and_a_session_is_none(tmp_path):
    poster = {
        "id": 1,
        "uid": "u",
        "name": "Nests",
        "eventtype": "Poster",
        "virtualsite_url": "/virtual/2025/poster/1",
        "authors": [{"fullname": "Ada Quill", "institution": "Nest Institute"}],
        "paper_url": "https://openreview.net/forum?id=aB3dE5fG7h",
        "paper_pdf_url": "https://example.org/nests.pdf",
        "sourceurl": "https://openreview.net/group?id=ICML.cc/2025/Conference",
    }
    oral = poster | {"id": 2, "eventtype": "Oral", "paper_url": "https://openreview.net/forum?id=2025-Oral--7-a1b2"}
    namesake = {"id": 3, "uid": "u", "name": "Eggs", "eventtype": "Oral", "authors": [{"fullname": "Bo Wren"}]}
    session = {"id": 4, "name": "Oral 1A", "eventtype": "Oral Session", "children_ids": [2, 3]}
    (tmp_path / "a.json").write_text(json.dumps({"results": [oral, session, poster, namesake]}))
    papers = {paper.title.plain: paper for paper in shelf_of(tmp_path, sources="a.json").catalog.papers}
    assert (sorted(papers), papers["Eggs"].openreview) == (["Eggs", "Nests"], "")
    nests = papers["Nests"]
    assert (nests.edition, nests.presentation, nests.openreview) == ("ICML 2025", "oral", "aB3dE5fG7h")
    assert nests.affiliations == ("Nest Institute",)
    assert {("pdf", poster["paper_pdf_url"]), ("paper", "https://icml.cc/virtual/2025/poster/1")} <= set(nests.links)


@pytest.mark.parametrize(
    ("collection", "volume", "key"),
    [("2026.acl", "long", "2026.acl-long.7"), ("P19", "1", "P19-1007"), ("W19", "3", "W19-0307")],
)
def test_an_anthology_paper_without_a_url_gets_its_address_from_its_id(collection, volume, key):
    text = (
        f'<collection id="{collection}"><volume id="{volume}"><meta><booktitle>Proceedings of Nests</booktitle>'
        '<venue>acl</venue></meta><paper id="7"><title>Nests</title><abstract>One.<par/>Two.</abstract>'
        '<pdf hash="0a1b2c3d"/><pages>1–9</pages><bibkey>nests</bibkey></paper></volume></collection>'
    )
    [record] = read("a.xml", text).records
    assert facts(record, "abstract", "venue", "proceedings", "pages", "citation_key") == (
        ("One.\n\nTwo.", "ACL", "Proceedings of Nests", "1-9", "nests")
    )
    assert [link.url for link in record.links] == [f"https://aclanthology.org/{key}{end}" for end in ("/", ".pdf")]


SPACES = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom"'
ANNOUNCED = "arXiv:2203.00007v3 Announce Type: replace-cross \nAbstract: We show $a&lt;b$ and $c&gt;d$."
SHARED = "<title>Nests</title><dc:creator>Ada Quill, \\'Emile Rook</dc:creator><arxiv:DOI>10.1000/nests</arxiv:DOI>"


@pytest.mark.parametrize(
    "feed",
    [
        f'<rss {SPACES} version="2.0"><channel><title>cs.LG</title><item>{SHARED}<description>{ANNOUNCED}</description>'
        "<category>cs.LG</category><pubDate>Fri, 23 Aug 2024 00:00:00 -0400</pubDate></item></channel></rss>",
        f'<feed {SPACES} xmlns="http://www.w3.org/2005/Atom"><entry><id>oai:arXiv.org:2203.00007v3</id>{SHARED}'
        f'<summary>{ANNOUNCED}</summary><category term="cs.LG"/></entry></feed>',
    ],
    ids=["rss", "atom"],
)
def test_the_daily_feed_of_arxiv(feed):
    [record] = read("cs.LG", feed).records
    assert facts(record, "abstract", "authors", "year", "track", "arxiv", "arxiv_version", "doi") == (
        (
            "We show $a<b$ and $c>d$.",
            ["Ada Quill", "Émile Rook"],
            2022,
            ("cs", "cs.LG"),
            "2203.00007",
            3,
            "10.1000/nests",
        )
    )
