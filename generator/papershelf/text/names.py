"""Author lists to names, and names to ordinary spelling."""

import re
from collections.abc import Iterable

from papershelf.core.model import Name
from papershelf.text import parser, slugs, tree, words

PARTICLES = frozenset("al bin da das de del della den der di do dos du el i la le ten ter van vom von y zu zur".split())
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}+@(?:[a-zA-Z][\w-]{0,62}+\.){1,5}(?:com|org|edu|net|gov|info|[a-z]{2})\b")

_ALSO_GIVEN_NAMES = frozenset("Al Bin Da De Di Do Du El La Le Van Zu".split())
_ORDINARY = re.compile(r"[A-Z][a-z]+(?:[ -][A-Z][a-z]+)+")
_SUFFIX = re.compile(r"(?:Jr|Sr|JR|jr)\.?|II|III|IV|2nd|3rd")
_CUT = re.compile(r"(?:等人?|\bet\.? al\.?|\band others|^others|…|\.\.\.)$", re.I)
_AND = re.compile(r"(?:,? |^)(?:and|AND|&) ")
_DOTTED_INITIALS = re.compile(r"(?:-?[^\W\da-z_]\.[ ]?|[^\W\da-z_](?=-))+")
_BARE_INITIALS = re.compile(r"[^\W\da-z_]{1,3}\.?")
_MARKS = " *†‡§¶,;¹²³⁴⁵⁶⁷⁸⁹"
_NOBODY = frozenset(("", "na", "none", "null", "nan", "unknown", "noauthornameavailable"))


def split_authors(text: str, *, reading_order: bool = False) -> tuple[tuple[Name, ...], bool]:
    """The names in a list written in any common style, and whether the list was cut.

    With `reading_order`, two words around a comma are two people rather than `Last, First`.
    """
    text = "; ".join(filter(None, map(str.strip, text.splitlines()))) if "\n" in text and "," not in text else text
    text = _without_affiliations(tree.squeeze(_plain(EMAIL.sub("", text).replace("<>", ""))))
    text, was_cut = _CUT.subn("", text.rstrip(" ,;"))
    text = text.replace("；", ";").replace("，", ",").replace("、", ",").strip(_MARKS)
    if ";" in text or "|" in text:
        *pieces, last = re.split(r"[;|]", text)
        pieces += _AND.split(last.strip())
        split = [_split_commas(piece, reading_order=False) for piece in _attach_suffixes(pieces)]
        # One plain `Last, First` shows that `García López, Juan Carlos` beside it is one person too.
        if any(len(found) == 1 and len(_attach_suffixes(found[0].split(","))) == 2 for found in split):
            split = [[", ".join(found)] if len(found) == 2 and "," not in "".join(found) else found for found in split]
        pieces = [part for found in split for part in found]
    else:
        pieces = _AND.split(text)
        inverted = len(pieces) > 1 and all(len(_attach_suffixes(piece.split(","))) == 2 for piece in pieces)
        if not inverted:
            pieces = [part for piece in pieces for part in _split_commas(piece, reading_order=reading_order)]
    return parse_names(pieces)[0], bool(was_cut)


def parse_names(pieces: Iterable[str]) -> tuple[tuple[Name, ...], bool]:
    """Names that the source has already told apart, and whether the list was cut."""
    pieces = list(pieces)
    if all(map(_ORDINARY.fullmatch, pieces)):
        return tuple(map(Name, pieces)), False
    texts = [_without_affiliations(tree.squeeze(_plain(_without_email(piece)))).strip(_MARKS) for piece in pieces]
    was_cut = False
    if texts and (cut := _CUT.search(texts[-1])):
        texts[-1], was_cut = texts[-1][: cut.start()].strip(_MARKS), True
    texts = [text for text in texts if any(c.isalpha() for c in text) and not _is_nobody(text)]
    initials_last = _have_initials_last(texts)
    return tuple(_name(text, initials_last=initials_last) for text in texts), was_cut


def from_parts(given: str, family: str, suffix: str = "") -> Name:
    given, family = (tree.squeeze(_plain(part)).strip(_MARKS) for part in (given, family))
    if _BARE_INITIALS.fullmatch(given) and given.isupper() and not family.isupper():
        given = " ".join(letter + "." for letter in given.rstrip("."))
    if words.is_cjk(given) and words.is_cjk(family):
        return Name(family + given, family + given)
    return Name(" ".join(filter(None, (given, family, suffix))), family)


