"""The one sentence of an abstract that a row in a list has room for. Every paper needs one, so it must be cheap."""

import re

from papershelf.core.model import Text
from papershelf.text.sentences import ANNOUNCEMENT, ASIDE, AVAILABILITY, FINDING, TOPIC, sentences_of

MAX_LENGTH = 200
_SHORT = 70

_OWN = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work|study|article|review))\b|(?:is|are) (?:proposed|presented)|"
    "本文|本研究|我们"
)
_LEAD_IN = re.compile(r"(?<=[\w,:;] )we |(?<=[,:;] )this (?:paper|work|study|article) ")
# Words before `we` that make it part of a longer statement.
_GOES_ON = re.compile(
    r"\b(?:[Ww]e|[Ii]f)\b|\b(?:that|which|where|when|how|what|and|but|as|because|so|can|do) $"
    r"|^(?!To |In |Here|Based |\w+ed by ).*[^,:;] $|\b(?:is|are)\b.*[^,:;] $"
)
_LEANING = re.compile(r"(?:\S+ ){0,3}(?:this|these|such|it|them|our)\b")
_DANGLING = re.compile(r"(?:[\s,;:(—–]+(?:an?|the|of|and|or|to|for|in|on|with|that|which|by|is|are|as|from|while)?)+$")


def gist(abstract: Text, method: str = "") -> str:
    """The sentence that states the contribution, as plain text. `method` is the work's name, where it is known."""
    sentences = sentences_of(abstract.plain)
    if not sentences:
        return ""
    at = _statement(sentences, method)
    text = _without_lead_in(sentences[at])
    if len(text) < _SHORT and at + 1 < len(sentences) and not AVAILABILITY.search(sentences[at + 1]):
        text += " " * text[-1].isascii() + sentences[at + 1]  # `We propose Peck.` says too little
    if len(text) <= MAX_LENGTH:
        return text
    kept = text[:MAX_LENGTH].rpartition(" ")[0]
    if len(kept) < MAX_LENGTH / 2:
        return text[: MAX_LENGTH - 1] + "…"
    if kept.count("(") > kept.count(")") and kept.rfind("(") > MAX_LENGTH / 2:
        kept = kept.rpartition("(")[0]
    return kept[:-40] + _DANGLING.sub("", kept[-40:]) + "…"


def _statement(sentences: list[str], method: str) -> int:
    """Of the sentences in which the authors speak of their work, an early one that stands by itself."""
    best, least, delay = 0, float("inf"), 0.0
    is_named = not method
    for at, text in enumerate(sentences):
        if delay >= least:
            break
        names_it = not is_named and method in text
        is_named |= names_it
        if (names_it or _OWN.search(text)) and not ("http" in text and AVAILABILITY.search(text[:120])):
            cost = delay + _weakness(text) + 1.5 * (bool(method) and not names_it)
            best, least = (at, cost) if cost < least else (best, least)
            delay += 0.6
    return best


def _weakness(sentence: str) -> float:
    for lead_in, cost in ((ANNOUNCEMENT, 0.0), (TOPIC, 0.7), (FINDING, 1.0)):
        if match := lead_in.search(sentence):
            is_leaning = _LEANING.match(sentence, match.end() + 1)
            return cost + 1.5 * bool(is_leaning) + bool(ASIDE.search(sentence, 0, match.end()))
    return 1.5


def _without_lead_in(sentence: str) -> str:
    """`To address this,` points at a sentence that the reader can't see."""
    match = _LEAD_IN.search(sentence, 0, 160)
    if not match or _GOES_ON.search(sentence[: match.start()]):
        return sentence
    return sentence[match.start()].upper() + sentence[match.start() + 1 :]
