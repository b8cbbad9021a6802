"""Work on a second core while the first goes on."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import cache
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")


def run_aside(work: Callable[[], T], *, is_worthwhile: bool) -> Callable[[], T]:
    """Start `work` in a forked process, and return a function that waits for its result.

    Where forking is unsafe (outside Linux, or beside other threads), or if the process dies, that function does
    the work itself, so errors surface in the ordinary way.
    """
    if not is_worthwhile or sys.platform != "linux" or threading.active_count() > 1 or len(os.sched_getaffinity(0)) < 2:
        return cache(work)
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(work, receiver, sender), daemon=True)
    process.start()
    sender.close()

    @cache
    def result() -> T:
        try:
            value: T = receiver.recv()
        except (EOFError, OSError):
            value = work()
        receiver.close()
        process.join()
        return value

    return result


def _serve(work: Callable[[], object], receiver: Connection, sender: Connection) -> None:
    receiver.close()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.SIG_DFL)
    try:
        sender.send(work())
    finally:
        os._exit(0)
