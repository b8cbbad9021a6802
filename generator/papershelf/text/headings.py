"""A heading for a paper without a title: a quotation of its contribution, never an invention."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.core.model import Text
from papershelf.text.naming import ANNOUNCEMENT, Naming, find_name

MAX_LENGTH = 120
GIST_LENGTH = 200
_MAX_READ = 6_000

_SENTENCE_END = re.compile(r"(?<=[.!?])[”\")]?\s+(?=[^a-z\s]|[a-z]+[A-Z])|(?<=[。！？])|\n\n")
_ABBREVIATION = re.compile(r"(?:\b(?:al|e\.g|i\.e|vs|cf|Fig|Eq|Sec|resp|a\.k\.a|w\.r\.t|i\.i\.d|Dr|St)|\s[A-Z])\.$")
_SUBJECT = r"\b(?:[Ww]e|(?:[Tt]his|[Oo]ur) (?:paper|work|study|article|contribution))"
_SUBJECT += r"(?: (?:\w+ly|first|then|also|further|here|now))?"
_FINDING = re.compile(
    rf"{_SUBJECT} (?:show|prove|establish|demonstrate|derive|provide|find(?=s? that)|give|argue)s?\b(?: that\b)?,?"
)
_TOPIC = re.compile(
    rf"{_SUBJECT} (?:stud(?:y|ies)|(?:investigate|consider|explore|examine|analy[sz]e|revisit|address|tackle)s?|"
    r"focus(?:es)? on)\b(?: the (?:problem|topic|question|task) of\b)?"
)
_ASIDE = re.compile(r"\b(?:also|further(?:more)?|moreover|additionally|in addition|finally|lastly)\b", re.I)
_WE = re.compile(r"\b[Ww]e\b")
# A quotation that leans on an earlier sentence says nothing by itself.
_LEANING = re.compile(
    r"(?:\S+ ){0,3}(?:this|these|those|such|it|its|they|them|their)\b|(?:\S+ ){0,8}(?:our|this|these)\b", re.I
)
_AVAILABILITY = re.compile(r"https?://|\b(?:source )?code (?:at|is (?:\w+ly )?available)\b")
_SCENE = re.compile(r"^(?:As|While|Although|Though|Despite|Since|Because|When|Given|With) [^,]+, ")
_NAME_LEAD = re.compile(
    r"[\s,(—–:-]*(?:(?:which |that )?(?:we|is) )?"
    r"(?:\b(?:call(?:ed)?|named?|dub(?:bed)?|term(?:ed)?|coined|namely|denoted|referred to|refer to|abbreviated|or)"
    r"(?: as| it)?,?(?: the)?)?[\s(“\"‘']*$"
)
_WHAT_IS_CALLED = re.compile(r"\b(an? [^,]+),? (?:called|named|dubbed|termed) $")
_LONG_FORM = re.compile(r"[”\"’']? ?\(([^()]{12,110})\)")
_APPOSITION = re.compile(
    r"[”\"’')]*(?: ?\([^()]*\)| [a-z]+(?=,))?(?:[,:] |\s?[—–]\s?| - | is )(?=an? |the |[A-Z])"
    r"| and [A-Z][\w-]*, (?=(?:[\w-]+ ){0,3}\w+s (?:that|for) )"
)
_CLAUSE = re.compile(
    r"[,;:] |\s?—| – | \((?=[a-z][^()]*\)$)| (?=(?:which|where|while|whereas|thereby|without|such as) )"
)
_PHRASE = re.compile(r" (?=(?:that|and|by|for|to|via|through|using|with|in|on|under|from|across|based|when|as|since) )")
_DANGLING = re.compile(
    r"(?:[\s,;:]+(?:an?|the|of|and|or|to|for|in|on|with|that|which|by|is|are|be|can|both|as|from|its|their|not|only|"
    r"designed|tailored|aimed|based|due|\w+ly))+$"
)


_NOUN_IN_ING = r"(?:learning|training|reasoning|modeling|matching|sampling|setting|tuning|processing|making)$"


class Heading(NamedTuple):
    text: str
    method: str


def quote_heading(abstract: Text) -> Heading:
    sentences = _sentences(abstract.plain[:_MAX_READ])
    naming = find_name(sentences, abstract.unknown_macros)
    prefix = f"{naming.name}: " if naming else ""
    room = MAX_LENGTH - len(prefix)
    telling = [sentence for sentence in sentences if not _AVAILABILITY.search(sentence[:MAX_LENGTH])]
    quotations = [*(_descriptions(naming, sentences) if naming else ()), *_contributions(telling, room, bool(naming))]
    usable = [text for text in quotations if len(text.split()) >= 4 and not _LEANING.match(text)]
    if naming:
        usable = [text for text in usable if naming.name not in " ".join(text.split()[:4])]
    text = _cut(usable[0] if usable else _opening(sentences, room), room)
    first_word = text.partition(" ")[0]
    if first_word.isascii() and first_word.islower() and (len(first_word.partition("-")[0]) > 1 or first_word == "a"):
        text = text[0].upper() + text[1:]
    return Heading(prefix + text, naming.name if naming else "")


def gist(abstract: Text) -> str:
    """The sentence that states the contribution, as plain text; else the first sentence."""
    sentences = _sentences(abstract.plain[:_MAX_READ])
    stating = (text for lead_in in (ANNOUNCEMENT, _FINDING, _TOPIC, _WE) for text in sentences if lead_in.search(text))
    text = next(stating, sentences[0] if sentences else "")
    if len(text) <= GIST_LENGTH:
        return text
    return text[:GIST_LENGTH].rsplit(" ", 1)[0][: GIST_LENGTH - 1].rstrip(" ,;:") + "…"


def _sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in _SENTENCE_END.split(text):
        if sentences and _ABBREVIATION.search(sentences[-1][-8:]):
            sentences[-1] += " " + piece
        elif piece.strip():
            sentences.append(piece.strip())
    return sentences


def _opening(sentences: list[str], room: int) -> str:
    """The first sentence; if it must be cut, its main clause."""
    first = sentences[0] if sentences else ""
    return _SCENE.sub("", first) if len(first) > room else first


def _descriptions(naming: Naming, sentences: list[str]) -> Iterator[str]:
    """What the naming sentence says the work is: the words before the name, or those after it."""
    sentence = sentences[naming.sentence]
    before, after = sentence[: naming.start], sentence[naming.start + len(naming.name) :]
    announcement = ANNOUNCEMENT.search(before)
    described = _NAME_LEAD.sub("", before[announcement.end() :][:300]).strip(' ,:"“”') if announcement else ""
    if described.startswith("the ") and described[4:5].isupper():
        described = described[4:]
    if not described and (long_form := _LONG_FORM.match(after)):
        described = long_form[1]
    apposition = _APPOSITION.match(after)
    if len(described.split()) >= 7 or not apposition:
        yield described
    if apposition:
        yield after[apposition.end() :]
    if called := _WHAT_IS_CALLED.search(before[-200:]):
        yield called[1] if len(called[1].split()) > 5 else after.removeprefix(", which ").lstrip(" ,")


def _contributions(sentences: list[str], room: int, named: bool) -> Iterator[str]:
    """What follows each lead-in, the most telling kind first. After a name, its topic says more than a finding."""
    broken = []
    for lead_in in (ANNOUNCEMENT, _TOPIC, _FINDING) if named else (ANNOUNCEMENT, _FINDING, _TOPIC):
        for sentence in sentences:
            if (match := lead_in.search(sentence)) and not _ASIDE.search(sentence[: match.end()]):
                rest = sentence[match.end() :].strip(" ,:")
                if re.match(r"\(?\w\)|(?:two|three|four|several) ", rest):
                    continue
                if lead_in is _FINDING and _cut(rest, room).endswith("…"):
                    broken.append(rest)  # half a statement may lack its verb; half a topic still names it
                else:
                    yield rest.removeprefix("to ")
    yield from broken
    for sentence in sentences:
        if match := _WE.search(sentence):
            yield sentence[match.start() :]
    for sentence in sentences:
        if match := re.match(r"This (?:paper|work|study|article|contribution) ", sentence):
            yield sentence[match.end() :]


def _cut(text: str, room: int) -> str:
    text = re.split(r",? and (?:(?:then )?we|(?:show|prove) that) ", text)[0].rstrip(" .。:")
    if len(text) <= room:
        return text
    for boundary, shortest, ending in ((_CLAUSE, 45, ""), (_PHRASE, 45, "…"), (re.compile(r"[ ，、]"), 20, "…")):
        for match in reversed(list(boundary.finditer(text, 0, room + 12))):
            kept = _DANGLING.sub("", text[: match.start()]).rstrip(" ,;:")
            if ending and re.search(r"[a-z](?:ed|ing)$", kept) and not re.search(_NOUN_IN_ING, kept):
                continue  # the verb would lose its object
            balanced = kept.count("(") == kept.count(")") and kept.count("“") == kept.count("”")
            # "a simple, fast method" has a comma but no clause.
            in_list = match[0] == ", " and not re.match(
                r"(?:which|where|whereas|while|and (?:we|then)|but|an?|the|with|\w+ing|\w+ed (?:by|on|to))\b",
                text[match.end() :],
            )
            if shortest <= len(kept) <= room - len(ending) and balanced and (ending or not in_list):
                return kept + ending
    return text[: room - 1] + "…"
