"""Signing up, confirming, choosing and leaving."""

import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, Literal, NamedTuple, get_args
from uuid import uuid4

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import Connection
from starlette.datastructures import QueryParams
from starlette.responses import Response

from reporter.delivery.enqueue import owe_letter
from reporter.errors import UsageError
from reporter.store import channels, keys, outbox, subscribers
from reporter.store.subscribers import Preferences, Receives, Subscriber
from reporter.subscribers.lists import address_in
from reporter.subscribers.signed_links import CONFIRM_WITHIN, Invitation, Personal
from reporter.web.archive import front, latest
from reporter.web.visit import PUBLIC, Refused, Visit

_FIELDS = ("email", "briefing", "language", "receives")
_LONGEST_FIELD = 300
_SEALED_FOR = timedelta(minutes=15)

_CHANGES = ("language", "receives", "left", "paused", "resumed")
_JOINING = ("confirm_first", "confirm_later", "client_limit", "address_limit")

PER_CLIENT_HOURLY = 20
PER_ADDRESS_DAILY = 3

Limit = Literal["client", "address"]


# The front page, and double opt-in


class SignUp(NamedTuple):
    email: str
    briefings: list[str]
    language: str | None
    """One that a briefing lacks is kept, so that each step can say what will come instead."""
    receives: Receives | None


def home(visit: Visit) -> Response:
    response = _form(visit, visit.query)
    if "email" not in visit.query:
        response.headers.update(PUBLIC)
    return response


def subscribe(visit: Visit) -> Response:
    if not _joinable(visit):
        raise Refused("closed", 403)
    typed = [(n, str(value)[:_LONGEST_FIELD]) for n in _FIELDS for value in visit.form.getlist(n)]
    asked = _sign_up(visit, QueryParams(typed))
    outcome = "mistaken" if isinstance(asked, str) else _take(visit, asked)
    form = QueryParams([*typed, ("outcome", outcome), ("nonce", uuid4().hex)])
    if not visit.is_browser:
        return _answer(visit, form)
    return visit.then(signed_up, form=_seal(visit).encrypt(str(form).encode()).decode())


def signed_up(visit: Visit) -> Response:
    """Only the redirect sees the address, not whoever finds its URL in a log or a history."""
    try:
        form = QueryParams(_seal(visit).decrypt(visit.query["form"].encode(), _SEALED_FOR.seconds))
    except (KeyError, InvalidToken):
        return home(visit)
    with visit.db.write() as connection:
        first = keys.allows(
            connection, form["nonce"], times=1, per=_SEALED_FOR, now=datetime.now(UTC)
        )
    return _answer(visit, form, whole=first)


def _seal(visit: Visit) -> Fernet:
    """A URL stays in logs and history, so what was typed is encrypted there, and soon expires."""
    with visit.db.read() as connection:
        secret = keys.signing_key(connection)
    return Fernet(urlsafe_b64encode(sha256(f"sign-up {secret}".encode()).digest()))


def _answer(visit: Visit, form: QueryParams, *, whole: bool = True) -> Response:
    """Made of the form alone, so that it is the same whoever is subscribed."""
    asked, outcome = _sign_up(visit, form), form["outcome"]
    if not whole:
        form = QueryParams([pair for pair in form.multi_items() if pair[0] != "email"])
    if isinstance(asked, str):
        return _form(visit, form, problem=asked)
    if outcome == "too_many":
        raise Refused("too_many", 429)
    if outcome == "mistaken":  # By settings that have changed since.
        return _form(visit, form)
    visit.briefing = asked.briefings[0] if len(asked.briefings) == 1 else None
    email = asked.email if whole else _masked(asked.email)
    return visit.page("message", reason=outcome, values={"email": email}, asked=asked)


def _form(visit: Visit, form: QueryParams, problem: str | None = None) -> Response:
    context = front(visit.site, _joinable(visit)) | {"problem": problem, "form": form}
    if not context["topics"]:
        return visit.message("closed")
    return visit.page("home", status=400 if problem else 200, **context)


