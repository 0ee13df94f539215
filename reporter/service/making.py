"""Making an edition for someone who waits, and telling them what came of it."""

from typing import Literal

from reporter.editions.checkpoints import Progress
from reporter.editions.job import Job
from reporter.editions.publishing import report_folder
from reporter.editions.results import Outcome, outcome_of, with_content
from reporter.editions.runner import make_edition
from reporter.records import Record, Usage
from reporter.settings import Settings
from reporter.store import checkpoints, editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow


class Made(Record):
    job: Job
    row: EditionRow
    spent_before: Usage
    ran: bool

    def outcome(self, db: Database, settings: Settings) -> Outcome:
        outcome = outcome_of(db, self.row, self.spent_before, self.ran)
        if not self.row.revision or outcome.state in ("empty", "failed"):
            return outcome
        with db.read() as connection:
            edition = editions.read(connection, self.row.id, self.row.revision)
        folder = self.job.folder or report_folder(settings, self.job.briefing)
        files = {
            language: {
                kind: folder / f"{edition.date}.{language}.{suffix}"
                for kind, suffix in (("markdown", "md"), ("html", "html"))
            }
            for language in edition.pages
        }
        # The run that made it wrote them, unless it was on another machine or came to nothing.
        if not self.ran or outcome.reason:
            from reporter.render.files import write_files
            from reporter.render.templates import Templates

            write_files(edition, folder, Templates(settings.overrides))
        if settings.smtp is None:
            from reporter.delivery.preview import write_preview

            for language, path in zip(files, write_preview(edition, settings, folder), strict=True):
                files[language]["mail"] = path
        return with_content(outcome, edition, files)


def make(db: Database, settings: Settings, job: Job, progress: Progress | None) -> Made:
    with db.read() as connection:
        before = editions.find(connection, job.briefing, job.date)
        spent = checkpoints.usage(connection, before.id) if before else Usage()
    steps: list[str] = []

    def noted(step: str, event: Literal["started", "done"]) -> None:
        steps.append(step)
        if progress:
            progress(step, event)

    row = make_edition(db, settings, job, progress=noted)
    assert row
    return Made(job=job, row=row, spent_before=spent, ran=job.redo or bool(steps))
