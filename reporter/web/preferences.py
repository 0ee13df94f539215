"""What the links at the foot of a mail lead to: preferences, and leaving."""

from typing import Literal, NamedTuple

from starlette.responses import Response

from reporter.store import subscribers
from reporter.store.subscribers import Subscriber
from reporter.subscribers.signed_links import Personal
from reporter.web.invitations import invite, is_allowed
from reporter.web.visit import Refused, Visit


class Choice(NamedTuple):
    briefing: str
    delivery: Literal["on", "paused", "off"]
    language: str
    written_in: tuple[str, ...]


def ask_to_unsubscribe(visit: Visit) -> Response:
    """Mail software opens links by itself, so GET only asks."""
    subscriber_id, person = _reader(visit, "unsubscribe")
    return _leaving_page(visit, subscriber_id, person, done=person.state == "unsubscribed")


def unsubscribe(visit: Visit) -> Response:
    subscriber_id, person = _reader(visit, "unsubscribe")
    with visit.db.write() as connection:
        subscribers.unsubscribe(connection, person.email, person.briefing)
    return _leaving_page(visit, subscriber_id, person, done=True)


def show(visit: Visit, notice: str | None = None) -> Response:
    _, person = _reader(visit, "preferences")
    choices = _choices(visit, person)
    return visit.page("preferences", email=_masked(person.email), choices=choices, notice=notice)


def save(visit: Visit) -> Response:
    """Joining takes a confirmation mail, since this link travels with every forwarded edition."""
    _, person = _reader(visit, "preferences")
    pairs = [(choice, _as_posted(visit, choice)) for choice in _choices(visit, person)]
    with visit.db.write() as connection:
        for old, new in pairs:
            if old.delivery == "off":
                continue
            if new.language != old.language:
                subscribers.choose(connection, person.email, new.briefing, language=new.language)
            if new.delivery == "off":
                subscribers.unsubscribe(connection, person.email, new.briefing)
            else:
                paused = new.delivery == "paused"
                subscribers.choose(connection, person.email, new.briefing, paused=paused)
    joining = [new for old, new in pairs if (old.delivery, new.delivery) == ("off", "on")]
    for language in {choice.language for choice in joining}:
        keys = [choice.briefing for choice in joining if choice.language == language]
        invite(visit, person.email, keys, language)
    return show(visit, "confirm_first" if joining else "saved")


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
    return visit.page(
        "unsubscribe",
        done=done,
        email=_masked(person.email),
        can_return=visit.is_open(person.briefing) and is_allowed(visit, person.email),
        token=visit.links.token("preferences", subscriber_id, person.email),
    )


def _choices(visit: Visit, person: Subscriber) -> list[Choice]:
    """The briefings that this address gets, and those that it may join."""
    with visit.db.read() as connection:
        rows = subscribers.listed(connection, email=person.email, state="active")
        active = {row.briefing: row for row in rows}
    choices = []
    for key, briefing in visit.settings.briefings.items():
        row, offered = active.get(key), briefing.languages
        wish = row.language if row else visit.reads
        language = wish if wish and wish in offered else offered[0]
        if row:
            choices.append(Choice(key, "paused" if row.paused else "on", language, offered))
        elif visit.is_open(key) and is_allowed(visit, person.email):
            choices.append(Choice(key, "off", language, offered))
    return choices


def _as_posted(visit: Visit, choice: Choice) -> Choice:
    """What the form leaves out, or names wrongly, stays as it was."""
    options = {"delivery": ("on", "paused", "off"), "language": choice.written_in}
    posted = {name: visit.form.get(f"{name}.{choice.briefing}") for name in options}
    valid = {name: value for name, value in posted.items() if value in options[name]}
    return choice._replace(**valid)  # type: ignore[arg-type]


def _masked(email: str) -> str:
    """Enough for its owner to know it, on a page that others may reach from a forwarded mail."""
    return f"{email[0]}•••@{email.rpartition('@')[2]}"
