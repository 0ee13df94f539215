"""Errors and cron check-ins. Without a DSN the SDK is never imported."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reporter import __version__
from reporter.errors import ModelError, ReporterError, UsageError
from reporter.monitoring.scrubbing import HIDDEN, for_logs
from reporter.records import Kind
from reporter.settings import Settings

if TYPE_CHECKING:
    from sentry_sdk.types import Event, Hint, MonitorConfig

_URL_PATH = re.compile(r"(://[^\s/?]*)[/?]\S*")
_ADDRESS = re.compile(r"(?<!\S)[^\s@]*@\S*")
_GRACE_MINUTES = 5

_started = False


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
        message = for_logs(str(error), settings).partition("\n")[0]
        raised[-1]["value"] = _ADDRESS.sub(HIDDEN, _URL_PATH.sub(r"\1", message))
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
