"""The flow's steps as they happen, on a terminal."""

import itertools
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from reporter.editions.child import Progress

_TICK = 0.1


@contextmanager
def shown_progress() -> Iterator[Progress | None]:
    """One line that names the steps under way, side by side where branches run at once."""
    if not sys.stderr.isatty():
        yield None
        return
    running: list[str] = ["starting"]
    began, ended = time.monotonic(), threading.Event()

    def note(step: str, event: str) -> None:
        others = [other for other in running if other not in (step, "starting")]
        running[:] = [*others, step] if event == "started" else others

    def spin() -> None:
        for mark in itertools.cycle("|/-\\"):
            steps = " + ".join(running).replace("_", " ")
            _draw(f"{mark} {time.monotonic() - began:3.0f} s  {steps}")
            if ended.wait(_TICK):
                break
        _draw("")

    spinner = threading.Thread(target=spin, daemon=True)
    spinner.start()
    try:
        yield note
    finally:
        ended.set()
        spinner.join()


def _draw(text: str) -> None:
    """Leaves the cursor at the start, so that a log line, from any process, replaces this one."""
    width = shutil.get_terminal_size().columns - 1
    sys.stderr.write(f"\r{text[:width]:{width}}\r")
    sys.stderr.flush()
