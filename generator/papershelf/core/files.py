"""Writing files and folders so that a failure leaves the old ones whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from papershelf.core.errors import ShelfError

MARKER = ".papershelf"
MARKER_TEXT = "Papershelf wrote this folder, and replaces all of it on the next run.\n"


def write_atomically(path: Path, content: bytes) -> None:
    with drafting(path) as file:
        file.write(content)


@contextmanager
def drafting(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_replaceable(folder: Path, inputs: list[Path]) -> None:
    if folder.exists() and not folder.is_dir():
        raise ShelfError(str(folder), "this is a file, not a folder", "Choose another place with -d.")
    if held := next((path for path in inputs if path.resolve().is_relative_to(folder.resolve())), None):
        raise ShelfError(str(folder), f"the output would replace {held}", "Choose another folder with -d.")
    if around := next((path for path in inputs if folder.resolve().is_relative_to(path.resolve())), None):
        raise ShelfError(str(folder), f"the output would lie among the input in {around}", "Choose another with -d.")
    if folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists():
        cause = "this folder is not empty and Papershelf did not write it"
        raise ShelfError(str(folder), cause, "Empty it yourself, or choose another folder with -d.")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """A fresh folder that takes the place of `folder` when the block ends well. Only a `.git` is carried over."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix=f".{folder.name}.", dir=folder.parent))
    new, old = work / "new", work / "old"
    try:
        new.mkdir()
        yield new
        (new / MARKER).write_text(MARKER_TEXT)
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
            elif (old / ".git").exists():
                (old / ".git").rename(folder / ".git")
    finally:
        shutil.rmtree(work, ignore_errors=True)
