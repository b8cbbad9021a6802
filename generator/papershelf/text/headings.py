"""A heading for a paper without a title: a quotation of its contribution, never an invention."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.core.model import Text
from papershelf.text.cues import Mention
from papershelf.text.naming import find_name
from papershelf.text.sentences import ANNOUNCEMENT, ASIDE, AVAILABILITY, FINDING, TOPIC, sentences_of

MAX_LENGTH = 120

_WE = re.compile(r"\b[Ww]e\b")
# A quotation that leans on an earlier sentence says nothing by itself.
_LEANING = re.compile(
    r"(?:\S+ ){0,3}(?:this|these|those|such|it|its|they|them|their)\b|(?:\S+ ){0,8}(?:our|this|these)\b", re.I
)
_SCENE = re.compile(r"^(?:As|While|Although|Though|Despite|Since|Because|When|Given|With) [^,]+, ")
_NAME_LEAD = re.compile(
    r"[\s,(—–:-]*(?:(?:which |that )?(?:we|is) )?"
    r"(?:\b(?:call(?:ed)?|named?|dub(?:bed)?|term(?:ed)?|coined|namely|denoted|known|"
    r"referred to|refer to|abbreviated|or)"
    r"(?: as| it)?,?(?: the)?)?[\s(“\"‘']*$"
)
_WHAT_IS_CALLED = re.compile(r"\b(an? [^,]+),? (?:called|named|dubbed|termed) $")
_LONG_FORM = re.compile(r"[”\"’']? ?\(([^()]{12,110})\)")
_APPOSITION = re.compile(
    r"[”\"’')]*(?: ?\([^()]*\)| [a-z]+(?=,))?(?:[,:] |\s?[—–]\s?| - | is )(?=an? |the |[A-Z])"
    r"| and [A-Z][\w-]*, (?=(?:[\w-]+ ){0,3}\w+s (?:that|for) )"
)
_PURPOSE = re.compile(r"[”\"’')]*,?( (?:to|for|that|which) )")
_PASSIVE = re.compile(r"(?:[^,]{,40}, )?([Aa]n? .{20,200}?) is (?:proposed|presented|introduced)\.")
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
    sentences = sentences_of(abstract.plain)
    naming = find_name(sentences, abstract.unknown_macros)
    prefix = f"{naming.name}: " if naming else ""
    room = MAX_LENGTH - len(prefix)
    telling = [sentence for sentence in sentences if not AVAILABILITY.search(sentence[:MAX_LENGTH])]
    quotations = [*(_descriptions(naming, sentences) if naming else ()), *_contributions(telling, room, bool(naming))]
    usable = [text for text in quotations if len(text.split()) >= 4 and not _LEANING.match(text)]
    if naming:
        usable = [text for text in usable if naming.name not in " ".join(text.split()[:4])]
    text = _cut(usable[0] if usable else _opening(sentences, room), room)
    first_word = text.partition(" ")[0]
    if first_word.isascii() and first_word.islower() and (len(first_word.partition("-")[0]) > 1 or first_word == "a"):
        text = text[0].upper() + text[1:]
    return Heading(prefix + text, naming.name if naming else "")


def _opening(sentences: list[str], room: int) -> str:
    """The first sentence; if it must be cut, its main clause."""
    first = sentences[0] if sentences else ""
    return _SCENE.sub("", first) if len(first) > room else first


def _descriptions(naming: Mention, sentences: list[str]) -> Iterator[str]:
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
    if 1 < len(described.split()) < 7 and (purpose := _PURPOSE.match(after)) and not apposition:
        yield described + purpose[1].replace(" which", ", which") + after[purpose.end() :]
    if len(described.split()) >= 7 or not apposition:
        yield described
    if apposition:
        yield after[apposition.end() :]
    if called := _WHAT_IS_CALLED.search(before[-200:]):
        yield called[1] if len(called[1].split()) > 5 else after.removeprefix(", which ").lstrip(" ,")


def _contributions(sentences: list[str], room: int, named: bool) -> Iterator[str]:
    """What follows each lead-in, the most telling kind first. After a name, its topic says more than a finding."""
    broken = []
    for lead_in in (ANNOUNCEMENT, TOPIC, FINDING) if named else (ANNOUNCEMENT, FINDING, TOPIC):
        for sentence in sentences:
            if (match := lead_in.search(sentence)) and not ASIDE.search(sentence[: match.end()]):
                rest = sentence[match.end() :].strip(" ,:")
                if re.match(r"\(?\w\)|(?:two|three|four|several) ", rest):
                    continue
                if lead_in is FINDING and _cut(rest, room).endswith("…"):
                    broken.append(rest)  # half a statement may lack its verb; half a topic still names it
                else:
                    yield rest.removeprefix("to ")
    yield from broken
    for sentence in sentences:
        if (match := _WE.search(sentence)) and not ASIDE.search(sentence[: match.end() + 10]):
            yield sentence[match.start() :]
    for sentence in sentences:
        if match := re.match(r"This (?:paper|work|study|article|contribution) ", sentence):
            yield sentence[match.end() :]
        elif match := _PASSIVE.fullmatch(sentence):
            yield match[1]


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
