"""Checks for `reporter doctor`. Each raises a DeliveryError that gives the cause and the fix."""

import asyncio
import secrets
from contextlib import closing, nullcontext
from datetime import UTC, datetime

from pydantic import TypeAdapter, ValidationError

from reporter.delivery.chat import ChatTransport
from reporter.delivery.mail import AUTOMATIC, Letter, signer
from reporter.delivery.smtp import MailConnection, MailServer
from reporter.delivery.transport import Fate
from reporter.errors import DeliveryError
from reporter.render.templates import Templates
from reporter.settings import Chat, Settings, Smtp
from reporter.settings.fields import Address
from reporter.store.database import Database


def check_login(settings: Settings) -> None:
    smtp = _smtp(settings)
    signer(smtp)
    asyncio.run(_visit(settings, smtp))


def send_test(settings: Settings, address: str) -> None:
    """One message, sent at once and not through the outbox."""
    smtp = _smtp(settings)
    try:
        address = TypeAdapter(Address).validate_python(address)
    except ValidationError:
        raise DeliveryError(f"{address!r} is not a mail address. Write name@example.com.") from None
    say = Templates().say
    language = next(iter(settings.briefings.values())).languages[0]
    content = say(language, "mail.test_subject"), say(language, "mail.test_text")
    letter = Letter(smtp, *content, headers=AUTOMATIC)
    data = letter.to(address, message_id=secrets.token_hex(16), date=datetime.now(UTC))
    asyncio.run(_visit(settings, smtp, (address, signer(smtp)(data))))


def check_chat(chat: Chat) -> None:
    """Posts nothing, so it cannot try a signature or a keyword."""
    if problem := asyncio.run(ChatTransport("chat", chat).check()):
        raise DeliveryError(problem)


def _smtp(settings: Settings) -> Smtp:
    if not settings.smtp:
        raise DeliveryError("No mail server is set up. Add an smtp section to the settings.")
    return settings.smtp


async def _visit(settings: Settings, smtp: Smtp, mail: tuple[str, bytes] | None = None) -> None:
    # An OAuth login may replace the refresh token, which the next run must then find.
    with closing(Database.open(settings)) if smtp.oauth else nullcontext() as db:
        connection = MailConnection(MailServer(db, smtp))
        try:
            attempt = await connection.open()
            if mail and not attempt:
                attempt = await connection.deliver(*mail)
        finally:
            await connection.close()
    if attempt and attempt.result is not Fate.SENT:
        raise DeliveryError(attempt.reason)
