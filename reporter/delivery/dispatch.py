"""Draining one channel's queue through a few connections, and knowing when to stop."""

import asyncio
import logging
import threading
import time
from collections.abc import Sequence

from reporter.delivery.queue import PAUSE, Queue
from reporter.delivery.transport import Attempt, Result, Transport
from reporter.store.leases import Message

log = logging.getLogger(__name__)

_POLL = 0.05
_GRACE = 5
"""Seconds that messages in flight get after a stop."""
_TIME_TO_CONNECT = 10
"""Seconds that a connection gets, however little patience is left."""
_LONGEST_BACKOFF = 16
_REFUSALS_FOR_A_DOMAIN, _REFUSALS_FOR_ALL = 5, 15
_PROGRESS = (Result.SENT, Result.NO_MAILBOX, Result.UNDELIVERABLE)


class Dispatcher:
    """Patience runs from the last message that was settled, so a long list is never cut off."""

    def __init__(self, queue: Queue, patience: float, stop: threading.Event) -> None:
        self._queue, self._patience, self._stop = queue, patience, stop
        self._deadline = time.time() + patience
        self._opening = asyncio.Lock()
        self._breaks, self._reopen_at = 0, 0.0
        self._refused_domains: list[str] = []
        self._done: list[tuple[Message, Attempt]] = []
        self._claimed: list[Message] = []
        self._blocked = False
        self._reason: str | None = None

    async def drain(self, transports: Sequence[Transport]) -> str | None:
        """Returns why something that is due was left unsent."""
        working = {asyncio.create_task(self._work(transport)) for transport in transports}
        while working and not self._stop.is_set():
            finished, working = await asyncio.wait(working, timeout=_POLL)
            for task in finished:
                task.result()
        if working:
            await asyncio.wait(working, timeout=_GRACE)
        due, _ = self._queue.outlook()
        if due is None:
            return None
        if self._stop.is_set():
            return "Sending was told to stop."
        return self._reason or self._queue.last_error()

    @property
    def _halted(self) -> bool:
        return self._blocked or self._stop.is_set()

    async def _work(self, transport: Transport) -> None:
        try:
            while (wait := self._wait(transport)) is not None:
                if wait > 0:
                    await asyncio.sleep(min(wait, 5 * _POLL))
                elif not transport.is_open:
                    await self._open(transport)
                else:
                    await self._send_while_due(transport)
        finally:
            await transport.close()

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
                failure = Attempt(Result.BROKEN, "The mail server does not answer.")
            if failure:
                self._note(failure)

    async def _send_while_due(self, transport: Transport) -> None:
        message = self._queue.take(self._deadline)
        if not message:  # Another connection or sender was quicker.
            await asyncio.sleep(_POLL if self._queue.adopt_orphans() else 0)
        while message:
            attempt = await transport.send(message)
            self._note(attempt)
            if attempt.result is Result.REFUSED:
                self._note_refusal(message, attempt.reason)
            if self._halted or not transport.is_open:
                self._queue.settle(message, attempt)
                return
            message = await self._exchange(message, attempt)

    async def _exchange(self, message: Message, attempt: Attempt) -> Message | None:
        """Connections that finish together share a transaction, which is much of a mail's cost."""
        self._done.append((message, attempt))
        await asyncio.sleep(0)
        if done := self._done:
            self._done = []
            self._claimed += self._queue.exchange(done, self._deadline)
        return self._claimed.pop(0) if self._claimed else None

    def _note(self, attempt: Attempt) -> None:
        if attempt.result in _PROGRESS:
            self._deadline = time.time() + self._patience
            self._breaks, self._refused_domains = 0, []
            self._reason = self._reason if self._blocked else None
        elif attempt.result is Result.BLOCKED:
            self._block(attempt.reason)
        elif attempt.result in (Result.BROKEN, Result.LOST):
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