def group(text: str) -> Name:
    """An organisation, which has no given name and keeps its capitals."""
    return from_parts("", text)


def sort_key(name: Name) -> str:
    return "-".join(slugs.tokens(parts(name)[1]))


def from_bibtex(field: str) -> list[Name | str]:
    """A BibTeX name list, still with its braces, as the authors of a row."""
    pieces, depth, start = [], 0, 0
    for match in re.finditer(r"\\.|[{}]|(\sand\s)", field, re.I):
        if match[1] and not depth:
            pieces.append(field[start : match.start()].strip())
            start = match.end()
        depth += (match[0] == "{") - (match[0] == "}")
    pieces.append(field[start:].strip())
    return [
        group(piece) if re.fullmatch(r"\{(?:[^{}]|\{[^{}]*\})*\}", piece) else re.sub(r"(?<!\\)~", " ", piece)
        for piece in pieces
        if piece
    ]


def parts(name: Name) -> tuple[str, str, str]:
    """Given names, family name and suffix, guessed where the source didn't mark them."""
    if name.family == name.text:
        return "", name.text, ""
    tokens = name.text.replace(",", "").split()
    suffix = tokens.pop() if len(tokens) > 2 and _SUFFIX.fullmatch(tokens[-1]) else ""
    size = len(name.family.split()) or 1
    while not name.family and size < len(tokens) - 1 and tokens[-size - 1] in PARTICLES:
        size += 2 if tokens[-size - 1] in ("i", "y") and size < len(tokens) - 2 else 1
    return " ".join(tokens[:-size]), " ".join(tokens[-size:]), suffix


def ordinary_case(name: Name) -> Name:
    """Mend words in all capitals or none. Mixed case, particles, initials and organisations are meant."""
    if name.family == name.text or name.text.istitle():
        return name
    tokens = name.text.split()
    for position, token in enumerate(tokens):
        is_last = position == len(tokens) - 1
        if token.isupper():
            is_short = len(token) <= 3 and not is_last and not name.text.isupper() and not name.text[-2:].isupper()
            no_vowel = token.isascii() and not re.search("[AEIOUY]", token) and (token != "NG" or not is_last)
            if not (no_vowel or "." in token or _SUFFIX.fullmatch(token) or (is_short and len(token) <= 2)):
                is_particle = token.lower() in PARTICLES and len(token) > 2 and 0 < position < len(tokens) - 1
                tokens[position] = token.lower() if is_particle else token.title()
        elif token.islower() and (is_last or token not in PARTICLES or (position == 0 and len(tokens) == 2)):
            is_outer = position == 0 or (is_last and token[1:2] not in ("'", "’"))
            if is_outer or name.text.islower():
                tokens[position] = token.title()
    text = " ".join(tokens)
    start = text.lower().rfind(name.family.lower())
    return name if text == name.text else Name(text, text[start : start + len(name.family)])


def looks_like_names(text: str) -> bool:
    """Whether a block of text has the shape of an author line."""
    if re.search(r"[:?!=]|->|\s[·>]\s", _without_affiliations(text)):
        return False
    names, _ = split_authors(text, reading_order=True)
    tokens = [token for name in names for token in name.text.split() if token not in PARTICLES]
    if not names or any(len(name.text.split()) > 6 or len(name.text) > 60 or "。" in name.text for name in names):
        return False
    lower = [token for token in tokens if token.islower()]
    prose = [
        token for token in lower if token in words.STOP_WORDS and len(token) > 1 and token not in ("he", "an", "you")
    ]
    return not prose and (len(lower) <= len(tokens) / 2 or all(len(name.text.split()) <= 3 for name in names))


def _is_nobody(text: str) -> bool:
    return text.lower().translate(dict.fromkeys(map(ord, " /.[]"))) in _NOBODY and text != "Nan" and text != "Na"


def _without_email(text: str) -> str:
    return EMAIL.sub("", text).replace("<>", "") if "@" in text else text


def _plain(text: str) -> str:
    """Decode TeX accents and HTML entities."""
    if not re.search(r"[\\{]|&#?\w+;", text):
        return parser.clean(text)
    return " ".join(tree.as_plain(nodes) for nodes in parser.parse(text).paragraphs).replace("{", "").replace("}", "")


