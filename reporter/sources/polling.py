"""Asking many sources at once, and storing each answer as it comes."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Generic, TypeVar

from sqlalchemy import Connection

from reporter.errors import SourceError
from reporter.records import Record, SourceFailure
from reporter.settings import Settings
from reporter.settings.sources import printable
from reporter.sources.fetcher import Fetcher
from reporter.sources.responses import RefusedError, Reply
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
    db: Database, settings: Settings, sources: Sequence[Source[T]], keep: Keep[T], now: datetime
) -> PollResult:
    """Takes a third of the run's time at most, so that there is always time left to write."""
    named = {source.name: source for source in sources}
    if not named:
        return PollResult()
    with db.write() as connection:
        # Sorted, so that two runs take their row locks in one order.
        states = {name: store.want(connection, name, now) for name in sorted(named)}
    fetcher = Fetcher(settings.fetch, settings.run_timeout / 3)
    poller = _Poller(db, fetcher, keep)
    reasons = fetcher.run_all(poller.poll(source, states[name]) for name, source in named.items())
    failures = tuple(
        SourceFailure(source=printable(name), reason=reason)
        for name, reason in zip(named, reasons, strict=True)
        if reason
    )
    for failure in failures:
        log.warning("%s failed: %s", failure.source, failure.reason)
    return PollResult(answered=len(named) - len(failures), failures=failures)


class _Poller(Generic[T]):
    def __init__(self, db: Database, fetcher: Fetcher, keep: Keep[T]) -> None:
        self._db, self._fetcher, self._keep = db, fetcher, keep
        # Parsers share one processor anyway, and taking turns bounds their memory.
        self._turn = asyncio.Semaphore(2)

    async def poll(self, source: Source[T], state: store.SourceState) -> str:
        """Why the source failed; empty if it answered."""
        if state.retry_at and state.retry_at > datetime.now(UTC):
            return f"{state.error}; not asked again before {state.retry_at:%Y-%m-%d %H:%M} UTC"
        request = store.digest(source.url)
        known = state if state.request == request else store.Validators(request=request)
        try:
            reply = await self._ask(source, known)
            async with self._turn:
                unchanged = reply.status == 304 and (known.etag or known.modified)
                listed = None if unchanged else await source.read(reply, self._fetcher.timeout)
                await asyncio.to_thread(self._store, source.name, listed, _renewed(known, reply))
        except SourceError as error:
            retry_at = error.retry_at if isinstance(error, RefusedError) else None
            await asyncio.to_thread(self._fail, source.name, source.reason(error), retry_at)
            return source.reason(error)
        return ""

    async def _ask(self, source: Source[T], known: store.Validators) -> Reply:
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified}
        headers = {**source.headers, **{name: each for name, each in conditions.items() if each}}
        url = known.moved_to or source.url
        return await self._fetcher.get(url, headers, home=source.url, quota=source.quota)

    def _store(self, name: str, listed: list[T] | None, validators: store.Validators) -> None:
        """Together: validators without their items would make the next 304 lose the news."""
        with self._db.write() as connection:
            store.succeeded(connection, name, validators)
            self._keep(connection, name, listed)

    def _fail(self, name: str, reason: str, retry_at: datetime | None) -> None:
        with self._db.write() as connection:
            store.failed(connection, name, reason, retry_at)


def _renewed(known: store.Validators, reply: Reply) -> store.Validators:
    def header(name: str, before: str) -> str:
        value: str = reply.headers.get(name, before if reply.status == 304 else "")
        return value if value.isascii() and value.isprintable() else ""

    return store.Validators(
        request=known.request,
        etag=header("etag", known.etag),
        modified=header("last-modified", known.modified),
        moved_to=reply.url if reply.moved else known.moved_to,
    )