def _sign_up(visit: Visit, fields: QueryParams) -> SignUp | str:
    """Or what is wrong with it."""
    try:
        email = address_in(fields.get("email", ""))
    except UsageError:
        return "bad_address"
    if not _is_allowed(visit, email):
        return "bad_domain"
    joinable = _joinable(visit)
    ticked = fields.getlist("briefing") or (joinable if len(joinable) == 1 else [])
    if not (chosen := [key for key in joinable if key in ticked]):
        return "no_briefing"
    language = re.fullmatch("[a-z]{2,3}", fields.get("language", ""))
    receives = next((one for one in get_args(Receives) if one == fields.get("receives")), None)
    return SignUp(email, chosen, language and language[0], receives)


def _take(visit: Visit, asked: SignUp) -> str:
    """Mails the link, and returns the message to show."""
    with visit.db.read() as connection:
        known = list(subscribers.listed(connection, email=asked.email))
    # The form has one set of choices. Where it adds a briefing, they are for that one alone.
    has = {person.briefing for person in known if person.state == "active"}
    keys = [key for key in asked.briefings if key not in has] or asked.briefings
    # A form that names no language leaves a reader theirs, and gives a newcomer the page's.
    before = (one.language for one in known if one.briefing in keys and one.language)
    written = [visit.site.written(key) for key in keys]
    browsers = visit.language if visit.language in written else written[0]
    language = asked.language or next(before, browsers)
    # An address's own limit gets the usual answer, or it would tell a stranger who has signed up.
    if _invite(visit, asked.email, keys, language, asked.receives) == "client":
        return "too_many"
    return "delayed" if _mail_is_delayed(visit) else "check_inbox"


def confirmation(visit: Visit) -> Response:
    """Mail scanners open links, so opening one subscribes nobody."""
    invitation, people = _invited(visit)
    if "done" not in visit.query:
        keys = [person.briefing for person in people.values()]
        asked = SignUp(people[min(people)].email, keys, invitation.language, invitation.receives)
        return visit.page("confirm", asked=asked)
    if not (joined := {key: one for key, one in people.items() if one.state == "active"}):
        raise Refused("left_since", 410)

    def has_chosen_since(reader: Subscriber) -> bool:
        language, receives = _granted(visit, invitation, reader)
        changed = reader.language != language or receives not in (None, reader.receives)
        return reader.paused or changed

    # This link expires and is never forwarded with an edition, so it may open a private one.
    newest = {
        person.briefing: visit.links.edition(entry.row.briefing, entry.row.date, entry.language)
        for person in joined.values()
        if (entry := latest(visit.site, person.briefing, person.language or ""))
    }
    return visit.page(
        "confirmed",
        token=visit.links.token("preferences", min(joined), joined[min(joined)].email),
        already=any(map(has_chosen_since, joined.values())),
        people=list(joined.values()),
        latest=newest,
    )


def confirm(visit: Visit) -> Response:
    invitation, people = _invited(visit)
    with visit.db.write() as connection:
        for subscriber_id, person in people.items():
            wish = _granted(visit, invitation, person)
            subscribers.confirm(connection, subscriber_id, wish, invitation.asked)
    return visit.then(confirmation, done="1")


def _granted(visit: Visit, invitation: Invitation, person: Subscriber) -> Preferences:
    """As much of the wish as the briefing offers."""
    briefing = visit.settings.briefings[person.briefing]
    language = invitation.language if invitation.language in briefing.languages else None
    if briefing.weekly:
        return Preferences(language, invitation.receives)
    return Preferences(language, "daily" if person.receives == "weekly" else None)


def _invited(visit: Visit) -> tuple[Invitation, dict[int, Subscriber]]:
    if not (invitation := visit.links.invitation(visit.token, datetime.now(UTC))):
        raise Refused("expired" if visit.links.read("confirm", visit.token) else "cut_link", 410)
    visit.reads = invitation.language
    with visit.db.read() as connection:
        people = {
            subscriber_id: person
            for subscriber_id in invitation.subscriber_ids
            if (person := subscribers.get(connection, subscriber_id))
            and visit.links.mark(person.email) == invitation.mark
        }
    if not people:
        raise Refused("not_subscribed", 410)
    people = {key: one for key, one in people.items() if one.briefing in _joinable(visit)}
    if not people:
        raise Refused("closed", 410)
    if len(people) == 1:
        visit.briefing = people[min(people)].briefing
    return invitation, people


def _joinable(visit: Visit) -> list[str]:
    return list(filter(visit.site.is_open, visit.settings.briefings))


# What the links at the foot of a mail lead to


