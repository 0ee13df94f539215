"""Mail to the operator. Each alert has a key, and the outbox takes a key once."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import product, takewhile
from typing import NamedTuple, get_args

from sqlalchemy import Connection, func, select

from reporter.delivery.enqueue import alert
from reporter.editions.lifecycle import MANY_ITEMS
from reporter.editions.renaming import require_not_renamed
from reporter.editions.schedule import how_to_discard, is_ahead, slots
from reporter.errors import UsageError
from reporter.monitoring import scrub
from reporter.records import Kind, slug
from reporter.settings import Briefing, Settings
from reporter.store import editions, outbox, sources, subscribers
from reporter.store.database import Database
from reporter.store.editions import EditionRow

log = logging.getLogger(__name__)

OVERDUE = timedelta(hours=1)
FAILING_DAYS = 3
# The outbox forgets old keys, so old trouble must not be raised again.
_FRESH = timedelta(days=2)
_LOOK_BACK = timedelta(days=8)
_LASTING = 3
"""Runs in a row, after which the outage of some sources is worth a mail."""
_NEVER = {
    "daily": ("edition", "The next edition covers the news since the last one, up to a week."),
    "weekly": (
        "weekly review",
        "To make it now, run `reporter once --weekly --briefing {name} --as-of {day}T23:59`.",
    ),
}
_MISSED = {
    "expired": "Unsent when the next edition came, or it had become old news: {}. "
    "`reporter mail` shows what is still owed, and what holds it up.",
    "shelved": "Waiting for a briefing, `smtp` or chat room that is missing from the settings: {}. "
    "They go if it is back within three days.",
    "restored": "Owed when the backup was made that this service now runs on: {}. They may have "
    "been sent since. `reporter mail retry --restored` sends them.",
    "unknown": "Not known to have arrived: {}. `reporter mail retry --unknown` mails them again.",
}


class Alert(NamedTuple):
    key: str
    subject: str
    text: str


def raise_alerts(
    db: Database, settings: Settings, now: datetime, *, on_schedule: bool = False
) -> None:
    """`on_schedule` is for the service: whoever runs `once` by hand owes no edition on time."""
    with db.read() as connection:
        alerts = [*_due(connection, settings, now, on_schedule), *_missed(connection, now)]
    if alerts:
        with db.write() as connection:
            for key, subject, text in alerts:
                alert(connection, settings, key, subject, scrub(text, settings))


def warn_of_cap(connection: Connection, settings: Settings, row: EditionRow) -> None:
    """Owed together with the list, which would otherwise use up the cap and keep this back."""
    cap = settings.smtp and settings.smtp.per_day
    if cap and (owed := outbox.mail_of_day(connection, row.date)) > cap:
        why = f"That day's editions take {owed} messages, and smtp.per_day allows {cap}."
        advice = "Readers who have waited longest go first. Raise the limit, or use a bulk relay."
        # Under the key of the later alert, which it stands for.
        warning = _about(row, "expired", "will not reach every reader", why, advice)
        alert(connection, settings, *warning)


def stranded(connection: Connection, settings: Settings, name: str, day: date) -> str:
    """Of readers who chose the review alone, unless one is on the schedule or made by hand."""
    last = editions.last_published(connection, name, kind="weekly")
    by_hand = last and not last.send_at and day - last.date < _LOOK_BACK
    waiting = subscribers.receiving(name, "weekly").filter_by(receives="weekly").subquery()
    count = connection.scalar(select(func.count()).select_from(waiting))
    if settings.briefings[name].weekly or by_hand or not count:
        return ""
    return (
        f"{name} has no `weekly`, and {count} of its readers chose the weekly review alone. "
        "Set it again, or run `reporter subscribers add ADDRESS --receives daily`."
    )


def warn_of_no_weekly(connection: Connection, settings: Settings, row: EditionRow) -> None:
    if text := stranded(connection, settings, row.briefing, row.date):
        subject = f"Some readers of {row.briefing} get nothing"
        log.warning("%s", text)
        alert(
            connection, settings, f"{row.briefing}/no-weekly/{sources.digest(text)}", subject, text
        )


def _due(
    connection: Connection, settings: Settings, now: datetime, on_schedule: bool
) -> Iterator[Alert]:
    for name in settings.briefings if on_schedule else ():
        try:
            require_not_renamed(connection, settings, name)
        except UsageError as error:
            yield Alert(f"{name}/renamed", f"The {name} briefing cannot start", str(error))
    for name, kind in product(settings.briefings, get_args(Kind)):
        briefing = settings.briefings[name].timed_for(kind)
        today = now.astimezone(briefing.zone).date()
        published = editions.last_published(connection, name, kind=kind)
        if published and is_ahead(published, briefing, now):
            news = "is dated in the future, and no edition is made until then"
            advice = f"The clock now gives the date as {today}. {how_to_discard(published)}"
            yield _about(published, f"ahead/{today}", news, advice)
        elif on_schedule and kind in briefing.kinds:
            yield from _never_made(connection, settings, name, kind, now)
        # The service makes tomorrow's ahead, and may have been down when yesterday's was overdue.
        days = 2 if on_schedule else 1
        before = today + timedelta(days)
        for row in editions.recent(connection, name, before=before, limit=days, kind=kind):
            if now - row.updated < _FRESH and not is_ahead(row, briefing, now):
                yield from _unpublished(briefing, row, now)
                yield from _nothing_kept(briefing, row, published)
                yield from _degraded(connection, row)
                yield from _undelivered(connection, row, now)
                yield from _failing_sources(connection, briefing, row)


def _never_made(
    connection: Connection, settings: Settings, name: str, kind: Kind, now: datetime
) -> Iterator[Alert]:
    briefing = settings.briefings[name].timed_for(kind)
    closed = now - timedelta(hours=briefing.late_hours, seconds=settings.run_timeout)
    lost = []
    for slot in takewhile(lambda s: s.send_at < closed, slots(briefing, (now - _LOOK_BACK).date())):
        for row in editions.recent(connection, name, before=slot.date + timedelta(1), kind=kind):
            cut_short = row.state in ("making", "expired") and not row.revision
            # Only the service sets `send_at`, so there was a service to miss the slot.
            if row.send_at and (row.date < slot.date or cut_short):
                lost.append(slot.date)
    if lost:
        what, remedy = _NEVER[kind]
        subject = f"The {name} {what} of {lost[-1]} was never made"
        text = (
            f"These dates have no {what}: {', '.join(map(str, lost))}.\n\nThe service or its "
            f"database was down, or the clock was wrong, for all {briefing.late_hours:g} hours of "
            f"`late_hours`. {remedy.format(name=name, day=lost[-1])}"
        )
        yield Alert(f"{name}/{slug(lost[-1], kind)}/never", subject, text)


def _missed(connection: Connection, now: datetime) -> Iterator[Alert]:
    """Of any briefing, since one that has left the settings is a case of it."""
    missed = outbox.missed(connection, now - _LOOK_BACK, now - OVERDUE)
    for edition_id, kind, key, state, count in missed:
        name, news = state, "has not reached everyone"
        if kind == "correction":
            name, news = f"{key}/{state}", f"has a correction that {news}"
        yield _about(editions.get(connection, edition_id), name, news, _MISSED[state].format(count))


def _about(row: EditionRow, key: str, news: str, *paragraphs: str) -> Alert:
    subject = f"The {row.name} {news}"
    text = "\n\n".join(filter(None, (f"{subject}.", *paragraphs)))
    return Alert(f"{row.briefing}/{row.slug}/{key}", subject, text)


def _unpublished(briefing: Briefing, row: EditionRow, now: datetime) -> Iterator[Alert]:
    """Trouble that begins when the edition is overdue already makes one mail, not two."""
    which = row.options
    # On a later day, `once` would make another review.
    that_day = which + f" --as-of {row.date}T23:59" * (row.kind == "weekly")
    if row.state == "failed":
        news = "failed"
        advice = (
            f"`reporter serve` tries again until {briefing.late_hours:g} hours after its time. "
            f"To try now, run `reporter once {that_day}`."
        )
    elif row.state == "held":
        news = "is held"
        advice = (
            f"`reporter explain {which}` shows what happened, "
            f"and `reporter once --redo {that_day}` makes it afresh."
        )
    else:
        return
    reason = f"The reason: {row.reason}"
    slot = next(slots(briefing, row.date))
    if now >= slot.send_at + OVERDUE:
        yield _about(row, f"{row.state}/overdue", f"{news} and is still unsent", reason, advice)
    elif not _may_pass(briefing, row):
        yield _about(row, row.state, news, reason, advice)


def _may_pass(briefing: Briefing, row: EditionRow) -> bool:
    """Some sources are out, and the service is about to try them again."""
    some = row.cause == "outage" and len(row.failed_sources) < len(briefing.sources)
    return some and row.send_at is not None and row.failures < _LASTING


def _nothing_kept(briefing: Briefing, row: EditionRow, last: EditionRow | None) -> Iterator[Alert]:
    """Once for a run of such days. With `watch_only` they are to be expected."""
    if row.state == "empty" and row.items >= MANY_ITEMS and not briefing.watch_only:
        advice = (
            f"If that is wrong, `reporter explain {row.options}` shows why each was left out. "
            "Look at the briefing's `topic`, `keywords` and `exclude`."
        )
        alert = _about(row, "", "is empty", f"The reason: {row.reason}.", advice)
        yield alert._replace(key=f"{row.briefing}/empty since/{last and last.date}")


def _degraded(connection: Connection, row: EditionRow) -> Iterator[Alert]:
    if row.state not in ("published", "awaiting_approval"):
        return
    if stand_ins := editions.read(connection, row.id, row.revision).stand_ins:
        steps = "\n".join(f"- {step}: {why}" for step, why in stand_ins.items())
        advice = "`reporter doctor` checks the model and its key."
        news = "was made without the model, in whole or part"
        yield _about(row, "degraded", news, "Extraction stood in for these steps:", steps, advice)


def _undelivered(connection: Connection, row: EditionRow, now: datetime) -> Iterator[Alert]:
    if row.state != "published" or now < max(row.updated, row.send_at or row.updated) + OVERDUE:
        return
    mail = outbox.tally(connection, row.id)
    # A few mailboxes defer every day, which is not worth a mail.
    if mail.pending > mail.sent:
        counts = f"Messages sent: {mail.sent}. Still owed: {mail.pending}."
        yield _about(
            row, "unsent", "is still unsent", counts, "`reporter doctor` checks the server."
        )


def _failing_sources(
    connection: Connection, briefing: Briefing, row: EditionRow
) -> Iterator[Alert]:
    """Sources that broke on one day share a mail, since they often share a cause."""
    # Days count up to the last run: a weekly briefing's one failure is not three days of them.
    last_run = row.updated.astimezone(briefing.zone).date()
    broken: dict[date, list[str]] = defaultdict(list)
    for source in sources.health(connection, briefing):
        if source.failing_since:
            since = source.failing_since.astimezone(briefing.zone).date()
            name = briefing.located(source.source, source.name)
            broken[since].append(f"- {name}: {source.error}")
    for since, lines in broken.items():
        if (last_run - since).days + 1 >= FAILING_DAYS:
            count = f"{len(lines)} sources" if len(lines) > 1 else "A source"
            subject = f"{count} of the {row.briefing} briefing failed every run since {since}"
            text = "\n".join([f"{subject}:", "", *lines, "", "Editions go on with the others."])
            yield Alert(f"{row.briefing}/sources/{since}", subject, text)
