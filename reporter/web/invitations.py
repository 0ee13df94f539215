"""Mailing a confirmation link, no more often than a client or a mailbox should see one."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Literal
from uuid import uuid4

from sqlalchemy import Connection

from reporter.delivery.enqueue import owe_letter
from reporter.store import channels, outbox, subscribers, throttle
from reporter.store.subscribers import Receives, Wish
from reporter.subscribers.signed_links import CONFIRM_WITHIN, Invitation, Links
from reporter.web.visit import Visit

PER_CLIENT_HOURLY = 20
PER_ADDRESS_DAILY = 3

Limit = Literal["client", "address"]


def invite(
    visit: Visit, email: str, briefings: Sequence[str], language: str, receives: Receives | None
) -> Limit | None:
    """Returns the limit that kept the mail back, if any. None depends on who is subscribed."""
    links = visit.links
    with visit.db.write() as connection:
        now = datetime.now(UTC)
        allows = partial(throttle.allows, connection, now=now)
        # Leaving makes earlier links void, so to ask after that is no repeat.
        left = subscribers.left_at(connection, email)
        request = f"request {email} {briefings} {language} {receives} {left}"
        if not allows(request, times=1, per=timedelta(minutes=1)):
            return None
        in_time = allows(
            f"client {_client(visit)}", times=PER_CLIENT_HOURLY, per=timedelta(hours=1)
        )
        mailbox = f"address {_mailbox(email)}"
        if not (in_time and allows(mailbox, times=PER_ADDRESS_DAILY, per=timedelta(days=1))):
            throttle.forget(connection, request)
            return "address" if in_time else "client"
        subscribers.forget_pending(connection, now - CONFIRM_WITHIN)
        wish = Wish(language, receives)
        ids = tuple(subscribers.invite(connection, email, key, wish) for key in briefings)
        invitation = Invitation(ids, links.mark(email), language, now, receives)
        _owe(connection, visit, links, email, briefings, invitation)
    return None


def mail_is_delayed(visit: Visit) -> bool:
    """Gives the sender a moment, since a server that is down shows only in mail that stays."""
    smtp, patience = visit.settings.smtp, visit.request.app.state.mail_patience
    assert smtp
    limits = channels.Limits(smtp.per_second, smtp.per_hour, smtp.per_day)
    deadline = time.monotonic() + patience
    while True:
        with visit.db.read() as connection:
            letter = outbox.newest(connection, "confirmation")
            if letter is None or letter.state not in ("pending", "sending"):
                return False
            held = letter.state == "pending"
            if held and (letter.error or channels.holds_back(connection, outbox.MAIL, limits)):
                return True
        if time.monotonic() >= deadline:
            return bool(held and patience)
        time.sleep(0.1)


def is_allowed(visit: Visit, email: str) -> bool:
    domains = visit.settings.web.signup_domains
    return not domains or email.rpartition("@")[2] in domains


def _owe(
    connection: Connection,
    visit: Visit,
    links: Links,
    email: str,
    briefings: Sequence[str],
    invitation: Invitation,
) -> None:
    language, templates = invitation.language, visit.templates
    title = replace(visit.site, language=language).titles(briefings)
    context = {"title": title, "link": links.confirm(invitation), "days": CONFIRM_WITHIN.days}
    owe_letter(
        connection,
        visit.settings,
        kind="confirmation",
        key=f"confirmation:{uuid4().hex}",
        to=[email],
        subject=templates.say(language, "pages.letter.subject", title=title),
        text=templates.render("pages/letter.txt", language, **context),
        html=templates.render("pages/letter.html", language, **context),
    )


def _client(visit: Visit) -> str:
    """One IPv6 customer has a whole /64."""
    host = visit.request.client.host if visit.request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
    return host


def _mailbox(email: str) -> str:
    """Tags and dots make many addresses of one mailbox."""
    return re.sub(r"\+[^@]*|\.", "", email)
