"""Making one edition: its lock, its attempt, and the child process that does the work."""

import json
import os
import pickle
import shutil
import threading
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from reporter.editions.checkpoints import Progress
from reporter.editions.findings import Cutoff
from reporter.editions.job import Job, Orders
from reporter.editions.launch import child_process
from reporter.editions.publishing import give_up
from reporter.errors import ReporterError, UsageError
from reporter.settings import Settings
from reporter.store import checkpoints, editions, memory, outbox, sources, subscribers
from reporter.store.database import Database, usable_folder
from reporter.store.editions import EditionRow
from reporter.subscribers.signed_links import CONFIRM_WITHIN

__all__ = ["Job", "edition_lock", "make_edition", "needs_run", "prune"]

KEEP = timedelta(days=35)
"""How long items and prompts are stored. Editions are kept for good."""
KEEP_MAIL = timedelta(days=14)
"""Shorter, since every edition adds a row for every subscriber."""
STALE = timedelta(hours=6)
"""An interrupted run is resumed for this long; after that the news is collected again."""


def edition_lock(db: Database, briefing: str, wait: bool = True) -> AbstractContextManager[bool]:
    return db.lock(f"edition-{briefing}", wait=wait)


def needs_run(connection: Connection, row: EditionRow | None) -> bool:
    if row is None or row.state in ("making", "failed", "empty"):
        return True
    return row.state == "held" and row.failures > 0


def make_edition(
    db: Database,
    settings: Settings,
    job: Job,
    *,
    wait: bool = True,
    stop: threading.Event | None = None,
    progress: Progress | None = None,
) -> EditionRow | None:
    """None if another process is at it and `wait` is off. Owes the mail, and does not send it."""
    with edition_lock(db, job.briefing, wait) as taken:
        if not taken:
            return None
        with db.write() as connection:
            row = editions.begin(connection, job.briefing, job.date)
            if not (job.redo or needs_run(connection, row)):
                return row
            row, job = _opened(connection, row, job)
        stop = stop or threading.Event()
        error = _run_child(settings, job, row, stop, progress)
        with db.write() as connection:
            if not checkpoints.is_concluded(connection, row) and not stop.is_set():
                give_up(connection, row, "failed", str(error or "the flow ended early"))
            prune(connection, job.as_of)
            row = editions.get(connection, row.id)
        if isinstance(error, UsageError):
            raise error
        return row


def prune(connection: Connection, as_of: datetime) -> None:
    for table in (sources, checkpoints, memory):
        table.prune(connection, as_of - KEEP)
    outbox.prune(connection, as_of - KEEP_MAIL)
    subscribers.forget_pending(connection, datetime.now(UTC) - CONFIRM_WITHIN)


def _opened(connection: Connection, row: EditionRow, job: Job) -> tuple[EditionRow, Job]:
    """Goes on with the last attempt, at its cut-off, unless there is a reason to start afresh."""
    stored = checkpoints.result(connection, row, "cutoff")
    cutoff = Cutoff.model_validate_json(stored).at if stored else job.as_of
    spent = checkpoints.is_concluded(connection, row) and (
        job.redo or row.state in ("empty", "failed")
    )
    # The editor's note is about these very stories, however old they are.
    stale = abs(job.as_of - cutoff) > STALE and not row.note
    if spent or stale:
        row, cutoff = row.but(attempt=row.attempt + 1, note=""), job.as_of
    checkpoints.reopen(connection, row)
    checkpoints.keep_result(connection, row, "cutoff", "", Cutoff(at=cutoff).model_dump_json())
    changes = {
        "attempt": row.attempt,
        "note": row.note,
        "reason": "",
        "send_at": job.send_at or row.send_at,
    }
    if row.state != "published":
        changes |= {"state": "making", "cutoff": row.cutoff if row.published else cutoff}
    return editions.update(connection, row.id, **changes), job.but(as_of=cutoff)


def _run_child(
    settings: Settings, job: Job, row: EditionRow, stop: threading.Event, progress: Progress | None
) -> ReporterError | None:
    scratch = usable_folder(settings.data_dir / "scratch" / job.briefing)
    deadline = time.monotonic() + settings.run_timeout
    errors: list[ReporterError] = []
    child = child_process()
    assert child.stdin
    listener = threading.Thread(target=_listen, args=(child.stdout, progress, errors))
    listener.start()
    try:
        with suppress(BrokenPipeError):
            child.stdin.write(
                pickle.dumps(Orders(settings, job, row, scratch, deadline, dict(os.environ)))
            )
            child.stdin.flush()
        while listener.is_alive() and not stop.is_set():
            if time.monotonic() > deadline:
                return ReporterError(f"not done after run_timeout ({settings.run_timeout:g} s)")
            listener.join(0.1)
    finally:
        child.kill()
        listener.join()
        with suppress(BrokenPipeError):
            child.communicate()
        shutil.rmtree(scratch, ignore_errors=True)
    return errors[0] if errors else ReporterError(f"the run ended with code {child.returncode}")


def _listen(
    events: Iterable[bytes], progress: Progress | None, errors: list[ReporterError]
) -> None:
    for line in events:
        match json.loads(line):
            case ["error", reason, code]:
                errors.append(
                    (UsageError if code == UsageError.exit_code else ReporterError)(reason)
                )
            case [event, step] if progress:
                progress(step, event)
