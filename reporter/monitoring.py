"""Logs and Sentry, with nothing secret in either. Without a DSN the SDK is never imported."""

import json
import logging
import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from pydantic import BaseModel, SecretStr

from reporter import __version__
from reporter.errors import ModelError, ReporterError, UsageError
from reporter.records import Kind
from reporter.settings import Settings
from reporter.settings.sources import printable

if TYPE_CHECKING:
    from sentry_sdk.types import Event, Hint, MonitorConfig

HIDDEN = "[hidden]"

# Private feeds carry their keys in these two places.
_LOGIN = re.compile(r"(?<=://)[^\s/]+(?=@)")
_KEY_IN_QUERY = re.compile(
    r"([?&][\w-]{0,30}(?:key|token|secret|password|auth|sig|sign|signature)=)[^\s&\"']+", re.I
)
_URL = re.compile(r"[\w+]+://(?:(?P<login>[^/]*)@)?[^/?]*(?P<rest>.*)")
_TOKEN = re.compile(r"[\w-]{16,}")
_ADDRESS = re.compile(r"https?://[^\s/?#]+[/?][^\s\"'<>]*?(?=[.,:;)]*(?:[\s\"'<>]|$))")
_URL_PATH = re.compile(r"(://[^\s/?]*)[/?]\S*")
_MAIL_ADDRESS = re.compile(r"(?<!\S)[^\s@]*@\S*")
_GRACE_MINUTES = 5

_started = False
_run: ContextVar[str | None] = ContextVar("run", default=None)


def scrub(text: str, settings: Settings) -> str:
    """The text without any secret of the settings, a source's path, or any URL's login and keys."""
    text = _ADDRESS.sub(lambda found: _without_path(found[0], settings), text)
    forms = {form for secret in _secrets(settings) for form in _forms(secret) if form}
    for form in sorted(forms, key=len, reverse=True):
        # A short password may also be part of a word, which is no leak.
        pattern = re.escape(form) if len(form) >= 8 else rf"(?<!\w){re.escape(form)}(?!\w)"
        text = re.sub(pattern, HIDDEN, text)
    return _KEY_IN_QUERY.sub(rf"\1{HIDDEN}", _LOGIN.sub(HIDDEN, text))


def _without_path(address: str, settings: Settings) -> str:
    urls = (s.url for each in settings.briefings.values() for s in (*each.feeds, *each.pages))
    return printable(address) if address in urls else address


def _secrets(value: object) -> Iterator[str]:
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, BaseModel | dict):
        for inner in dict(value).values():
            yield from _secrets(inner)


def _forms(secret: str) -> Iterator[str]:
    """Errors quote a secret whole, escaped, or, if it is a URL, in pieces."""
    yield from (secret, quote(secret, safe=""), repr(secret)[1:-1])
    if url := _URL.fullmatch(secret):
        password = (url["login"] or "").split(":", 1)[-1]
        yield from (password, unquote(password), *_TOKEN.findall(url["rest"]))


class _Lines(logging.Formatter):
    def __init__(self, settings: Settings, run_id: str | None) -> None:
        super().__init__()
        self.settings = settings
        self.run_id = run_id

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        run = _run.get() or self.run_id
        message = scrub(super().format(record), self.settings)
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
        text = "\n    ".join(map(inert, message.splitlines()))
        return f"{time:%Y-%m-%dT%H:%M:%SZ} {record.levelname:<7} {label}{text}"


def inert(line: str) -> str:
    """Text from a feed or a server can neither pose as another line nor drive the terminal."""
    return "".join(char if char.isprintable() else " " for char in line)


def configure_logging(settings: Settings, *, run_id: str | None = None) -> None:
    """Plain or JSON lines on standard error. Call it again when the settings change."""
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


def start_sentry(settings: Settings) -> None:
    """Call it again when the settings change."""
    global _started
    if not (settings.sentry_dsn or _started):
        return
    import sentry_sdk
    from sentry_sdk.integrations.atexit import AtexitIntegration
    from sentry_sdk.utils import BadDsn

    replaced = sentry_sdk.get_client()
    try:
        sentry_sdk.init(
            settings.sentry_dsn.get_secret_value() if settings.sentry_dsn else "",
            release=f"reporter@{__version__}",
            # The SDK's own integrations and defaults send locals, URLs and prompts.
            default_integrations=False,
            auto_enabling_integrations=False,
            integrations=[AtexitIntegration(callback=lambda pending, timeout: None)],
            data_collection={"stack_frame_variables": False, "user_info": False},
            auto_session_tracking=False,
            before_send=lambda event, hint: _without_private_text(event, hint, settings),
        )
    except (BadDsn, ValueError):
        raise UsageError("sentry_dsn: copy the whole DSN from the Sentry project.") from None
    replaced.close()
    _started = True


def report_error(error: BaseException) -> None:
    """Tells Sentry, if it is on. Logging the error is up to the caller."""
    if _started:
        import sentry_sdk

        sentry_sdk.capture_exception(error)


def _without_private_text(event: "Event", hint: "Hint", settings: Settings) -> "Event":
    """Only our own messages leave: a library's or a model provider's may quote a prompt."""
    raised = event.get("exception", {}).get("values", [])
    for exception in raised:
        exception["value"] = "The message is in the log."
    _, error, _ = hint.get("exc_info", (None, None, None))
    if isinstance(error, ReporterError) and not isinstance(error, ModelError):
        message = scrub(str(error), settings).partition("\n")[0]
        raised[-1]["value"] = _MAIL_ADDRESS.sub(HIDDEN, _URL_PATH.sub(r"\1", message))
    return event


@dataclass
class CheckIn:
    ok: bool = True


@contextmanager
def check_in(settings: Settings, briefing: str, kind: Kind = "daily") -> Iterator[CheckIn]:
    """Tells the briefing's cron monitor of a run. It failed if it raises or sets `ok` to False."""
    outcome = CheckIn()
    if not _started or kind not in settings.briefings[briefing].kinds:
        yield outcome
        return
    from sentry_sdk.crons import capture_checkin

    slug = f"reporter-{'' if kind == 'daily' else f'{kind}-'}{briefing.lower()}"
    monitor = _monitor(settings, briefing, kind)
    began, status = time.monotonic(), "error"
    check_in_id = capture_checkin(slug, status="in_progress", monitor_config=monitor)
    try:
        yield outcome
        status = "ok" if outcome.ok else "error"
    finally:
        capture_checkin(slug, check_in_id, status, time.monotonic() - began, monitor)


def _monitor(settings: Settings, name: str, kind: Kind) -> "MonitorConfig":
    briefing = settings.briefings[name].timed_for(kind)
    return {
        "schedule": {"type": "crontab", "value": briefing.schedule},
        "timezone": briefing.timezone,
        "checkin_margin": _GRACE_MINUTES,
        "max_runtime": math.ceil(settings.run_timeout / 60) + _GRACE_MINUTES,
    }
