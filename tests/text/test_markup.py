import random
import re
import unicodedata
from xml.etree import ElementTree

import pytest

from papershelf.text import formulas, links
from papershelf.text.markup import Markup


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"Up 7\% and down 3% on R&D.", "Up 7% and down 3% on R&D."),
        ("Between $3 and $40, or $5-$9.", "Between $3 and $40, or $5-$9."),
        (r"It costs $20 per run while $\alpha$ grows.", "It costs $20 per run while α grows."),
        (r"A $\mathbf{2.5}\times$ gain with $n^{-1}$ and $x_1$.", "A 2.5× gain with n⁻¹ and x₁."),
        (r"It costs $9 with \textbf{Peck} and $\alpha$ birds.", "It costs $9 with Peck and α birds."),
        (r"From $5 to $9, 50% of \emph{all} ($x_1$).", "From $5 to $9, 50% of all (x₁)."),
        (r"Only $9 \textbf{each}. $n$ is $2 \times $less.", "Only $9 each. n is 2×less."),
        (r"Seed\hyphen{}Free, \allowbreak $a,\allowbreak b$ in $\mbox{Set}$.", "Seed-Free, a,b in Set."),
        (r"Rate $\frac{1}{\sqrt{T}}$.", "Rate 1/(√T)."),
        (r"We call it \ours{} or \method, and \hl{mark} it.", "We call it ours or method, and mark it."),
        (r"Erd\H{o}s, Mart{\'{\i}}n, \o{}l and Fran\c{c}ois.", "Erdős, Martín, øl and François."),
        (r"The \"order\" of \'all the birds.\' \"Uber G\"odel", "The \"order\" of 'all the birds.' Über Gödel"),
        (r"\"Ozt\"urk and \'Eva on \"owls\"", 'Öztürk and Éva on "owls"'),
        (r"See~\cite[p.~3]{key} and \[4\].", "See [key, p. 3] and [4]."),
        ("Sets {a, b} and {BERT}.", "Sets {a, b} and BERT."),
        ("***N**ested* and **a *b***.", "Nested and a b."),
        ("Both A* and D* use max_len, 2*3*4.", "Both A* and D* use max_len, 2*3*4."),
        ("The <b> tag, <s> and </s>.", "The <b> tag, <s> and </s>."),
        ("CO<sub>2</sub> &amp; &notanentity; x", "CO₂ & &notanentity; x"),
        ("One.\n\nTwo\nlines.", "One.\n\nTwo lines."),
        (r"$\ell*$-smooth, $\alpha*\beta$ and $\operatorname*{max}_x$.", "ℓ∗-smooth, α∗β and max_x."),
        (r"It $\textit{has $\underline{T}$wo $\alpha$ parts}$ and $x$.", "It has Two α parts and x."),
        (r"So $f \text{ if $\frac{a}{b}$ and $\beta$}$ holds.", "So f if a/b and β holds."),
        (r"In $\O(t)$ steps $\textemdash$ or $\unicode{x2013}$.", "In O(t) steps — or –."),
        (r"\texorpdfstring{$\alpha$}{alpha}-Net\thanks{Paid by \emph{Acme}.} wins", "α-Net wins"),
        (r"{\noopsort{hoek}}van den Hoek\index{Hoek}", "van den Hoek"),
        (
            r"\textalpha-helix, {\textOmega}, $\textlambda$, \upmu, \textonehalf, 5\textperthousand",
            "α-helix, Ω, λ, μ, ½, 5‰",
        ),
        (r"\romannumeral1) in stage \uppercase\expandafter{\romannumeral 14}", "i) in stage XIV"),
        ("Run ```a_b_c``` or\n```python\nx = *y*\n```", "Run a_b_c or x = *y*"),
        (
            "By {+15.6} ({e.g.,} here) {which, as we will see below, holds}.",
            "By +15.6 (e.g., here) which, as we will see below, holds.",
        ),
        ("{{name}}, {{ 7*7 }}, {: x}, {% y %} {# z #}.", "{{name}}, {{ 7*7 }}, {: x}, {% y %} {# z #}."),
        ("On {0,1}^n, {±1} and e^{-t}.", "On {0,1}^n, {±1} and e^{-t}."),
        (r"Nguy{\~\^e}n Tr{\`{\^a}}n B{\'\u a}c L\d{\^e} \~{ê} \'{\o} \h\ohorn", "Nguyễn Trần Bắc Lệ ễ ǿ ở"),
        (r"A {\textless}i{\textgreater}b{\textless}/i{\textgreater} CO&lt;sub&gt;2&lt;/sub&gt;", "A b CO₂"),
        (r"The {\textless}i{\textgreater} tag", "The <i> tag"),
        ("<jats:title>Abstract</jats:title><jats:p>In <jats:italic>situ</jats:italic>.</jats:p>", "In situ."),
        (r"Unclosed \textbf{bold and $math", "Unclosed bold and $math"),
    ],
)
def test_plain_text(source, plain):
    assert Markup().abstract(source).plain == plain


@pytest.mark.parametrize(
    ("source", "url"),
    [
        ("See https://example.org/a_b.", "https://example.org/a_b"),
        ("(see https://example.org/a_(b)), too", "https://example.org/a_(b)"),
        (r"\url{https://example.org/a\_b}", "https://example.org/a_b"),
        ("[code](https://example.org/x)", "https://example.org/x"),
        ("at github.com/lab/tool.", "https://github.com/lab/tool"),
        ("见https://example.org/x。", "https://example.org/x"),
    ],
)
def test_links(source, url):
    assert Markup().abstract(source).urls == (url,)


