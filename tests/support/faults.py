"""Trouble with a database, at a chosen moment."""

from contextlib import contextmanager

import sqlalchemy

from reporter.errors import StoreError
from reporter.store.database import Database


class Unreliable(Database):
    """Each of `writes` is the fate of one to come: None, "refused", or "unconfirmed" (kept)."""

    writes = ()
    failed = 0

    @contextmanager
    def write(self, **options):
        fate = self.writes.pop(0) if self.writes else None
        self.failed += bool(fate)
        with super().write(**options) as connection:
            yield connection
            if fate == "refused":
                raise StoreError("The write was refused.")
        if fate:
            raise StoreError("The commit got no answer.")


@contextmanager
def _beside(url):
    """A connection to the same server, and the name of the database."""
    url = sqlalchemy.make_url(url)
    engine = sqlalchemy.create_engine(url.set(database="postgres"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection, url.database
    engine.dispose()


def drop_connections(url, *, locks_only=False):
    """Ends those to this one PostgreSQL database, and waits until they have ended."""
    holding = "AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')"
    with _beside(url) as (connection, name):
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE datname = '{name}' {holding if locks_only else ''}"
        )


def allow_connections(url, allowed):
    with _beside(url) as (connection, name):
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {allowed}")


def after_message(server, number, act):
    """Calls `act` when the server has kept that many messages, and before it answers."""

    class Watched(list):
        def append(self, mail):
            super().append(mail)
            if len(self) == number:
                act()

    server.received = Watched(server.received)
