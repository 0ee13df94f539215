"""Sending whatever the outbox owes, by mail and to every chat room at once."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from reporter.delivery.chat import SERVICES, TIMEOUT, ChatTransport
from reporter.delivery.dispatch import Dispatcher, Ended, Queue, Route, claimant, record, unforeseen
from reporter.delivery.mail import Composer
from reporter.delivery.smtp import MailServer, MailTransport
from reporter.delivery.transport import Transport
from reporter.errors import StoreError
from reporter.settings import Chat, Settings, Smtp
from reporter.settings.sections import PATIENCE
from reporter.store import channels, outbox
from reporter.store.channels import Limits
from reporter.store.database import Database, Lock, retried

log = logging.getLogger(__name__)

_LOOK_AGAIN = 1

_Lane = tuple[Route, Sequence[Transport]]


def send_owed(
    db: Database,
    settings: Settings,
    *,
    patience: float | None = None,
    stopped: Callable[[], bool] = lambda: False,
    resume: bool = False,
    beat: Callable[[], None] = lambda: None,
) -> str | None:
    """Sends what is due, and retries until nothing has got through for `patience` seconds.

    `resume` ignores stored pauses and backoff, and `beat` is called every second while all is
    well. Returns why sending stopped, if it did. After a failure of the database it begins again,
    with a new lock.
    """
    if patience is None:
        patience = settings.smtp.patience if settings.smtp else PATIENCE
    ended: Ended = []

    def send() -> str | None:
        record(db, ended)  # Before anything takes these for orphans.
        lanes, reasons = _lanes(db, settings)
        if lanes:
            with claimant(db) as sender:
                queue = partial(Queue, db, sender, ended, settings.briefings)
                queues = [(queue(route), transports) for route, transports in lanes]
                try:
                    reasons += asyncio.run(_drain(queues, sender.lock, patience, stopped, beat))
                finally:
                    record(db, ended)
        return "\n".join(filter(None, reasons)) or None

    retried(partial(tidy, db, settings, resume=resume), stopped, on=StoreError)
    return retried(send, stopped, on=StoreError)


def tidy(db: Database, settings: Settings, *, resume: bool = False) -> None:
    """Brings the outbox into line with the settings and the clock."""
    set_up = [*map(outbox.room_channel, settings.chat), *([outbox.MAIL] if settings.smtp else [])]
    with db.write() as connection:
        now = datetime.now(UTC)
        outbox.expire_stale(connection, now)
        if shelved := outbox.shelve(connection, list(settings.briefings), set_up):
            log.warning("%d messages wait for their briefing, smtp or chat setting.", shelved)
        outbox.end_impossible_waits(connection, now)
        if resume:
            outbox.end_backoff(connection, now)
            channels.resume(connection)


def _lanes(db: Database, settings: Settings) -> tuple[list[_Lane], list[str | None]]:
    """Also why any channel has none."""
    with db.read() as connection:
        owing = outbox.owed_by_channel(connection)
    if not owing:
        return [], []
    lanes = [_chat_lane(name, chat) for name, chat in settings.chat.items()]
    if settings.smtp:
        try:
            lanes.append(_mail_lane(db, settings, settings.smtp))
        except StoreError:
            raise
        except Exception as error:  # An unreadable key or certificate does not stop chat.
            return lanes, [unforeseen(outbox.MAIL, error)] if outbox.MAIL in owing else []
    return lanes, []


def _mail_lane(db: Database, settings: Settings, smtp: Smtp) -> _Lane:
    limits = Limits(smtp.per_second, smtp.per_hour, smtp.per_day)
    server, composer = MailServer(db, smtp), Composer(db, settings, smtp)
    transports = [MailTransport(server, composer.compose) for _ in range(smtp.connections)]
    return Route(outbox.MAIL, limits, lease=60 + 20 * smtp.timeout), transports


def _chat_lane(name: str, chat: Chat) -> _Lane:
    limits = Limits(SERVICES[chat.service].per_second)
    route = Route(outbox.room_channel(name), limits, lease=8 * TIMEOUT, in_order=True)
    return route, [ChatTransport(f"chat.{name}", chat)]


async def _drain(
    queues: Sequence[tuple[Queue, Sequence[Transport]]],
    lock: Lock,
    patience: float,
    stopped: Callable[[], bool],
    beat: Callable[[], None],
) -> list[str | None]:
    """A failure of the outbox halts every channel. A transport's is only ever an attempt."""
    failures: list[Exception] = []

    async def drain(queue: Queue, transports: Sequence[Transport]) -> str | None:
        dispatcher = Dispatcher(queue, patience, lambda: bool(failures) or stopped())
        try:
            return await dispatcher.drain(transports)
        except Exception as error:
            failures.append(error)
            return None

    first = [asyncio.create_task(drain(*lane)) for lane in queues]

    async def keep_up(index: int) -> str | None:
        """A list can take hours, and what another channel comes to owe does not wait for it."""
        reason = await first[index]
        while (await asyncio.wait(first, timeout=_LOOK_AGAIN))[1]:
            reason = await drain(*queues[index])
        return reason

    lanes = asyncio.gather(*map(keep_up, range(len(queues))))
    while (await asyncio.wait([lanes], timeout=_LOOK_AGAIN))[1]:
        try:
            lock.check()
        except StoreError as error:
            failures.append(error)
        if not failures:
            beat()
    if failures:
        raise failures[0]
    return await lanes
