"""A lab's Chinese digest with every kind of field. All papers and people are invented."""

import csv
import json

from tests.support import digest, paper, prose, run

FIELDS = {
    "title_zh": {"column": "中文标题", "kind": "text"},
    "summary": {"column": "一句话总结", "role": "gist"},
    "comment": {"column": "点评"},
    "abstract_zh": {"column": "中文摘要"},
    "award": {"column": "奖项", "kind": "badge"},
    "tags": {"column": "标签", "kind": "tags"},
    "demo": {"column": "演示", "kind": "link", "show": "both"},
}
PAPERS = [
    paper(1, title="Nests in Winter", slides="https://example.org/slides.pdf", Remarks="private", keywords="moss"),
    paper(
        2,
        title="Counting Herons",
        authors="Ada Quill (Reed University); Bo Wren (Moss Institute)",
        venue="Nature",
        editors="Cy Fox",
        pages="3--9",
        keywords="Moss; wet twigs",
    ),
    paper(3, title=None, presentation="Oral"),
    paper(4, title="Moss on Walls, and 鸟类 in C", Advice="Bring a zeppelin."),
]
SHEET = [
    ("id", "中文标题", "一句话总结", "点评", "中文摘要", "奖项", "标签", "演示", "machine_written"),
    (
        "Nests in Winter",
        "冬天的鸟巢",
        "数出了 $n$ 个巢。",
        "值得精读 <script>alert(1)</script> {{ 7*7 }}",
        "我们研究严寒中的筑巢行为。",
        "最佳论文",
        "鸟类；C++；a/b；a b",
        "https://example.org/demo",
        "summary",
    ),
    ("Counting Herons", "", "", "", "", "", "鸟类; c++; C; a/b; <lone> & far", "", ""),
    (prose(3)[:50], "一项没有标题的研究", "", "", "", "", "鸟类; C; a b", "", ""),
]


def build_lab(root):
    block = json.dumps({"fields": FIELDS, "columns": {"Advice": "note"}})
    digest(root, PAPERS, "theme: {name: material, language: zh}\n", block)
    with (root / "papers" / "sheet.csv").open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows(SHEET)
    run("build", "--strict", cwd=root)
    return root / "site"
