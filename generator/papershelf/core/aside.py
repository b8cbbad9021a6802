"""Work on a second core while the first goes on."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import Any, Generic, TypeVar

from papershelf.core.errors import ShelfError

S = TypeVar("S")
T = TypeVar("T")
_adopted: Any = None


class Aside(Generic[S]):
    """Calls functions on one large subject, in turn. A forked process has the subject without its being pickled.

    Where forking is unsafe (outside Linux, or beside other threads) or not worthwhile, a thread does the work.
    """

    def __init__(self, subject: S, *, is_worthwhile: bool) -> None:
        self._others = set(multiprocessing.active_children())
        self._executor: Executor
        self._call: Callable[..., Any]
        self._is_forked = is_worthwhile and can_fork()
        if self._is_forked:
            self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _adopt, (subject,))
            self._call = _call_on_adopted
        else:
            self._executor, self._call = ThreadPoolExecutor(1), partial(_call, subject)
        self._processes: set[multiprocessing.process.BaseProcess] = set()
        self._threads: set[threading.Thread] = set()

    def start(self, function: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Starts `function(subject, *arguments)`. What it returns waits for the result, or raises the error."""
        future = self._executor.submit(self._call, function, *arguments)
        if self._is_forked and not self._processes:
            self._processes = set(multiprocessing.active_children()) - self._others
            self._threads = set(threading.enumerate()) - {threading.current_thread()}

        def result() -> T:
            try:
                return future.result()  # type: ignore[no-any-return]
            except BrokenExecutor:
                raise ShelfError("", "the build's second process was killed", "It may lack memory.") from None

        return result

    def finish(self) -> None:
        """No more will be started, so the process can give back its memory as soon as it is done."""
        self._executor.shutdown(wait=False)

    def stop(self) -> None:
        """After this, nothing is at work."""
        for process in self._processes:
            process.kill()
            process.join()
        self._executor.shutdown(cancel_futures=True)
        for thread in self._threads:  # the executor's own, which it forgets in `finish`
            thread.join()


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _adopt(subject: object) -> None:
    global _adopted
    _adopted = subject
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(subject: object, function: Callable[..., T], *arguments: object) -> T:
    return function(subject, *arguments)


def _call_on_adopted(function: Callable[..., T], *arguments: object) -> T:
    return function(_adopted, *arguments)
