"""Opening the database, its transactions, and locks that die with their holder."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError

from reporter.errors import StoreError, UsageError
from reporter.settings import Settings
from reporter.store import migrations

FILE_NAME = "reporter.db"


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
            current = migrations.is_current(connection)
        if not current:
            self._migrate()

    def _migrate(self) -> None:
        with self.lock("migration"), self.write(check_keys=False) as connection:
            migrations.upgrade(connection)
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
        with self._explained(), self.engine.connect() as connection:
            yield connection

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

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Yields whether the lock was taken. It is freed at once if its holder is killed."""
        take = self._file_lock if self.is_sqlite else self._advisory_lock
        with take(name, wait) as taken:
            yield taken

    @contextmanager
    def _file_lock(self, name: str, wait: bool) -> Iterator[bool]:
        lock = FileLock(self.folder / "locks" / f"{name}.lock")
        try:
            lock.acquire(blocking=wait)
        except Timeout:
            pass
        except OSError as error:
            raise StoreError(f"{lock.lock_file} cannot be locked: {error.strerror}.") from None
        try:
            yield lock.is_locked
        finally:
            lock.release()

    @contextmanager
    def _advisory_lock(self, name: str, wait: bool) -> Iterator[bool]:
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        take = func.pg_advisory_lock if wait else func.pg_try_advisory_lock
        with self.read() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            taken = connection.scalar(select(take(key))) is not False
            try:
                yield taken
            finally:
                if taken:
                    connection.execute(select(func.pg_advisory_unlock(key)))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DatabaseError as error:
            where = self.engine.url.database if self.is_sqlite else self.engine.url.host
            raise StoreError(f"The database at {where} failed: {error.orig}".strip()) from None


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
        connection.execute("PRAGMA synchronous = NORMAL")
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
            connect_args={"connect_timeout": 10},
            pool_pre_ping=True,
            max_overflow=-1,
            hide_parameters=True,
        )
    except ImportError:
        raise UsageError("database_url: install reporter with its [postgres] extra.") from None