@pytest.mark.parametrize("source", [r"\href{javascript:x()}{a}", '<a href="data:x">a</a>', r"\url{ftp://example.org}"])
def test_only_web_links_are_made(source):
    assert "href" not in Markup().abstract(source).html


@pytest.mark.parametrize(
    ("url", "context", "kind"),
    [
        ("https://github.com/a/b", "", "code"),
        ("https://a.github.io/b", "code at", "project"),
        ("https://example.org/a.pdf", "", "pdf"),
        ("https://doi.org/10.1/x", "", "doi"),
        ("https://example.org/a", "Our code is at", "code"),
        ("https://notgithub.com/a", "", "other"),
    ],
)
def test_link_kinds(url, context, kind):
    assert links.classify(url, context) == kind


def test_jats_keeps_sections_links_and_one_form_of_each_formula():
    text = Markup().abstract(
        "<jats:sec>\n <jats:title>Aims</jats:title>\n <jats:p>Is <jats:inline-formula><jats:alternatives>"
        r"<jats:tex-math>\documentclass{a}\begin{document}$$x^2&lt;y$$\end{document}</jats:tex-math>"
        "<mml:math><mml:mi>x</mml:mi></mml:math></jats:alternatives></jats:inline-formula>?</jats:p></jats:sec>"
        '<jats:sec id="s2"><jats:title>Results:</jats:title><jats:p>For <mml:math><mml:msup><mml:mi>n</mml:mi>'
        '<mml:mn>2</mml:mn></mml:msup></mml:math>, <jats:ext-link xlink:href="https://example.org/a">yes</jats:ext-link>'
        "<jats:xref>.</jats:xref></jats:p></jats:sec>"
    )
    assert (text.plain, text.urls) == ("Aims: Is x²<y?\n\nResults: For n², yes.", ("https://example.org/a",))
    assert text.html.startswith("<p><strong>Aims:</strong> Is <math>")


def test_unknown_macros_are_listed_and_can_be_defined():
    source = r"\ours beats $\risk(f) \le \len{x}$."
    assert Markup().abstract(source).unknown_macros == ("ours", "risk", "len")
    defined = Markup({"ours": "Lantern", "risk": r"\mathrm{R}", "len": r"|#1|"}).abstract(source)
    assert (defined.plain, defined.unknown_macros) == ("Lantern beats R(f)≤|x|.", ())


def test_a_macro_that_expands_to_itself_stops():
    assert len(Markup({"a": r"\a\a\a\a\a\a\a\a"}).abstract(r"\a " * 100).plain) < 20_000


@pytest.mark.parametrize(
    "tex",
    [
        "{" * 900 + "}" * 900,
        r"\sqrt " * 300 + "x",
        "(" * 60,
        "(^)" * 60,
        r"(\text{)}" * 60,
        r"\def\a{\a}\a",
        "x" * 5000,
    ],
    ids=range(7),
)
def test_a_formula_that_would_crash_or_hang_the_converter_shows_its_source(tex):
    formula, _ = formulas.convert(tex)
    assert (formula.mathml, formula.tex) == ("", tex)


PIECES = [
    *"$ $$ { } * ** *** _ ` `` '' ~ & % ^ < > [ ] ( ) -- \\ \\\\ \\( \\) \\[ \\] \n \n\n &amp; &#0; \x00 é 中".split(
        " "
    ),
    *r"\textbf{ \emph{ {\em \frac \sqrt \foo \url{ \cite{ \text{ \left( \begin{align} \' \item".split(),
    *"<b> </b> <i> </i> <p> </p> <script> <img/src=x> </a> https://example.org/ ](https://example.org)".split(),
    *r"``` \^ \textless &lt;i&gt; &lt;/i&gt; <jats:p> <jats:title> </jats:title> <mml:math> \romannumeral".split(),
    '<a href="https://example.org">',
]
TEXT_TAGS = {"div", "p", "em", "strong", "code", "sub", "sup", "u", "a"}


def test_any_mix_gives_well_formed_html_of_listed_tags_and_loses_no_word():
    chance = random.Random(1)
    for _ in range(3000):
        words = [f"w{number}x" for number in range(6)]
        source = "".join(f"{''.join(chance.choices(PIECES, k=chance.randint(0, 4)))} {word} " for word in words)
        text = Markup().abstract(source)
        tree = ElementTree.fromstring(f"<div>{text.html}</div>")
        for math in list(tree.iter("math")):
            assert all(re.fullmatch(r"m[a-z]+|span|code|b|i|em", inner.tag) for inner in math.iter()), source
            math.clear()
        assert {element.tag for element in tree.iter()} <= TEXT_TAGS | {"math"}, source
        assert all(link.get("href").startswith("https://") for link in tree.iter("a")), source
        kept = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.plain))
        assert all(word in kept for word in words), source


def test_an_enlarged_bracket_stays_in_a_row_under_a_power():
    formula = ElementTree.fromstring(formulas.convert(r"\Big(x\Big)^2")[0].mathml)
    assert formula.find("msup/mrow/mo").get("minsize") == formula.find("mo").get("minsize")
