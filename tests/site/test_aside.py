import multiprocessing
import os
import subprocess
import sys

import pytest

from papershelf.core.aside import run_aside

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="work is set aside only on Linux with two cores"
)
MANY = 50_000


def ends_without_being_read():
    items = run_aside(lambda: iter(range(MANY)), is_worthwhile=True)
    [process] = multiprocessing.active_children()
    process.join(60)
    assert process.exitcode == 0
    assert list(items) == list(range(MANY))


def dies_halfway():
    parent = os.getpid()

    def work():
        yield os.getpid() == parent
        if os.getpid() != parent:
            os._exit(1)
        yield from "ab"

    assert list(run_aside(work, is_worthwhile=True)) == [False, "a", "b"]


@pytest.mark.parametrize("scenario", ["ends_without_being_read", "dies_halfway"])
def test_the_second_process(scenario):
    # In a process of its own, since the test runner's threads rule out forking.
    subprocess.run([sys.executable, "-c", f"import runpy; runpy.run_path({__file__!r})[{scenario!r}]()"], check=True)
