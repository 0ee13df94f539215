"""The front page, and double opt-in."""

from datetime import UTC, datetime
from typing import Any

from starlette.responses import Response

from reporter.errors import UsageError
from reporter.store import subscribers
from reporter.store.subscribers import Subscriber
from reporter.subscribers.lists.addresses import address_in
from reporter.subscribers.signed_links import Invitation
from reporter.web.invitations import invite, is_allowed
from reporter.web.visit import PUBLIC, Refused, Visit


def home(visit: Visit, problem: str | None = None) -> Response:
    """Names only the briefings that are open or public."""
    briefings = visit.settings.briefings
    joinable = _joinable(visit)
    public = list(filter(visit.settings.web.shows, briefings))
    if not (shown := [key for key in briefings if key in joinable or key in public]):
        return visit.message("closed")
    visit.briefing = shown[0] if len(shown) == 1 else None
    response = visit.page(
        "home",
        status=400 if problem else 200,
        problem=problem,
        topics={key: briefings[key].topic for key in shown},
        joinable=joinable,
        public=public,
        written_in=_written_in(visit, joinable),
        domains=visit.settings.web.signup_domains,
        form=visit.form,
    )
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
    offered = _written_in(visit, chosen)
    wishes = (str(visit.form.get("language")), visit.language, offered[0])
    invite(visit, email, chosen, next(wish for wish in wishes if wish in offered))
    visit.briefing = chosen[0] if len(chosen) == 1 else None
    return visit.message("check_inbox", email=email)


def ask_to_confirm(visit: Visit) -> Response:
    """Mail scanners open links, so opening one subscribes nobody."""
    _, people = _invited(visit)
    return visit.page("confirm", **_described(visit, people))


def confirm(visit: Visit) -> Response:
    invitation, people = _invited(visit)
    joined = {}
    with visit.db.write() as connection:
        for subscriber_id, person in people.items():
            offered = visit.settings.briefings[person.briefing].languages
            language = invitation.language if invitation.language in offered else None
            if subscribers.confirm(connection, subscriber_id, language, invitation.asked):
                joined[subscriber_id] = person
    if not joined:
        raise Refused("expired", 410)
    token = visit.links.token("preferences", min(joined), joined[min(joined)].email)
    return visit.page("confirmed", token=token, **_described(visit, joined))


def _invited(visit: Visit) -> tuple[Invitation, dict[int, Subscriber]]:
    if not (invitation := visit.links.invitation(visit.token, datetime.now(UTC))):
        raise Refused("expired", 410)
    visit.reads = invitation.language
    with visit.db.read() as connection:
        people = {
            subscriber_id: person
            for subscriber_id in invitation.subscriber_ids
            if (person := subscribers.get(connection, subscriber_id))
            and visit.links.mark(person.email) == invitation.mark
            and person.briefing in _joinable(visit)
        }
    if not people:
        raise Refused("expired", 410)
    if len(people) == 1:
        visit.briefing = people[min(people)].briefing
    return invitation, people


def _described(visit: Visit, people: dict[int, Subscriber]) -> dict[str, Any]:
    titles = [visit.title(person.briefing) for person in people.values()]
    return {"email": people[min(people)].email, "titles": titles}


def _joinable(visit: Visit) -> list[str]:
    return list(filter(visit.is_open, visit.settings.briefings))


def _written_in(visit: Visit, keys: list[str]) -> list[str]:
    briefings = visit.settings.briefings
    return list(dict.fromkeys(code for key in keys for code in briefings[key].languages))
