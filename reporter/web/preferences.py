"""What the links at the foot of a mail lead to: preferences, and leaving."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import Connection
from starlette.responses import Response

from reporter.store import subscribers
from reporter.store.subscribers import Receives, Subscriber, Wish
from reporter.subscribers.signed_links import CONFIRM_WITHIN, Personal
from reporter.web.archive_pages import latest
from reporter.web.invitations import invite, is_allowed, mail_is_delayed
from reporter.web.visit import Refused, Visit

_CHANGES = ("language", "receives", "left", "paused", "resumed")
_JOINING = ("confirm_first", "confirm_later", "client_limit", "address_limit")


class Choice(NamedTuple):
    briefing: str
    delivery: Literal["on", "paused", "off"]
    language: str
    written_in: tuple[str, ...]
    receives: Receives | None
    """None where there is only the daily to choose."""
    waiting: bool = False
    """It is off, and a link to confirm it has been mailed."""


def leaving(visit: Visit) -> Response:
    """Mail software opens links by itself, so GET only asks."""
    subscriber_id, person = _reader(visit, "unsubscribe")
    coming = [choice.briefing for choice in _choices(visit, person) if choice.delivery == "on"]
    return visit.page(
        "unsubscribe",
        done=person.state == "unsubscribed",
        email=_masked(person.email),
        others=[key for key in coming if key != person.briefing],
        can_return=visit.site.is_open(person.briefing) and is_allowed(visit, person.email),
        token=visit.links.token("preferences", subscriber_id, person.email),
    )


def unsubscribe(visit: Visit) -> Response:
    _, person = _reader(visit, "unsubscribe")
    with visit.db.write() as connection:
        subscribers.unsubscribe(connection, person.email, person.briefing)
    # RFC 8058 forbids redirecting a mailbox provider's one click, whatever it claims to accept.
    return visit.then(leaving) if "button" in visit.query else leaving(visit)


def cut_link(visit: Visit) -> Response:
    raise Refused("cut_link")


def show(visit: Visit) -> Response:
    _, person = _reader(visit, "preferences")
    choices, site = _choices(visit, person), visit.site
    # Only public editions: this link never expires, and travels with every forwarded mail.
    newest = {
        choice.briefing: site.edition(entry.row, entry.language)
        for choice in choices
        if site.is_public(choice.briefing)
        and (entry := latest(site, choice.briefing, choice.language))
    }
    said = visit.query.getlist("saved")
    possible = [(key, how) for key in site.settings.briefings for how in _CHANGES]
    joining = next((one for one in _JOINING if one == visit.query.get("joining")), "")
    return visit.page(
        "preferences",
        status=429 if joining.endswith("_limit") else 200,
        email=_masked(person.email),
        choices=choices,
        latest=newest,
        done="done" in visit.query,
        saved=[change for change in possible if ".".join(change) in said],
        joining=joining,
    )


def save(visit: Visit) -> Response:
    _, person = _reader(visit, "preferences")
    saved: list[str] = []
    joining: dict[tuple[str, Receives | None], list[str]] = {}
    choices = _choices(visit, person)
    with visit.db.write() as connection:
        for choice in choices:
            key, edits = choice.briefing, _edits(visit, choice)
            if choice.delivery != "off" or edits.get("delivery") == "off":
                saved += (f"{key}.{how}" for how in _store(connection, person.email, key, edits))
            # The link that was mailed holds the old choices, so new ones take a new link.
            elif edits.get("delivery") == "on" or (choice.waiting and edits):
                wanted = choice._replace(**edits)
                joining.setdefault((wanted.language, wanted.receives), []).append(key)
    return visit.then(show, done="1", saved=saved, joining=_join(visit, person.email, joining))


def _edits(visit: Visit, choice: Choice) -> dict[str, Any]:
    """Only what the reader changed counts, since the page may have been open for long.

    What the form leaves out, or names wrongly, stays as it was.
    """
    options = {"language": choice.written_in}
    options["receives"] = get_args(Receives) if choice.receives else ()
    options["delivery"] = ("on", "paused", "off")
    return {
        name: value
        for name in options
        if (value := visit.form.get(f"{name}.{choice.briefing}")) in options[name]
        and value != visit.form.get(f"shown.{name}.{choice.briefing}", getattr(choice, name))
    }


def _store(connection: Connection, email: str, key: str, edits: dict[str, Any]) -> Iterator[str]:
    """Yields each change that it made."""
    for name, value in edits.items():
        if name != "delivery":
            subscribers.choose(connection, email, key, **{name: value})
            yield name
        elif value == "off":
            subscribers.unsubscribe(connection, email, key)
            yield "left"
        else:
            subscribers.choose(connection, email, key, paused=value == "paused")
            yield "paused" if value == "paused" else "resumed"


def _join(visit: Visit, email: str, wishes: dict[tuple[str, Receives | None], list[str]]) -> str:
    """It takes a confirmation mail, since this page's link travels with every forwarded edition."""
    if not wishes:
        return ""
    for (language, receives), keys in wishes.items():
        if limit := invite(visit, email, keys, language, receives):
            return f"{limit}_limit"
    return "confirm_later" if mail_is_delayed(visit) else "confirm_first"


def _reader(visit: Visit, purpose: Personal) -> tuple[int, Subscriber]:
    if not (signed := visit.links.read(purpose, visit.token)):
        raise Refused("bad_link")
    subscriber_id, _, mark = signed.partition(".")
    with visit.db.read() as connection:
        person = subscribers.get(connection, int(subscriber_id))
    if person is None or visit.links.mark(person.email) != mark:
        # Erased, or lost in a restore. Whoever asked to leave has what they asked for.
        raise Refused("not_subscribed", 200)
    briefing = visit.settings.briefings.get(person.briefing)
    visit.briefing = person.briefing
    visit.reads = person.language or (briefing.languages[0] if briefing else None)
    return int(subscriber_id), person


def _choices(visit: Visit, person: Subscriber) -> list[Choice]:
    """The briefings that this address gets, and those that it may join."""
    with visit.db.read() as connection:
        rows = {row.briefing: row for row in subscribers.listed(connection, email=person.email)}
        awaited = subscribers.awaited(connection, person.email, datetime.now(UTC) - CONFIRM_WITHIN)
    choices = []
    for key, briefing in visit.settings.briefings.items():
        # Someone who left comes back with what they had, or with what they have asked for since.
        row = rows.get(key, Subscriber(person.email, key, state="pending"))
        wish, active = awaited.get(key, Wish()), row.state == "active"
        language = wish.language or row.language or (visit.reads if row.state == "pending" else "")
        language = visit.site.written(key, language or briefing.languages[0])
        receives = wish.receives or row.receives or "daily"
        # Whoever chose a weekly that has since been stopped must be able to go back.
        choosable = receives if briefing.weekly or (active and receives == "weekly") else None
        choice = Choice(key, "off", language, briefing.languages, choosable, key in awaited)
        if active:
            choices.append(choice._replace(delivery="paused" if row.paused else "on"))
        elif visit.site.is_open(key) and is_allowed(visit, person.email):
            choices.append(choice)
    return choices


def _masked(email: str) -> str:
    """Enough for its owner to know it, on a page that others may reach from a forwarded mail."""
    return f"{email[0]}•••@{email.rpartition('@')[2]}"
