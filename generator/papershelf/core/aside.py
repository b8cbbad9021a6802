"""Work on a second core while the first goes on."""

import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from itertools import islice
from multiprocessing.connection import Connection
from typing import IO, TypeVar

T = TypeVar("T")
_SIZE_BYTES = 8


def run_aside(work: Callable[[], Iterator[T]], *, is_worthwhile: bool) -> Iterator[T]:
    """The items of `work()`, which a forked process starts making at once.

    Where forking is unsafe (outside Linux, or beside other threads), or if that process dies, they are made here
    as they are asked for, so errors surface in the ordinary way.
    """
    if not is_worthwhile or sys.platform != "linux" or threading.active_count() > 1 or len(os.sched_getaffinity(0)) < 2:
        return work()
    # Items go through a file, so that the process never waits for us, and frees its memory as soon as it is done.
    # The pipe only says how far the file is written: after the first item, and after the last.
    spool = tempfile.TemporaryFile()  # noqa: SIM115
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_produce, args=(work, spool, receiver, sender), daemon=True)
    process.start()
    sender.close()

    def consume() -> Iterator[T]:
        received = offset = 0
        try:
            while written := receiver.recv():
                while offset < written:
                    size = int.from_bytes(os.pread(spool.fileno(), _SIZE_BYTES, offset))
                    yield pickle.loads(os.pread(spool.fileno(), size, offset + _SIZE_BYTES))
                    received, offset = received + 1, offset + _SIZE_BYTES + size
        except EOFError:
            yield from islice(work(), received, None)
        finally:
            process.kill()
            process.join()
            receiver.close()
            spool.close()

    return consume()


def _produce(work: Callable[[], Iterator[object]], spool: IO[bytes], receiver: Connection, sender: Connection) -> None:
    receiver.close()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.SIG_DFL)
    try:
        items = work()
        for part in (islice(items, 1), items):
            for data in map(pickle.dumps, part):
                spool.writelines((len(data).to_bytes(_SIZE_BYTES), data))
            spool.flush()
            sender.send(spool.tell())
        sender.send(0)
    finally:
        os._exit(0)
