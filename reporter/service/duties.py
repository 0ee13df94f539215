"""Work that the service repeats. A failure is told once, and never ends the service."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from reporter.errors import ReporterError
from reporter.monitoring import report_error

log = logging.getLogger(__name__)


class Failures:
    """What is failing now, by task."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}

    def __contains__(self, task: str) -> bool:
        return task in self._latest

    @contextmanager
    def caught(self, task: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._latest.get(task) != repr(error):
                self._latest[task] = repr(error)
                unforeseen = not isinstance(error, ReporterError)
                log.error("%s failed: %s", task, error, exc_info=unforeseen)
                report_error(error)
        else:
            self.clear(task)

    def clear(self, task: str) -> None:
        if self._latest.pop(task, None):
            log.info("%s works again.", task)


class Duty(threading.Thread):
    """Calls `step` until `stop` is set, resting `every` seconds in between."""

    def __init__(
        self, name: str, step: Callable[[], None], stop: threading.Event, *, every: float
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._step, self._stopping, self._every = step, stop, every
        self._failures = Failures()
        self._last_done = time.monotonic()

    def run(self) -> None:
        while not self._stopping.is_set():
            with self._failures.caught(self.name):
                self._step()
            self._last_done = time.monotonic()
            self._stopping.wait(self._every)

    def beat(self) -> None:
        """For a step that may take hours, to show that it is getting on."""
        self._last_done = time.monotonic()
        self._failures.clear(self.name)

    def problem(self, *, patience: float) -> str | None:
        """Gives no cause, since anyone may ask. The log has it."""
        if time.monotonic() - self._last_done > patience:
            return f"{self.name} is stuck."
        return f"{self.name} is failing." if self.name in self._failures else None
