"""Draining one channel's queue through a few connections, and knowing when to stop."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from reporter.delivery.queue import PAUSE, Queue
from reporter.delivery.transport import Attempt, Fate, Transport
from reporter.errors import ReporterError, StoreError
from reporter.monitoring import report_error
from reporter.store.leases import Message

log = logging.getLogger(__name__)

_POLL = 0.05
_GRACE = 5
"""Seconds that messages in flight get after a stop."""
_TIME_TO_CONNECT = 10
"""Seconds that a connection gets, however little patience is left."""
_LONGEST_BACKOFF = 16
_REFUSALS_FOR_A_DOMAIN, _REFUSALS_FOR_ALL = 5, 15
_PROGRESS = (Fate.SENT, Fate.NO_MAILBOX, Fate.UNDELIVERABLE)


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


async def _close(transport: Transport) -> None:
    with suppress(Exception):
        await transport.close()


def unforeseen(channel: str, error: Exception) -> str:
    """Reports a failure that is to stop this channel alone, and words it for the operator."""
    if isinstance(error, ReporterError):
        return str(error)
    log.error("Sending by %s failed.", channel, exc_info=error)
    report_error(error)
    # Its words may quote a webhook's address.
    return f"Sending by {channel} failed ({type(error).__name__}). The log has the details."
