"""TeX formulas to MathML and to plain Unicode."""

import re
import unicodedata
from functools import cache, lru_cache
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from papershelf.text.macros import ARGUMENT
from papershelf.text.mathml import as_text, as_xml
from papershelf.text.tree import Formula, squeeze

# math-core recurses without a guard and takes the process down on deep nesting, with or without braces.
MAX_LENGTH = 2_000
MAX_DEPTH = 30
MAX_MACROS = 200
MAX_UNCLOSED = 8  # it also takes exponential time over brackets that never close
_MAX_REPAIRS = 12

# Macros that many preambles define in the same way.
_COMMON = (
    {letter: rf"\mathbb{{{letter}}}" for letter in "RNZQCE"}
    | {name: rf"\operatorname{{{name}}}" for name in "poly polylog tr diag sign rank supp Var KL".split()}
    | dict.fromkeys(("xspace", "allowbreak", "nobreak"), "{}")
    | {
        "eps": r"\varepsilon",
        "argmin": r"\operatorname*{arg\,min}",
        "argmax": r"\operatorname*{arg\,max}",
        "norm": r"\lVert #1\rVert",
        "abs": r"\lvert #1\rvert",
        "nicefrac": "{#1}/{#2}",
        "sfrac": "{#1}/{#2}",
        "mathds": r"\mathbb{#1}",
        "mathbbm": r"\mathbb{#1}",
        "ensuremath": "{#1}",
        "Tilde": r"\tilde{#1}",
        "smash": "{#1}",
        "textless": "<",
        "textgreater": ">",
        "dotsc": r"\dots",
        "mbox": r"\text{#1}",
    }
)
_converter = LatexToMathML(macros=_COMMON, allow_unreliable_rendering=True, fancy_error=False, max_expansions=200)

_NESTING = re.compile(r"\\(?:left|begin|right|end)(?![a-zA-Z])|\\.|[{}]")
_SIDED = r"(?:[aA]ngle|[vV]ert|floor|ceil|[bB]race|[bB]rack|paren|[lr]bracket|group)\b"
_BRACKET = re.compile(
    r"\\(?:left|right|[bB]igg?[lrm]?)\s*\\?."
    rf"|(?P<opens>[(\[⌈⌊⟦⟨⟪⟬⟮⦃-⦗〈]|\\\{{|\\l{_SIDED})|(?P<closes>[)\]⌉⌋⟧⟩]|\\\}}|\\r{_SIDED})|[{{}}]"
)
_TAKES_NEXT = re.compile(r"(?:[_^]|\\[dt]?(?:frac|binom)\s*\w?|\\(?P<macro>[a-zA-Z]+))\s*$")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let|DeclareMathOperator)(?![a-zA-Z])")
_CHAIN = re.compile(rf"(?:(?:\\[a-zA-Z]++|[_^])\s*+){{{MAX_DEPTH}}}")
_TEXT_GROUP = re.compile(r"\\(text(?:rm|bf|it|tt|sc|sf|normal)?|mbox|emph)\s*\{([^{}]*)\}")
_UNKNOWN = re.compile(r'Unknown command "\\([a-zA-Z]+)"')
_TEXT_GREEK = re.compile(
    "(?:text|up)(?:var)?((?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|omicron|pi|rho|"
    "sigma|tau|upsilon|phi|chi|psi|omega))"
)
_TEXT_WITH_MATH = re.compile(rf"(\\(?:text\w{{0,6}}|mbox|emph))\s*{ARGUMENT.pattern}")
_ANCHORS = re.compile(r' id="[^"]*"|</?a\b[^>]*>')
_SIZED_BASE = re.compile(r"(<msu(?:p|b|bsup)>)(<mo [^>]*minsize=[^>]*>[^<]*</mo>)")


@lru_cache(maxsize=2**16)
def convert(tex: str, display: bool = False) -> tuple[Formula, tuple[str, ...]]:
    """The formula, and the macros in it that nobody defined."""
    unknown: list[str] = []
    attempt = _tidy(tex) if _is_safe(tex) else ""
    for _ in range(_MAX_REPAIRS):
        if not attempt:
            break
        try:
            mathml = _mathml(attempt, display)
            return Formula(attempt, display, mathml, as_text(mathml)), tuple(unknown)
        except (LatexError, ElementTree.ParseError) as error:
            name = _UNKNOWN.search(str(error)) or _text_macro(attempt, str(error))
            if name and (character := _library_symbol(name[1])):
                repaired = re.sub(rf"\\{name[1]}(?![a-zA-Z])", character.replace("\\", ""), attempt)
            elif name:
                unknown.append(name[1])
                repaired = _without_macro(attempt, name[1])
            else:
                repaired = _escape_specials(attempt)
            attempt = repaired if repaired != attempt else ""
    return Formula(tex, display, "", squeeze(tex)), tuple(unknown)


@lru_cache(maxsize=2**12)
def symbol(macro: str) -> str | None:
    """The character that a macro without arguments stands for, as `×` for `times`."""
    for tex in (f"\\{macro}", f"\\text{{\\{macro}}}"):
        try:
            return as_text(_mathml(tex, False)) or None
        except (LatexError, ElementTree.ParseError):
            continue
    return _library_symbol(macro)


