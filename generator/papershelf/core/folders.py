"""Replacing what Papershelf wrote in a folder, and nothing else. A failure leaves the old files whole."""

import filecmp
import glob
import itertools
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from papershelf.core import files, ownership
from papershelf.core.errors import ShelfError, count
from papershelf.core.ownership import RECORD, Kind

_ANOTHER = "Choose another folder with -d or `site_dir`."
_DRAFT, _REPLACED, _LOCK = "new", "replaced", "lock"
_RELEASED_OLD = "old"
"""The first release moved the whole folder there, with whatever else it held."""
_RANDOM_PART = "[a-z0-9_]" * 8
_UNREMARKABLE = ("CNAME", "lost+found")
_MOST_NAMED = 3


def check_place(folder: Path, kind: Kind, inputs: Sequence[Path]) -> None:
    if folder.exists() and not folder.is_dir():
        raise ShelfError(str(folder), "this is a file, not a folder", _ANOTHER)
    if held := next((path for path in inputs if path.resolve().is_relative_to(folder.resolve())), None):
        raise ShelfError(str(folder), f"the output would replace {held}", _ANOTHER)
    if around := next((path for path in inputs if folder.resolve().is_relative_to(path.resolve())), None):
        raise ShelfError(str(folder), f"the output would lie among the input in {around}", _ANOTHER)
    if ownership.kind_of(folder) not in (None, kind):
        holds = "a project from `papershelf generate`" if kind == "site" else "a site from `papershelf build`"
        raise ShelfError(str(folder), f"this folder holds {holds}", _ANOTHER)


def check_unused(folder: Path) -> None:
    """A slip of the hand should not strew thousands of pages among somebody's documents."""
    names = _names(folder)
    if RECORD not in names and any(not name.startswith(".") and name not in _UNREMARKABLE for name in names):
        cause = "this folder is not empty and Papershelf did not write it"
        raise ShelfError(str(folder), cause, "Empty it yourself, or choose another folder with -d.")


def is_draft(folder: Path) -> bool:
    return folder.name == _DRAFT and (folder.parent / _REPLACED).is_dir()


@contextmanager
def replacing(folder: Path, kind: Kind, tell: Callable[[str], None]) -> Iterator[Path]:
    """An empty folder, whose files take the place of Papershelf's files in `folder` when the block ends well."""
    place = folder.resolve()
    _clear_leftovers(place)
    work = _work_folder(place)
    try:
        with FileLock(work / _LOCK), files.blaming(folder, work / _DRAFT):
            (work / _DRAFT).mkdir()
            (work / _REPLACED).mkdir()
            yield work / _DRAFT
            kept = _swap_in(work, folder, kind)
    finally:
        shutil.rmtree(work, ignore_errors=True)
    if visible := [path for path in kept if not path.startswith(".") and path != "lost+found"]:
        tell(f"Kept {count(len(visible), 'file')} that Papershelf did not write: {_some(visible)}")


def _work_folder(folder: Path) -> Path:
    """Beside the folder, so that no server shows it; but inside a mount point, which no file can be renamed into."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix=f".{folder.name}.", dir=folder if folder.exists() else folder.parent))
    with suppress(OSError):
        work = work.rename(folder.parent / work.name)
    return work


def _clear_leftovers(folder: Path) -> None:
    """The work folders of builds that were killed. One that still runs holds its lock."""
    pattern = f".{glob.escape(folder.name)}.{_RANDOM_PART}"
    for work in (*folder.parent.glob(pattern), *folder.glob(pattern)):
        with suppress(Timeout, OSError):
            parts = _names(work) - {_LOCK}
            if not parts or not parts <= {_DRAFT, _REPLACED, _RELEASED_OLD}:
                continue
            old = ownership.sizes_in(work / _RELEASED_OLD)
            if ownership.own_files(work / _RELEASED_OLD, old) == old:
                FileLock(work / _LOCK, timeout=0).acquire().lock.release()
                shutil.rmtree(work)


def _swap_in(work: Path, folder: Path, kind: Kind) -> list[str]:
    """Returns the files that stay, since they are somebody else's."""
    draft = work / _DRAFT
    coming = ownership.sizes_in(draft)
    present = {path: size for path, size in ownership.sizes_in(folder).items() if not path.startswith(work.name)}
    own = ownership.own_files(folder, present, coming)
    own |= {path: present[path] for path in (present.keys() & coming.keys()) - own.keys() if _same(path, draft, folder)}
    others = sorted(present.keys() - own.keys())
    if in_the_way := [path for path in others if _is_in_the_way(path, draft, folder)]:
        cause = f"Papershelf would overwrite what it did not write, or what was edited since: {_some(in_the_way)}"
        raise ShelfError(str(folder), cause, "Move that away or delete it. Files of your own belong in docs/.")

    folder.mkdir(exist_ok=True)
    shared = {str(parent) for path in others for parent in PurePosixPath(path).parents}
    spare = (work / _REPLACED / str(number) for number in itertools.count())
    moves = list(_moves(draft, folder, "", {*others, RECORD, work.name}, shared, spare))
    (work / _REPLACED / RECORD).write_bytes(ownership.record(kind, coming))
    # If the process is killed among the moves, the next one must know the files of both builds.
    files.write_atomically(folder / RECORD, ownership.record(kind, own, coming))
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.rename(source)
        raise
    (work / _REPLACED / RECORD).replace(folder / RECORD)
    return others


def _moves(
    draft: Path, folder: Path, prefix: str, staying: Collection[str], shared: Collection[str], spare: Iterator[Path]
) -> Iterator[tuple[Path, Path]]:
    """A subfolder moves whole, unless it is `shared` with files that are `staying`. The old go to `spare` places."""
    old, new = _names(folder / prefix), _names(draft / prefix)
    # The old go first: to some file systems, two of these names may be the same.
    for name in sorted(old | new, key=lambda name: (name not in old, name)):
        path = prefix + name
        if path in shared or (path in staying and (draft / path).is_dir()):
            yield from _moves(draft, folder, f"{path}/", staying, shared, spare)
        elif path not in staying:
            if name in old:
                yield folder / path, next(spare)
            if name in new:
                yield draft / path, folder / path


def _names(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()} if folder.is_dir() else set()


def _same(path: str, draft: Path, folder: Path) -> bool:
    return not (folder / path).is_symlink() and filecmp.cmp(draft / path, folder / path, shallow=False)


def _is_in_the_way(path: str, draft: Path, folder: Path) -> bool:
    if (draft / path).is_dir():
        return (folder / path).is_symlink() or not (folder / path).is_dir()
    return any((draft / part).is_file() for part in (PurePosixPath(path), *PurePosixPath(path).parents))


def _some(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _MOST_NAMED:,} more" if len(paths) > _MOST_NAMED else ""
    return ", ".join(paths[:_MOST_NAMED]) + more
