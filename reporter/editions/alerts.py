"""Mail to the operator. Each alert has a key, and the outbox takes a key once."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from reporter.delivery.enqueue import alert
from reporter.editions.schedule import slots
from reporter.monitoring import scrub
from reporter.settings import Briefing, Settings
from reporter.store import editions, outbox, sources
from reporter.store.database import Database
from reporter.store.editions import EditionRow

OVERDUE = timedelta(hours=1)
FAILING_DAYS = 3
# The outbox forgets old keys, so old trouble must not be raised again.
_FRESH = timedelta(days=2)


class Alert(NamedTuple):
    key: str
    subject: str
    text: str


def raise_alerts(db: Database, settings: Settings, now: datetime) -> None:
    with db.read() as connection:
        alerts = list(_due(connection, settings, now))
    if alerts:
        with db.write() as connection:
            for key, subject, text in alerts:
                alert(connection, settings, key, subject, scrub(text, settings))


def _due(connection: Connection, settings: Settings, now: datetime) -> Iterator[Alert]:
    for name, briefing in settings.briefings.items():
        for row in editions.recent(connection, name):
            if now - row.updated < _FRESH:
                yield from _unpublished(briefing, row, now)
                yield from _degraded(connection, row)
                yield from _undelivered(connection, row, now)
                yield from _failing_sources(connection, briefing, row)


def _about(row: EditionRow, key: str, news: str, *paragraphs: str) -> Alert:
    subject = f"The {row.briefing} edition of {row.date} {news}"
    text = "\n\n".join(filter(None, (f"{subject}.", *paragraphs)))
    return Alert(f"{row.briefing}/{row.date}/{key}", subject, text)


def _unpublished(briefing: Briefing, row: EditionRow, now: datetime) -> Iterator[Alert]:
    """Trouble that begins when the edition is overdue already makes one mail, not two."""
    which = f"--briefing {row.briefing}"
    if row.state == "failed":
        news = "failed"
        advice = (
            f"`reporter serve` tries again until {briefing.late_hours:g} hours after its time. "
            f"To try now, run `reporter once {which}`."
        )
    elif row.state == "held":
        news = "is held"
        advice = (
            f"`reporter explain {which}` shows what happened, "
            f"and `reporter once --redo {which}` makes it afresh."
        )
    else:
        return
    reason = f"The reason: {row.reason}"
    slot = next(slots(briefing, row.date))
    if now >= slot.send_at + OVERDUE:
        yield _about(row, f"{row.state}/overdue", f"{news} and is still unsent", reason, advice)
    else:
        yield _about(row, row.state, news, reason, advice)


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
            broken[since].append(f"- {source.source}: {source.error}")
    for since, lines in broken.items():
        if (last_run - since).days + 1 >= FAILING_DAYS:
            count = f"{len(lines)} sources" if len(lines) > 1 else "A source"
            subject = f"{count} of the {row.briefing} briefing failed every run since {since}"
            text = "\n".join([f"{subject}:", "", *lines, "", "Editions go on with the others."])
            yield Alert(f"{row.briefing}/sources/{since}", subject, text)