def _library_symbol(macro: str) -> str | None:
    if greek := _TEXT_GREEK.fullmatch(macro):  # the library has only a few, and those as phonetic signs
        return unicodedata.lookup(
            f"GREEK {'SMALL' if greek[1].islower() else 'CAPITAL'} LETTER {greek[1]}".replace("mbda", "mda")
        )
    return _library().get(macro)


@cache
def _library() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db  # slow to import, and seldom needed

    specs = get_default_latex_context_db().iter_macro_specs()
    found = {spec.macroname: spec.simplify_repl for spec in specs if isinstance(spec.simplify_repl, str)}
    return {name: text for name, text in found.items() if len(text) == 1 and len(name) > 2 and text.isprintable()}


def _mathml(tex: str, display: bool) -> str:
    mathml = _converter.convert_with_local_state(tex, displaystyle=display)
    # A label's id could clash with the page's own.
    mathml = _ANCHORS.sub("", as_xml(mathml))
    # Chromium enlarges a bracket only in a row, and so not as the base of a power.
    return _SIZED_BASE.sub(r"\1<mrow>\2</mrow>", mathml)


def _is_safe(tex: str) -> bool:
    if len(tex) > MAX_LENGTH or tex.count("\\") + tex.count("^") + tex.count("_") > MAX_MACROS:
        return False
    depth = 0
    for token in _NESTING.findall(tex):
        depth += (token in ("{", r"\left", r"\begin")) - (token in ("}", r"\right", r"\end"))
        if depth > MAX_DEPTH:
            return False
    return not (_DEFINITION.search(tex) or _CHAIN.search(tex) or _unclosed_brackets(tex) > MAX_UNCLOSED)


def _unclosed_brackets(tex: str) -> int:
    """Errs on the high side: a bracket closes only in its own group, and not as a macro's argument."""
    groups = [0]
    abandoned = 0
    for bracket in _BRACKET.finditer(tex):
        if bracket[0] == "{":
            groups.append(0)
        elif bracket[0] == "}" and len(groups) > 1:
            abandoned += groups.pop()
        elif bracket["opens"]:
            groups[-1] += 1
        elif bracket["closes"] and groups[-1]:
            taker = _TAKES_NEXT.search(tex, max(0, bracket.start() - 30), bracket.start())
            groups[-1] -= not taker or bool(taker["macro"] and symbol(taker["macro"]))
    return abandoned + sum(groups)


def _tidy(tex: str) -> str:
    """Undo what web forms and Markdown editors do to a formula."""
    tex = squeeze(tex.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
    if r"\begin" not in tex:
        tex = re.sub(r"\\\\(?=[a-zA-Z]{2}|[{}%|,])", r"\\", tex)
    tex = re.sub(r"\\(?:small|large|Large|footnotesize|normalsize)(?![a-zA-Z])", "", tex).replace(r"^\*", "^*")
    tex = re.sub(r"(\\(?!operatorname|[hv]space|tag)[a-zA-Z]++)\*", r"\1 *", tex)  # a product, not a starred macro
    if "$" in tex:
        tex = _TEXT_WITH_MATH.sub(_lift_math, tex)
    if r"\text" not in tex:
        tex = re.sub(r"(?<=\})\\_|\\_(?=\{)", "_", tex)
    return re.sub(r"(?<!\\)([%#])", r"\\\1", tex)


def _text_macro(tex: str, error: str) -> re.Match[str] | None:
    """The macro that an error calls one for text only. In math, authors have defined it anew, as `\\O` often is."""
    place = re.match(r"(\d+): Not valid in math mode", error)
    return place and re.match(r"\\([a-zA-Z]+)", tex.encode()[int(place[1]) :].decode(errors="ignore"))


def _lift_math(group: re.Match[str]) -> str:
    """`\\text{if $x$ holds}` as `\\text{if }{x}\\text{ holds}`, since the converter takes no math within text."""
    parts = re.split(r"(?<!\\)\$", group[2])
    if len(parts) == 1 or any(part.count("{") != part.count("}") for part in parts):
        return group[0]
    return "{" + "".join(f"{'' if at % 2 else group[1]}{{{part}}}" for at, part in enumerate(parts) if part) + "}"


def _without_macro(tex: str, name: str) -> str:
    """An unknown macro leaves its argument, or its name when it has none."""
    tex = re.sub(rf"\\{name}(?=\s*\{{[^}}])", " ", tex)
    return re.sub(rf"\\{name}(?![a-zA-Z])", rf"{{\\mathrm{{{name}}}}}", tex)


def _escape_specials(tex: str) -> str:
    """Accept what MathJax accepts and TeX doesn't: `_`, `&` and math symbols inside text."""

    def mend(group: re.Match[str]) -> str:
        inner = re.sub(r"(?<!\\)([_&])", r"\\\1", group[2].replace("$", ""))
        inner = re.sub(r"\\([a-zA-Z]+)", lambda macro: symbol(macro[1]) or macro[1], inner)
        return f"\\{group[1]}{{{inner}}}"

    mended = _TEXT_GROUP.sub(mend, tex)
    if mended == tex:  # text styles around math, as in \textbf{x^{2}}
        mended = re.sub(r"\\text(bf|it|tt|sf|rm)\b", r"\\math\1", tex).replace(r"\text{", r"\mathrm{")
    return mended if r"\begin" in tex else re.sub(r"(?<!\\)&", r"\\&", mended)
