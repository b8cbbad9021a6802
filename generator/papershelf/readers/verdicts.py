"""What the wording of a decision means."""

import re
from functools import lru_cache

from papershelf.fields.values import is_empty
from papershelf.fields.vocabulary import PRESENTATIONS

ACCEPTED, REJECTED, WITHDRAWN, UNDECIDED = "accepted", "rejected", "withdrawn", "not decided"
UNKNOWN, FORMAT = "its decision is not understood", "format"
"""A format, such as "Oral", accepts a paper in a column of decisions, but doesn't make a column one."""
_VERDICTS = {
    REJECTED: r"(?:(?:can)?not|\w+n['’]t|non|un|never|unable to)[ -]?(?:be )?"
    r"(?:accept|select|approv|admitt|includ|invit|successful)\w*"
    r"|rej(?:ect(?:ed|ion|s)?)?|declined?|denied|refused|excluded?|turned down|abgelehnt|refus[ée]e?|rejet[ée]e?"
    r"|rechazad[oa]|rejeitad[oa]|rifiutat[oa]|respint[oa]|탈락|거절|불채택"
    r"|[未不][予被能获宜]?(?:录用|录取|接[收受]|通过|入选|中稿|採[択録])|拒[稿绝收]?|退稿|落选|驳回",
    WITHDRAWN: r"withdraw(?:n|al)?|withdrew|deleted|cancell?ed|retracted|zurückgezogen|retir[ée]e?|撤[稿回销]?",
    UNDECIDED: r"no decision|not (?:yet )?decided|undecided|pending|awaiting \w+|(?:under|in) (?:review|revision)"
    r"|submitted|wait[ -]?list(?:ed)?|on hold|tb[ad]|maybe|borderline|(?:major|minor) revisions?|revise|revision"
    r"|resubmit|待定|待审核?|审[稿核]中|[在送再复]审|[大小]修",
    ACCEPTED: r"accept(?:ed|ance)?|approved?|selected|admitted|included?|angenommen|accept[ée]e?|aceptad[oa]"
    r"|aceit[oa]|accettat[oa]|채택|录用|录取|接[收受]|通过|入选|中稿|採[択録]",
    FORMAT: rf"(?:{'|'.join(PRESENTATIONS)}|keynote|tutorial)s?|long|short|full|regular|main|findings"
    r"|technical|journal|notable|top[ -]?\d+|award|best paper|invited?|lightning|published|in press|camera[ -]ready"
    r"|preprint|口头|海报|墙报|已?发表",
}
_PATTERNS = {verdict: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for verdict, words in _VERDICTS.items()}
_FILLERS = re.compile(
    r"\(.*\)|\b(?:desk|weak(?:ly)?|strong(?:ly)?|conditional(?:ly)?|probably|final|as|an?|and|to|for|by|with|the"
    r"|papers?|presentations?|track|submissions?|list|authors?)\b|已|被|报告|审核|评审|修改后|论文|稿件|名单|列表|[\W\d]"
)
_HEDGED = re.compile(r"\?$|^(?:not?|(?:invite|transfer|move|refer|redirect)[a-z]* (?:to|for))\b")
"""`accept?`, `Not for oral` and `Invite to workshop` are no acceptances."""
_WORD_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_LONGEST = 200
GROUP_COLUMN = "decision in the heading"
"""Holds the name of the group that a row stands in, where `is_group` says that it decides."""


def unwrapped(value: object) -> str | int:
    """JSON may have `["Reject"]`, `{"value": "Reject"}` or `{"decision": "Reject"}`."""
    while isinstance(value, list | dict):
        if isinstance(value, dict):
            value = value.get("decision", value.get("value"))
        else:
            value = value[0] if len(value) == 1 else None
    return value if isinstance(value, str | int) else ""


def wording(value: object) -> str:
    """A cell or a key of `decisions:` in one spelling. YAML turns a bare No into false."""
    value = unwrapped(value)
    if isinstance(value, str) and is_empty(value):
        return ""
    text = " ".join(_WORD_BREAK.sub(" ", str(value)[:_LONGEST]).lower().split())
    return {"true": "yes", "false": "no"}.get(text, text)


@lru_cache(maxsize=2**10)
def verdict_of(text: str) -> str:
    found = {verdict: match.start() for verdict, pattern in _PATTERNS.items() if (match := pattern.search(text))}
    if found.get(ACCEPTED, _LONGEST) < found.get(UNDECIDED, 0):  # "Accept with minor revisions"
        del found[UNDECIDED]
    verdict = next(iter(found), UNKNOWN)
    return UNKNOWN if verdict in (ACCEPTED, FORMAT) and _HEDGED.search(text) else verdict


def is_bare(text: str) -> bool:
    """Whether a text is a decision and nothing else: "Desk reject" is, and "Rejection sampling" is not."""
    if len(text) > 50 or verdict_of(text) == UNKNOWN:
        return False
    for pattern in _PATTERNS.values():
        text = pattern.sub(" ", text)
    return not _FILLERS.sub("", text)


def is_rejection(text: str) -> bool:
    """Whether a name says that all under it are out, as `Accepted and rejected` doesn't."""
    is_out = is_bare(text) and verdict_of(text) in (REJECTED, WITHDRAWN)
    return is_out and not _PATTERNS[ACCEPTED].search(_PATTERNS[REJECTED].sub("", text))


def is_group(name: object) -> bool:
    """Whether a heading or a key above some papers is their decision, as `Posters` and `Rejected papers` are."""
    return is_bare(text := wording(name)) and verdict_of(text) != UNDECIDED
