"""Find the name that authors give their own work, as opposed to the names of others' work."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

PRESENTING = r"(?:propos|introduc|present|develop|design|releas|devis|creat|construct|buil[dt]|contribut|describ)"
ANNOUNCEMENT = re.compile(
    rf"\b(?:[Ww]e|[Tt]his (?:paper|work|study|article))(?: \w+,?){{0,2}}? {PRESENTING}(?:e|es|s|ed)?\b"
    rf"(?: and \w+\b)?|\b(?:[Bb]y|and) (?:propos|introduc|present|releas)(?:e|ing)\b"
)
CALLED = re.compile(
    r"\b(?:called|named|dubbed|termed|coined|namely|denoted|abbreviated|referred to|known as|"
    r"we (?:call|term|name|dub|coin|refer to)(?: it| this| our)?(?: (?:method|approach|framework|model|algorithm))?)"
    r"(?: as)?,?(?: the)? [“\"‘']?$"
)
_OURS = re.compile(r"\b(?:[Oo]ur|[Tt]he (?:proposed|resulting))(?: [\w-]+){0,3}?(?:,| is|:)? ?[(—]?$")
_TOKEN = re.compile(r"(?<![\w/.-])\w+(?:[-‑.&^@/]\w+)*(?:\+\+?|\*|⁺)?")
_DEFINED = re.compile(r"[”\"’']?(?: ?\([^()]{3,120}\))?(?:[,:] |\s?[—–-]\s?)(?:an?|the first|the|which)\b")
_ADJECTIVE = re.compile(r"-(?:based|aware|driven|guided|like|style|level|free|specific|agnostic|inspired|[a-z]+ed)$")
_VERB = re.compile(r" (?:\w+ly )?(?:\w+s|can)\b")
_MAX_LENGTH = 32
_THRESHOLD = 4.5
_LATER = 1.0
_URL = re.compile(r"https?://\S+")


class Naming(NamedTuple):
    name: str
    sentence: int
    start: int


def find_name(sentences: list[str], macros: Collection[str] = ()) -> Naming | None:
    """Weigh each capitalised word at its first mention by how it is introduced and how often it comes back.

    `macros` are lower-case words that count too, because the authors wrote them as TeX macros.
    """
    mentions: Counter[str] = Counter()
    first: dict[str, Naming] = {}
    subjects: set[str] = set()
    for number, sentence in enumerate(sentences):
        for token in _TOKEN.finditer(sentence):
            word = token[0]
            stands_out = word != word.lower() or word in macros or re.match(r"[^\W\da-z]-|[a-z]+\d", word)
            if stands_out and 1 < len(word) <= _MAX_LENGTH:
                mentions[word] += 1
                is_later = first.setdefault(word, Naming(word, number, token.start())).sentence < number
                opens_clause = not token.start() or sentence.endswith((", ", "that ", "our ", "Our "), 0, token.start())
                if is_later and opens_clause and _VERB.match(sentence, token.end()):
                    subjects.add(word)
    in_addresses = {part for url in _URL.findall(" ".join(sentences).lower()) for part in re.split(r"[/.]", url)}
    scored = [(_score(naming, sentences, mentions, subjects, in_addresses), naming) for naming in first.values()]
    named = [(score, naming) for score, naming in scored if score >= _THRESHOLD]
    # The whole work is named before its parts, so a later name has to be clearly stronger.
    ranked = [(score - _LATER * rank, naming) for rank, (score, naming) in enumerate(named)]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _is_common_term(before: str, name: str) -> bool:
    """Whether an acronym is defined in a sentence that sets the scene."""
    return name.isupper() and not re.search(r"\b(?:[Ww]e|[Oo]ur|[Tt]his|propos\w+|new|novel)\b", before)


def _score(
    naming: Naming, sentences: list[str], mentions: Counter[str], subjects: set[str], in_addresses: set[str]
) -> float:
    name, number, start = naming
    sentence = sentences[number]
    end = start + len(name)
    before, after = sentence[max(0, start - 250) : start], sentence[end : end + 150]
    coined = any(sum(c.isupper() for c in part[1:]) or not part.isalpha() for part in name.split("-"))
    announcements = list(ANNOUNCEMENT.finditer(before))
    gap = before[announcements[-1].end() :] if announcements else None
    bracketed = before.endswith("(") and after[:1] in (")", ",", ";")
    defined = bool(_DEFINED.match(after.removeprefix(")") if bracketed else after))
    repeats = mentions[name] - 1

    if gap is not None and gap.strip(" “\"‘':,") in ("", "the"):
        score = 5.0
    elif CALLED.search(before[-60:]):
        is_ours = re.search(r"\b(?:[Ww]e|[Oo]ur|[Tt]his|propos\w+|resulting)\b", sentence)
        score = 5.0 if is_ours and not re.search(r"s,? namely,? $", before) else 1.5
    elif gap is not None and bracketed:
        # In "a new Flow Matching (FM) method for ..." the acronym belongs to what the work builds on.
        borrowed = (re.match(r" an? ", gap) and re.match(r"\) [a-z]", after)) or re.search(
            r"\b(?:that|which|of)\b", gap
        )
        is_plural = re.match(r"\) [a-z]+s ", after) and gap[1:2].islower() and not gap.startswith(" the")
        score = 4.5 - 3.0 * bool((borrowed or is_plural) and not defined) - (not defined and gap[-25:].islower())
    elif _OURS.search(before[-60:]):
        score = 3.5
    elif (
        gap is not None
        and re.search(r"\b(?:on|of|in|to|with|than|like|as|including)\b[^,]*(?:, \S+)*,? $", gap)
        and not defined
    ):
        score = 0.0
    elif gap is not None:
        score = 2.5 if before.endswith((", ", ": ", "—", ", or ")) else 0.5
    else:
        score = 1.0 if number else -1.0

    score += 1.5 * defined + min(repeats, 4) * 0.6 + (0.5 if coined else -1.0) - 0.05 * number
    score += 1.5 * (name in subjects) + 2.0 * (name.lower() in in_addresses)
    if bracketed and gap is None and not defined and _is_common_term(before, name):
        score -= 2
    if re.match(r" [A-Z]", after) or (not bracketed and re.search(r"[A-Z][\w-]* $", before[1:]) and gap != " "):
        score -= 4  # one word of a longer name
    elif not repeats and re.match(r" (?!to |for |which |that |as |with |and |an? |by |in )[a-z]", after):
        score -= 2  # describes the noun that follows
    if _ADJECTIVE.search(name) or re.fullmatch(r"[A-Z]{2,}s|\dD", name):
        score -= 2 + 2 * (gap is not None and gap.islower())
    if bracketed and re.match(r"\) [A-Z]", after):
        score -= 2
    return score
