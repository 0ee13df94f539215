"""Carrying out the lifecycle's decisions. This is the only code that updates an edition's row."""

import logging
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import get_args

from sqlalchemy import Connection

from reporter.delivery import enqueue
from reporter.editions import corrections
from reporter.editions.alerts import warn_of_cap, warn_of_no_weekly
from reporter.editions.lifecycle import (
    WAITING,
    Approved,
    CameDue,
    Corrected,
    Edited,
    Event,
    Offered,
    Outdated,
    Waited,
    decide,
    needs_run,
)
from reporter.editions.report_files import ReportFiles, folder_for
from reporter.editions.schedule import open_slot, send_by
from reporter.records import Correction, Edition, Kind
from reporter.settings import Settings
from reporter.store import editions, receipts, subscribers
from reporter.store.database import Database, Lock
from reporter.store.editions import EditionRow

log = logging.getLogger(__name__)

_REACH = timedelta(days=21)
"""No edition draws on one that is older than this."""
_OWE = {
    "edition": enqueue.owe_edition,
    "new_text": enqueue.owe_new_text,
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
                late = timedelta(hours=briefing.late_hours)
                event = Waited(send_by(briefing.timed_for(kind), row), late)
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
    before = row
    if replaced := row.published not in (0, changes.get("published") or row.published):
        told = receipts.told(connection, row.but(published=changes["published"]))
        changes = changes | {"cutoff": max(edition.cutoff for edition in told.values())}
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
        warn_of_no_weekly(connection, settings, row)
    if replaced and row.kind == "daily":
        _follow(connection, settings, before, row, mail="correction" in decision.mail)
    return row


def _follow(
    connection: Connection, settings: Settings, old: EditionRow, daily: EditionRow, *, mail: bool
) -> None:
    """Brings the editions that draw on a daily into line with its new published revision."""
    before, after = (editions.read(connection, daily.id, one.published) for one in (old, daily))
    for row in editions.between(connection, daily.briefing, daily.date, daily.date + _REACH):
        if row.id == daily.id:
            continue
        if row.published:
            public = editions.read(connection, row.id, row.published)
            new = corrections.mended(public, before, after)
            new, to_mail = corrections.marked(public, new, row, datetime.now(UTC)), False
            if daily.date in public.reviewed:
                new, to_mail = _with_its_notice(connection, row, new, before, after)
            if new != public:
                number = _revise(connection, row.as_published, new)
                event = Corrected(row.published, number, mail and to_mail)
                ReportFiles(new, settings).write()
                apply(connection, settings, row.id, event)
                if new.kind == "weekly":
                    _tell_editors(connection, settings, row, daily)
        if row.state in WAITING and not needs_run(row):
            draft = editions.read(connection, row.id, row.revision)
            if (new := corrections.mended(draft, before, after)) != draft:
                ReportFiles(new, settings, folder_for(settings, row)).write()
                edited = Edited(row.revision, _revise(connection, row, new))
                apply(connection, settings, row.id, edited)
            if daily.date in draft.reviewed:
                apply(connection, settings, row.id, Outdated(daily.name))


def _with_its_notice(
    connection: Connection, row: EditionRow, review: Edition, before: Edition, after: Edition
) -> tuple[Edition, bool]:
    """A review gains and loses a daily's notices with it. Also whether its readers were misled."""
    had, has = _notices(before), _notices(after)
    for at in had.keys() - has.keys():
        if at in (own := list(_notices(review))):
            review, notice = corrections.withdrawn(review, own.index(at) + 1)
            enqueue.stop_correction(connection, row, notice)
    if not (new := [notice for at, notice in has.items() if at not in had]):
        return review, False
    notice, misled = new[-1], set()
    if review.corrections:
        earlier = [one for _, one in editions.history(connection, row.id, row.published)]
        misled = corrections.misled([*earlier, review], after)
    # Where no text changed, nothing shows which story the notice is about.
    languages = notice.notes.keys() & (misled if notice.changed else review.pages.keys())
    if not (languages and notice.at):
        return review, False
    carried = corrections.Notice({c: notice.notes[c] for c in languages}, languages=languages)
    return corrections.noticed(review, carried, row, notice.at), bool(notice.changed)


def _notices(edition: Edition) -> dict[datetime | None, Correction]:
    return {one.at: one for one in edition.corrections if one.notes}


def _revise(connection: Connection, row: EditionRow, edition: Edition) -> int:
    return editions.add_revision(connection, editions.as_written(connection, row), edition)


def _tell_editors(
    connection: Connection, settings: Settings, review: EditionRow, daily: EditionRow
) -> None:
    subject = f"The {review.name} was changed along with the {daily.name}"
    text = f"{subject}. To read it over: `reporter edit {review.options} --date {review.date}`."
    log.warning("%s", text)
    to = settings.editors_addresses(review.briefing)
    key = f"{review.id}/follows/{daily.id}/{datetime.now(UTC).date()}"
    enqueue.owe_letter(
        connection, settings, kind="alert", key=key, to=to, subject=subject, text=text
    )


def _with_notices(connection: Connection, row: EditionRow) -> int:
    """A redo takes over the notices that were published while it waited."""
    public, redo = (editions.read(connection, row.id, n) for n in (row.published, row.revision))
    final = corrections.marked(public, redo, row, datetime.now(UTC))
    return row.revision if final == redo else editions.add_revision(connection, row, final)
