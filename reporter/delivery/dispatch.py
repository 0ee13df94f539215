"""Draining one channel's part of the outbox."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam

from reporter.delivery.transport import Attempt, Fate, Transport
from reporter.errors import ReporterError, StoreError
from reporter.monitoring import report_error
from reporter.store import channels, editions, outbox, receipts, subscribers
from reporter.store.channels import Limits, Turn
from reporter.store.database import Database, Lock
from reporter.store.outbox import Message

log = logging.getLogger(__name__)

PAUSE = 15 * 60
"""Seconds for which a refusal is left alone."""
_POLL = 0.05
_GRACE = 5
"""Seconds that messages in flight get after a stop."""
_TIME_TO_CONNECT = 10
"""Seconds that a connection gets, however little patience is left."""
_LONGEST_BACKOFF = 16
_REFUSALS_FOR_A_DOMAIN, _REFUSALS_FOR_ALL = 5, 15
_PROGRESS = (Fate.SENT, Fate.NO_MAILBOX, Fate.UNDELIVERABLE)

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


class Queue:
    """One channel's rows, as one sender sees them. Times are seconds since the epoch."""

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
            held = outbox.senders(connection, self.route.channel)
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
            due = outbox.next_due(connection, route.channel)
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
            outbox.postpone(connection, domains, _instant(time.time() + PAUSE), reason)

    def last_error(self) -> str | None:
        with self._db.read() as connection:
            return outbox.last_error(connection, self.route.channel)

    def _claim(self, connection: Connection, due_by: float) -> Message | None:
        channel, limits, lease, in_order = self.route
        turn = channels.next_turn(connection, channel, limits, time.time(), hold=True)
        now = time.time()
        if turn.at > now or (in_order and outbox.senders(connection, channel)):
            return None
        times = {"now": now, "due_by": min(now, due_by), "lease": now + lease}
        instants = {name: _instant(seconds) for name, seconds in times.items()}
        while message := outbox.claim(connection, channel, sender=self._sender.number, **instants):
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
                wanting = subscribers.reachable(row.briefing)
            one = wanting.filter_by(id=bindparam("reader"))
            self._readers[post] = one if row.briefing in self._briefings else None
        query, who = self._readers[post], {"reader": message.subscriber_id}
        if query is None or not (reader := connection.execute(query, who).first()):
            state = "shelved" if query is None else "cancelled"
            outbox.settle(connection, message, state=state, attempts=message.attempts - 1)
            return None
        # What may have arrived keeps its language, so that one Message-ID never has two bodies.
        if reader.language == message.language or message.lost_replies or message.kind != "edition":
            return message
        outbox.settle(connection, message, state="sending", language=reader.language)
        return message._replace(language=reader.language)


def record(db: Database, ended: Ended) -> None:
    if ended:
        with db.write() as connection:
            _settle(connection, ended)
        ended.clear()


