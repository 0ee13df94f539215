"""The service's runs: a thread for each briefing that is due, so that none waits for another."""

import logging
import threading
from datetime import datetime

from reporter.app import App
from reporter.editions import schedule
from reporter.editions.schedule import Job
from reporter.monitoring import check_in, logged_as
from reporter.service.duties import Failures
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database

log = logging.getLogger(__name__)

_TROUBLE = ("failed", "held")


class Runs:
    def __init__(self, db: Database, stop: threading.Event) -> None:
        self._db, self._stop = db, stop
        self._threads: dict[str, threading.Thread] = {}
        self._checked_in: dict[str, datetime] = {}
        self._failures = Failures()

    def start_due(self, settings: Settings, now: datetime) -> None:
        for name, briefing in settings.briefings.items():
            running = name in self._threads and self._threads[name].is_alive()
            if not running and schedule.open_slot(briefing, now):
                self._threads[name] = threading.Thread(
                    target=self._attend, args=(settings, name, now), name=name, daemon=True
                )
                self._threads[name].start()

    def join(self) -> None:
        for thread in list(self._threads.values()):
            thread.join()

    def _attend(self, settings: Settings, name: str, now: datetime) -> None:
        # One replica decides at a time, or a run that has just failed would be repeated at once.
        with (
            self._failures.caught(f"The {name} briefing"),
            self._db.lock(f"schedule-{name}", wait=False) as ours,
        ):
            if ours:
                self._decide(settings, name, now)

    def _decide(self, settings: Settings, name: str, now: datetime) -> None:
        briefing = settings.briefings[name]
        with self._db.read() as connection:
            latest = next(iter(editions.recent(connection, name)), None)
        if slot := schedule.due(briefing, latest, now):
            self._checked_in[name] = now
            self._make(
                settings, Job(briefing=name, date=slot.date, as_of=now, send_at=slot.send_at)
            )
        elif latest and self._monitor_waits(settings, name, now):
            self._checked_in[name] = now
            with check_in(settings, name) as outcome:
                outcome.ok = latest.state not in _TROUBLE

    def _monitor_waits(self, settings: Settings, name: str, now: datetime) -> bool:
        """Sentry expects a word at the scheduled time, even of an edition that was made early."""
        slot, last = schedule.open_slot(settings.briefings[name], now), self._checked_in.get(name)
        return slot is not None and slot.send_at <= now and (last is None or last < slot.send_at)

    def _make(self, settings: Settings, job: Job) -> None:
        app = App(settings, self._db)
        with logged_as(f"{job.briefing}-{job.date}"):
            log.info("The edition is due.")
            row = app.make(job, stop=self._stop).row
            level = logging.WARNING if row.state in (*_TROUBLE, "making") else logging.INFO
            log.log(level, "The run ended: %s", ", ".join(filter(None, (row.state, row.reason))))
        app.alert()
