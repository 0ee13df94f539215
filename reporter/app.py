"""The use cases. The command line, the service and the pages parse, call these, and print.

Each returns a record, and none changes the environment, logging or standard output, so a server
may call them from any thread. What is slow to import is imported by the use case that needs it.
"""

import math
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from reporter.delivery.backlog import Retry, backlog, reopen
from reporter.editions import schedule
from reporter.editions.alerts import raise_alerts
from reporter.editions.lifecycle import Cleared, Offered
from reporter.editions.report_files import previews, write_files
from reporter.editions.schedule import Job
from reporter.editions.status import Status, read_status
from reporter.editions.transitions import apply, edition_lock, pass_time
from reporter.errors import ReporterError, StoreError, UsageError
from reporter.making import child
from reporter.making.checkpoints import Explanation, explanation
from reporter.making.child import Progress
from reporter.monitoring import check_in
from reporter.records import Edition, Finding, Kind, Usage
from reporter.running import runner, tasks
from reporter.running.runner import Result, result_of
from reporter.running.sample import sample_day
from reporter.settings import Settings
from reporter.store import editions, outbox, urgent
from reporter.store.database import Database, copy_database, retried, usable_folder
from reporter.store.editions import EditionRow
from reporter.store.erasure import delete_edition
from reporter.subscribers.signed_links import Links

if TYPE_CHECKING:
    from reporter.editing.editor import Editor
    from reporter.editing.overview import Overview
    from reporter.editing.teaching import Teaching
    from reporter.editions.search import Hit, Search
    from reporter.sources.polling import PollResult
    from reporter.writing.verifying import Claim

_WHAT = {"daily": "edition", "weekly": "weekly review"}
_EXPLANATIONS = {"daily": "explanation.json", "weekly": "explanation-weekly.json"}

_LONGEST_QUESTION = 500
# Shorter than in mid-run, since a database that has never answered may be a mistyped one.
_FIRST_WAIT = timedelta(seconds=30)


