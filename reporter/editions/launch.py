"""Starting a child process. This imports little, so that it can be the first thing done."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_PROGRAM = (
    "from reporter.startup import defer_garbage_collection; defer_garbage_collection(seconds=4); "
    "from reporter.editions.child import main; main()"
)
_ENVIRONMENT = {
    # Prompts must come out the same in a rerun, for their stored replies to be found.
    "PYTHONHASHSEED": "0",
    # The threads mostly wait; a heap or a matrix library's pool for each only costs memory.
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_waiting: list["subprocess.Popen[bytes]"] = []


def child_process() -> "subprocess.Popen[bytes]":
    """One that waits for its orders on standard input."""
    if _waiting:
        return _waiting.pop()
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ENVIRONMENT,
        # An interrupt from the terminal is for the parent, which then ends the child.
        process_group=0,
    )


@contextmanager
def head_start() -> Iterator[None]:
    """Lets a child do its imports while this process does its own, which saves a second."""
    _waiting.append(child_process())
    try:
        yield
    finally:
        for unused in _waiting:
            unused.kill()
            unused.communicate()
        _waiting.clear()
