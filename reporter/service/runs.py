"""The service's runs: a thread for each briefing that is due, and a few at work at once."""

import logging
import threading
from datetime import datetime, timedelta

from reporter.app import App
from reporter.editions import schedule
from reporter.editions.schedule import Job
from reporter.monitoring import check_in, logged_as
from reporter.records import Kind, slug
from reporter.service.duties import Failures
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow

log = logging.getLogger(__name__)

AT_ONCE = 3
"""Each run is a process of about 250 MB. Its `run_timeout` starts when its turn comes."""
_TROUBLE = ("failed", "held")


class Runs:
    def __init__(self, db: Database, stop: threading.Event) -> None:
        self._db, self._stop = db, stop
        self._threads: dict[str, threading.Thread] = {}
        self._checked_in: dict[tuple[str, Kind], datetime] = {}
        self._failures = Failures()
        self._turns = threading.Semaphore(AT_ONCE)

    def start_due(self, settings: Settings, now: datetime) -> None:
        for name, briefing in settings.briefings.items():
            running = name in self._threads and self._threads[name].is_alive()
            kinds = [
                one for one in briefing.kinds if schedule.open_slot(briefing.timed_for(one), now)
            ]
            if kinds and not running:
                self._threads[name] = threading.Thread(
                    target=self._attend_to_all,
                    args=(settings, name, kinds, now),
                    name=name,
                    daemon=True,
                )
                self._threads[name].start()

    def join(self) -> None:
        for thread in list(self._threads.values()):
            thread.join()

    def _attend_to_all(
        self, settings: Settings, name: str, kinds: list[Kind], now: datetime
    ) -> None:
        """The daily comes first, so that a review due with it neither delays nor misses it."""
        for kind in kinds:
            self._attend(settings, name, kind, now)

    def _attend(self, settings: Settings, name: str, kind: Kind, now: datetime) -> None:
        with self._failures.caught(
            f"The {name} {'briefing' if kind == 'daily' else 'weekly review'}"
        ):
            latest = self._latest(settings, name, kind, now)
            if slot := schedule.due(settings.briefings[name].timed_for(kind), latest, now):
                job = Job(briefing=name, kind=kind, date=slot.date, as_of=now, send_at=slot.send_at)
                self._in_turn(settings, job, latest)
            elif latest and self._monitor_waits(settings, name, kind, now):
                self._checked_in[name, kind] = now
                with check_in(settings, name, kind) as outcome:
                    outcome.ok = latest.state not in _TROUBLE

    def _in_turn(self, settings: Settings, job: Job, seen: EditionRow | None) -> None:
        name, kind = job.briefing, job.kind
        with self._turns, self._db.lock(f"schedule-{name}", wait=False) as ours:
            # Another replica may have made it meanwhile, or just have failed to.
            if (
                ours
                and not self._stop.is_set()
                and self._latest(settings, name, kind, job.as_of) == seen
            ):
                self._checked_in[name, kind] = job.as_of
                self._make(settings, job)

    def _latest(
        self, settings: Settings, name: str, kind: Kind, now: datetime
    ) -> EditionRow | None:
        """What a clock that was ahead left unpublished does not stand in the way."""
        briefing = settings.briefings[name]
        started = now + timedelta(minutes=briefing.lead_minutes)
        beyond = started.astimezone(briefing.zone).date() + timedelta(days=1)
        with self._db.read() as connection:
            published = editions.last_published(connection, name, kind=kind)
            if published and published.date >= beyond:
                return published
            return next(iter(editions.recent(connection, name, before=beyond, kind=kind)), None)

    def _monitor_waits(self, settings: Settings, name: str, kind: Kind, now: datetime) -> bool:
        """Sentry expects a word at the scheduled time, even of an edition that was made early."""
        slot = schedule.open_slot(settings.briefings[name].timed_for(kind), now)
        last = self._checked_in.get((name, kind))
        return slot is not None and slot.send_at <= now and (last is None or last < slot.send_at)

    def _make(self, settings: Settings, job: Job) -> None:
        app = App(settings, self._db)
        with logged_as(f"{job.briefing}-{slug(job.date, job.kind)}"):
            log.info("The edition is due.")
            row = app.make(job, stop=self._stop).row
            level = logging.WARNING if row.state in (*_TROUBLE, "making") else logging.INFO
            log.log(level, "The run ended: %s", ", ".join(filter(None, (row.state, row.reason))))
        app.alert()
