"""One run at an edition: its lock, its attempt, and the child process that does the work."""

import threading
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from reporter.editions import child, child_tasks
from reporter.editions.findings import Cutoff
from reporter.editions.lifecycle import GaveUp, Reason, Started, needs_run
from reporter.editions.renaming import require_not_renamed
from reporter.editions.schedule import Job
from reporter.editions.transitions import apply, edition_lock
from reporter.errors import ReporterError, UsageError
from reporter.records import Record, Usage
from reporter.settings import Settings
from reporter.store import checkpoints, editions, memory, outbox, sources, subscribers
from reporter.store.database import Database, retried
from reporter.store.editions import EditionRow
from reporter.subscribers.signed_links import CONFIRM_WITHIN

KEEP = timedelta(days=35)
"""How long items and prompts are stored. Editions are kept for good."""
KEEP_MAIL = timedelta(days=14)
"""Shorter, since every edition adds a row for every subscriber."""
_LEAP = timedelta(days=180)


class Run(Record):
    job: Job
    row: EditionRow
    """As the run left it."""
    made_now: bool = False
    spent: Usage = Usage()


def run(
    db: Database,
    settings: Settings,
    job: Job,
    stop: threading.Event | None = None,
    progress: child.Progress | None = None,
) -> Run:
    """Makes or finishes the edition, unless it stands. Owes the mail, and does not send it.

    If the lock is lost the child is ended, and the run is resumed under a new lock.
    """
    stop = stop or threading.Event()
    before: Usage | None = None
    error: ReporterError | None = None

    def under_lock() -> Run:
        nonlocal before, error
        with edition_lock(db, job.briefing) as lock:
            with db.write() as connection:
                if not job.force:
                    require_not_renamed(connection, settings, job.briefing)
                row = editions.begin(connection, job.briefing, job.date, job.kind)
                if before is not None and checkpoints.is_concluded(connection, row):
                    return _outcome(connection, job, row, before)
                if not (job.redo or needs_run(row)):
                    return Run(job=job, row=row)
                spent = checkpoints.usage(connection, row.id)
                row, cutoff = _start(connection, settings, row, job)
            before, error = before or spent, None

            def stopped() -> bool:
                lock.check()
                return stop.is_set()

            try:
                orders = _orders(settings, row, job.but(as_of=cutoff))
                child.run(orders, stop=stopped, progress=progress)
            except ReporterError as raised:
                error = raised
            with db.write() as connection:
                if not stopped() and not checkpoints.is_concluded(connection, row):
                    reason = Reason("run_failed", str(error or "the flow ended early"))
                    apply(connection, settings, row.id, GaveUp(reason))
                return _outcome(connection, job, row, before)

    outcome = retried(under_lock, stop.is_set)
    if isinstance(error, UsageError):
        raise error
    return outcome


def _outcome(connection: Connection, job: Job, row: EditionRow, before: Usage) -> Run:
    earlier = editions.recent(connection, row.briefing, before=row.date)
    # After such a leap the clock may be wrong, and pruning would take all the memory with it.
    if not earlier or row.date - earlier[0].date < _LEAP:
        prune(connection, _cutoff(connection, row) or job.as_of)
    spent = checkpoints.usage(connection, row.id) - before
    return Run(job=job, row=editions.get(connection, row.id), made_now=True, spent=spent)


def prune(connection: Connection, as_of: datetime) -> None:
    for table in (sources, checkpoints, memory):
        table.prune(connection, as_of - KEEP)
    outbox.prune(connection, as_of - KEEP_MAIL)
    subscribers.forget_pending(connection, datetime.now(UTC) - CONFIRM_WITHIN)


def _start(
    connection: Connection, settings: Settings, row: EditionRow, job: Job
) -> tuple[EditionRow, datetime]:
    """Also returns the attempt's cut-off, which a resumed attempt keeps."""
    concluded = checkpoints.is_concluded(connection, row)
    guarded = job.redo and not job.force and _is_corrected(connection, row)
    event = Started(_cutoff(connection, row), concluded, job.redo, job.send_at, guarded)
    row = apply(connection, settings, row.id, event, job.as_of)
    cutoff = _cutoff(connection, row) or job.as_of
    checkpoints.reopen(connection, row)
    checkpoints.keep_result(connection, row, "cutoff", "", Cutoff(at=cutoff).model_dump_json())
    return row, cutoff


def _is_corrected(connection: Connection, row: EditionRow) -> bool:
    """Notices outlive a forced redo, but the editor's text does not."""
    public = editions.read(connection, row.id, row.published) if row.published else None
    return bool(public and public.edited and public.corrections)


def _cutoff(connection: Connection, row: EditionRow) -> datetime | None:
    stored = checkpoints.result(connection, row, "cutoff")
    return Cutoff.model_validate_json(stored).at if stored else None


def _orders(settings: Settings, row: EditionRow, job: Job) -> child.Orders[None]:
    return child.Orders(
        partial(child_tasks.run_flow, row=row, job=job),
        settings,
        name=f"{row.briefing}-{row.slug}-{row.attempt}",
        scratch=settings.data_dir / "scratch" / row.briefing,
        seconds=settings.run_timeout,
        # The sample is served on loopback, which a proxy cannot reach.
        environment={"no_proxy": "*"} if job.sample else {},
    )
