"""Opening or copying the database, its transactions, and its locks."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from reporter.errors import StoreError, UsageError
from reporter.settings import Settings
from reporter.store import migrations, restoring
from reporter.store.migrations import every_table

log = logging.getLogger(__name__)

T = TypeVar("T")

FILE_NAME = "reporter.db"
RETRY_PAUSES = (0.1, 0.2, 0.5, *[1] * 60)
"""Seconds between tries: enough in all for PostgreSQL to restart or fail over."""
_ROWS_AT_ONCE = 1000


class DisconnectedError(StoreError):
    """PostgreSQL is away, or has ended a connection and the lock that it held."""


@dataclass
class Lock:
    """True if it was taken."""

    taken: bool
    _connection: Connection | None = None

    def __bool__(self) -> bool:
        return self.taken

    def check(self) -> None:
        """Raises if it was lost. Asking also keeps a firewall from ending an idle connection."""
        if self._connection is None:
            return
        if not self._connection.invalidated:
            with suppress(DBAPIError):
                self._connection.exec_driver_sql("SELECT 1")
                return
        raise DisconnectedError("The connection that held a lock in the database was lost.")


def retried(
    work: Callable[[], T],
    stopped: Callable[[], bool] = lambda: False,
    on: type[StoreError] = DisconnectedError,
) -> T:
    """For work that takes its own locks and transactions, and is safe to begin again."""
    for pause in RETRY_PAUSES:
        try:
            return work()
        except on as error:
            if stopped():
                raise
            if pause == RETRY_PAUSES[0]:
                log.warning("Trying again for up to a minute. %s", error)
        time.sleep(pause)
    return work()


def usable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"{folder} cannot be made: {error.strerror}. Check data_dir.") from None
    return folder


class Database:
    """Migrated on opening. Safe to share between threads."""

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.folder = folder
        usable_folder(folder / "locks")
        self.engine = _postgresql(url) if url else _sqlite(folder / FILE_NAME)
        with self.read() as connection:
            current = migrations.is_current(connection) and restoring.is_at_home(connection)
        if not current:
            with self.lock("migration"), self.write(check_keys=False) as connection:
                migrations.upgrade(connection)
                restoring.move_in(connection)
            self.engine.dispose()  # No connection is left with its keys unchecked.

    @classmethod
    def open(cls, settings: Settings) -> Self:
        url = settings.database_url
        return cls(settings.data_dir, url.get_secret_value() if url else None)

    def close(self) -> None:
        self.engine.dispose()

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            where = self.engine.url.database if self.is_sqlite else self.engine.url.host
            away = isinstance(error, OperationalError) and not self.is_sqlite
            kind = DisconnectedError if away or error.connection_invalidated else StoreError
            raise kind(f"The database at {where} failed: {error.orig}".strip()) from None

    @contextmanager
    def write(self, *, check_keys: bool = True) -> Iterator[Connection]:
        """One transaction. On SQLite writers take turns, so never nest these."""
        with self.read() as connection, connection.begin():
            if self.is_sqlite:
                if not check_keys:  # A migration changes a table by replacing it.
                    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                # Taken up front: a reader that later turns writer fails instead of waiting.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def lock(self, name: str, *, wait: bool = True) -> AbstractContextManager[Lock]:
        """It is freed at once if its holder is killed. Whoever holds it for long must check it."""
        return self._file_lock(name, wait) if self.is_sqlite else self._advisory_lock(name, wait)

    @contextmanager
    def _file_lock(self, name: str, wait: bool) -> Iterator[Lock]:
        lock = FileLock(self.folder / "locks" / f"{name}.lock")
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            pass
        except OSError as error:
            raise StoreError(f"{lock.lock_file} cannot be locked: {error.strerror}.") from None
        try:
            yield Lock(lock.is_locked)
        finally:
            lock.release()

    @contextmanager
    def _advisory_lock(self, name: str, wait: bool) -> Iterator[Lock]:
        """A transaction's lock, since a pooler may hand a session's to another client."""
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        take = "pg_advisory_xact_lock" if wait else "pg_try_advisory_xact_lock"
        with self.read() as connection:
            # With no parameters the statement leaves no snapshot open to hold back vacuuming.
            taken = connection.exec_driver_sql(f"SELECT {take}({key})").scalar() is not False
            try:
                yield Lock(taken, connection)
            finally:
                with suppress(DBAPIError):  # A lock that was lost is free already.
                    connection.rollback()


def copy_database(settings: Settings, folder: Path) -> Database:
    """For a dry run. Always SQLite, whatever the original is."""
    original = settings.data_dir / FILE_NAME
    if settings.database_url is None:
        if original.exists():
            _copy_file(original, folder / FILE_NAME)
        return Database(folder)
    copy = Database(folder)
    with closing(Database.open(settings)) as db, db.read() as reading, copy.write() as writing:
        reading.execution_options(isolation_level="REPEATABLE READ")
        for table in every_table().sorted_tables:
            writing.execute(table.delete())
            for rows in reading.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                writing.execute(table.insert(), [dict(row) for row in rows])
        writing.exec_driver_sql(restoring.UNMARK)
        # The full-text index cannot be copied, so the first search must make it anew.
        writing.exec_driver_sql("DELETE FROM indexed_editions")
        writing.exec_driver_sql("UPDATE items SET indexed = NULL")
    return copy


def _sqlite(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 60, "isolation_level": None},
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # Switching to WAL does not wait for a busy database, so first openers take turns.
        if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            with FileLock(path.parent / "locks" / "journal.lock"):
                connection.execute("PRAGMA journal_mode = WAL")
        # Anything less can lose the record of sent mail to a power cut.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgresql(url: str) -> Engine:
    advice = "database_url: write postgresql://user:password@host/name."
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise UsageError(advice) from None
    if not parsed.drivername.startswith("postgres"):
        raise UsageError(advice)
    try:
        return create_engine(
            parsed.set(drivername="postgresql+psycopg"),
            connect_args={
                "connect_timeout": 10,
                # A firewall may drop a connection without a word to either end.
                "keepalives_idle": 20,
                "tcp_user_timeout": 30_000,
                # Behind a pooler the next transaction may reach another session.
                "prepare_threshold": None,
            },
            pool_pre_ping=True,
            max_overflow=-1,
            hide_parameters=True,
        )
    except ImportError:
        raise UsageError("database_url: install reporter with its [postgres] extra.") from None


def _copy_file(original: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise StoreError(f"The database at {original} cannot be copied: {error}") from None