class App:
    """Cheap to make, so a server makes one from its open database and the settings of the moment.

    Otherwise the database is opened when it is first needed; use `with` to close it.
    """

    def __init__(self, settings: Settings, db: Database | None = None) -> None:
        self.settings = settings
        if db:
            self.db = db

    @cached_property
    def db(self) -> Database:
        return Database.open(self.settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "db" in vars(self):
            self.db.close()

    def named(self, briefing: str | None) -> list[str]:
        """That briefing's key, or every one."""
        return [self.settings.briefing_named(briefing)] if briefing else [*self.settings.briefings]

    # Making and sending

    def make(
        self, job: Job, progress: Progress | None = None, stop: threading.Event | None = None
    ) -> runner.Run:
        """Makes or finishes one edition, and owes its mail and any alert. Sends nothing."""
        with check_in(self.settings, job.briefing, job.kind) as monitor:
            run = runner.run(self.db, self.settings, job, stop, progress)
            monitor.ok = run.row.state not in ("failed", "held", "making")

        def offer() -> None:
            with self.db.write() as connection:
                apply(connection, self.settings, run.row.id, Offered())

        if not job.belated:
            retried(offer)
        return run

    def once(self, jobs: Sequence[Job], progress: Progress | None = None) -> Result:
        """Makes these editions, sends all that is owed, and says how each stands."""

        def checked(job: Job) -> Job:
            with self.db.read() as connection:
                latest = editions.recent(connection, job.briefing, kind=job.kind)
                published = editions.last_published(connection, job.briefing, kind=job.kind)
            job = schedule.in_order(job, self.settings.briefings[job.briefing], published, now)
            return schedule.redone(job, next(iter(latest), None))

        now = datetime.now(UTC)
        try:
            jobs = [
                retried(partial(checked, job), lambda: datetime.now(UTC) - now > _FIRST_WAIT)
                for job in jobs
            ]
            runs = [self.make(job, progress) for job in jobs]
        except UsageError:
            # One briefing's broken prompt or template must not keep back the others' mail.
            self.alert()
            self.send()
            raise
        retried(partial(pass_time, self.db, self.settings, min(job.as_of for job in jobs)))
        retried(self.alert)
        stopped = self.send()
        results = [retried(partial(result_of, self.db, self.settings, run)) for run in runs]
        restored = backlog(self.db, 0).restored
        return Result(editions=results, sending_stopped=stopped, restored=restored)

    def preview(self, jobs: Sequence[Job], progress: Progress | None = None) -> Result:
        """A dry run: on a copy of the database, leaving the report and its explanation."""
        settings, results = self.settings, []
        with tempfile.TemporaryDirectory(dir=usable_folder(settings.data_dir)) as scratch:
            trial = settings.for_a_dry_run(Path(scratch))
            with App(trial, copy_database(settings, Path(scratch))) as copy:
                for job in jobs:
                    with copy.db.write() as connection:
                        row = editions.begin(connection, job.briefing, job.date, job.kind)
                        apply(connection, trial, row.id, Cleared())
                    folder = job.folder or previews(settings, job.briefing)
                    run = runner.run(copy.db, trial, job.but(folder=folder), progress=progress)
                    if not job.sample:
                        found = explanation(copy.db, run.row).but(dry_run=True)
                        path = folder / _EXPLANATIONS[job.kind]
                        write_files({path: found.model_dump_json().encode()})
                    unsent = {"mail": outbox.MailCounts(), "chat": outbox.MailCounts()}
                    results.append(result_of(copy.db, trial, run).but(**unsent))
        return Result(editions=results)

    def sample(self, progress: Progress | None = None) -> Result:
        with sample_day(self.settings.data_dir) as (settings, as_of):
            [job] = schedule.jobs_for(settings, None, as_of)
            return App(settings).preview([job.but(sample=True, folder=settings.data_dir)], progress)

    def collect(self, briefing: str | None = None, *, due: bool = False) -> "PollResult":
        """Polls into the store every source, or those that are due, and makes no edition."""
        from reporter.sources.news import collect

        return collect(self.db, self.settings, self.named(briefing), due=due)

    def tell_urgent(self, briefing: str | None = None, stop: threading.Event | None = None) -> None:
        """Judges what polls have brought, and owes what cannot wait. Sends nothing."""
        settings, failures = self.settings, []
        for name in self.named(briefing):
            if not (one := settings.briefings[name]).urgent:
                continue
            with self.db.read() as connection:
                if not urgent.unjudged(connection, name, one, datetime.now(UTC)):
                    continue
            task = partial(tasks.tell_urgent, name=name)
            try:
                child.run_task(task, settings, name, settings.run_timeout, self.db.folder, stop)
            except ReporterError as error:  # It must not keep back another briefing's news.
                failures.append(error)
        if failures:
            raise failures[0]

    def alert(self, *, on_schedule: bool = False) -> None:
        """Owes the operator a mail for each trouble not yet told."""
        raise_alerts(self.db, self.settings, datetime.now(UTC), on_schedule=on_schedule)

    def discard(self, row: EditionRow) -> None:
        """Deletes an edition that a wrong clock dated in the future."""
        if not schedule.is_ahead(row, self.settings.briefings[row.briefing], datetime.now(UTC)):
            raise UsageError(f"The edition of {row.date} was not made in the future, and stays.")
        with edition_lock(self.db, row.briefing), self.db.write() as connection:
            delete_edition(connection, row.id)

    def send(self) -> str | None:
        """Tries all that is owed now, whatever pause it is in. Returns why it stopped, if so."""
        if not (self.settings.smtp or self.settings.chat):
            return None
        from reporter.delivery.sending import send_owed

        try:
            return send_owed(self.db, self.settings, resume=True)
        except StoreError as error:
            return str(error)

    def retry_mail(self, states: Sequence[str] = ()) -> Retry:
        """Sends what is owed, and with it the latest editions' mail that ended in these states."""
        before = reopen(self.db, self.settings, states)
        stopped = self.send()
        return Retry(before=before, left=sum(backlog(self.db, 0).owed.values()), stopped=stopped)

    def deliver(self, row: EditionRow, kind: str) -> tuple[outbox.MailCounts, str | None]:
        """Sends, and counts the mail of the revision that is now published. Also why it stopped."""
        stopped = self.send()
        with self.db.read() as connection:
            revision = editions.get(connection, row.id).published
            return outbox.tally(connection, row.id, kind=kind, revision=revision), stopped

    # Editing

    def find(
        self, briefing: str | None, day: date | None = None, kind: Kind = "daily"
    ) -> EditionRow:
        """That date's edition, or the latest."""
        name = self.settings.briefing_named(briefing)
        with self.db.read() as connection:
            if day:
                row = editions.find(connection, name, day, kind)
            else:
                row = next(iter(editions.recent(connection, name, kind=kind)), None)
        if row is None:
            raise UsageError(f"{name} has no {_WHAT[kind]} {f'of {day}' if day else 'yet'}.")
        return row

    def read(self, row: EditionRow) -> Edition:
        with self.db.read() as connection:
            return editions.read(connection, row.id, row.revision)

    def edition(self, edition_id: int) -> EditionRow | None:
        with self.db.read() as connection:
            return editions.with_id(connection, edition_id)

    def edit_links(self, row: EditionRow) -> dict[str, str | None]:
        """To the editor's page, by editor."""
        editors = self.settings.editors_of(row.briefing)
        if not (self.settings.web.public_url and editors):
            raise UsageError("The editor's page needs web.public_url and the briefing's editors.")
        links, now = Links(self.db, self.settings), datetime.now(UTC)
        language = self.settings.briefings[row.briefing].languages[0]
        return {editor: links.edit(row, editor, language, now) for editor in editors}

    def editor(self, row: EditionRow, name: str, patience: float = math.inf) -> "Editor":
        """To approve, send back, change or correct it in this editor's name."""
        from reporter.editing.editor import Editor

        return Editor(self.db, self.settings, row, name, patience)

    def overview(self, row: EditionRow) -> "Overview":
        from reporter.editing.overview import overview

        return overview(self.db, self.settings, row)

    def teaching(self, briefing: str | None) -> "Teaching":
        """To mark its stories "more" or "less", and to add pages to its next edition."""
        from reporter.editing.teaching import Teaching

        return Teaching(self.db, self.settings, self.settings.briefing_named(briefing))

    # Asking

    def published(
        self, briefing: str | None, day: date | None = None, kind: Kind = "daily"
    ) -> Edition:
        """That date's edition as readers have it, or the latest that they have."""
        name = self.settings.briefing_named(briefing)
        before = day + timedelta(1) if day and day < date.max else None
        with self.db.read() as connection:
            for row in editions.released(connection, name, before, limit=2, kind=kind):
                if row.is_out(datetime.now(UTC)) and day in (None, row.date):
                    return editions.read(connection, row.id, row.published)
        raise UsageError(f"{name} has published no {_WHAT[kind]} {f'of {day}' if day else 'yet'}.")

    def index(self, briefing: str | None = None) -> "Search":
        """Of that briefing, or of all."""
        from reporter.editions.search import Search

        return Search(self.db, self.settings, self.named(briefing))

    def search(
        self,
        query: str,
        briefing: str | None = None,
        since: date | None = None,
        limit: int = 100,
        *,
        items: bool = False,
    ) -> list["Hit"]:
        """What was printed with every word of the query, and with `items` what was collected."""
        index = self.index(briefing)
        return (index.everything if items else index.printed)(index.query(query), limit, since)

    def explain_latest(
        self, briefing: str | None, day: date | None = None, kind: Kind = "daily"
    ) -> Explanation:
        """That date's edition. With no date or no such edition, a later dry run comes first."""
        path = previews(self.settings, self.settings.briefing_named(briefing)) / _EXPLANATIONS[kind]
        trial = None
        with suppress(OSError, ValueError):  # There was none, or an older release made it.
            trial = Explanation.model_validate_json(path.read_bytes())
        try:
            row = self.find(briefing, day, kind)
        except UsageError:
            if trial and day in (None, trial.row.date):
                return trial
            raise
        if trial and not day and trial.row.updated > row.updated:
            return trial
        return explanation(self.db, row)

    def status(self, limit: int = 7) -> Status:
        return read_status(self.db, self.settings, datetime.now(UTC), limit=limit)

    def research(
        self,
        question: str,
        briefing: str | None = None,
        language: str | None = None,
        until: datetime | None = None,
        to: Sequence[str] = (),
    ) -> tuple[Path, Usage]:
        """A deep dive's Markdown file and its cost. Its mail is owed, and not yet sent."""
        from reporter.language.detection import language_of

        name, question = self.settings.briefing_named(briefing), " ".join(question.split())
        chosen, until = self.settings.briefings[name], until or datetime.now(UTC)
        if self.settings.llm is None:
            raise UsageError("A deep dive needs a model. Add an `llm` section to the settings.")
        if not 0 < len(question) <= _LONGEST_QUESTION:
            raise UsageError(f"Ask a question of at most {_LONGEST_QUESTION} characters.")
        if to and self.settings.smtp is None:
            raise UsageError("--to needs a mail server. Add an `smtp` section to the settings.")
        language = language or language_of(question)
        task = partial(
            tasks.research,
            briefing=name,
            question=question,
            language=chosen.languages[0] if language == "und" else language,
            until=until.replace(tzinfo=until.tzinfo or chosen.zone),
            to=to,
        )
        return child.run_task(
            task, self.settings, "research", self.settings.run_timeout, self.db.folder
        )

    def verify(self, claims: Sequence["Claim"]) -> list[list[Finding]]:
        """What stands against each claim after the checks in code and, if any, the reviewer."""
        if self.settings.llm and claims:
            return child.run_task(partial(tasks.verify, claims=claims), self.settings, "verify")
        from reporter.language.names import Glossary
        from reporter.writing.verifying import verified

        return verified(claims, Glossary.load())