def _without_affiliations(text: str) -> str:
    """Drop what stands in brackets after a name. A nickname within one stays."""
    text = text.replace("（", "(").replace("）", ")")
    if "(" not in text:
        return text
    if text.count("(") != text.count(")"):
        return ";".join(piece.partition("(")[0] for piece in text.split(";"))
    kept, depth, start = [], 0, 0
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            if not depth:
                kept.append(text[start : bracket.start()])
                start = bracket.start()
            depth += 1
        elif depth and not (depth := depth - 1):
            is_nickname = re.match(r" (?!and |AND |et al|等)\w", text[bracket.end() : bracket.end() + 7])
            start = start if is_nickname else bracket.end()
    return tree.squeeze("".join(kept) + text[start:])


def _attach_suffixes(pieces: Iterable[str]) -> list[str]:
    joined: list[str] = []
    for piece in filter(None, (piece.strip(_MARKS) for piece in pieces)):
        if joined and _SUFFIX.fullmatch(piece):
            joined[-1] += " " + piece
        else:
            joined.append(piece)
    return joined


def _split_commas(text: str, *, reading_order: bool) -> list[str]:
    """Split at commas, unless they stand between family and given names."""
    pieces = _attach_suffixes(text.split(","))
    if len(pieces) == 3 and pieces[0] == pieces[1] and not reading_order:
        return [f"{pieces[1]}, {pieces[2]}"]  # a form's given-name box was filled in as "Last, First"
    are_initials = [bool(_DOTTED_INITIALS.fullmatch(piece.rstrip(".") + ".")) for piece in pieces]
    if sum(are_initials) > len(pieces) / 3 and not are_initials[0]:
        joined: list[str] = []
        for piece, is_initials in zip(pieces, are_initials, strict=True):
            joined.append(f"{joined.pop()}, {piece}" if is_initials else piece)
        return joined
    if len(pieces) == 2 and not reading_order and not words.is_cjk(text) and not _have_initials_last(pieces):
        family, given = ([token for token in piece.split() if not _SUFFIX.fullmatch(token)] for piece in pieces)
        given = given[:1] + [token for token in given[1:] if token not in PARTICLES or text.islower()]
        if _is_one_surname(family) or len(given) <= 1 or _DOTTED_INITIALS.fullmatch(given[-1].rstrip(".") + "."):
            return [text]
    return pieces


def _is_one_surname(tokens: list[str]) -> bool:
    """`de Wren` and `Van Der Wren` are, but `Di Lark` is a whole name."""
    if len(tokens) == 2 and tokens[0].title() in _ALSO_GIVEN_NAMES:
        return tokens[0].islower() and not tokens[1].islower()
    return all(token.lower() in PARTICLES for token in tokens[:-1])


def _have_initials_last(texts: list[str]) -> bool:
    """`Griffin DK, Larkin DM` and `Yang Z., Xu J.`, but not `Wei MA, Xin LI`."""
    endings = [text.rpartition(" ")[2] for text in texts if " " in text and "," not in text]
    initials = [e for e in endings if e.isupper() and (_DOTTED_INITIALS.fullmatch(e) or _BARE_INITIALS.fullmatch(e))]
    certain = any("." in ending or len(ending) == 1 or not re.search("[AEIOUY]", ending) for ending in initials)
    return certain and len(initials) > len(texts) * 0.6


def _name(text: str, *, initials_last: bool) -> Name:
    if "," in text:
        pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
        suffix = next((piece for piece in pieces[1:] if _SUFFIX.fullmatch(piece)), "")
        rest = [piece for piece in pieces if piece != suffix] or [suffix]
        if len(rest) == 2:
            for side in (0, 1):
                head, _, tail = rest[side].rpartition(" ")
                if head and _SUFFIX.fullmatch(tail):
                    rest[side], suffix = head, tail
            return from_parts(rest[1], rest[0], suffix)
        return Name(f"{rest[0]} {suffix}".strip()) if len(rest) == 1 else Name(text, text)
    if initials_last and (match := re.fullmatch(r"(.+?) ((?:[^\W\da-z_]\.?[ -]?){1,4})", text)):
        return from_parts(match[2], match[1])
    return Name(text)
