"""What an editor does to an edition: approve it, send it back, or change it."""

from datetime import date, datetime, timedelta

from sqlalchemy import Connection

from reporter.delivery import enqueue
from reporter.editions import publishing
from reporter.editions.job import Job
from reporter.editions.runner import edition_lock
from reporter.editions.schedule import slots
from reporter.errors import UsageError
from reporter.records import Edition
from reporter.settings import Briefing, Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow

_WAITING = ("awaiting_approval", "held")
EDITABLE = ("published", *_WAITING)


def find_edition(db: Database, briefing: str, day: date | None) -> EditionRow:
    """That date's, or the latest."""
    with db.read() as connection:
        if day:
            row = editions.find(connection, briefing, day)
        else:
            row = next(iter(editions.recent(connection, briefing)), None)
    if row is None:
        raise UsageError(f"{briefing} has no edition {f'of {day}' if day else 'yet'}.")
    return row


def approve(db: Database, settings: Settings, row: EditionRow) -> EditionRow:
    with edition_lock(db, row.briefing), db.write() as connection:
        return publishing.release(connection, settings, _waiting(connection, row))


def reject(db: Database, settings: Settings, row: EditionRow, note: str) -> Job:
    """The job that has the writer try again, on the same stories."""
    if settings.llm is None:
        raise UsageError("There is no model to send it back to. Change it with `reporter edit`.")
    if not note.strip():
        raise UsageError("--note is empty. Tell the writer what to change.")
    with edition_lock(db, row.briefing), db.write() as connection:
        row = _waiting(connection, row)
        # A second note adds to the first; the same words again would only find the stored reply.
        notes = f"{row.note} {note.strip()}".strip()
        editions.update(connection, row.id, state="making", note=notes)
    assert row.cutoff
    return Job(briefing=row.briefing, date=row.date, as_of=row.cutoff, send_at=row.send_at)


def save_edit(
    db: Database, settings: Settings, row: EditionRow, edited: Edition, *, correct: bool
) -> EditionRow:
    """A published edition's new revision goes to those still waiting; a correction, to the rest."""
    with edition_lock(db, row.briefing), db.write() as connection:
        now = editions.get(connection, row.id)
        if now.revision != row.revision or now.state not in EDITABLE:
            raise UsageError("The edition was made again, or expired, while you were editing it.")
        saved = editions.add_revision(connection, now, edited)
        if saved.state != "published":
            # It is the editor's now: no retry may write over it.
            return editions.update(connection, row.id, failures=0)
        saved = publishing.release(connection, settings, saved)
        if correct:
            enqueue.owe_correction(connection, settings, saved)
        return saved


def release_overdue(db: Database, settings: Settings, now: datetime) -> None:
    """Sends what has awaited approval past its `send_by`, unless the editor sent it back."""
    for name, briefing in settings.briefings.items():
        if briefing.send_by is None:
            continue
        with db.read() as connection:
            waiting = editions.recent(connection, name, "awaiting_approval")
        for row in waiting:
            if row.note or now < _deadline(briefing, row.date):
                continue
            with edition_lock(db, name, wait=False) as free, db.write() as connection:
                if free and editions.get(connection, row.id) == row:
                    publishing.release(connection, settings, row)


def _deadline(briefing: Briefing, day: date) -> datetime:
    """A time of day before the schedule's means the next morning."""
    assert briefing.send_by
    scheduled = next(slots(briefing, day)).send_at.astimezone(briefing.zone).time()
    overnight = timedelta(days=briefing.send_by < scheduled)
    return datetime.combine(day + overnight, briefing.send_by, briefing.zone)


def _waiting(connection: Connection, seen: EditionRow) -> EditionRow:
    row = editions.get(connection, seen.id)
    if row.state not in _WAITING:
        raise UsageError(f"The {row.briefing} edition of {row.date} is {row.state}, not waiting.")
    # The lock may have been held by a run, whose revision the editor has not read.
    if row.revision != seen.revision:
        raise UsageError(f"Revision {row.revision} has just been made. Read it, and decide again.")
    return row
