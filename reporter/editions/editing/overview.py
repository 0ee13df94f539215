"""Where an edition stands, for an editor who is about to act or has just acted."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from reporter.editions import schedule
from reporter.editions.lifecycle import may_go_unapproved
from reporter.records import Record
from reporter.settings import Settings
from reporter.store import actions, outbox, subscribers
from reporter.store.actions import Action
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.outbox import MailCounts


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
    """It has been in the making for longer than a run may take."""


def overview(db: Database, settings: Settings, row: EditionRow) -> Overview:
    briefing = settings.briefings[row.briefing].timed_for(row.kind)
    # Work that a restart cut short leaves no word. It may first have waited as long for its turn.
    too_old = datetime.now(UTC) - timedelta(seconds=2 * settings.run_timeout)
    with db.read() as connection:
        done = [
            one.but(state="failed") if one.state == "working" and one.at < too_old else one
            for one in actions.of(connection, row.id)
        ]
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
        stalled=row.state == "making" and row.updated < too_old,
    )
