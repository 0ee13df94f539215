"""`reporter once`: make the day's editions, or finish them, and send what is owed."""

from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from typing import Literal

from reporter.editions.alerts import raise_alerts
from reporter.editions.checkpoints import Progress
from reporter.editions.job import Job
from reporter.editions.publishing import owe
from reporter.editions.results import Result
from reporter.errors import UsageError
from reporter.monitoring import check_in
from reporter.service.editor import release_overdue
from reporter.service.making import Made, make
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database


def jobs_for(
    settings: Settings, name: str | None, as_of: datetime | None, redo: bool = False
) -> list[Job]:
    """A time with no zone is in the briefing's own."""
    jobs = []
    for key in [settings.briefing_named(name)] if name else settings.briefings:
        zone, moment = settings.briefings[key].zone, as_of or datetime.now(UTC)
        moment = moment.replace(tzinfo=moment.tzinfo or zone)
        day = moment.astimezone(zone).date()
        jobs.append(Job(briefing=key, date=day, as_of=moment.astimezone(UTC), redo=redo))
    return jobs


def run_once(settings: Settings, jobs: Sequence[Job], progress: Progress | None) -> Result:
    with closing(Database.open(settings)) as db:
        jobs = [_in_order(db, settings, job) for job in jobs]
        made: list[Made] = []
        try:
            made.extend(_watched(db, settings, job, progress) for job in jobs)
        except UsageError:
            # One briefing's broken prompt or template must not keep back the others' mail.
            _deliver(db, settings, made)
            raise
        release_overdue(db, settings, min(job.as_of for job in jobs))
        stopped = _deliver(db, settings, made)
        return Result(editions=[one.outcome(db, settings) for one in made], sending_stopped=stopped)


def _deliver(db: Database, settings: Settings, made: Sequence[Made]) -> str | None:
    with db.write() as connection:
        for one in made:
            # Recipients or a mail server may have been configured since it was published.
            if (row := editions.get(connection, one.row.id)).state == "published":
                owe(connection, settings, row)
    raise_alerts(db, settings, datetime.now(UTC))
    return send(db, settings)


def send(db: Database, settings: Settings) -> str | None:
    """Tries at once, whatever stopped the last run, and returns why it stopped if it did."""
    if not (settings.smtp or settings.chat):
        return None
    from reporter.delivery.sending import patience_of, send_owed

    return send_owed(db, settings, patience=patience_of(settings), resume=True)


def _in_order(db: Database, settings: Settings, job: Job) -> Job:
    now = datetime.now(UTC)
    with db.read() as connection:
        latest = editions.last_published(connection, job.briefing)
    if job.date > now.astimezone(settings.briefings[job.briefing].zone).date():
        raise UsageError(f"{job.briefing}: {job.date} is in the future. Preview it with --dry-run.")
    if latest and job.date < latest.date:
        raise UsageError(
            f"{job.briefing}: {job.date} is before the latest edition, of {latest.date}. "
            "Preview it with --dry-run."
        )
    # A cut-off later today would lose what is published until then.
    return job.but(as_of=min(job.as_of, now))


def _watched(db: Database, settings: Settings, job: Job, progress: Progress | None) -> Made:
    def meanwhile(step: str, event: Literal["started", "done"]) -> None:
        if progress:
            progress(step, event)
        if (step, event) == ("collect_news", "started") and settings.smtp:
            _get_ready_to_send(settings)

    with check_in(settings, job.briefing) as monitor:
        made = make(db, settings, job, meanwhile)
        monitor.ok = made.row.state not in ("failed", "held")
    return made


def _get_ready_to_send(settings: Settings) -> None:
    """This process only waits for its child now, so it loads what it will need afterwards."""
    from reporter.render.templates import Templates

    import_module("reporter.delivery.sending")
    Templates(settings.overrides).get_ready()
