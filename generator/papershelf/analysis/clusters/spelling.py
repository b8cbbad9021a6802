"""A phrase as authors write it inside a sentence: with its capitals, accents and hyphens."""

import re
from collections import Counter
from collections.abc import Sequence

from papershelf.catalog.model import Paper
from papershelf.text import words

_WORD = re.compile(r"\w+")
_LONGEST_LABEL = 52


def spelled(parts: Sequence[str], users: Sequence[Paper], *, is_plural: bool) -> str:
    """`parts` are folded words in the singular, and `users` some papers that have them."""
    if words.is_cjk(parts[0]):
        return "".join(parts)
    pattern = re.compile(r"\b" + "[-‐‑– ]".join(map(_any_spelling, parts)) + r"\b", re.IGNORECASE)
    found: Counter[str] = Counter()
    for paper in users:
        found.update(pattern.findall(paper.abstract.plain))
        found.update(dict.fromkeys(pattern.findall(paper.heading.plain), 0))  # a title's capitals say little
    forms = [text for text in found if _is_form_of(words.words(text), parts)]
    if not forms:
        return " ".join(parts)
    usual = max(forms, key=lambda text: ((words.words(text)[-1] != parts[-1]) == is_plural, found[text], text))
    # Authors capitalise a phrase where they define it. A word that any of them writes in lower case is no name.
    prose = " ".join(paper.abstract.plain for paper in users)
    if not found[usual] or usual.lower() in prose:
        return _WORD.sub(lambda word: word[0].lower() if word[0][1:].islower() else word[0], usual)
    return _WORD.sub(lambda w: w[0].lower() if w[0][1:].islower() and w[0].lower() in prose else w[0], usual)


def _any_spelling(word: str) -> str:
    letters = "".join(f"[{letter}à-ÿ]" if letter in "aeiou" else re.escape(letter) for letter in word[:-1])
    return rf"{letters}\w{{1,3}}"


def _is_form_of(found: Sequence[str], parts: Sequence[str]) -> bool:
    pairs = zip(found, parts, strict=True)
    return len(found) == len(parts) and all(a in (b, b + "s", b + "es", b[:-1] + "ies") for a, b in pairs)


def joined(names: Sequence[str]) -> str:
    """`Proteins, molecules & genes`, as far as there is room."""
    first, *rest = names
    while len(rest) > 1 and len(", ".join([first, *rest])) > _LONGEST_LABEL:
        rest.pop()
    if re.split("[- ]", first)[0].islower():  # and not fMRI
        first = first[0].upper() + first[1:]
    if words.is_cjk(first):
        return "、".join([first, *rest])
    return f"{', '.join([first, *rest[:-1]])} & {rest[-1]}" if rest else first
