"""Work that runs in a process of its own: all that needs CrewAI.

Ending the process is the one limit that stops a hung step, and it keeps CrewAI's memory and its
changes to the environment out of the service. The orders go down standard input, since they hold
secrets, and progress and the result come back on standard output.
"""

import logging
import math
import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import IO, Any, Generic, Literal, TypeVar

from reporter.errors import ReporterError, UsageError
from reporter.monitoring import configure_logging, report_error, scrub, start_sentry
from reporter.resources import use_overrides
from reporter.settings import Settings
from reporter.store.database import usable_folder

log = logging.getLogger(__name__)
T = TypeVar("T")

Progress = Callable[[str, Literal["started", "done"]], None]

_MOST_RESERVE = 60
# Most of what a run makes lasts until its end, so it sweeps for garbage less often.
_START = f"import gc; gc.set_threshold(20_000); from {__name__} import main; main()"
_ENVIRONMENT = {
    # Prompts must come out the same in a rerun, for their stored replies to be found.
    "PYTHONHASHSEED": "0",
    # The threads mostly wait; a heap or a matrix library's pool for each only costs memory.
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


@dataclass(frozen=True)
class Context:
    """What a task is given in the child."""

    settings: Settings
    scratch: Path
    deadline: float
    """When the parent will end it, on the monotonic clock, which processes share."""
    progress: Progress

    @property
    def model_seconds(self) -> float:
        """The rest of the time is kept for extraction to finish in."""
        left = self.deadline - time.monotonic()
        return left - min(_MOST_RESERVE, max(left / 4, 5))


@dataclass(frozen=True)
class Orders(Generic[T]):
    task: Callable[[Context], T]
    """A function of `running.tasks`, with its other arguments bound."""
    settings: Settings
    name: str
    """In the log."""
    scratch: Path
    """A folder that is made for the task, and deleted after it."""
    seconds: float
    environment: Mapping[str, str] = field(default_factory=dict)


def run(
    orders: Orders[T], *, stop: Callable[[], bool] | None = None, progress: Progress | None = None
) -> T:
    """The task's result. Raises ReporterError if it fails, runs out of time or is stopped."""
    usable_folder(orders.scratch)
    deadline = time.monotonic() + orders.seconds
    ended: dict[str, Any] = {}
    child = subprocess.Popen(
        [sys.executable, "-c", _START],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **_ENVIRONMENT, **orders.environment},
        # An interrupt from the terminal is for the parent, which then ends the child.
        process_group=0,
    )
    assert child.stdin
    listener = threading.Thread(target=_listen, args=(child.stdout, progress, ended))
    listener.start()
    try:
        with suppress(BrokenPipeError):
            pickle.dump((orders, deadline), child.stdin)
            child.stdin.flush()
        while listener.is_alive() and not (stop and stop()):
            if time.monotonic() > deadline:
                raise ReporterError(f"not done after run_timeout ({orders.seconds:g} s)")
            listener.join(0.1)
    finally:
        child.kill()
        listener.join()
        with suppress(BrokenPipeError):
            child.communicate()
        shutil.rmtree(orders.scratch, ignore_errors=True)
    if "result" not in ended:
        raise ended.get("error") or ReporterError(f"the run ended with code {child.returncode}")
    result: T = ended["result"]
    return result


def run_task(
    task: Callable[[Context], T],
    settings: Settings,
    name: str,
    seconds: float = math.inf,
    within: Path | None = None,
    stop: threading.Event | None = None,
) -> T:
    """Runs it with a scratch folder of its own, made `within` that one or the system's."""
    orders = Orders(task, settings, name, Path(mkdtemp(dir=within)), seconds)
    return run(orders, stop=stop.is_set if stop else None)


def _listen(events: IO[bytes], progress: Progress | None, ended: dict[str, Any]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):  # It has ended, perhaps in mid-word.
        while True:
            kind, value = pickle.load(events)
            if kind in ("result", "error"):
                ended[kind] = value
            elif progress:
                progress(value, kind)


def main() -> None:
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # CrewAI prints panels

    def tell(kind: str, value: object) -> None:
        events.write(pickle.dumps((kind, value)))
        events.flush()

    try:
        orders, deadline = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return  # The parent was killed.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    settings = orders.settings
    configure_logging(settings, run_id=orders.name)
    start_sentry(settings)
    use_overrides(settings.overrides)
    context = Context(settings, orders.scratch, deadline, lambda step, event: tell(event, step))
    try:
        tell("result", orders.task(context))
    except Exception as error:
        report_error(error)
        known = isinstance(error, ReporterError)
        if not known:
            log.exception("The run failed")
        kind = UsageError if isinstance(error, UsageError) else ReporterError
        tell("error", kind(scrub(str(error) if known else repr(error), settings)))
    # All is committed, and tearing CrewAI down takes most of a second.
    os._exit(0)


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)
