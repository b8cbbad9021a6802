"""Keeping a build's memory small."""

import ctypes
import gc
import os
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from papershelf.core.errors import ShelfError

Span = tuple[int, int]
_BYTES_A_WRITE = 2**20


@contextmanager
def without_collection() -> Iterator[None]:
    """A build makes millions of objects and frees few: looking for cycles among them costs a quarter of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()  # and unfreeze: that files all as old, so that no collection is due at once
            gc.unfreeze()
            gc.enable()


@contextmanager
def with_collection() -> Iterator[None]:
    """For a step that does make cycles. Only what it makes is looked through."""
    was_enabled = gc.isenabled()
    gc.freeze()
    gc.enable()
    try:
        yield
    finally:
        gc.unfreeze()
        if not was_enabled:
            gc.disable()


def give_back() -> None:
    """The GNU C library keeps the memory of freed arrays, where Python's objects can't use it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Spool:
    """Texts that wait in a temporary file until they are needed. The latest few are still in memory."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(prefix="papershelf-")  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._written, self._latest = 0, bytearray()
        self._last, self._span = "", (0, 0)  # a text is often fetched and put back at once

    def put(self, text: str) -> Span:
        if text is not self._last:
            if len(self._latest) > _BYTES_A_WRITE:
                self._write()
            data = text.encode()
            self._last, self._span = text, (self._written + len(self._latest), len(data))
            self._latest += data
        return self._span

    def get(self, span: Span) -> str:
        start, size = span
        if span == self._span:
            return self._last
        if (offset := start - self._written) >= 0:
            return self._latest[offset : offset + size].decode()
        if sys.platform == "win32":
            self._file.seek(start)
            return self._file.read(size).decode()
        return os.pread(self._file.fileno(), size, start).decode()  # a forked process shares the file's position

    def _write(self) -> None:
        try:
            self._file.seek(self._written)
            self._written += self._file.write(self._latest)
            self._file.flush()
        except OSError as error:
            cause = f"the pages can't be kept here until they are written: {error.strerror}"
            raise ShelfError(tempfile.gettempdir(), cause, "Free some space, or set TMPDIR.") from None
        self._latest.clear()
