"""A phrase as authors write it inside a sentence: with its capitals, accents and hyphens."""

import re
from collections import Counter
from collections.abc import Sequence

from papershelf.catalog.model import Paper
from papershelf.text import words

_WORD = re.compile(r"\w+")
_FOLDED = {code: folded for code in range(0x530) if len(folded := words.fold(chr(code))) == 1}
"""Latin and Cyrillic letters, one for one, so that places in a text stay the same."""
_LONGEST_LABEL = 52


def spelled(parts: Sequence[str], users: Sequence[Paper], *, is_plural: bool) -> str:
    """`parts` are folded words in the singular, and `users` some papers that have them."""
    if words.is_cjk(parts[0]):
        return "".join(parts)
    pattern = re.compile(".".join(re.escape(part[:-1]) + r"\w{1,3}" for part in parts) + r"\b")
    found: Counter[str] = Counter()
    for paper in users:
        for text, weight in ((paper.abstract.plain, 1), (paper.heading.plain, 0)):  # a title's capitals say little
            for match in pattern.finditer(text.lower() if text.isascii() else text.translate(_FOLDED)):
                if not text[match.start() - 1 : match.start()].isalnum():
                    found[text[match.start() : match.end()]] += weight
    forms = [text for text in found if _is_form_of(words.words(text), parts)]
    forms = [text for text in forms if not (text.isupper() and words.words(text) != parts)]  # CADS is no plural
    if not forms:
        return " ".join(parts)
    forms = [text for text in forms if 10 * found[text] >= max(map(found.__getitem__, forms))]
    usual = max(forms, key=lambda text: ((words.words(text)[-1] != parts[-1]) == is_plural, found[text], text))
    # Authors capitalise a phrase where they define it. A word that any of them writes in lower case is no name.
    prose = " ".join(paper.abstract.plain for paper in users)
    return _WORD.sub(
        lambda w: w[0].lower() if w[0][1:].islower() and (w[0].lower() in prose or not found[usual]) else w[0], usual
    )


def _is_form_of(found: Sequence[str], parts: Sequence[str]) -> bool:
    pairs = zip(found, parts, strict=True)
    return len(found) == len(parts) and all(a in (b, b + "s", b + "es", b[:-1] + "ies") for a, b in pairs)


def joined(names: Sequence[str]) -> str:
    """`Proteins, molecules & genes`, as far as there is room."""
    first, *rest = names
    while rest and len(", ".join([first, *rest])) > _LONGEST_LABEL:
        rest.pop()
    if re.split("[- ]", first)[0].islower():  # and not fMRI
        first = first[0].upper() + first[1:]
    if words.is_cjk(first):
        return "、".join([first, *rest])
    return f"{', '.join([first, *rest[:-1]])} & {rest[-1]}" if rest else first
