"""What every kind of source is, and asking many at once with each answer stored as it comes."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Generic, TypeVar

from sqlalchemy import Connection

from reporter.errors import SourceError
from reporter.records import Record, SourceFailure
from reporter.settings import Settings
from reporter.settings.sources import SourceSetting, printable
from reporter.sources.fetcher import Errand, Fetcher, RefusedError, Reply
from reporter.store import sources as store
from reporter.store.database import Database
from reporter.store.sources import Validators, digest

T = TypeVar("T")

Keep = Callable[[Connection, str, list[T] | None], None]
"""Stores what the named source listed; None means that nothing has changed."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Round:
    """One round of asking, for the news between two times."""

    settings: Settings
    since: datetime
    until: datetime
    db: Database | None = None
    """Set if the answers will be stored, so that one is worth a model's work."""


class AdvisedError(SourceError):
    """A failure for which `doctor` can name a fix."""

    def __init__(self, reason: str, fix: str) -> None:
        super().__init__(reason)
        self.fix = fix


@dataclass(frozen=True)
class Fetched(Generic[T]):
    parse: Callable[[], list[T]] | None
    """Run in a thread, where junk costs only this source. None if nothing has changed."""
    validators: Validators = field(default_factory=Validators)
    """Stored with the entries, and handed to the next `ask`."""


class Source(ABC, Generic[T]):
    @abstractmethod
    async def ask(self, fetcher: Fetcher, known: Validators) -> Fetched[T]:
        """Raises SourceError. `fetcher.get` keeps to the limits by itself; any other way of asking
        runs within `fetcher.deadline()`, and passes its bytes so far to `fetcher.check_size`.
        """

    @asynccontextmanager
    async def read(
        self, fetcher: Fetcher, known: Validators
    ) -> AsyncIterator[tuple[list[T] | None, Validators]]:
        """The turn lasts to the end of the block, so that replies cannot pile up unstored."""
        async with fetcher.turn() as overdue:
            answer = await self.ask(fetcher, known)
            overdue.cancel()
            async with fetcher.parsing:
                listed = await fetcher.parsed(answer.parse) if answer.parse else None
                yield listed, answer.validators

    async def fetch(self, fetcher: Fetcher) -> list[T]:
        """Everything that it lists now, whatever an earlier run has seen."""
        async with self.read(fetcher, Validators()) as (listed, _):
            return listed or []


@dataclass(frozen=True)
class WebSource(Source[T]):
    url: str = field(repr=False)
    parse: Callable[[Reply], list[T]]
    errand: Errand = field(default_factory=Errand)
    explain: Callable[[RefusedError], str] = str
    instead: Mapping[int, Source[T]] = field(default_factory=dict)
    """Another way in, by the status of the refusal that calls for it."""

    async def ask(self, fetcher: Fetcher, known: Validators) -> Fetched[T]:
        request = digest(self.url)
        known = known if known.request == request else Validators(request=request)
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified}
        headers = {**self.errand.headers, **{name: one for name, one in conditions.items() if one}}
        errand = replace(self.errand, headers=headers, home=self.url)
        try:
            reply = await fetcher.get(known.moved_to or self.url, errand)
        except RefusedError as refusal:
            if other := self.instead.get(refusal.reply.status):
                return await other.ask(fetcher, Validators())
            raise RefusedError(refusal.reply, self.explain(refusal)) from None
        unchanged = reply.status == 304 and (known.etag or known.modified)
        return Fetched(None if unchanged else lambda: self.parse(reply), _renewed(known, reply))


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

    def succeed(key: str, listed: list[T] | None, validators: Validators) -> None:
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


def _renewed(known: Validators, reply: Reply) -> Validators:
    def header(name: str, before: str) -> str:
        value: str = reply.headers.get(name, before if reply.status == 304 else "")
        return value if value.isascii() and value.isprintable() else ""

    return Validators(
        request=known.request,
        etag=header("etag", known.etag),
        modified=header("last-modified", known.modified),
        moved_to=reply.url if reply.moved else known.moved_to,
    )
