"""The words of an abstract that could be a name, each with the cues for and against it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from papershelf.text.sentences import ANNOUNCEMENT, PRESENTING

_KIND = (
    r"(?:method(?:ology)?|approach|framework|model|algorithm|network|architecture|system|dataset|benchmark|corpus|task|"
    r"technique|scheme|strategy|pipeline|solution|paradigm|tool(?:kit)?|library|agent|attack|defense|metric|detector)"
)
_QUOTE = "[“\"‘']?"
_TOKEN = re.compile(r"(?<![\w/.-])\w+(?:(?:[-‑.&^@/+]|(?<=[a-z])–(?=[A-Z]))(?!an? )\w+)*(?:\+\+?|\*|⁺)?")
_ADDRESS = re.compile(r"(?:https?://|\bgithub\.com/)[^\s,;)]+")
_MAX_LENGTH = 32
_MENTIONS_READ = 6

# Acronyms and names of the field at large, which no single paper owns.
_COMMON = frozenset(
    "AI ML RL DL DRL MARL RLHF NLP CV LM LLM MLLM VLM LVLM VLA PLM NN DNN CNN RNN GNN GCN SNN MLP GAN VAE LSTM ViT MoE "
    "BERT GPT CLIP LoRA SAM NeRF DETR ResNet Transformer Mamba RAG CoT SFT DPO PPO GRPO SGD MDP POMDP MCMC PDE ODE SDE "
    "GP PCA SVM EM OT KL KD FL SSL NAS UDA OOD DP KG QA VQA NER MT NMT ASR TTS SR RGB RGB-D LiDAR MRI CT EEG GPU CPU "
    "API SOTA SoTA ImageNet COCO MNIST CIFAR-10 CIFAR-100 KITTI Gaussian Bayesian Markov English Chinese 3DGS "
    "JPEG ToF IoU ReLU MCTS ADMM CRF HMM RKHS NTK PEFT ICL ERM UCB PAC Adam Python PyTorch".split()
)

_BEFORE = {
    "called": r"\b(?:(?:re)?named|called|dubbed|termed|coined|denoted|abbreviated|referred to|(?:call|term|"
    r"name|dub|coin|"
    rf"refer to)(?: it| (?:this|our|the)(?: [\w-]+){{0,3}}?)?)(?: as)?,?(?: the)? {_QUOTE}$",
    "namely": rf"(?:\bnamely|\bi\.e\.|\bknown as|\bor),?(?: the)? {_QUOTE}$",
    "after a kind of work": rf"\b{_KIND}(?:[,:]| ?[—–-])? ?{_QUOTE}$",
    "after our kind of work": rf"\b(?:[Oo]ur|proposed|resulting|new|novel)(?: [\w-]+){{0,3}} {_KIND}(?:[,:]|"
    rf" is| ?[—–-])? ?[(“\"]?$",
    "after our": r"\b(?:[Oo]ur|proposed|resulting)(?: new| novel)? $",
    "after a dash or colon": r"(?::| ?[—–]| -) ?$",
    "after a comma": r", $",
    "after an article": r"\b[Aa]n? $",
    "after a preposition": r"\b(?:on|of|in|to|with|from|by|for|via|using) (?:the )?$",
    "among others' work": r"\b(?:than|like|such as|including|e\.g\.,?|outperforms?|over|existing|based on|"
    r"against) (?:the )?$",
    "in a list": r"\b[A-Z][\w-]*(?:,|,? and) $",
    "after a capital word": r"[a-z,] [A-Z][\w-]* $",
    "quoted": r"[“\"‘]$",
}
_AFTER = {
    "defined": r"[”\"’']?\)?(?: ?\([^()]{3,120}\))?(?:[,:] |\s?[—–-]\s?)(?:an?|the first|the)\b",
    "before which": r"[”\"’']?\)?,? (?:which|that|where)\b",
    "before a purpose": r"[”\"’']?\)?,? (?:to|for)\b",
    "before is a": r"\)? is (?:an?|the first)\b",
    "before a bracket": r"[”\"’']? ?\([^()]{10}",
    "before a kind of work": rf"\)? {_KIND}\b",
    "before a part": r"\)? (?:module|block|loss|layer|mechanism|unit|component|function|operator|encoder|decoder)s?\b",
    "before a plural": r"\)? (?:methods|models|approaches|algorithms|tasks|datasets|benchmarks|problems|systems)\b",
    "before a capital word": r"\)? [A-Z]",
    "before its acronym": r" \([A-Z][\w-]{1,12}\)",
    "before and": r"\)?,? and\b",
    "ends the sentence": r"[”\"’']?\)?\.?$",
    "for short": r" (?:for|in) short",
}
_SHAPES = {
    "capitals": r"[^a-z]+$",
    "two letters": r"..$",
    "three capitals": r"[A-Z]{3}$",
    "a plain word": r"[A-Z][a-z]+$",
    "plain words": r"[A-Z][a-z]+(?:-[A-Za-z][a-z]+)+$",
    "camel case": r".*[a-z][A-Z]",
    "digits": r".*\d",
    "hyphen": r".*-",
    "plural": r".*[A-Z]s$",
    "an adjective": r".*-(?:based|aware|driven|guided|like|style|level|free|specific|agnostic|[a-z]+ed)$|\dD$",
    "ends in lower case": r".*-[a-z]+$",
    "a formula": r".*[_/^]|.*[a-z]\.[A-Z]|[a-zA-Z]\d$",
    "a data set": r".*(?:Bench|Eval|Data|Set|\d[kKM])$",
    "a network": r".*(?:Net|[Ff]ormer|GAN|GNN|NeRF|BERT)$",
}
_BEFORE_CUES, _AFTER_CUES, _SHAPE_CUES = (
    {cue: re.compile(pattern) for cue, pattern in table.items()} for table in (_BEFORE, _AFTER, _SHAPES)
)
_OURS = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work)|propos\w+|novel)\b")
_LATER_PART = re.compile(
    r"\b(?:also|[Ff]urther(?:more)?|Moreover|[Aa]dditionally|In addition|Besides|Finally|[Ss]econd|[Ff]irst(?:ly)?,|"
    r"[Tt]hen|Specifically|In particular|consists|comprises)\b"
)
_OPENING = re.compile(r"\b(?:[Tt]his (?:paper|work|study|end)|To (?:address|tackle|overcome|bridge|solve|fill)|Here)\b")
_VERB = re.compile(r" (?:\w+ly |also |first )?(?:\w+s|can)\b")
_RESULT = re.compile(r"\b(?:[Ee]xperiment|[Rr]esults|outperform|state-of-the-art|effectiveness|superior)")


class Mention(NamedTuple):
    name: str
    sentence: int
    start: int


def candidates(sentences: list[str], macros: Collection[str] = ()) -> dict[Mention, set[str]]:
    """Each word that stands out, at its first mention. `macros` stand out since the authors wrote them in TeX."""
    mentions: dict[str, list[Mention]] = defaultdict(list)
    addressed: dict[str, Mention] = {}
    for number, sentence in enumerate(sentences):
        for address in _ADDRESS.finditer(sentence):
            for part in list(re.finditer(r"[\w+-]+", address[0]))[1:]:
                addressed.setdefault(part[0], Mention(part[0], number, address.start() + part.start()))
        for token in _TOKEN.finditer(sentence):
            word = token[0]
            if (word != word.lower() or word in macros or re.match(r"[^\W\da-z]-|[a-z-]+\d", word)) and len(word) > 1:
                mentions[word].append(Mention(word, number, token.start()))
    in_addresses = {_letters(part) for part in addressed}
    words = set(re.findall(r"\b[a-z]+\b", " ".join(sentences)))
    announcing = [number for number, sentence in enumerate(sentences) if ANNOUNCEMENT.search(sentence)]
    found: dict[Mention, set[str]] = {}
    for name, own in mentions.items():
        if len(name) > _MAX_LENGTH or (name.istitle() and name.isalpha() and not any(one.start for one in own)):
            continue  # its capital only opens sentences
        shape = () if name in macros else _shape(name)  # a macro's own name is not the one that it prints
        cues = found[own[0]] = {
            "a candidate",
            *shape,
            *_introduction(own[0], sentences, announcing),
            *_use(own, sentences),
        }
        flags = {
            "in an address": _letters(name) in in_addresses,
            "also a common word": name.istitle() and name.lower() in words,
            "part of another": any(name in other and len(other) > len(name) + 1 for other in mentions),
            "extends another": any(other in name and other != name and len(other) > 2 for other in mentions),
        }
        cues.update(cue for cue, holds in flags.items() if holds)
    written = {_letters(name) for name in mentions}
    for name, mention in addressed.items():
        is_last = not re.match(r"/[\w-]+(?:/|\.?$|\.? )", sentences[mention.sentence][mention.start + len(name) :])
        if is_last and name != name.lower() and _letters(name) not in written and 2 < len(name) <= _MAX_LENGTH:
            is_folder = "_" in name or name.count("-") > 1 or re.search(r"(?i)20\d\d|torch|code|official|public", name)
            found[mention] = {"a candidate", *_shape(name), "a folder's name" if is_folder else "only in an address"}
    return found


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _shape(name: str) -> Iterator[str]:
    yield from (cue for cue, pattern in _SHAPE_CUES.items() if pattern.match(name))
    if name in _COMMON or name.removesuffix("s") in _COMMON:
        yield "a common term"


def _introduction(mention: Mention, sentences: list[str], announcing: list[int]) -> Iterator[str]:
    name, number, start = mention
    sentence = sentences[number]
    before, after = sentence[max(0, start - 250) : start], sentence[start + len(name) :][:150]
    is_bracketed = before.endswith("(") and after.lstrip()[:1] in (")", ",", ";", "f")
    yield from (cue for cue, pattern in _BEFORE_CUES.items() if pattern.search(before[-70:]))
    yield from (cue for cue, pattern in _AFTER_CUES.items() if pattern.match(after))
    if is_bracketed:
        yield "in brackets"
        if re.search(r"[A-Z][\w-]* \($", before):
            yield "after its long form in capitals"
        if re.search(r"\b(?:called|named|dubbed|termed|coined|namely|call|term|name|refer to)\b[^,.]{5,90}$", before):
            yield "its long form is called so"
        if re.search(r"\b(?:[Oo]ur|proposed)\b[^,.]{5,70}$", before):
            yield "its long form is ours"
    if announcements := list(ANNOUNCEMENT.finditer(before)):
        gap = before[announcements[-1].end() :]
        if gap.strip(" “\"‘':,") in ("", "the"):
            yield "announced"
        elif re.search(r"\b(?:that|which|where|based on|using|by|via|with|through) [a-z]", gap):
            yield "in a clause after an announcement"
        else:
            yield "announced in brackets" if is_bracketed else "announced with a description"
        if is_bracketed and re.fullmatch(r"(?: the| an?)? [“\"]?[A-Z][^,]*", gap):
            yield "announced by its long form"
        if _AFTER_CUES["defined"].match(after):
            yield "announced and defined"
        if re.search(r"\b(?:for|of|to|in|on) [^,]*$", gap):
            yield "in a phrase after an announcement"
        if re.search(r"[A-Z]\w*[A-Z][\w-]*[,)]", gap):
            yield "second in an announcement"
    else:
        yield "in a sentence of the authors" if _OURS.search(before) else "in a sentence of the scene"
    if announcing:
        first = announcing[0]
        yield (
            "before any announcement"
            if number < first
            else "in a later sentence"
            if number > first
            else "first announcement"
        )
    if _LATER_PART.search(before):
        yield "a further part"
    if _OPENING.search(before):
        yield "after the turn to this work"
    if not number:
        yield "in the first sentence" if start else "the first word"
    if _RESULT.search(sentence):
        yield "first named among results"


def _use(mentions: list[Mention], sentences: list[str]) -> Iterator[str]:
    yield from (f"mentioned {times} times" for times in (2, 3, 4, 5) if len(mentions) >= times)
    for name, number, start in mentions[1:][-_MENTIONS_READ:]:
        sentence = sentences[number]
        before, after = sentence[max(0, start - 70) : start], sentence[start + len(name) :]
        if (not start or before.endswith((", ", "that ", "our ", "Our "))) and _VERB.match(after):
            yield "later a subject"
        if _BEFORE_CUES["after our"].search(before) or _BEFORE_CUES["after our kind of work"].search(before):
            yield "later ours"
        if _BEFORE_CUES["called"].search(before) or re.search(rf"{PRESENTING}\w* $", before):
            yield "later announced"
        if _BEFORE_CUES["among others' work"].search(before) or _AFTER_CUES["before a plural"].match(after):
            yield "later others' work"
        if re.search(
            r"\b(?:effectiveness|efficacy|superiority|performance|potential) of (?:the )?$|evaluate $", before
        ):
            yield "later evaluated"
        if _RESULT.search(sentence):
            yield "later among results"
