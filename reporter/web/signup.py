"""The front page, and double opt-in."""

import re
from datetime import UTC, datetime
from typing import NamedTuple, get_args

from starlette.datastructures import QueryParams
from starlette.responses import Response

from reporter.errors import UsageError
from reporter.store import subscribers
from reporter.store.subscribers import Receives, Subscriber, Wish
from reporter.subscribers.lists import address_in
from reporter.subscribers.signed_links import Invitation
from reporter.web.archive_pages import front, latest
from reporter.web.invitations import invite, is_allowed, mail_is_delayed
from reporter.web.visit import PUBLIC, Refused, Visit

_FIELDS = ("email", "briefing", "language", "receives")
_LONGEST_FIELD = 300


class SignUp(NamedTuple):
    email: str
    briefings: list[str]
    language: str | None
    """One that a briefing lacks is kept, so that each step can say what will come instead."""
    receives: Receives | None


def home(visit: Visit, problem: str | None = None) -> Response:
    context = front(visit.site, _joinable(visit))
    if not context["topics"]:
        return visit.message("closed")
    asked = {"problem": problem, "form": visit.query}
    response = visit.page("home", status=400 if problem else 200, **context | asked)
    if "email" not in visit.query:
        response.headers.update(PUBLIC)
    return response


def subscribe(visit: Visit) -> Response:
    if not _joinable(visit):
        raise Refused("closed", 403)
    typed = {
        name: [str(value)[:_LONGEST_FIELD] for value in visit.form.getlist(name)]
        for name in _FIELDS
    }
    asked = _sign_up(visit, QueryParams([(name, one) for name in typed for one in typed[name]]))
    outcome = "mistaken" if isinstance(asked, str) else _take(visit, asked)
    return visit.then(signed_up, **typed, outcome=outcome)


def signed_up(visit: Visit) -> Response:
    """Made of the query alone, so that it is the same whoever is subscribed."""
    asked, outcome = _sign_up(visit, visit.query), visit.query.get("outcome")
    if isinstance(asked, str):
        return home(visit, asked if outcome else None)
    if outcome == "too_many":
        raise Refused("too_many", 429)
    if outcome not in ("check_inbox", "delayed"):
        return home(visit)
    visit.briefing = asked.briefings[0] if len(asked.briefings) == 1 else None
    return visit.page("message", reason=outcome, values={"email": asked.email}, asked=asked)


def _sign_up(visit: Visit, fields: QueryParams) -> SignUp | str:
    """Or what is wrong with it."""
    try:
        email = address_in(fields.get("email", ""))
    except UsageError:
        return "bad_address"
    if not is_allowed(visit, email):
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
    if invite(visit, asked.email, keys, language, asked.receives) == "client":
        return "too_many"
    return "delayed" if mail_is_delayed(visit) else "check_inbox"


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
        person.briefing: visit.links.edition(entry.row.briefing, entry.date, entry.language)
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


def _granted(visit: Visit, invitation: Invitation, person: Subscriber) -> Wish:
    """As much of the wish as the briefing offers."""
    briefing = visit.settings.briefings[person.briefing]
    language = invitation.language if invitation.language in briefing.languages else None
    if briefing.weekly:
        return Wish(language, invitation.receives)
    return Wish(language, "daily" if person.receives == "weekly" else None)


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
