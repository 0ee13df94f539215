"""How an edition stands after `once`: the record behind its summary, JSON and exit code."""

from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal

from pydantic import Field

from reporter.editions.checkpoints import Checkpoints
from reporter.editions.findings import News
from reporter.editions.report_files import ReportFiles, folder_for
from reporter.editions.runner import Run
from reporter.records import Cause, Edition, Kind, Picks, Record, SourceFailure, State, Usage
from reporter.settings import Settings
from reporter.store import editions, outbox
from reporter.store.database import Database
from reporter.store.outbox import MailCounts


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


class Delivery(Record):
    mail: MailCounts
    stopped: str | None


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
    language, page = next(iter(edition.pages.items()))
    # Full stories come before briefs, as on the page.
    leads = [line for role in ("headline", "brief") for line in page if line.role == role]
    projects = [*(entry.project for entry in edition.stories if entry.project), *edition.projects]
    return result.but(
        written_by=edition.written_by,
        stand_ins=edition.stand_ins,
        stories=[
            StoryResult(
                headline=line.text,
                urls=[link.url for link in entries[line.about].links],
                update=entries[line.about].update,
            )
            for line in leads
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
            ProjectResult(repo=p.repo, stars=p.stars, stars_gained=p.stars_gained) for p in projects
        ],
    )
