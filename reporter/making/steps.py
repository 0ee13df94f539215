"""What the flow's steps work with, and their way into the store."""

import logging
from datetime import UTC, datetime, time, timedelta

from reporter.editions.corrections import marked
from reporter.editions.lifecycle import (
    UNSETTLED,
    Collected,
    GaveUp,
    Reason,
    Superseded,
    Written,
    why_nothing,
)
from reporter.editions.report_files import ReportFiles, previews
from reporter.editions.schedule import Job
from reporter.editions.transitions import apply
from reporter.errors import ReporterError
from reporter.making.checkpoints import Checkpoints, News, Projects
from reporter.making.child import Context
from reporter.making.deep_dive import deep_dive
from reporter.making.gathering import Gathering
from reporter.records import Edition, Material, Told, remember
from reporter.store import checkpoints, editions, memory, restoring, teaching
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.writing.desk import Desk

log = logging.getLogger(__name__)


class Steps:
    def __init__(self, db: Database, context: Context, row: EditionRow, job: Job) -> None:
        self.db, self.row, self._job = db, row, job
        self.settings = settings = context.settings
        self.briefing = settings.briefings[row.briefing]
        self.cutoff = job.as_of.astimezone(self.briefing.zone)
        self.checkpoints = Checkpoints(db, row, context.progress)
        self.desk = Desk(settings, row.briefing, self.checkpoints, context.model_seconds, row.note)
        self.gathering = Gathering(db, settings, row, job.as_of, self.desk.glossary)

    def sent_back(self) -> Edition | None:
        """The draft as the editor left it, if this run is to write it again."""
        if not (self.row.note and self.row.revision):
            return None
        with self.db.read() as connection:
            return editions.read(connection, self.row.id, self.row.revision)

    def finished(self, edition: Edition) -> Edition:
        """A redo keeps the published edition's notices."""
        edition = edition.but(sample=self._job.sample)
        if not self.row.published:
            return edition
        with self.db.read() as connection:
            public = editions.read(connection, self.row.id, self.row.published)
        return marked(public, edition, self.row, datetime.now(UTC))

    def render(self, edition: Edition) -> None:
        """A redo's files take the published ones' place only when it is published itself."""
        aside = previews(self.settings, self.row.briefing) if self.row.published else None
        ReportFiles(edition, self.settings, self._job.folder or aside).write()

    def publish(self, edition: Edition, material: Material, news: News) -> None:
        """The revision, what it told and the mail that it owes are one transaction."""
        day, on_page = self.row.date, {entry.id for entry in edition.stories}
        stories = [story for story in material.stories if story.id in on_page]
        projects = [*material.projects, *(story.project for story in stories if story.project)]
        told = [remember(story, day) for story in stories] + [
            Told(date=day, repo=p.repo, release=p.release.tag if p.release else None)
            for p in projects
        ]
        listed = {event.id for event in edition.watched}
        told += (remember(e, day).but(watched=True) for e in material.watched if e.id in listed)
        hold = self._reason_to_hold(edition, len(material.stories)) or self._maybe_sent()
        with self.db.write() as connection:
            checkpoints.conclude(connection, self.row)
            revision = editions.add_revision(connection, self.row, edition)
            memory.keep(connection, self.row, told)
            collected = Collected(news.items, edition.failed_sources)
            event = Written(revision, self.cutoff, collected, self.briefing.approval, hold)
            row = apply(connection, self.settings, self.row.id, event)
            if row.revision != revision:
                return
            # A redo that readers will not get leaves what was added for the next edition.
            if not self.row.published or (row.published == revision and row.cutoff == self.cutoff):
                teaching.offered(connection, self.row, news.added)
            for earlier in editions.recent(
                connection,
                self.row.briefing,
                *UNSETTLED,
                before=day,
                limit=None,
                kind=self.row.kind,
            ):
                apply(connection, self.settings, earlier.id, Superseded())
        if self.row.published and row.published == revision:
            ReportFiles(edition, self.settings, self._job.folder).write()

    def _reason_to_hold(self, edition: Edition, chosen: int) -> Reason | None:
        if edition.stand_ins and self.briefing.on_model_failure == "hold":
            step, why = next(iter(edition.stand_ins.items()))
            if step in self.desk.failed_steps:
                return Reason("model_failed", f"the model failed at {step}: {why}")
            return Reason("gate_cut", why)
        for language in edition.pages:
            left = len(edition.leads(language))
            if left * 2 < chosen:
                text = f"the gate left {left} of {chosen} stories on the {language} page"
                return Reason("gate_cut", text)
        return None

    def _maybe_sent(self) -> Reason | None:
        """By the database that this one is a copy of. `once` may have run at any hour."""
        due = self.row.send_at or datetime.combine(self.row.date, time(), self.briefing.zone)
        with self.db.read() as connection:
            restored = restoring.restored_at(connection)
        # An older day is made only when the operator names it.
        unknown = restored - timedelta(days=7) <= due <= restored and not self.row.published
        if unknown and (self.settings.smtp or self.briefing.chat):
            why = "it was due before this backup was restored, so readers may have had it"
            return Reason("outdated", f"{why}; `reporter approve {self.row.options}` sends it")
        return None

    def dive_into_lead(self, edition: Edition) -> None:
        """After publishing, so that nothing here can cost readers their edition."""
        language, page = edition.language_for(), edition.page()
        lead = next((line.text for line in page if line.role == "headline"), None)
        with self.db.read() as connection:
            held = editions.get(connection, self.row.id).cause
        if held or not (self.briefing.deep_dive and self.desk.agents and lead):
            return
        try:
            path = deep_dive(
                self.db,
                self.settings,
                self.desk,
                question=lead,
                language=language,
                until=self.cutoff,
                to=self.briefing.deep_dive_to,
                occasion=str(self.row.date),
            )
        except ReporterError as error:
            log.warning("No deep dive today: %s", error)
        else:
            log.info("The deep dive is in %s", path)

    def stand_down(self, news: News, projects: Projects) -> None:
        failures = (*news.failures, *projects.failures)
        asked = news if self.briefing.has_news else projects
        reason = why_nothing(asked.answered, asked.failures, news.items)
        with self.db.write() as connection:
            checkpoints.conclude(connection, self.row)
            event = GaveUp(reason, Collected(news.items, failures))
            apply(connection, self.settings, self.row.id, event)
