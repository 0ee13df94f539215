"""Carrying out the lifecycle's decisions. This is the only code that updates an edition's row."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime
from itertools import product
from typing import get_args

from sqlalchemy import Connection

from reporter.delivery import enqueue
from reporter.editions.alerts import warn_of_cap
from reporter.editions.editing.corrections import marked
from reporter.editions.lifecycle import Approved, CameDue, Event, Offered, Outdated, Waited, decide
from reporter.editions.schedule import open_slot, send_by
from reporter.records import Kind
from reporter.settings import Settings
from reporter.store import editions, subscribers
from reporter.store.database import Database, Lock
from reporter.store.editions import EditionRow

_OWE = {
    "edition": enqueue.owe_edition,
    "preview": enqueue.owe_previews,
    "correction": enqueue.owe_correction,
}


def edition_lock(db: Database, briefing: str, wait: bool = True) -> AbstractContextManager[Lock]:
    """Held by a run from start to end, and by whoever else changes one of its editions."""
    return db.lock(f"edition-{briefing}", wait=wait)


def pass_time(db: Database, settings: Settings, now: datetime) -> None:
    """What the clock alone brings about. A briefing that is busy is left for the next call."""
    for (name, briefing), kind in product(settings.briefings.items(), get_args(Kind)):
        with db.read() as connection:
            rows = editions.recent(
                connection, name, "awaiting_approval", "published", limit=2, kind=kind
            )
        for row in rows:
            event: Event = CameDue()
            if briefing.send_by and row.state == "awaiting_approval":
                event = Waited(send_by(briefing.timed_for(kind), row.date))
            if decide(row, event, now).changes:
                with edition_lock(db, name, wait=False) as free, db.write() as connection:
                    if free:
                        apply(connection, settings, row.id, event, now)


def offer_fresh(db: Database, settings: Settings, now: datetime) -> None:
    """Owes the editions that are still in time, which may have been made with no mail server."""
    with db.write() as connection:
        for (name, briefing), kind in product(settings.briefings.items(), get_args(Kind)):
            slot = open_slot(briefing.timed_for(kind), now)
            if slot and (row := editions.find(connection, name, slot.date, kind)):
                apply(connection, settings, row.id, Offered())


def apply(
    connection: Connection,
    settings: Settings,
    edition_id: int,
    event: Event,
    now: datetime | None = None,
) -> EditionRow:
    """The change and the mail that it owes are part of the caller's transaction."""
    row = editions.get(connection, edition_id)
    decision = decide(row, event, now or datetime.now(UTC))
    changes = decision.changes
    if changes and row.published and isinstance(event, Approved):
        changes = changes | dict.fromkeys(("revision", "published"), _with_notices(connection, row))
    if row.kind == "daily" and row.published not in (0, changes.get("published", row.published)):
        _outdate_reviews(connection, settings, row)
    if changes:
        row = editions.update(connection, row.id, **changes)
    if "edition" in decision.mail:
        briefing = settings.briefings[row.briefing]
        weekly = bool(briefing.weekly)
        subscribers.sync_recipients(connection, row.briefing, briefing.recipients, weekly=weekly)
    for mail in decision.mail:
        _OWE[mail](connection, settings, row if mail == "preview" else row.as_published)
    if "edition" in decision.mail:
        warn_of_cap(connection, settings, row)
    return row


def _outdate_reviews(connection: Connection, settings: Settings, daily: EditionRow) -> None:
    for review in editions.recent(connection, daily.briefing, "awaiting_approval", kind="weekly"):
        if daily.date in editions.read(connection, review.id, review.revision).reviewed:
            apply(connection, settings, review.id, Outdated(daily.name))


def _with_notices(connection: Connection, row: EditionRow) -> int:
    """A redo takes over the notices that were published while it waited."""
    public, redo = (editions.read(connection, row.id, n) for n in (row.published, row.revision))
    final = marked(public, redo, row, datetime.now(UTC))
    return row.revision if final == redo else editions.add_revision(connection, row, final)
