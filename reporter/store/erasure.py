"""Deleting from every table: a person's address, also from the disk, or an edition."""

from collections.abc import Sequence

from sqlalchemy import Connection, func

from reporter.store import outbox, receipts, search, subscribers
from reporter.store.actions import actions
from reporter.store.database import Database
from reporter.store.editions import editions
from reporter.store.migrations import every_table
from reporter.store.teaching import marks


def erase(db: Database, emails: Sequence[str]) -> set[str]:
    """Returns those that were on the list, or on record as editors."""
    found = set()
    with db.write() as connection:
        for email in emails:
            receipts.forget(connection, email)
            if spellings := subscribers.erase(connection, email):
                found.add(email)
            for spelling in {email, *spellings}:
                outbox.forget(connection, spelling)
            for table in (actions, marks):
                theirs = table.update().where(func.lower(table.c.editor) == func.lower(email))
                if connection.execute(theirs.values(editor="(erased)")).rowcount:
                    found.add(email)
    if db.is_sqlite:
        # Deleted rows linger in free pages and in the journal until these are rewritten.
        with db.read() as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return found


def delete_edition(connection: Connection, edition_id: int) -> None:
    search.index(connection, edition_id, 0, [])
    for table in reversed(every_table().sorted_tables):
        if "edition_id" in table.c:
            connection.execute(table.delete().filter_by(edition_id=edition_id))
    connection.execute(editions.delete().filter_by(id=edition_id))
