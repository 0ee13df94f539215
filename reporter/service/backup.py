"""A copy of a data folder that is in use."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from reporter.errors import StoreError, UsageError
from reporter.settings import Settings
from reporter.store.database import FILE_NAME
from reporter.store.restoring import MARK_AS_COPY

_KEPT_FOLDERS = ("reports", "research")


def back_up(settings: Settings, target: Path) -> None:
    """Makes `target` a data folder of its own, whole or not at all.

    The database is not opened in the usual way, which would migrate it: a backup before an
    upgrade must be of the old release's tables.
    """
    source = settings.data_dir
    if settings.database_url:
        raise UsageError("database_url is set: back up PostgreSQL with pg_dump.")
    if not (source / FILE_NAME).is_file():
        raise UsageError(f"There is no database in {source}. Check data_dir.")
    if any(target.resolve().is_relative_to((source / kept).resolve()) for kept in _KEPT_FOLDERS):
        raise UsageError(f"{target} is among the files to be copied. Name another folder.")
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise UsageError(f"{target} already exists. Name a new or empty folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # A temporary folder is private, as one with addresses and the signing key should be.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as partial:
            _copy(source, Path(partial))
            Path(partial).rename(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The backup to {target} failed: {error}.") from None


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source / FILE_NAME, timeout=60)) as database:
        database.execute("VACUUM INTO ?", [str(target / FILE_NAME)])
    with closing(sqlite3.connect(target / FILE_NAME)) as copy, copy:
        copy.execute(MARK_AS_COPY)
    for name in _KEPT_FOLDERS:
        if (source / name).is_dir():
            # Hidden files are reports still being written.
            shutil.copytree(source / name, target / name, ignore=shutil.ignore_patterns(".*"))
