"""One channel's part of the outbox, as one sender sees it."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam

from reporter.delivery.transport import Attempt, Result
from reporter.store import channels, editions, leases, subscribers
from reporter.store.channels import Limits, Turn
from reporter.store.database import Database
from reporter.store.leases import Message

PAUSE = 15 * 60
"""Seconds for which a refusal is left alone."""
_LONGEST_BACKOFF = 3600


class Route(NamedTuple):
    channel: str
    limits: Limits
    lease: float
    """Seconds after which a message in flight is taken from a sender that lives but hangs."""
    in_order: bool = False
    """One message at a time, and none overtakes one that failed."""


@contextmanager
def sender_number(db: Database) -> Iterator[int]:
    """The lowest number whose lock is free. Rows claimed under a free number are orphans.

    Numbers are reused, so lock files do not pile up.
    """
    for number in count():
        with db.lock(f"sender-{number}", wait=False) as taken:
            if taken:
                _release(db, number)
                try:
                    yield number
                finally:
                    _release(db, number)
                return


def _release(db: Database, sender: int, leased_before: datetime | None = None) -> None:
    with db.write() as connection:
        leases.release(connection, sender, leased_before=leased_before)


class Queue:
    """Times are seconds since the epoch."""

    def __init__(self, db: Database, route: Route, sender: int, briefings: Collection[str]) -> None:
        self._db, self._route, self._sender, self._briefings = db, route, sender, briefings
        self._readers: dict[int, Select[Any, Any, Any] | None] = {}
        with db.write() as connection:
            channels.register(connection, route.channel, time.time())

    def adopt_orphans(self) -> bool:
        """Owes again what dead senders held. Returns whether anyone had messages in flight."""
        with self._db.read() as connection:
            held = leases.senders(connection, self._route.channel)
        now = datetime.now(UTC)
        for sender in held.keys() - {self._sender}:
            with self._db.lock(f"sender-{sender}", wait=False) as dead:
                if dead or held[sender] < now:
                    _release(self._db, sender, None if dead else now)
        return bool(held)

    def outlook(self) -> tuple[float | None, Turn]:
        """When the next row is due, if there is one, and when the channel may send."""
        route = self._route
        with self._db.read() as connection:
            due = leases.next_due(connection, route.channel)
            turn = channels.next_turn(connection, route.channel, route.limits, time.time())
        return due.timestamp() if due else None, turn

    def take(self, due_by: float) -> Message | None:
        with self._db.write() as connection:
            return self._claim(connection, due_by)

    def exchange(self, done: Sequence[tuple[Message, Attempt]], due_by: float) -> list[Message]:
        """Records the last message of some connections and claims their next, in one transaction.

        So each connection has at most one message whose fate is not on record.
        """
        with self._db.write() as connection:
            for message, attempt in done:
                self._settle(connection, message, attempt)
            return list(filter(None, (self._claim(connection, due_by) for _ in done)))

    def settle(self, message: Message, attempt: Attempt) -> None:
        with self._db.write() as connection:
            self._settle(connection, message, attempt)

    def pause(self, seconds: float, reason: str) -> None:
        with self._db.write() as connection:
            channels.pause(connection, self._route.channel, time.time() + seconds, reason)

    def postpone(self, domains: Collection[str], reason: str) -> None:
        with self._db.write() as connection:
            leases.postpone(connection, domains, _instant(time.time() + PAUSE), reason)

    def last_error(self) -> str | None:
        with self._db.read() as connection:
            return leases.last_error(connection, self._route.channel)

    def _claim(self, connection: Connection, due_by: float) -> Message | None:
        channel, limits, lease, in_order = self._route
        turn = channels.next_turn(connection, channel, limits, time.time(), hold=True)
        now = time.time()
        if turn.at > now or (in_order and leases.senders(connection, channel)):
            return None
        times = {"now": now, "due_by": min(now, due_by), "lease": now + lease}
        instants = {name: _instant(seconds) for name, seconds in times.items()}
        while message := leases.claim(connection, channel, sender=self._sender, **instants):
            if self._is_wanted(connection, message):
                channels.take_turn(connection, channel, limits, turn, now)
                return message
            unsent = {"attempts": message.attempts - 1, "state": "cancelled"}
            leases.settle(connection, message, self._sender, **unsent)
        return None

    def _is_wanted(self, connection: Connection, message: Message) -> bool:
        """Asked at the last moment, so that leaving takes effect on mail already queued."""
        if message.subscriber_id is None or message.edition_id is None:
            return True
        if message.edition_id not in self._readers:
            briefing = editions.get(connection, message.edition_id).briefing
            query = subscribers.receiving(briefing).filter_by(id=bindparam("reader"))
            self._readers[message.edition_id] = query if briefing in self._briefings else None
        reader = self._readers[message.edition_id]
        if reader is None:
            return False
        return connection.scalar(reader, {"reader": message.subscriber_id}) is not None

    def _settle(self, connection: Connection, message: Message, attempt: Attempt) -> None:
        changes = _changes(message, attempt.result, self._route.in_order)
        leases.settle(connection, message, self._sender, error=attempt.reason, **changes)
        if attempt.result is Result.NO_MAILBOX:
            subscribers.retire(connection, message.target)


def _changes(message: Message, result: Result, in_order: bool) -> dict[str, Any]:
    if result is Result.SENT:
        return {"state": "sent"}
    if result in (Result.NO_MAILBOX, Result.UNDELIVERABLE):
        return {"state": "rejected"}
    lost = message.lost_replies + (result is Result.LOST)
    state = "unknown" if result is Result.LOST and lost > 1 else "pending"
    first_wait = PAUSE if result is Result.REFUSED else 1
    wait = min(first_wait * 2 ** min(message.attempts - 1, 12), _LONGEST_BACKOFF)
    not_before = message.not_before if in_order else _instant(time.time() + wait)
    return {"state": state, "lost_replies": lost, "not_before": not_before}


def _instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
