"""What a reader can type, and that the scores are lunr's."""

import json
import random

import pytest
from lunr.builder import Builder

from papershelf.analysis.corpus import FIELDS, GAP, field_texts
from papershelf.analysis.index import BOOSTS, K1, B
from papershelf.text import words
from tests.browser.steps import open_search, search
from tests.support import EXAMPLE, REPOSITORY, SHARED, digest, run, shelf_of

PAPERS = {
    "alpha": ("Pre-training with Newton–Schulz steps", "Wei An, Łukasz Seuß", "We use optimal transport and C++."),
    "beta": ("Pretraining of equivariant models", "Wei He, Maxime Méloux", "Transport is optimal for A* search."),
    "gamma": (r"$\pi$-Quant: quantization for $\mu$P", "You Li", "Physics-informed neural networks (PINNs) are slow."),
    "delta": ("论文检索的方法", "林晓岚", "A PINN is a constructor. Code: https://github.com/a/b"),
    "eps": (
        "Slow optimization in C",
        "Li Wei, An Do",
        "We train physics-informed neural networks, a chain of thought.",
    ),
}
CASES = {
    "pretraining": "alpha beta",
    "pre-training": "alpha beta",
    "pre training": "alpha beta",
    "Newton-Schulz": "alpha",
    "newtonschulz": "alpha",
    "newton schulz": "alpha",
    "equivar": "beta",
    "optimiza": "alpha beta eps",
    "quantizaton": "gamma",
    "uantization": "gamma",
    "Meloux": "beta",
    "Séuss": "alpha",
    "lukasz": "alpha",
    "pi-Quant": "gamma",
    "muP": "gamma",
    r"$\mu$P": "gamma",
    "C++": "alpha",
    "A*": "beta",
    "An": "alpha eps",
    "you": "gamma",
    "Wei He": "beta",
    "检索": "delta",
    "林晓岚": "delta",
    "PINNs": "gamma delta eps",
    "physics informed neural network": "gamma delta eps",
    "constructor": "delta",
    '"optimal transport"': "alpha",
    '"chain of thought"': "eps",
    '"chain a thought"': "",
    'author:"Wei An"': "alpha",
    "author:li": "gamma eps",
    "title:slow": "eps",
    "slow -quantization": "eps",
    'transport -"optimal transport"': "beta",
    "equivariant OR quantization": "beta gamma",
    "has:code OR year:2020": "alpha delta",
    "year:2021..2022": "beta gamma",
    "-year:2021.. pretraining": "alpha",
    "track:eps venue:icml": "eps",
    "zzzzzz": "",
    "???": "",
}


@pytest.fixture(scope="module")
def engine(browser, tmp_path_factory):
    papers = [
        {
            "title": title,
            "authors": authors.split(", "),
            "abstract": abstract,
            "track": name,
            "venue": "ICML",
            "year": 2020 + n,
        }
        for n, (name, (title, authors, abstract)) in enumerate(PAPERS.items())
    ]
    root = digest(tmp_path_factory.mktemp("queries"), papers)
    run("build", cwd=root)
    names = {one.id: one.track.label for one in shelf_of(root).catalog.papers}
    with browser.new_page() as page:
        open_search(page, f"{root.as_uri()}/site/")
        yield page, lambda query: [(names[hit["id"]], hit["partial"]) for hit in search(page, query)["results"]]


@pytest.mark.parametrize("query", CASES)
def test_full_matches(engine, query):
    assert {name for name, partial in engine[1](query) if not partial} == set(CASES[query].split())


def test_order(engine):
    _, find = engine
    assert find("slow")[0][0] == "eps"
    assert find("equivariant transport") == [("beta", False), ("alpha", True)]


def test_corrections_and_shortcuts(engine):
    page, _ = engine
    assert search(page, "equivarient modls ")["corrections"] == {"equivarient": "equivariant", "modls": "models"}
    assert [
        one["label"] for query in ("meloux maxime", "wei he", "gamm") for one in search(page, query)["shortcuts"]
    ] == [
        "Maxime Méloux",
        "Wei He",
        "gamma",
    ]


def test_no_input_throws(engine):
    pieces = [
        *'" - : * + ~ ^ \\ ( ) $ | OR AND the a 中 \U0001f600 __proto__ slow year: author: has: title:'.split(),
        " ",
        " ",
    ]
    chance = random.Random(1)
    queries = ["".join(chance.choices(pieces, k=chance.randint(1, 7))) for _ in range(1500)] + [
        "slow " * 5000,
        "x" * 5000,
    ]
    totals = engine[0].evaluate(
        "(all) => Promise.all(all.map(async (q) => (await papershelf.search(q)).total))", queries
    )
    assert set(totals) <= set(range(6))


def test_scores_equal_those_of_one_whole_lunr_index(page, example_site):
    builder = Builder()
    builder.ref("id")
    builder.k1(K1)
    builder.b(B)
    for name in FIELDS:
        builder.field(name, BOOSTS[name])
    for ordinal, paper in enumerate(shelf_of(REPOSITORY, sources=str(EXAMPLE)).catalog.papers):
        document = {
            name: [
                words.stem(w)
                for w in words.words(text.replace(GAP, ""))
                if name == "authors" or w not in words.STOP_WORDS
            ]
            for name, text in zip(FIELDS, field_texts(paper), strict=True)
        }
        builder.add(document | {"id": ordinal})
    index = builder.build()
    open_search(page, f"{example_site.as_uri()}/")
    chance = random.Random(1)
    vocabulary = [term for term in index.inverted_index if "*" not in term]
    for terms in [["learn", "rate", "rate"], *(chance.sample(vocabulary, chance.randint(1, 6)) for _ in range(100))]:
        query = index.create_query()
        for term in terms:
            query.term(term, use_pipeline=False)
        expected = {int(result["ref"]): result["score"] for result in index.query(query)}
        assert dict(page.evaluate("papershelf.termScores", terms)) == pytest.approx(expected, abs=0.001), terms


def test_analysis_is_the_same_in_python_and_javascript(page, example_site):
    sources = [EXAMPLE, *SHARED.glob("data/*5k*"), *SHARED.glob("data/formats/acl-xml")]
    papers = shelf_of(REPOSITORY, sources=list(map(str, sources))).catalog.papers
    pieces = {piece for paper in papers for text in field_texts(paper) for piece in text.split()}
    texts = sorted(
        pieces
        | {"İstanbul's", "ΟΔΟΣ", "ﬁne½", "한국어", "がぎ", "l'été", "x²+y", "GPT-4.5o"}
        | {"yyy", "ays", "ed", "ies", "eed"}
    )
    open_search(page, f"{example_site.as_uri()}/")
    found = page.evaluate("(texts) => JSON.stringify(JSON.parse(texts).map(papershelf.analyse))", json.dumps(texts))
    expected = [[[[word, words.stem(word)] for word in group] for group in words.compounds(text)] for text in texts]
    assert [(text, a, b) for text, a, b in zip(texts, json.loads(found), expected, strict=True) if a != b] == []
