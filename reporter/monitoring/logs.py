"""Plain or JSON lines on standard error."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from reporter.monitoring.scrubbing import for_logs
from reporter.settings import Settings

_run: ContextVar[str | None] = ContextVar("run", default=None)


class _Lines(logging.Formatter):
    def __init__(self, settings: Settings, run_id: str | None) -> None:
        super().__init__()
        self.settings = settings
        self.run_id = run_id

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        run = _run.get() or self.run_id
        message = for_logs(super().format(record), self.settings)
        if self.settings.log_format == "json":
            line = {
                "time": time.isoformat(timespec="milliseconds"),
                "level": record.levelname.lower(),
                "logger": record.name,
                "run": run,
                "message": message,
            }
            return json.dumps(line, ensure_ascii=False)
        label = f"[{run}] " if run else ""
        return f"{time:%Y-%m-%dT%H:%M:%SZ} {record.levelname:<7} {label}{_inert(message)}"


def _inert(message: str) -> str:
    """Text from a feed can neither pose as another entry nor drive the terminal."""
    lines = (
        "".join(char if char.isprintable() else " " for char in line)
        for line in message.splitlines()
    )
    return "\n    ".join(lines)


def configure_logging(settings: Settings, *, run_id: str | None = None) -> None:
    """Call it again when the settings change."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Lines(settings, run_id))
    root = logging.getLogger()
    others = [other for other in root.handlers if not isinstance(other.formatter, _Lines)]
    root.handlers = [*others, handler]
    # Libraries log whole URLs at INFO, webhooks and signed links among them.
    root.setLevel(logging.WARNING)
    logging.getLogger("reporter").setLevel(logging.INFO)
    logging.captureWarnings(True)


@contextmanager
def logged_as(run_id: str) -> Iterator[None]:
    """Marks this thread's lines, in a process that has several runs going."""
    token = _run.set(run_id)
    try:
        yield
    finally:
        _run.reset(token)
