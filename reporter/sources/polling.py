"""Asking many sources at once, and storing each answer as it comes."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Generic, TypeVar

from sqlalchemy import Connection

from reporter.errors import SourceError
from reporter.records import Record, SourceFailure
from reporter.settings import Settings
from reporter.settings.sources import printable
from reporter.sources.fetcher import Fetcher
from reporter.sources.parsing import parsed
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
    db: Database, settings: Settings, sources: Mapping[str, Source[T]], keep: Keep[T], now: datetime
) -> PollResult:
    """Takes a third of the run's time at most, so that there is always time left to write."""
    if not sources:
        return PollResult()
    with db.write() as connection:
        # Sorted, so that two runs take their row locks in one order.
        states = {name: store.want(connection, name, now) for name in sorted(sources)}
    fetcher = Fetcher(settings.fetch, settings.run_timeout / 3)
    poller = _Poller(db, fetcher, keep)
    reasons = fetcher.run_all(poller.poll(name, sources[name], states[name]) for name in sources)
    failures = tuple(
        SourceFailure(source=printable(name), reason=reason)
        for name, reason in zip(sources, reasons, strict=True)
        if reason
    )
    for failure in failures:
        log.warning("%s failed: %s", failure.source, failure.reason)
    return PollResult(answered=len(sources) - len(failures), failures=failures)


class _Poller(Generic[T]):
    def __init__(self, db: Database, fetcher: Fetcher, keep: Keep[T]) -> None:
        self._db, self._fetcher, self._keep = db, fetcher, keep
        # Parsers share one processor anyway, and taking turns bounds their memory.
        self._turn = asyncio.Semaphore(2)

    async def poll(self, name: str, source: Source[T], state: store.SourceState) -> str:
        """Why the source failed; empty if it answered."""
        if state.retry_at and state.retry_at > datetime.now(UTC):
            return f"{state.error}; not asked again before {state.retry_at:%Y-%m-%d %H:%M} UTC"
        try:
            answer = await source.ask(self._fetcher, state)
            async with self._turn:
                listed = await parsed(answer.parse, self._fetcher.timeout) if answer.parse else None
                await asyncio.to_thread(self._store, name, listed, answer.validators)
        except SourceError as error:
            retry_at = error.retry_at if isinstance(error, RefusedError) else None
            await asyncio.to_thread(self._fail, name, str(error), retry_at)
            return str(error)
        return ""

    def _store(self, name: str, listed: list[T] | None, validators: store.Validators) -> None:
        """Together: validators without their items would make the next 304 lose the news."""
        with self._db.write() as connection:
            store.succeeded(connection, name, validators)
            self._keep(connection, name, listed)

    def _fail(self, name: str, reason: str, retry_at: datetime | None) -> None:
        with self._db.write() as connection:
            store.failed(connection, name, reason, retry_at)
