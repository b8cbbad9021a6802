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


def run_aside(work: Callable[[], Iterator[T]], *, is_worthwhile: bool) -> Iterator[T]:
    """The items of `work()`, which a forked process starts making at once.

    Where forking is unsafe (outside Linux, or beside other threads), or if that process dies, they are made here
    as they are asked for, so errors surface in the ordinary way.
    """
    if not is_worthwhile or sys.platform != "linux" or threading.active_count() > 1 or len(os.sched_getaffinity(0)) < 2:
        return work()
    # Items go through a file and only their sizes through the pipe, so the process never waits for us.
    spool = tempfile.TemporaryFile()  # noqa: SIM115
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_produce, args=(work, spool, receiver, sender), daemon=True)
    process.start()
    sender.close()

    def consume() -> Iterator[T]:
        received = offset = 0
        try:
            while size := receiver.recv():
                yield pickle.loads(os.pread(spool.fileno(), size, offset))
                received, offset = received + 1, offset + size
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
        for item in work():
            size = spool.write(pickle.dumps(item))
            spool.flush()
            sender.send(size)
        sender.send(0)
    finally:
        os._exit(0)
