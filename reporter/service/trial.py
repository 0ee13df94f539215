"""Runs that leave no trace but their report: a dry run, and the sample."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

from reporter.editions.checkpoints import Progress
from reporter.editions.job import Job
from reporter.editions.results import Result
from reporter.editions.sample import sample_day
from reporter.service.making import make
from reporter.service.once import jobs_for
from reporter.settings import Settings
from reporter.store import editions, outbox
from reporter.store.copying import copy_database
from reporter.store.database import usable_folder


def dry_run(settings: Settings, jobs: Sequence[Job], progress: Progress | None) -> Result:
    with TemporaryDirectory(dir=usable_folder(settings.data_dir)) as scratch:
        folder = Path(scratch)
        unattended = {
            name: briefing.model_copy(update={"approval": False, "chat": (), "deep_dive": False})
            for name, briefing in settings.briefings.items()
        }
        apart = {"data_dir": folder, "database_url": None, "smtp": None, "briefings": unattended}
        trial, previews = settings.model_copy(update=apart), settings.data_dir / "previews"
        with closing(copy_database(settings, folder)) as db:
            outcomes = []
            for job in jobs:
                with db.write() as connection:
                    _set_aside(connection, job)
                preview = job.but(folder=job.folder or previews / job.briefing)
                outcome = make(db, trial, preview, progress).outcome(db, trial)
                outcomes.append(outcome.but(mail=outbox.MailCounts(), chat=outbox.MailCounts()))
            return Result(editions=outcomes)


def run_sample(settings: Settings, progress: Progress | None) -> Result:
    with sample_day(settings.data_dir, settings.overrides) as (sample, as_of):
        jobs = jobs_for(sample, None, as_of)
        return dry_run(sample, [j.but(sample=True, folder=sample.data_dir) for j in jobs], progress)


def _set_aside(connection: Connection, job: Job) -> None:
    """In the copy, so that the day's edition is made afresh whatever became of it."""
    row = editions.begin(connection, job.briefing, job.date)
    afresh = {"state": "making", "revision": 0, "published": 0, "attempt": row.attempt + 1}
    editions.update(connection, row.id, note="", **afresh)
