"""One run at an edition, and how the edition stands after it."""

import threading
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection

from reporter.editions.lifecycle import GaveUp, Reason, Started, needs_run
from reporter.editions.renaming import require_not_renamed
from reporter.editions.report_files import ReportFiles, folder_for
from reporter.editions.schedule import Job
from reporter.editions.transitions import apply, edition_lock
from reporter.errors import ReporterError, UsageError
from reporter.making import child
from reporter.making.checkpoints import Checkpoints, Cutoff, News
from reporter.records import Cause, Edition, Kind, Picks, Record, SourceFailure, State, Usage
from reporter.running import tasks
from reporter.settings import Settings
from reporter.store import checkpoints, editions, memory, outbox, sources, subscribers
from reporter.store.database import Database, retried
from reporter.store.editions import EditionRow
from reporter.store.outbox import MailCounts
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


class StoryResult(Record):
    headline: str
    urls: list[str]
    update: bool


class WatchedResult(Record):
    name: str
    headline: str
    urls: list[str]


class ProjectResult(Record):
    repo: str
    stars: int | None
    stars_gained: int | None


class EditionResult(Record):
    briefing: str
    kind: Kind = "daily"
    date: date
    state: State
    cause: Cause | None = Field(None, exclude=True)
    reason: str = ""
    made_now: bool
    written_by: Literal["model", "extraction"] = "extraction"
    stand_ins: dict[str, str] = Field(default_factory=dict)
    items: int
    failed_sources: tuple[SourceFailure, ...]
    stories: list[StoryResult] = Field(default_factory=list)
    watched: list[WatchedResult] = Field(default_factory=list)
    candidates: list[list[str]] = Field(default_factory=list)
    projects: list[ProjectResult] = Field(default_factory=list)
    files: dict[str, dict[str, Path]] = Field(default_factory=dict)
    llm: Usage = Usage()
    """What this run spent."""
    mail: MailCounts = MailCounts()
    chat: MailCounts = MailCounts()
    leaves_at: datetime | None = Field(None, exclude=True)
    """If it was made early, the time that its mail waits for."""

    @property
    def exit_code(self) -> int:
        redo_failed = self.state == "published" and self.cause not in (None, "nothing_new")
        owed = (self.mail.pending or self.chat.pending) and not self.leaves_at
        if self.state in ("failed", "held") or redo_failed or owed:
            return 1
        return 3 if self.state == "published" and self.stand_ins else 0


class Result(Record):
    editions: list[EditionResult]
    sending_stopped: str | None = None
    restored: int = Field(0, exclude=True)
    """Messages that were owed in the backup that this data came from, and are held back."""

    @property
    def exit_code(self) -> int:
        codes = {edition.exit_code for edition in self.editions}
        return next((code for code in (1, 3) if code in codes), 0)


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
        partial(tasks.run_flow, row=row, job=job),
        settings,
        name=f"{row.briefing}-{row.slug}-{row.attempt}",
        scratch=settings.data_dir / "scratch" / row.briefing,
        seconds=settings.run_timeout,
        # The sample is served on loopback, which a proxy cannot reach.
        environment={"no_proxy": "*"} if job.sample else {},
    )


def result_of(db: Database, settings: Settings, run: Run) -> EditionResult:
    """Also sees to it that the files it names are there, and of the current revision."""
    with db.read() as connection:
        row = editions.get(connection, run.row.id)
        written = editions.as_written(connection, row)
        mail, chat = (outbox.tally(connection, row.id, chat=kind) for kind in (False, True))
        has_page = row.revision and row.state not in ("empty", "failed")
        edition = editions.read(connection, row.id, row.revision) if has_page else None
    if row.state == "published" and not run.made_now:
        row = row.but(cause=None, reason="")  # They are an earlier redo's.
    kept = Checkpoints(db, written)
    news, picks = kept.read("news", News) or News(), kept.read("picks", Picks) or Picks()
    # A model's stories may be other groups than code's, or from further down.
    own = [story for story in picks.stories if story.read]
    chosen = {item for story in own for item in story.items}
    shortlist = [*own, *(story for story in news.candidates if story.items[0] not in chosen)]
    result = EditionResult(
        briefing=row.briefing,
        kind=row.kind,
        date=row.date,
        state=row.state,
        cause=row.cause,
        reason=row.reason,
        made_now=run.made_now,
        items=row.items,
        failed_sources=row.failed_sources,
        candidates=[list(dict.fromkeys(i.url for i in story.items)) for story in shortlist],
        llm=run.spent,
        mail=mail,
        chat=chat,
        leaves_at=None if row.is_out(datetime.now(UTC)) else row.send_at,
    )
    if edition is None:
        return result
    files = ReportFiles(edition, settings, run.job.folder or folder_for(settings, row))
    # The run that made it wrote them, unless it was on another machine or came to nothing.
    if not run.made_now or row.cause:
        files.write()
    return _with_content(result, edition).but(files=files.paths)


def _with_content(result: EditionResult, edition: Edition) -> EditionResult:
    entries = {entry.id: entry for entry in edition.stories}
    language = edition.language_for()
    return result.but(
        written_by=edition.written_by,
        stand_ins=edition.stand_ins,
        stories=[
            StoryResult(
                headline=line.text,
                urls=[link.url for link in entries[line.about].links],
                update=entries[line.about].update,
            )
            for line in edition.leads()
        ],
        watched=[
            WatchedResult(
                name=e.name,
                headline=edition.watched_line(e, language),
                urls=[x.url for x in e.links],
            )
            for e in edition.watched
        ],
        projects=[
            ProjectResult(repo=p.repo, stars=p.stars, stars_gained=p.stars_gained)
            for p in edition.every_project
        ],
    )
