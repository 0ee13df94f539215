"""Polling sources between editions, for urgent news and lest a busy feed's short list lose any."""

import threading
import time
from datetime import UTC, datetime

from reporter.app import App
from reporter.errors import ReporterError
from reporter.settings import Settings
from reporter.store import sources
from reporter.store.database import Database

# An edition that is due at the start polls its sources itself.
FIRST_REST = 10


class Poller:
    def __init__(self, db: Database, stop: threading.Event) -> None:
        self._db, self._stop = db, stop
        self._not_before = time.monotonic() + FIRST_REST

    def poll_due(self, settings: Settings) -> None:
        if not settings.fetch.poll_minutes or time.monotonic() < self._not_before:
            return
        # Of many sources one is always due, and each round costs a process.
        self._not_before = time.monotonic() + 60 * settings.fetch.poll_minutes / 3
        named = [source for briefing in settings.briefings.values() for source in briefing.sources]
        with self._db.read() as connection:
            due = sources.due(connection, settings, named, datetime.now(UTC))
        app = App(settings, self._db)
        try:
            if due:
                app.collect_apart(self._stop)
            app.tell_urgent(stop=self._stop)
        except ReporterError:
            if not self._stop.is_set():
                raise
