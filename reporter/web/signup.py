"""The front page, and double opt-in."""

import re
from datetime import UTC, datetime
from typing import Any, get_args

from starlette.responses import Response

from reporter.errors import UsageError
from reporter.store import subscribers
from reporter.store.subscribers import Receives, Subscriber
from reporter.subscribers.lists.addresses import address_in
from reporter.subscribers.signed_links import Invitation
from reporter.web.archive_pages import front, latest
from reporter.web.invitations import invite, is_allowed, mail_is_delayed
from reporter.web.visit import PUBLIC, Refused, Visit


def home(visit: Visit, problem: str | None = None) -> Response:
    context = front(visit.site, _joinable(visit))
    if not context["topics"]:
        return visit.message("closed")
    asked = {"problem": problem, "form": visit.form}
    response = visit.page("home", status=400 if problem else 200, **context | asked)
    if not problem:
        response.headers.update(PUBLIC)
    return response


def subscribe(visit: Visit) -> Response:
    if not (joinable := _joinable(visit)):
        raise Refused("closed", 403)
    try:
        email = address_in(str(visit.form.get("email", "")))
    except UsageError:
        return home(visit, "bad_address")
    if not is_allowed(visit, email):
        return home(visit, "bad_domain")
    asked_for = visit.form.getlist("briefing") or (joinable if len(joinable) == 1 else [])
    if not (chosen := [key for key in joinable if key in asked_for]):
        return home(visit, "no_briefing")
    # A language that a briefing lacks is kept, so that each step can say what will come instead.
    language = str(visit.form.get("language"))
    if not re.fullmatch("[a-z]{2,3}", language):
        written = [visit.site.written(key) for key in chosen]
        language = visit.language if visit.language in written else written[0]
    receives = next((one for one in get_args(Receives) if one == visit.form.get("receives")), None)
    # An address's own limit gets the usual answer, or it would tell a stranger who has signed up.
    if invite(visit, email, chosen, language, receives) == "client":
        raise Refused("too_many", 429)
    visit.briefing = chosen[0] if len(chosen) == 1 else None
    return visit.page(
        "message",
        reason="delayed" if mail_is_delayed(visit) else "check_inbox",
        values={"email": email},
        lacking=_lacking(visit, chosen, language),
    )


def ask_to_confirm(visit: Visit) -> Response:
    """Mail scanners open links, so opening one subscribes nobody."""
    invitation, people = _invited(visit)
    lacking = _lacking(visit, [one.briefing for one in people.values()], invitation.language)
    return visit.page("confirm", lacking=lacking, **_described(visit, people))


def confirm(visit: Visit) -> Response:
    invitation, people = _invited(visit)
    joined, chosen_since = {}, []
    with visit.db.write() as connection:
        for subscriber_id, person in people.items():
            briefing, asked = visit.settings.briefings[person.briefing], invitation.asked
            language = invitation.language if invitation.language in briefing.languages else None
            receives = invitation.receives if briefing.weekly else None
            if reader := subscribers.confirm(connection, subscriber_id, language, asked, receives):
                joined[subscriber_id] = reader
                changed = reader.language != language or receives not in (None, reader.receives)
                chosen_since.append(reader.paused or changed)
    if not joined:
        raise Refused("left_since", 410)
    # This link expires and is never forwarded with an edition, so it may open a private one.
    newest = {
        person.briefing: visit.links.edition(entry.row.briefing, entry.date, entry.language)
        for person in joined.values()
        if (entry := latest(visit.site, person.briefing, person.language or ""))
    }
    return visit.page(
        "confirmed",
        token=visit.links.token("preferences", min(joined), joined[min(joined)].email),
        already=any(chosen_since),
        people=list(joined.values()),
        latest=newest,
        **_described(visit, joined),
    )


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


def _described(visit: Visit, people: dict[int, Subscriber]) -> dict[str, Any]:
    titles = [visit.site.title(person.briefing) for person in people.values()]
    return {"email": people[min(people)].email, "titles": titles}


def _joinable(visit: Visit) -> list[str]:
    return list(filter(visit.site.is_open, visit.settings.briefings))


def _lacking(visit: Visit, keys: list[str], language: str) -> dict[str, str]:
    """The briefings that are not written in this language, each with the one that it comes in."""
    instead = {key: visit.site.written(key, language) for key in keys}
    return {key: code for key, code in instead.items() if code != language}
