"""Sending whatever the outbox owes, by mail and to every chat room at once."""

import asyncio
import threading
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from reporter.delivery.chat.services import SERVICES
from reporter.delivery.chat.webhook import TIMEOUT, ChatTransport
from reporter.delivery.dispatch import Dispatcher
from reporter.delivery.mail.composer import Composer
from reporter.delivery.mail.connection import MailServer, MailTransport
from reporter.delivery.queue import Queue, Route, sender_number
from reporter.delivery.transport import Transport
from reporter.errors import DeliveryError
from reporter.settings import Chat, Settings, Smtp
from reporter.settings.mail import PATIENCE
from reporter.store import channels, leases, outbox
from reporter.store.channels import Limits
from reporter.store.database import Database

_LETTERS_LAST = timedelta(days=3)
_LOOK_AGAIN = 2

_Lane = tuple[Route, Sequence[Transport]]


def send_owed(
    db: Database,
    settings: Settings,
    *,
    patience: float,
    stop: threading.Event | None = None,
    resume: bool = False,
) -> str | None:
    """Sends what is due, and retries until nothing has got through for `patience` seconds.

    `resume` ignores stored pauses and backoff. Returns why sending stopped, if it did.
    """
    owing = _owing_channels(db, settings, resume)
    if not owing:
        return None
    lanes = [_chat_lane(name, chat) for name, chat in settings.chat.items()]
    reasons: list[str | None] = []
    if settings.smtp and outbox.MAIL in owing:
        try:
            lanes.append(_mail_lane(db, settings, settings.smtp))
        except DeliveryError as error:  # An unreadable key or certificate does not stop chat.
            reasons.append(str(error))
    if lanes:
        with sender_number(db) as sender:
            queues = [(Queue(db, route, sender, settings.briefings), by) for route, by in lanes]
            reasons += asyncio.run(_drain(queues, patience, stop or threading.Event()))
    return "\n".join(filter(None, reasons)) or None


def patience_of(settings: Settings) -> float:
    """Chat rooms get the default where there is no mail server."""
    return settings.smtp.patience if settings.smtp else PATIENCE


def _owing_channels(db: Database, settings: Settings, resume: bool) -> set[str]:
    with db.read() as connection:
        owing = set(outbox.owed_by_channel(connection))
    if not owing and not resume:
        return owing
    set_up = {*map(outbox.room_channel, settings.chat), *([outbox.MAIL] if settings.smtp else [])}
    now = datetime.now(UTC)
    with db.write() as connection:
        outbox.expire_letters(connection, now - _LETTERS_LAST)
        for channel in owing - set_up:
            leases.cancel_channel(connection, channel)
        if resume:
            leases.end_backoff(connection, now)
            channels.resume(connection)
    return owing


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
    queues: Sequence[tuple[Queue, Sequence[Transport]]], patience: float, stop: threading.Event
) -> list[str | None]:
    async def drain(queue: Queue, transports: Sequence[Transport]) -> str | None:
        queue.adopt_orphans()
        return await Dispatcher(queue, patience, stop).drain(transports)

    first = [asyncio.create_task(drain(*lane)) for lane in queues]

    async def keep_up(index: int) -> str | None:
        """A list can take hours, and what another channel comes to owe does not wait for it."""
        reason = await first[index]
        while (await asyncio.wait(first, timeout=_LOOK_AGAIN))[1]:
            reason = await drain(*queues[index])
        return reason

    return await asyncio.gather(*map(keep_up, range(len(queues))))
