"""Venue and year from a label such as `ICLR 2026 Poster`, or from a file's name."""

import re
from itertools import pairwise

_KNOWN = (
    "AAAI AACL AAMAS ACL ACML AISTATS ALT AutoML BMVC CHI CIKM COLING COLM COLT CoNLL CoRL CVPR EACL ECAI ECCV ECML "
    "EMNLP FAccT FOCS ICASSP ICCV ICDE ICLR ICML ICRA ICSE ICWSM IJCAI Interspeech IROS ISMIR KDD LREC MICCAI MLSys "
    "NAACL NDSS NeurIPS NSDI OSDI PLDI POPL RecSys RSS SIGGRAPH SIGIR SIGMOD SODA SOSP STOC UAI VLDB WACV WSDM WWW"
)
_VENUES = {name.lower(): name for name in _KNOWN.split()} | {"nips": "NeurIPS"}
ARXIV_MENTION = re.compile(
    r"(?:arxiv(?: preprint)?(?: arxiv)?:? ?|\babs/)(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7})", re.I
)
_YEAR = r"(?:19|20)\d\d"


def spelled(venue: str) -> str:
    return _VENUES.get(venue.lower(), venue)


def split_label(label: str) -> tuple[str, int | None, str]:
    """Venue, year, and what follows them. Any other label is all venue."""
    match = re.fullmatch(rf"([A-Za-z][\w&-]{{1,15}}?) ?({_YEAR})((?: [\w()-]+){{0,3}})", label)
    return (spelled(match[1]), int(match[2]), match[3].strip()) if match else (spelled(label), None, "")


def from_file_name(name: str) -> tuple[str, int] | None:
    tokens = re.findall(r"[a-z]+|\d+", name.lower())
    for first, second in pairwise(tokens):
        for venue, year in ((first, second), (second, first)):
            if venue in _VENUES and re.fullmatch(_YEAR, year):
                return _VENUES[venue], int(year)
    return None
