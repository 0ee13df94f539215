"""How an edition stands after `once`: the record behind its summary, JSON and exit code."""

from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import Field

from reporter.editions.checkpoints import Checkpoints
from reporter.editions.findings import News
from reporter.editions.publishing import NOTHING_NEW
from reporter.records import Edition, Record, SourceFailure, State, Usage
from reporter.store import checkpoints, editions, outbox
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.outbox import MailCounts


class StoryOutcome(Record):
    headline: str
    urls: list[str]
    update: bool


class ProjectOutcome(Record):
    repo: str
    stars: int | None
    stars_gained: int | None


class Outcome(Record):
    briefing: str
    date: date
    state: State
    reason: str = ""
    made_now: bool
    written_by: Literal["model", "extraction"] = "extraction"
    stand_ins: dict[str, str] = Field(default_factory=dict)
    items: int
    failed_sources: tuple[SourceFailure, ...]
    stories: list[StoryOutcome] = Field(default_factory=list)
    candidates: list[list[str]] = Field(default_factory=list)
    projects: list[ProjectOutcome] = Field(default_factory=list)
    files: dict[str, dict[str, Path]] = Field(default_factory=dict)
    llm: Usage = Usage()
    """What this run spent."""
    mail: MailCounts = MailCounts()
    chat: MailCounts = MailCounts()

    @property
    def exit_code(self) -> int:
        redo_failed = self.state == "published" and self.reason not in ("", NOTHING_NEW)
        owed = self.mail.pending or self.chat.pending
        if self.state in ("failed", "held") or redo_failed or owed:
            return 1
        return 3 if self.state == "published" and self.stand_ins else 0


class Result(Record):
    editions: list[Outcome]
    sending_stopped: str | None = None

    @property
    def exit_code(self) -> int:
        codes = {outcome.exit_code for outcome in self.editions}
        return next((code for code in (1, 3) if code in codes), 0)


def outcome_of(db: Database, row: EditionRow, spent_before: Usage, made_now: bool) -> Outcome:
    with db.read() as connection:
        row = editions.get(connection, row.id)
        written = editions.as_written(connection, row)
        spent = checkpoints.usage(connection, row.id)
        mail, chat = (outbox.tally(connection, row.id, chat=kind) for kind in (False, True))
    news = Checkpoints(db, written).read("news", News) or News()
    since = {name: total - getattr(spent_before, name) for name, total in spent}
    return Outcome(
        briefing=row.briefing,
        date=row.date,
        state=row.state,
        reason=row.reason if made_now or row.state != "published" else "",
        made_now=made_now,
        items=row.items,
        failed_sources=row.failed_sources,
        candidates=[list(dict.fromkeys(i.url for i in story.items)) for story in news.candidates],
        llm=Usage(**since) if made_now else Usage(),
        mail=mail,
        chat=chat,
    )


def with_content(outcome: Outcome, edition: Edition, files: dict[str, dict[str, Path]]) -> Outcome:
    entries = {entry.id: entry for entry in edition.stories}
    page = next(iter(edition.pages.values()))
    # Full stories come before briefs, as on the page.
    leads = [line for role in ("headline", "brief") for line in page if line.role == role]
    projects = [*(entry.project for entry in edition.stories if entry.project), *edition.projects]
    return outcome.but(
        written_by=edition.written_by,
        stand_ins=edition.stand_ins,
        stories=[
            StoryOutcome(
                headline=line.text,
                urls=[link.url for link in entries[line.about].links],
                update=entries[line.about].update,
            )
            for line in leads
        ],
        projects=[
            ProjectOutcome(repo=p.repo, stars=p.stars, stars_gained=p.stars_gained)
            for p in projects
        ],
        files=files,
    )
