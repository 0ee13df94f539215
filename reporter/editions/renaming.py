"""A briefing's key names its readers and its past, so changing it takes more than the settings."""

from datetime import timedelta

from sqlalchemy import Connection, func, select

from reporter.errors import StoreError, UsageError
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.migrations import every_table
from reporter.store.receipts import receipts
from reporter.store.subscribers import subscribers
from reporter.store.urgent import judged

_RETIRED = timedelta(days=7)
"""A briefing that the others have outlived by this long was removed on purpose."""
_e = editions.editions.c


def require_not_renamed(connection: Connection, settings: Settings, name: str) -> None:
    """Refuses to start a briefing while one with readers is missing from the settings."""
    latest = dict(
        connection.execute(select(_e.briefing, func.max(_e.date)).group_by("briefing")).all()
    )
    if name in latest:
        return
    posted = select(receipts.c.room).where(receipts.c.edition_id == _e.id).exists()
    followed = select(subscribers.c.briefing).union(
        select(_e.briefing).where(posted), select(judged.c.briefing)
    )
    for old in sorted(set(connection.scalars(followed)) - settings.briefings.keys()):
        if old not in latest or max(latest.values()) - latest[old] <= _RETIRED:
            raise UsageError(
                f"The briefing {name} is new, and {old}, which has readers, is gone from the "
                f"settings. If you renamed it, run `reporter rename {old} {name}`. If {name} is "
                f"another briefing, start it with `reporter once --briefing {name} --force`."
            )


def rename(db: Database, settings: Settings, old: str, new: str) -> None:
    if old in settings.briefings or new not in settings.briefings:
        raise UsageError(f"Change the key {old} to {new} in the settings first.")
    tables = [table for table in every_table().sorted_tables if "briefing" in table.c]
    with (
        db.lock(f"edition-{old}"),
        db.lock(f"edition-{new}"),
        db.lock(f"urgent-{old}"),
        db.write() as connection,
    ):
        if connection.scalar(select(_e.id).filter_by(briefing=new).limit(1)):
            raise UsageError(f"{new} has editions of its own, so {old} cannot take its key.")
        if not any(
            connection.scalar(select(t.c.briefing).filter_by(briefing=old).limit(1)) for t in tables
        ):
            raise UsageError(f"Nothing is stored under {old}.")
        editions.rename(connection, old, new)
        for table in tables:
            # Who is on both lists keeps the older standing, which knows whether they left.
            if key := next((name for name in ("folded", "url", "report") if name in table.c), None):
                taken = select(table.c[key]).filter_by(briefing=old).correlate(None)
                connection.execute(
                    table.delete().filter_by(briefing=new).where(table.c[key].in_(taken))
                )
            connection.execute(table.update().filter_by(briefing=old).values(briefing=new))
    for kept in ("reports", "research"):
        if (folder := settings.data_dir / kept / old).is_dir():
            try:
                folder.rename(folder.with_name(new))
            except OSError as error:
                raise StoreError(f"It is renamed, but not {folder}: {error.strerror}.") from None
