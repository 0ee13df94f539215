"""What the links at the foot of a mail lead to: preferences, and leaving."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import Connection
from starlette.responses import Response

from reporter.store import subscribers
from reporter.store.subscribers import Receives, Subscriber
from reporter.subscribers.signed_links import CONFIRM_WITHIN, Personal
from reporter.web.archive_pages import latest
from reporter.web.invitations import invite, is_allowed, mail_is_delayed
from reporter.web.visit import Refused, Visit


class Choice(NamedTuple):
    briefing: str
    delivery: Literal["on", "paused", "off"]
    language: str
    written_in: tuple[str, ...]
    receives: Receives | None
    """None where there is only the daily to choose."""
    waiting: bool = False
    """It is off, and a link to confirm it has been mailed."""


def ask_to_unsubscribe(visit: Visit) -> Response:
    """Mail software opens links by itself, so GET only asks."""
    subscriber_id, person = _reader(visit, "unsubscribe")
    return _leaving_page(visit, subscriber_id, person, done=person.state == "unsubscribed")


def unsubscribe(visit: Visit) -> Response:
    subscriber_id, person = _reader(visit, "unsubscribe")
    with visit.db.write() as connection:
        subscribers.unsubscribe(connection, person.email, person.briefing)
    return _leaving_page(visit, subscriber_id, person, done=True)


def cut_link(visit: Visit) -> Response:
    raise Refused("cut_link")


def show(visit: Visit, notice: str | None = None, **context: Any) -> Response:
    _, person = _reader(visit, "preferences")
    choices, site = _choices(visit, person), visit.site
    # Only public editions: this link never expires, and travels with every forwarded mail.
    newest = {
        choice.briefing: site.edition(entry.row, entry.language)
        for choice in choices
        if site.is_public(choice.briefing)
        and (entry := latest(site, choice.briefing, choice.language))
    }
    email = _masked(person.email)
    return visit.page(
        "preferences", email=email, choices=choices, notice=notice, latest=newest, **context
    )


def save(visit: Visit) -> Response:
    """Joining takes a confirmation mail, since this link travels with every forwarded edition."""
    _, person = _reader(visit, "preferences")
    pairs = [(choice, _as_posted(visit, choice)) for choice in _choices(visit, person)]
    with visit.db.write() as connection:
        saved = [
            (new.briefing, change)
            for old, new in pairs
            if old.delivery != "off"
            for change in _store(connection, person.email, old, new)
        ]
    joining = [new for old, new in pairs if (old.delivery, new.delivery) == ("off", "on")]
    if not joining:
        return show(visit, "saved", saved=saved)
    for wish in dict.fromkeys((choice.language, choice.receives) for choice in joining):
        keys = [one.briefing for one in joining if (one.language, one.receives) == wish]
        if limit := invite(visit, person.email, keys, *wish):
            return show(visit, f"{limit}_limit", saved=saved, status=429)
    return show(visit, "confirm_later" if mail_is_delayed(visit) else "confirm_first", saved=saved)


def _store(connection: Connection, email: str, old: Choice, new: Choice) -> Iterator[str]:
    """Yields each change that it made."""
    if new.language != old.language:
        subscribers.choose(connection, email, new.briefing, language=new.language)
        yield "language"
    if new.receives and new.receives != old.receives:
        subscribers.choose(connection, email, new.briefing, receives=new.receives)
        yield "receives"
    if new.delivery == "off":
        subscribers.unsubscribe(connection, email, new.briefing)
        yield "left"
    elif new.delivery != old.delivery:
        subscribers.choose(connection, email, new.briefing, paused=new.delivery == "paused")
        yield "paused" if new.delivery == "paused" else "resumed"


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


def _leaving_page(visit: Visit, subscriber_id: int, person: Subscriber, *, done: bool) -> Response:
    coming = [choice.briefing for choice in _choices(visit, person) if choice.delivery == "on"]
    return visit.page(
        "unsubscribe",
        done=done,
        email=_masked(person.email),
        others=[key for key in coming if key != person.briefing],
        can_return=visit.site.is_open(person.briefing) and is_allowed(visit, person.email),
        token=visit.links.token("preferences", subscriber_id, person.email),
    )


def _choices(visit: Visit, person: Subscriber) -> list[Choice]:
    """The briefings that this address gets, and those that it may join."""
    with visit.db.read() as connection:
        rows = subscribers.listed(connection, email=person.email, state="active")
        active = {row.briefing: row for row in rows}
        awaited = subscribers.awaited(connection, person.email, datetime.now(UTC) - CONFIRM_WITHIN)
    choices = []
    for key, briefing in visit.settings.briefings.items():
        row, offered = active.get(key), briefing.languages
        wish = row.language if row else visit.reads
        language = wish if wish and wish in offered else offered[0]
        receives = (row.receives if row else None) or "daily"
        # Whoever chose a weekly that has since been stopped must be able to go back.
        choosable = receives if briefing.weekly or receives == "weekly" else None
        choice = Choice(key, "off", language, offered, choosable)
        if row:
            choices.append(choice._replace(delivery="paused" if row.paused else "on"))
        elif visit.site.is_open(key) and is_allowed(visit, person.email):
            choices.append(choice._replace(waiting=key in awaited))
    return choices


def _as_posted(visit: Visit, choice: Choice) -> Choice:
    """Only what the reader changed counts, since the page may have been open for long.

    What the form leaves out, or names wrongly, stays as it was.
    """
    options = {"delivery": ("on", "paused", "off"), "language": choice.written_in}
    options["receives"] = get_args(Receives) if choice.receives else ()
    valid = {
        name: value
        for name in options
        if (value := visit.form.get(f"{name}.{choice.briefing}")) in options[name]
        and value != visit.form.get(f"shown.{name}.{choice.briefing}")
    }
    return choice._replace(**valid)  # type: ignore[arg-type]


def _masked(email: str) -> str:
    """Enough for its owner to know it, on a page that others may reach from a forwarded mail."""
    return f"{email[0]}•••@{email.rpartition('@')[2]}"
