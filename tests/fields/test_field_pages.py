"""What the built site shows of fields. All papers are invented."""

import json
import re

import html5lib
import pytest

from papershelf.fields.own import taken_by
from tests.fields.lab import build_lab
from tests.support import broken_links


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_lab(tmp_path_factory.mktemp("lab"))


def page(site, path):
    return html5lib.parse((site / path).read_text("utf-8"), namespaceHTMLElements=False)


def text(element):
    return " ".join("".join(element.itertext()).split())


def of_class(tree, name):
    return [one for one in tree.iter() if name in str(one.get("class")).split()]


def paper_page(site, words):
    path = next(
        path for path in (site / "papers").glob("????????????.html") if f"<title>{words}" in path.read_text("utf-8")
    )
    return page(site, path)


def test_a_papers_page_shows_each_field_in_its_place(site):
    tree = paper_page(site, "Nests in Winter")
    [subtitle] = of_class(tree, "ps-subtitle")
    assert (text(subtitle), subtitle.get("lang")) == ("冬天的鸟巢", "zh")
    assert [text(one) for one in of_class(tree, "ps-own")] == [
        "一句话总结 数出了 n 个巢。 机器生成",
        "点评 值得精读 <script>alert(1)</script> {{ 7*7 }}",
        "中文摘要 我们研究严寒中的筑巢行为。",
    ]
    assert of_class(tree, "ps-own")[0].find(".//{*}math") is not None
    assert [(text(a), a.get("href")) for a in of_class(tree, "ps-buttons")[0].iter("a")] == [
        ("幻灯片", "https://example.org/slides.pdf"),
        ("演示", "https://example.org/demo"),
    ]
    assert [text(one) for one in of_class(tree, "ps-badge")] == ["最佳论文"]
    assert "private" not in text(tree)


def test_affiliations_editors_and_citation_tags(site):
    tree = paper_page(site, "Counting Herons")
    assert text(of_class(tree, "ps-authors")[0]) == "Ada Quill1, Bo Wren2"
    assert text(of_class(tree, "ps-affiliations")[0]) == "1Reed University • 2Moss Institute"
    assert text(of_class(tree, "ps-details")[0]) == "编者：Cy Fox • 页码：3-9"
    tags = {meta.get("name"): meta.get("content") for meta in tree.iter("meta")}
    assert (tags["citation_firstpage"], "citation_conference_title" in tags) == ("3", False)


def test_a_row_shows_what_the_publisher_chose(site):
    row = next(row for row in of_class(page(site, "papers/index.html"), "ps-card") if "Nests in Winter" in text(row))
    assert all(words in text(row) for words in ("冬天的鸟巢", "数出了", "最佳论文", "演示", "鸟类"))
    assert "值得精读" not in text(row)


def test_tags_have_an_index_and_shared_ones_a_page(site):
    links = {text(a.find("span")): a for a in of_class(page(site, "tags/index.html"), "ps-chart")[0].iter("a")}
    assert {label: text(a.find("b")) for label, a in links.items()} == {
        "鸟类": "3",
        "C": "2",
        "C++": "2",
        "a/b": "2",
        "a b": "2",
        "<lone> & far": "1",
    }
    assert links.pop("<lone> & far").get("href").startswith("../search.html?tags=%3Clone")
    for label, link in links.items():
        tree = page(site, link.get("href").removeprefix("../"))
        assert (text(tree.find(".//h1")).rstrip("¶"), len(of_class(tree, "ps-card"))) == (
            label,
            int(text(link.find("b"))),
        )
    assert broken_links(site) == []


def test_no_field_becomes_markup(site):
    written = (path.read_text("utf-8") for path in site.rglob("*") if path.suffix in (".html", ".xml"))
    assert not [found for found in written if "<script>alert" in found or "<lone" in found or "{{ 7" in found]


def test_no_field_can_take_the_name_of_a_filter_or_a_folder(site):
    manifest = (site / "assets/papershelf/data/manifest.js").read_text("utf-8")
    filters = json.loads(re.search(r"\{.*\}", manifest)[0])["filters"]
    names = {one[key] for one in filters for key in ("name", "operator")} | {path.stem for path in site.iterdir()}
    assert {name for name in names if name[:1].isalpha() and "." not in name and not taken_by(name)} == {
        "tags",
        "award",
    }
