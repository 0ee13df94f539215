"""Where an edition stands, for an editor who is about to act or has just acted."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from reporter.editions import schedule
from reporter.editions.lifecycle import may_go_unapproved
from reporter.editions.transitions import edition_lock
from reporter.records import Record
from reporter.settings import Settings
from reporter.store import actions, outbox, subscribers
from reporter.store.actions import Action
from reporter.store.database import Database, Lock
from reporter.store.editions import EditionRow
from reporter.store.outbox import MailCounts

_TO_START = timedelta(seconds=10)


class Overview(Record):
    actions: list[Action]
    """Oldest first."""
    readers: int
    """How many would be mailed the edition now."""
    mail: MailCounts
    corrections: MailCounts
    send_by: datetime | None
    """When it goes out unapproved, if it will."""
    stalled: bool
    """It is in the making, but no run is at work on it."""


def writing_lock(db: Database, action: int, wait: bool = True) -> AbstractContextManager[Lock]:
    """Held while a story is brought in, so that work which has died can be told at once."""
    return db.lock(f"story-{action}", wait=wait)


def under_way(db: Database, row: EditionRow) -> list[Action]:
    """The stories that are being brought in. Those whose writer has died are marked as failed."""
    with db.read() as connection:
        working = [one for one in actions.of(connection, row.id) if one.state == "working"]
    alive = []
    for one in working:
        with writing_lock(db, one.id, wait=False) as free:
            if free:
                with db.write() as connection:
                    actions.fail(connection, one.id, "The work was interrupted.")
            else:
                alive.append(one)
    return alive


def overview(db: Database, settings: Settings, row: EditionRow) -> Overview:
    briefing = settings.briefings[row.briefing].timed_for(row.kind)
    stalled = False
    if row.state == "making" and datetime.now(UTC) - row.updated > _TO_START:
        with edition_lock(db, row.briefing, wait=False) as free:
            stalled = bool(free)
    under_way(db, row)
    with db.read() as connection:
        done = actions.of(connection, row.id)
        receiving = subscribers.receiving(row.briefing, row.kind)
        listed = select(func.count()).select_from(receiving.subquery())
        # The settings' recipients join the list only when an edition is published.
        joining = sum(
            not list(subscribers.listed(connection, briefing=row.briefing, email=address))
            for address in briefing.recipients
            if row.kind in briefing.kinds
        )
        readers = connection.execute(listed).scalar_one() + joining
        mail = outbox.tally(connection, row.id)
        corrections = outbox.tally(connection, row.id, kind="correction")
    timed = briefing.send_by and may_go_unapproved(row)
    return Overview(
        actions=done,
        readers=readers if settings.smtp else 0,
        mail=mail,
        corrections=corrections,
        send_by=schedule.send_by(briefing, row) if timed else None,
        stalled=stalled,
    )
