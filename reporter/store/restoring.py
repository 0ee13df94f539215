"""A restored copy cannot know what was sent or approved after it was made, so it asks first.

A database is a copy if the home on record is not the one that it has.
"""

from datetime import UTC, datetime

from sqlalchemy import Connection, text

from reporter.store import keys
from reporter.store.schema import put

MARK_AS_COPY = "INSERT OR REPLACE INTO keys VALUES ('home', 'backup')"
"""For SQLite, in the tables of any release."""
UNMARK = "DELETE FROM keys WHERE name = 'home'"
_WITHHOLD = (
    "UPDATE outbox SET state = 'restored' WHERE state IN ('pending', 'sending', 'shelved')",
    "UPDATE editions SET state = 'held', cause = 'outdated', "
    "reason = 'it awaited approval when this backup was made' "
    "WHERE state = 'awaiting_approval' AND published = 0",
)


def is_at_home(connection: Connection) -> bool:
    return keys.stored(connection, "home") == _home(connection)


def move_in(connection: Connection) -> None:
    """A new database only notes its home."""
    if keys.stored(connection, "home") not in ("", _home(connection)):
        for statement in (*_WITHHOLD, UNMARK):
            connection.execute(text(statement))
        put(connection, keys.keys, {"name": "restored"}, secret=datetime.now(UTC).isoformat())
    if home := _home(connection):
        put(connection, keys.keys, {"name": "home"}, secret=home)


def restored_at(connection: Connection) -> datetime:
    """What was due before this may have been sent by the original."""
    return datetime.fromisoformat(keys.stored(connection, "restored") or "1970-01-01T00:00Z")


def _home(connection: Connection) -> str:
    """In PostgreSQL, the table and transaction of a row that is never written again.

    Loading a dump changes them. Vacuuming, failing over and `pg_upgrade` do not.
    """
    if connection.dialect.name == "sqlite":
        return ""
    origin = text("SELECT tableoid || '/' || xmin FROM keys WHERE name = 'signing'")
    return str(connection.scalar(origin))
