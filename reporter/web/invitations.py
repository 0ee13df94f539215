"""Mailing a confirmation link, no more often than a client or a mailbox should see one."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network
from uuid import uuid4

from sqlalchemy import Connection

from reporter.delivery.enqueue import owe_letter
from reporter.store import subscribers, throttle
from reporter.subscribers.signed_links import CONFIRM_WITHIN, Invitation, Links
from reporter.web.visit import Refused, Visit

PER_CLIENT_HOURLY = 20
PER_ADDRESS_DAILY = 3


def invite(visit: Visit, email: str, briefings: Sequence[str], language: str) -> None:
    """Does the same work whoever is subscribed, and says nothing of an address's own limit."""
    links = visit.links
    with visit.db.write() as connection:
        now = datetime.now(UTC)
        allows = partial(throttle.allows, connection, now=now)
        if not allows(f"client {_client(visit)}", times=PER_CLIENT_HOURLY, per=timedelta(hours=1)):
            raise Refused("too_many", 429)
        if allows(f"address {_mailbox(email)}", times=PER_ADDRESS_DAILY, per=timedelta(days=1)):
            subscribers.forget_pending(connection, now - CONFIRM_WITHIN)
            ids = tuple(subscribers.invite(connection, email, key) for key in briefings)
            invitation = Invitation(ids, links.mark(email), language, now)
            _owe(connection, visit, links, email, briefings, invitation)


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
    titles = [visit.settings.briefings[key].title_in(language) for key in briefings]
    title = templates.say(language, "pages.list_separator").join(titles)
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
