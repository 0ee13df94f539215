"""One run at one edition: its desk, its sources and its way into the store."""

import logging
from collections.abc import Mapping
from datetime import datetime
from importlib import import_module
from pathlib import Path
from threading import Thread

from reporter.editions import publishing
from reporter.editions.checkpoints import Checkpoints, Progress
from reporter.editions.deep_dive import deep_dive
from reporter.editions.findings import News, Projects
from reporter.editions.gathering import Gathering
from reporter.errors import ReporterError
from reporter.language.names import Glossary
from reporter.records import Edition, Entry, Line, Material, Told, Verdict
from reporter.render.files import write_files
from reporter.render.templates import Templates
from reporter.settings import Settings
from reporter.store import checkpoints, editions, memory, outbox
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.stories.memory import remember
from reporter.stories.outlets import link
from reporter.stories.trends import count_themes
from reporter.writing.tasks import model_tasks
from reporter.writing.writer import Writer

log = logging.getLogger(__name__)


class Run:
    def __init__(
        self,
        db: Database,
        settings: Settings,
        row: EditionRow,
        *,
        cutoff: datetime,
        folder: Path,
        sample: bool,
        model_seconds: float,
        progress: Progress,
    ) -> None:
        self.db, self.settings, self.row = db, settings, row
        self.cutoff, self.folder, self._sample = cutoff, folder, sample
        self.briefing = settings.briefings[row.briefing]
        self.glossary = Glossary.load(settings.overrides)
        self.book = Checkpoints(db, row, progress)
        self.gathering = Gathering(db, settings, row, cutoff, self.glossary)
        self.crews = None
        if settings.llm:
            self.crews = model_tasks(settings, row.briefing, self.book, model_seconds, row.note)
        self.desk = Writer(self.briefing, self.glossary, self.crews)

    def get_ready(self) -> None:
        """Loads what later steps need, in the background, while a model or a site is awaited."""

        def load() -> None:
            if self.briefing.read_articles:
                import_module("trafilatura")
            Templates(self.settings.overrides).get_ready()

        Thread(target=load, daemon=True).start()

    def edition(
        self,
        material: Material,
        pages: Mapping[str, tuple[Line, ...]],
        verdicts: tuple[Verdict, ...],
        **facts: object,
    ) -> Edition:
        lines = [line for page in pages.values() for line in page]
        on_page = {line.about for line in lines}
        return Edition(
            briefing=self.row.briefing,
            titles={language: self.briefing.title_in(language) for language in pages},
            date=self.row.date,
            cutoff=self.cutoff,
            timezone=self.briefing.timezone,
            pages=dict(pages),
            stories=tuple(
                Entry(
                    id=story.id,
                    links=tuple({item.url: link(item) for item in story.items}.values()),
                    update=story.update,
                    project=story.project,
                )
                for story in material.stories
                if story.id in on_page
            ),
            projects=material.projects,
            themes=material.themes,
            evidence=material.evidence,
            verdicts=verdicts,
            written_by="model" if any(line.by == "model" for line in lines) else "extraction",
            stand_ins=self.desk.stand_ins,
            sample=self._sample,
        ).but(**facts)

    def render(self, edition: Edition) -> None:
        write_files(edition, self.folder, Templates(self.settings.overrides))

    def publish(self, edition: Edition, material: Material, news: News) -> None:
        """The revision, what it told and the mail that it owes are one transaction."""
        day, on_page = self.row.date, {entry.id for entry in edition.stories}
        stories = [story for story in material.stories if story.id in on_page]
        projects = [*material.projects, *(story.project for story in stories if story.project)]
        told = [remember(story, day) for story in stories] + [
            Told(date=day, repo=p.repo, release=p.release.tag if p.release else None)
            for p in projects
        ]
        themes = count_themes(news.candidates, self.glossary)
        hold = publishing.reason_to_hold(edition, len(material.stories), self.briefing)
        with self.db.write() as connection:
            checkpoints.conclude(connection, self.row)
            if hold and self.row.published:
                publishing.give_up(connection, self.row, "held", hold)
                return
            # Those who had the edition will not get this revision, so its later news stays untold.
            mailed = outbox.tally(connection, self.row.id).sent
            cutoff = self.row.cutoff if mailed else self.cutoff
            if cutoff == self.cutoff:
                memory.keep(connection, self.row, told, themes)
            editions.add_revision(connection, self.row, edition)
            row = editions.update(
                connection,
                self.row.id,
                cutoff=cutoff,
                items=news.items,
                failed_sources=edition.failed_sources,
            )
            publishing.submit(connection, self.settings, row, hold)

    def dive_into_lead(self, edition: Edition) -> None:
        """After publishing, so that nothing here can cost readers their edition."""
        language, page = next(iter(edition.pages.items()))
        lead = next((line.text for line in page if line.role == "headline"), None)
        with self.db.read() as connection:
            reason_held = editions.get(connection, self.row.id).reason
        if reason_held or not (self.briefing.deep_dive and self.crews and lead):
            return
        try:
            path = deep_dive(
                self.db,
                self.settings,
                self.row.briefing,
                self.crews,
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
        quiet = news.answered if self.briefing.has_news else projects.answered
        causes = "; ".join(f"{failure.source}: {failure.reason}" for failure in failures)
        with self.db.write() as connection:
            checkpoints.conclude(connection, self.row)
            if not self.row.published:
                editions.update(connection, self.row.id, items=news.items, failed_sources=failures)
            if quiet:
                publishing.give_up(connection, self.row, "empty", publishing.NOTHING_NEW)
            else:
                publishing.give_up(connection, self.row, "failed", f"no source answered: {causes}")
