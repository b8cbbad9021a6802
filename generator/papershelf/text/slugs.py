"""Names to file names that are safe on every file system and depend on nothing but the name."""

import hashlib
import re
import unicodedata

from papershelf.text import words

_RESERVED = re.compile(r"index|readme|404|page|a-z|untracked|con|prn|aux|nul|(?:com|lpt)\d")
_SPELLED = str.maketrans(words.LATIN | {"+": " plus ", "#": " sharp ", "'": "", "’": "", "ʼ": "", "ʻ": ""})
_MAX_LENGTH = 60
_SAFE = re.compile(rf"[a-z0-9][a-z0-9-]{{,{_MAX_LENGTH - 1}}}")
_ASCII_TOKEN = re.compile(r"[a-z0-9]+")


def tokens(name: str) -> list[str]:
    """The name's words in its own script, without case, accents or punctuation."""
    if name.isascii() and name.replace(" ", "").isalnum():
        return name.lower().split()
    text = words.unaccent(name).translate(_SPELLED)
    if text.isascii():
        return _ASCII_TOKEN.findall(text)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def slug(name: str) -> str:
    """Names with the same tokens get the same slug, and others a different one."""
    full = "-".join(tokens(name)) or name
    if _SAFE.fullmatch(full) and not _RESERVED.fullmatch(full):
        return full
    readable = "-".join(_ASCII_TOKEN.findall(full))[: _MAX_LENGTH - 11].rstrip("-")
    return f"{readable}-{digest(full, 10)}".lstrip("-")


def digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]
