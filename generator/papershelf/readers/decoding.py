"""Bytes to text: compression, size limit and encoding."""

import codecs
import gzip
import io
import lzma
import re
import zlib

from papershelf.core import limits
from papershelf.core.errors import Problem, ShelfError
from papershelf.core.model import Place
from papershelf.readers.rows import Reading

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SET_ENCODING = "Save the file as UTF-8, or set `encoding:` for this source."
_GZIP, _XZ = b"\x1f\x8b", b"\xfd7zXZ\x00"
_SAMPLE = 2**20


def too_large(place: Place | str) -> ShelfError:
    cause = f"the file holds more than {limits.FILE_BYTES // 2**20} MiB"
    return ShelfError(place, cause, "Split it, or leave out the columns that a digest doesn't need.")


def unpack(data: bytes, place: Place) -> bytes:
    if not data.startswith((_GZIP, _XZ)):
        return data
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) if data.startswith(_GZIP) else lzma.open(io.BytesIO(data)) as stream:
            while unpacked.write(stream.read(2**22)):
                if unpacked.tell() > limits.FILE_BYTES:
                    raise too_large(place)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise ShelfError(place, f"the compressed file is damaged ({error})", "Download or pack it again.") from None
    return unpacked.getvalue()


def decode(data: bytes, reading: Reading) -> str:
    """Text with `\\n` line ends and no byte order marks, even where files were pasted together."""
    reading.encoding = reading.source.encoding or _detect(data, reading)
    try:
        text = data.decode(reading.encoding)
    except UnicodeDecodeError as error:
        place = reading.at(data.count(b"\n", 0, error.start) + 1)
        if reading.source.encoding:
            raise ShelfError(place, f"this is not {reading.encoding} text", _SET_ENCODING) from None
        text = data.decode(reading.encoding, "replace")
        cause = f"some bytes are not {reading.encoding} and show as �"
        reading.warnings.append(Problem(place, cause, "Mend them in the file."))
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if "\x00" in text[:_SAMPLE]:
        raise ShelfError(reading.at(), "this is not a text file or a spreadsheet", "Move it out of the papers' folder.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _detect(data: bytes, reading: Reading) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > min(len(data), 4096) / 8 > min(even, odd) * 2:
        return "utf-16-be" if even > odd else "utf-16-le"
    if b"\x00" in data[:4096]:
        return "latin-1"  # binary, which `decode` refuses
    try:
        data.decode()
    except UnicodeDecodeError as error:
        sample = data[max(0, error.start - _SAMPLE) : error.start + _SAMPLE]
        encoding = _legacy_encoding(sample) or ""
        if not encoding:
            place = reading.at(data.count(b"\n", 0, error.start) + 1)
            raise ShelfError(place, "the encoding is not UTF-8, UTF-16, GBK or Windows-1252", _SET_ENCODING) from None
        if encoding != "utf-8":
            reading.guesses.append(f"encoding {encoding}, from its bytes; `encoding:` overrides it")
        return encoding
    return "utf-8"


def _legacy_encoding(sample: bytes) -> str | None:
    """Chinese characters take pairs of high bytes; Western accents stand alone between ASCII letters."""
    as_utf8 = sample.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    if len(re.findall(r"[^\x00-\x7f]", as_utf8)) - broken > 2 * broken:
        return "utf-8"
    runs = re.findall(rb"(?:[\x81-\xfe][0-9][\x81-\xfe][0-9]|[\x80-\xff])+", sample)
    as_chinese = sample.decode("gb18030", "replace")
    if as_chinese[2:-2].count("\ufffd") == 0 and sum(len(run) > 1 for run in runs) > len(runs) / 2:
        characters = re.findall(r"[\u3400-\u9fff\ue000-\uf8ff]", as_chinese)
        common = sum(b"\xb0" <= character.encode("gb2312", "ignore") < b"\xd8" for character in characters)
        return "gb18030" if common >= 0.6 * len(characters) else None
    return "cp1252" if sum(len(run) > 3 for run in runs) <= len(runs) / 5 else None
