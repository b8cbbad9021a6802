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
    "allowbreak nobreak nolinebreak sloppy hfill left right expandafter footnotemark".split()
)
WITH_SETTING = frozenset(
    "textcolor color colorbox vspace hspace label begin end foreignlanguage selectlanguage "
    "noopsort NOOPSORT SortNoop sortnoop noop thanks thanksref tnoteref fnref index nocite phantom vphantom hphantom "
    "orcid orcidID orcidlink".split()
)
"""Macros whose first argument is not printed."""

_LETTERS = "ss ß,o ø,O Ø,l ł,L Ł,ae æ,AE Æ,oe œ,OE Œ,aa å,AA Å,i ı,j ȷ,dh ð,DH Ð,th þ,TH Þ,dj đ,DJ Đ"
_LETTERS += ",ng ŋ,NG Ŋ,ohorn ơ,OHORN Ơ,uhorn ư,UHORN Ư"
LETTERS = dict(pair.split() for pair in _LETTERS.split(","))

WORDS = (
    {"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "etc": "etc.", "wrt": "w.r.t.", "iid": "i.i.d.", "vs": "vs."}
    | {"aka": "a.k.a.", "cf": "cf.", "LaTeX": "LaTeX", "TeX": "TeX", "item": " • ", "slash": "/"}
    | _each("hyphen hyp nbhyphen", "-")
    | _each("ldots dots textellipsis", "…")
    | _each("newline linebreak quad qquad space", " ")
    # The library of symbols lacks these, or has a character that only looks alike.
    | {"textbraceleft": "{", "textbraceright": "}", "textasciicircum": "^", "textasteriskcentered": "*"}
    | {"textunderscore": "_", "textless": "<", "textgreater": ">", "textbar": "|", "textquotedbl": '"'}
    | {"textperiodcentered": "·", "textminus": "−", "euro": "€", "textasciitilde": "~"}
)

MATH_ONLY = frozenset("mathcal mathbb mathfrak mathscr sqrt frac tilde widetilde hat widehat bar vec".split())
"""Macros that mean math even where the author forgot the dollars."""

ARGUMENT = re.compile(r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,500}+)\}")
_COMPUTED = re.compile(r"\\(?:texorpdfstring|romannumeral|unicode|uppercase|MakeUppercase)")
_MAX_ROUNDS = 5


def evaluate(source: str) -> str:
    """Replace the macros that compute their text, in math as well."""
    if "\\" not in source or not _COMPUTED.search(source):
        return source
    source = re.sub(rf"\\texorpdfstring\s?{ARGUMENT.pattern}\s?{ARGUMENT.pattern}", r"\1", source)
    source = re.sub(r"\\romannumeral ?(?:(\d{1,2})(?!\d)|\{(\d{1,2})\})", lambda n: _roman(int(n[1] or n[2])), source)
    source = re.sub(r"\\unicode\{x([0-9a-fA-F]{2,5})\}", lambda code: _printable(chr(int(code[1], 16))), source)
    capitals = r"\\(?:uppercase|MakeUppercase)(?:\\expandafter)? ?\{([^{}\\$]{1,200})\}"
    return re.sub(capitals, lambda match: match[1].upper(), source)


def _roman(number: int) -> str:
    tens, units = ",x,xx,xxx,xl,l,lx,lxx,lxxx,xc".split(","), ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")
    return tens[number // 10] + units[number % 10]


def _printable(character: str) -> str:
    return character if character.isprintable() else " "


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
