"""Asking many sources at once, and storing each answer as it comes."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from sqlalchemy import Connection

from reporter.errors import SourceError
from reporter.records import Record, SourceFailure
from reporter.settings import Settings
from reporter.settings.sources import SourceSetting, printable
from reporter.sources.fetcher import Fetcher
from reporter.sources.responses import RefusedError
from reporter.sources.source import Source
from reporter.store import sources as store
from reporter.store.database import Database

T = TypeVar("T")
Keep = Callable[[Connection, str, list[T] | None], None]
"""Stores what the named source listed; None means that nothing has changed."""

log = logging.getLogger(__name__)


class PollResult(Record):
    answered: int = 0
    failures: tuple[SourceFailure, ...] = ()


def poll(
    db: Database,
    settings: Settings,
    sources: Mapping[SourceSetting, Source[T]],
    keep: Keep[T],
    now: datetime,
) -> PollResult:
    """Takes a third of the run's time at most, so that there is always time left to write."""
    if not sources:
        return PollResult()
    with db.write() as connection:
        # Sorted, so that two runs take their row locks in one order.
        states = {key: store.want(connection, key, now) for key in sorted(s.key for s in sources)}
    fetcher = Fetcher(settings.fetch, settings.run_timeout / 3)

    def succeed(key: str, listed: list[T] | None, validators: store.Validators) -> None:
        """Together: validators without their items would make the next 304 lose the news."""
        with db.write() as connection:
            store.succeeded(connection, key, validators)
            keep(connection, key, listed)
            store.plan_next_poll(connection, key, settings.fetch)

    def fail(key: str, error: SourceError) -> None:
        retry_at = error.retry_at if isinstance(error, RefusedError) else None
        with db.write() as connection:
            store.failed(connection, key, str(error), retry_at)
            store.plan_next_poll(connection, key, settings.fetch)

    async def attempt(key: str, source: Source[T]) -> str:
        """Why the source failed; empty if it answered."""
        state = states[key]
        # No wait is longer than a week, unless it was set by a wrong clock.
        if state.retry_at and timedelta() < state.retry_at - datetime.now(UTC) <= store.WEEK:
            return f"{state.error}; not asked again before {state.retry_at:%Y-%m-%d %H:%M} UTC"
        try:
            async with source.read(fetcher, state) as (listed, validators):
                await asyncio.to_thread(succeed, key, listed, validators)
        except SourceError as error:
            await asyncio.to_thread(fail, key, error)
            return str(error)
        return ""

    reasons = fetcher.run_all(attempt(setting.key, source) for setting, source in sources.items())
    failures = tuple(
        SourceFailure(
            source=printable(setting.key),
            reason=reason,
            name=setting.known_as(states[setting.key].title),
        )
        for setting, reason in zip(sources, reasons, strict=True)
        if reason
    )
    for failure in failures:
        log.warning("%s (%s) failed: %s", failure.name, failure.source, failure.reason)
    return PollResult(answered=len(sources) - len(failures), failures=failures)