class Subscription(NamedTuple):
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
        can_return=visit.site.is_open(person.briefing) and _is_allowed(visit, person.email),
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


def preferences(visit: Visit) -> Response:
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


def save_preferences(visit: Visit) -> Response:
    _, person = _reader(visit, "preferences")
    saved: list[str] = []
    joining: dict[tuple[str, Receives | None], list[str]] = {}
    choices = _choices(visit, person)
    with visit.db.write() as connection:
        for choice in choices:
            key, edits = choice.briefing, _edits(visit, choice)
            if choice.delivery != "off" or edits.get("delivery") == "off":
                saved += (
                    f"{key}.{how}" for how in _store_edits(connection, person.email, key, edits)
                )
            # The link that was mailed holds the old choices, so new ones take a new link.
            elif edits.get("delivery") == "on" or (choice.waiting and edits):
                wanted = choice._replace(**edits)
                joining.setdefault((wanted.language, wanted.receives), []).append(key)
    return visit.then(
        preferences, done="1", saved=saved, joining=_join(visit, person.email, joining)
    )


def _edits(visit: Visit, choice: Subscription) -> dict[str, Any]:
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


def _store_edits(
    connection: Connection, email: str, key: str, edits: dict[str, Any]
) -> Iterator[str]:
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
    for (language, receives), briefings in wishes.items():
        if limit := _invite(visit, email, briefings, language, receives):
            return f"{limit}_limit"
    return "confirm_later" if _mail_is_delayed(visit) else "confirm_first"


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


def _choices(visit: Visit, person: Subscriber) -> list[Subscription]:
    """The briefings that this address gets, and those that it may join."""
    with visit.db.read() as connection:
        rows = {row.briefing: row for row in subscribers.listed(connection, email=person.email)}
        awaited = subscribers.awaited(connection, person.email, datetime.now(UTC) - CONFIRM_WITHIN)
    choices = []
    for key, briefing in visit.settings.briefings.items():
        # Someone who left comes back with what they had, or with what they have asked for since.
        row = rows.get(key, Subscriber(person.email, key, state="pending"))
        wish, active = awaited.get(key, Preferences()), row.state == "active"
        language = wish.language or row.language or (visit.reads if row.state == "pending" else "")
        language = visit.site.written(key, language or briefing.languages[0])
        receives = wish.receives or row.receives or "daily"
        # Whoever chose a weekly that has since been stopped must be able to go back.
        choosable = receives if briefing.weekly or (active and receives == "weekly") else None
        choice = Subscription(key, "off", language, briefing.languages, choosable, key in awaited)
        if active:
            choices.append(choice._replace(delivery="paused" if row.paused else "on"))
        elif visit.site.is_open(key) and _is_allowed(visit, person.email):
            choices.append(choice)
    return choices


def _masked(email: str) -> str:
    """Enough for its owner to know it, on a page that others may reach from a forwarded mail."""
    return f"{email[0]}•••@{email.rpartition('@')[2]}"


# Mailing a confirmation link, no more often than a client or a mailbox should see one


def _invite(
    visit: Visit, email: str, briefings: Sequence[str], language: str, receives: Receives | None
) -> Limit | None:
    """Returns the limit that kept the mail back, if any. None depends on who is subscribed."""
    mark = visit.links.mark(email)
    with visit.db.write() as connection:
        now = datetime.now(UTC)
        allows = partial(keys.allows, connection, now=now)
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
            keys.forget(connection, request)
            return "address" if in_time else "client"
        subscribers.forget_pending(connection, now - CONFIRM_WITHIN)
        wish = Preferences(language, receives)
        ids = tuple(subscribers.invite(connection, email, key, wish) for key in briefings)
        invitation = Invitation(ids, mark, language, now, receives)
        _owe(connection, visit, email, briefings, invitation)
    return None


def _mail_is_delayed(visit: Visit) -> bool:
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


def _is_allowed(visit: Visit, email: str) -> bool:
    domains = visit.settings.web.signup_domains
    return not domains or email.rpartition("@")[2] in domains


def _owe(
    connection: Connection, visit: Visit, email: str, briefings: Sequence[str], asked: Invitation
) -> None:
    language, templates = asked.language, visit.site.templates
    title = replace(visit.site, language=language).titles(briefings)
    context = {"title": title, "link": visit.links.confirm(asked), "days": CONFIRM_WITHIN.days}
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
