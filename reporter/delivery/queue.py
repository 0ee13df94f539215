"""One channel's part of the outbox, as one sender sees it."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam

from reporter.delivery.transport import Attempt, Fate
from reporter.store import channels, editions, leases, receipts, subscribers
from reporter.store.channels import Limits, Turn
from reporter.store.database import Database, Lock
from reporter.store.leases import Message

PAUSE = 15 * 60
"""Seconds for which a refusal is left alone."""

Ended = list[tuple[Message, Attempt, bool]]
"""Attempts not yet on record, each with its route's `in_order`. They outlast a failed write."""


class Route(NamedTuple):
    channel: str
    limits: Limits
    lease: float
    """Seconds after which a message in flight is taken from a sender that lives but hangs."""
    in_order: bool = False
    """One message at a time, and none overtakes one that failed."""


class Claimant(NamedTuple):
    """A sender. Rows claimed under a number whose lock is free are orphans."""

    number: int
    lock: Lock


@contextmanager
def claimant(db: Database) -> Iterator[Claimant]:
    """The lowest number whose lock is free. Numbers are reused, so lock files do not pile up."""
    for number in count():
        with db.lock(f"sender-{number}", wait=False) as lock:
            if lock:
                _release(db, number)
                yield Claimant(number, lock)
                return


def _release(db: Database, sender: int, leased_before: datetime | None = None) -> None:
    with db.write() as connection:
        leases.release(connection, sender, leased_before=leased_before)


class Queue:
    """Times are seconds since the epoch."""

    def __init__(
        self, db: Database, sender: Claimant, ended: Ended, briefings: Collection[str], route: Route
    ) -> None:
        self._db, self._sender, self._ended, self._briefings = db, sender, ended, briefings
        self.route = route
        self._readers: dict[tuple[int, str], Select[Any, Any, Any] | None] = {}
        with db.write() as connection:
            channels.register(connection, route.channel, time.time())

    def adopt_orphans(self) -> bool:
        """Owes again what dead senders held. Returns whether anyone had messages in flight."""
        with self._db.read() as connection:
            held = leases.senders(connection, self.route.channel)
        now = datetime.now(UTC)
        for sender in held.keys() - {self._sender.number}:
            with self._db.lock(f"sender-{sender}", wait=False) as dead:
                if dead or held[sender] < now:
                    _release(self._db, sender, None if dead else now)
        return bool(held)

    def outlook(self) -> tuple[float | None, Turn]:
        """When the next row is due, if there is one, and when the channel may send."""
        route = self.route
        with self._db.read() as connection:
            due = leases.next_due(connection, route.channel)
            turn = channels.next_turn(connection, route.channel, route.limits, time.time())
        return due.timestamp() if due else None, turn

    def note(self, message: Message, attempt: Attempt) -> None:
        """For the next `exchange` to record."""
        self._ended.append((message, attempt, self.route.in_order))

    def exchange(self, wanted: int, due_by: float) -> list[Message]:
        """Records the attempts that have ended and claims more messages, in one transaction.

        So each connection has at most one message whose fate is not on record.
        """
        with self._db.write() as connection:
            _settle(connection, self._ended)
            claimed = list(filter(None, (self._claim(connection, due_by) for _ in range(wanted))))
            if claimed:  # Without the lock they would be orphans, and another would send them too.
                self._sender.lock.check()
        self._ended.clear()
        return claimed

    def pause(self, seconds: float, reason: str) -> None:
        with self._db.write() as connection:
            channels.pause(connection, self.route.channel, time.time() + seconds, reason)

    def postpone(self, domains: Collection[str], reason: str) -> None:
        with self._db.write() as connection:
            leases.postpone(connection, domains, _instant(time.time() + PAUSE), reason)

    def last_error(self) -> str | None:
        with self._db.read() as connection:
            return leases.last_error(connection, self.route.channel)

    def _claim(self, connection: Connection, due_by: float) -> Message | None:
        channel, limits, lease, in_order = self.route
        turn = channels.next_turn(connection, channel, limits, time.time(), hold=True)
        now = time.time()
        if turn.at > now or (in_order and leases.senders(connection, channel)):
            return None
        times = {"now": now, "due_by": min(now, due_by), "lease": now + lease}
        instants = {name: _instant(seconds) for name, seconds in times.items()}
        while message := leases.claim(connection, channel, sender=self._sender.number, **instants):
            if wanted := self._as_chosen(connection, message):
                channels.take_turn(connection, channel, limits, turn, now)
                receipts.give(connection, wanted)
                return wanted
        return None

    def _as_chosen(self, connection: Connection, message: Message) -> Message | None:
        """Asked at the last moment, so that a reader's choices hold for mail already queued."""
        if message.subscriber_id is None or message.edition_id is None:
            return message
        if (post := (message.edition_id, message.kind)) not in self._readers:
            row = editions.get(connection, message.edition_id)
            wanting = subscribers.receiving(row.briefing, row.kind)
            if message.kind == "correction":
                wanting = receipts.reachable(row.briefing)
            one = wanting.filter_by(id=bindparam("reader"))
            self._readers[post] = one if row.briefing in self._briefings else None
        query, who = self._readers[post], {"reader": message.subscriber_id}
        if query is None or not (reader := connection.execute(query, who).first()):
            state = "shelved" if query is None else "cancelled"
            leases.settle(connection, message, state=state, attempts=message.attempts - 1)
            return None
        # What may have arrived keeps its language, so that one Message-ID never has two bodies.
        if reader.language == message.language or message.lost_replies or message.kind != "edition":
            return message
        leases.settle(connection, message, state="sending", language=reader.language)
        return message._replace(language=reader.language)


def record(db: Database, ended: Ended) -> None:
    if ended:
        with db.write() as connection:
            _settle(connection, ended)
        ended.clear()


def _settle(connection: Connection, ended: Ended) -> None:
    for message, attempt, in_order in ended:
        changes = _changes(message, attempt.result, in_order)
        ours = leases.settle(connection, message, error=attempt.reason, **changes)
        if ours and attempt.result not in (Fate.SENT, Fate.LOST, Fate.CRASHED):
            receipts.take_back(connection, message)
        if attempt.result is Fate.NO_MAILBOX:
            subscribers.retire(connection, message.target)


def _changes(message: Message, result: Fate, in_order: bool) -> dict[str, Any]:
    if result is Fate.SENT:
        return {"state": "sent"}
    if result in (Fate.NO_MAILBOX, Fate.UNDELIVERABLE):
        return {"state": "rejected"}
    most = {Fate.LOST: 2, Fate.CRASHED: leases.MOST_UNRECORDED}.get(result)
    lost = message.lost_replies + bool(most)
    state = "unknown" if most and lost >= most else "pending"
    first_wait = PAUSE if result in (Fate.REFUSED, Fate.CRASHED) else 1
    wait = first_wait * 2 ** min(message.attempts - 1, 12)
    wait = min(wait, leases.LONGEST_BACKOFF.total_seconds())
    not_before = message.not_before if in_order else _instant(time.time() + wait)
    return {"state": state, "lost_replies": lost, "not_before": not_before}


def _instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
