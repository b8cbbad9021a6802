"""What the common text macros mean, and the expansion of the publisher's own."""

import re
from collections.abc import Mapping


def _each(names: str, value: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), value)


STYLES = (
    _each("emph textit textsl mathit mkbibemph", "em")
    | _each("textbf mathbf bm boldsymbol", "strong")
    | _each("texttt mathtt code", "code")
    | _each("underline uline ul", "u")
    | _each("textsuperscript", "sup")
    | _each("textsubscript", "sub")
    | _each("text textrm textsc textsf textup textmd textnormal mathrm mathsf mbox hbox ensuremath url", "")
)
"""Macros with one argument, and the tag that it gets."""

SWITCHES = _each("em it itshape sl slshape", "em") | _each("bf bfseries", "strong") | _each("tt ttfamily", "code")
"""Macros that style the rest of their group."""

ENCLOSURES = (
    dict.fromkeys("cite citet citep citealp citealt citeauthor ref eqref cref autoref".split(), ("[", "]"))
    | dict.fromkeys(("enquote", "say", "mkbibquote"), ("“", "”"))
    | {"footnote": (" (", ")")}
)

SILENT = frozenset(
    "sc scshape rm sf rmfamily sffamily upshape normalfont small large Large footnotesize scriptsize normalsize "
    "noindent xspace relax protect centering smallskip medskip bigskip unskip ignorespaces boldmath "
    "allowbreak nobreak nolinebreak sloppy hfill left right".split()
)
WITH_SETTING = frozenset("textcolor color colorbox vspace hspace label begin end".split())
"""Macros whose first argument is a setting, not text."""

_LETTERS = "ss ß,o ø,O Ø,l ł,L Ł,ae æ,AE Æ,oe œ,OE Œ,aa å,AA Å,i ı,j ȷ,dh ð,DH Ð,th þ,TH Þ,dj đ,DJ Đ"
LETTERS = dict(pair.split() for pair in _LETTERS.split(","))

WORDS = (
    {"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "etc": "etc.", "wrt": "w.r.t.", "iid": "i.i.d.", "vs": "vs."}
    | {"aka": "a.k.a.", "cf": "cf.", "LaTeX": "LaTeX", "TeX": "TeX", "item": " • ", "slash": "/"}
    | _each("hyphen hyp nbhyphen", "-")
    | _each("ldots dots textellipsis", "…")
    | _each("newline linebreak quad qquad space", " ")
    | {"textbackslash": "\\", "textbraceleft": "{", "textbraceright": "}", "textasciitilde": "~"}
    | {"textasciicircum": "^", "textasciigrave": "`", "textasteriskcentered": "*", "textunderscore": "_"}
    | {"textless": "<", "textgreater": ">", "textbar": "|", "textendash": "–", "textemdash": "—"}
    | {"textquoteleft": "‘", "textquoteright": "’", "textquotedblleft": "“", "textquotedblright": "”"}
    | {"textquotesingle": "'", "textquotedbl": '"', "textdegree": "°", "texttimes": "×", "textpm": "±"}
    | {"textregistered": "®", "texttrademark": "™", "textcopyright": "©", "textdollar": "$", "textmu": "μ"}
    | {"textsection": "§", "textbullet": "•", "textperiodcentered": "·", "texteuro": "€", "euro": "€"}
)

ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
MATH_ONLY = frozenset("mathcal mathbb mathfrak mathscr sqrt frac tilde widetilde hat widehat bar vec".split())
"""Macros that mean math even where the author forgot the dollars."""

ARGUMENT = re.compile(r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,500}+)\}")
_MAX_ROUNDS = 5


def expand(source: str, definitions: Mapping[str, str]) -> str:
    """Replace the publisher's macros, with `#1`… for arguments. Rounds and growth are bounded."""
    limit = 4 * len(source) + 10_000
    for _ in range(_MAX_ROUNDS):
        parts: list[str] = []
        position = size = 0
        for match in re.finditer(r"\\([a-zA-Z]+)(?:\{\})?", source):
            if match[1] not in definitions or match.start() < position or size > limit:
                continue
            body, end = definitions[match[1]], match.end()
            for number in range(1, 10):
                if f"#{number}" not in body or not (argument := ARGUMENT.match(source, end)):
                    break
                body, end = body.replace(f"#{number}", argument[1]), argument.end()
            parts += (source[position : match.start()], body)
            position, size = end, size + len(body)
        if not parts:
            break
        source = "".join(parts) + source[position:]
        limit -= size
    return source