class Dispatcher:
    """Patience runs from the last message that was settled, so a long list is never cut off."""

    def __init__(self, queue: Queue, patience: float, stopped: Callable[[], bool]) -> None:
        self._queue, self._patience, self._stopped = queue, patience, stopped
        self._last_progress = time.time()
        self._opening = asyncio.Lock()
        self._breaks, self._reopen_at = 0, 0.0
        self._refused_domains: list[str] = []
        self._waiting = 0
        self._claimed: list[Message] = []
        self._blocked = False
        self._reason: str | None = None
        self._failure: Exception | None = None

    async def drain(self, transports: Sequence[Transport]) -> str | None:
        """Returns why something that is due was left unsent.

        If the database fails, the messages in flight finish before the failure is raised.
        """
        self._queue.adopt_orphans()
        working = {asyncio.create_task(self._work(transport)) for transport in transports}
        while working and not self._stopped():
            _, working = await asyncio.wait(working, timeout=_POLL)
        if working:
            _, working = await asyncio.wait(working, timeout=_GRACE)
        while working:  # Again and again, since a timeout that ends just then swallows it.
            for task in working:
                task.cancel()
            _, working = await asyncio.wait(working, timeout=_POLL)
        if self._failure:
            raise self._failure
        due, _ = self._queue.outlook()
        if due is None:
            return None
        if self._stopped():
            return "Sending was told to stop."
        return self._reason or self._queue.last_error()

    @property
    def _halted(self) -> bool:
        return self._blocked or self._failure is not None or self._stopped()

    @property
    def _deadline(self) -> float:
        self._last_progress = min(self._last_progress, time.time())  # Clocks can be set back.
        return self._last_progress + self._patience

    async def _work(self, transport: Transport) -> None:
        try:
            while (wait := self._wait(transport)) is not None:
                if wait > 0:
                    await asyncio.sleep(min(wait, 5 * _POLL))
                elif not transport.is_open:
                    await self._open(transport)
                else:
                    await self._send_while_due(transport)
        except Exception as error:
            self._failure = self._failure or error
        finally:
            await _close(transport)

    def _wait(self, transport: Transport) -> float | None:
        """Seconds until this transport has something to do; None if it has finished."""
        if self._halted:
            return None
        due, turn = self._queue.outlook()
        if due is None or due > self._deadline:
            # What is in flight may come back, and is not to be reported as owed meanwhile.
            if self._queue.adopt_orphans():
                return _POLL
            due, turn = self._queue.outlook()
        if due is None or due > self._deadline:
            return None
        if turn.reason and turn.at > self._deadline:
            self._reason = turn.reason
            return None
        reopen_at = 0 if transport.is_open else self._reopen_at
        if reopen_at > max(self._deadline, time.time()):
            return None
        return max(due, turn.at, reopen_at) - time.time()

    async def _open(self, transport: Transport) -> None:
        # One at a time: a wrong password is tried once, and one letter takes one connection.
        async with self._opening:
            wait = self._wait(transport)
            if wait is None or wait > 0:
                return
            try:
                async with asyncio.timeout(max(self._deadline - time.time(), _TIME_TO_CONNECT)):
                    failure = await transport.open()
            except TimeoutError:
                failure = Attempt(Fate.BROKEN, "The mail server does not answer.")
            except StoreError:
                raise
            except Exception as error:
                failure = Attempt(Fate.BLOCKED, unforeseen(self._queue.route.channel, error))
            if failure:
                self._note(failure)

    async def _send_while_due(self, transport: Transport) -> None:
        message = await self._next()
        if not message:  # Another connection or sender was quicker.
            await asyncio.sleep(_POLL if self._queue.adopt_orphans() else 0)
        while message:
            attempt = await self._send(transport, message)
            self._queue.note(message, attempt)
            self._note(attempt)
            if attempt.result in (Fate.REFUSED, Fate.CRASHED):
                self._note_refusal(message, attempt.reason)
            if self._halted or not transport.is_open:
                self._queue.exchange(0, self._deadline)
                return
            message = await self._next()

    async def _send(self, transport: Transport, message: Message) -> Attempt:
        route = self._queue.route
        try:
            async with asyncio.timeout(route.lease):
                return await transport.send(message)
        except StoreError as error:  # Transports read the database only before they send.
            self._failure = error
            return Attempt(Fate.DEFERRED, str(error))
        except Exception as error:
            await _close(transport)
            return Attempt(Fate.CRASHED, unforeseen(route.channel, error))

    async def _next(self) -> Message | None:
        """Connections that finish together share a transaction, which is much of a mail's cost."""
        self._waiting += 1
        await asyncio.sleep(0)
        if waiting := self._waiting:
            self._waiting = 0
            self._claimed += self._queue.exchange(0 if self._halted else waiting, self._deadline)
        return self._claimed.pop(0) if self._claimed else None

    def _note(self, attempt: Attempt) -> None:
        if attempt.result in _PROGRESS:
            self._last_progress = time.time()
            self._breaks, self._refused_domains = 0, []
            self._reason = self._reason if self._blocked else None
        elif attempt.result is Fate.BLOCKED:
            self._block(attempt.reason)
        elif attempt.result in (Fate.BROKEN, Fate.LOST):
            self._back_off(attempt)

    def _back_off(self, attempt: Attempt) -> None:
        if attempt.wait:
            self._queue.pause(attempt.wait, attempt.reason)
        elif self._reopen_at <= time.time():  # Connections that fall together count once.
            log.warning("%s", attempt.reason)
            self._reopen_at = time.time() + min(2**self._breaks, _LONGEST_BACKOFF)
            self._breaks += 1
        self._reason = self._reason if self._blocked else attempt.reason

    def _note_refusal(self, message: Message, reason: str) -> None:
        """One refusal is about its recipient; a run of them is about a domain, or about us."""
        if message.attempts > 1:  # Those that were refused before prove nothing new.
            return
        self._refused_domains.append(message.target.rpartition("@")[2])
        if len(self._refused_domains) >= _REFUSALS_FOR_ALL:
            self._block(reason)
        elif len(self._refused_domains) % _REFUSALS_FOR_A_DOMAIN == 0:
            self._queue.postpone(set(self._refused_domains), reason)

    def _block(self, reason: str) -> None:
        self._blocked, self._reason = True, reason
        self._queue.pause(PAUSE, reason)


def unforeseen(channel: str, error: Exception) -> str:
    """Reports a failure that is to stop this channel alone, and words it for the operator."""
    if isinstance(error, ReporterError):
        return str(error)
    log.error("Sending by %s failed.", channel, exc_info=error)
    report_error(error)
    # Its words may quote a webhook's address.
    return f"Sending by {channel} failed ({type(error).__name__}). The log has the details."


def _release(db: Database, sender: int, leased_before: datetime | None = None) -> None:
    with db.write() as connection:
        outbox.release(connection, sender, leased_before=leased_before)


def _settle(connection: Connection, ended: Ended) -> None:
    for message, attempt, in_order in ended:
        changes = _changes(message, attempt.result, in_order)
        ours = outbox.settle(connection, message, error=attempt.reason, **changes)
        if ours and attempt.result not in (Fate.SENT, Fate.LOST, Fate.CRASHED):
            receipts.take_back(connection, message)
        if attempt.result is Fate.NO_MAILBOX:
            subscribers.retire(connection, message.target)


def _changes(message: Message, result: Fate, in_order: bool) -> dict[str, Any]:
    if result is Fate.SENT:
        return {"state": "sent"}
    if result in (Fate.NO_MAILBOX, Fate.UNDELIVERABLE):
        return {"state": "rejected"}
    most = {Fate.LOST: 2, Fate.CRASHED: outbox.MOST_UNRECORDED}.get(result)
    lost = message.lost_replies + bool(most)
    state = "unknown" if most and lost >= most else "pending"
    first_wait = PAUSE if result in (Fate.REFUSED, Fate.CRASHED) else 1
    wait = first_wait * 2 ** min(message.attempts - 1, 12)
    wait = min(wait, outbox.LONGEST_BACKOFF.total_seconds())
    not_before = message.not_before if in_order else _instant(time.time() + wait)
    return {"state": state, "lost_replies": lost, "not_before": not_before}


def _instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


async def _close(transport: Transport) -> None:
    with suppress(Exception):
        await transport.close()
