"""Watches the outbox with a few reads, and sends when something in it is due."""

import threading
import time
from datetime import UTC, datetime

from reporter.delivery.sending import send_owed
from reporter.errors import DeliveryError
from reporter.service.duties import Failures
from reporter.settings import Settings
from reporter.store import leases, outbox
from reporter.store.database import Database

_LONGEST_REST = 60


class Sender:
    def __init__(self, db: Database, settings: Settings, stop: threading.Event) -> None:
        self._db, self._smtp, self._stop = db, settings.smtp, stop
        self._failures = Failures()
        self._left: dict[str, int] = {}
        self._rest, self._retry_at = 1, 0.0

    def send_due(self, settings: Settings) -> None:
        """A server that is down is asked less and less often, but anything new is tried at once."""
        # A corrected password need not sit out the pause that the wrong one earned.
        mended, self._smtp = settings.smtp != self._smtp, settings.smtp
        due = self._due()
        if not mended and (not due or (due == self._left and time.monotonic() < self._retry_at)):
            return
        self._left = due
        with self._failures.caught("Sending"):
            why = send_owed(self._db, settings, patience=0, stop=self._stop, resume=mended)
            self._left = self._due()
            if why and self._left and not self._stop.is_set():
                raise DeliveryError(why)
        self._rest = min(self._rest * 2, _LONGEST_REST) if "Sending" in self._failures else 1
        self._retry_at = time.monotonic() + self._rest

    def _due(self) -> dict[str, int]:
        """How much is owed on each channel with a message due, or in flight and maybe orphaned."""
        now, due = datetime.now(UTC), {}
        with self._db.read() as connection:
            for channel, count in outbox.owed_by_channel(connection).items():
                first = leases.next_due(connection, channel)
                if (first and first <= now) or leases.senders(connection, channel):
                    due[channel] = count
        return due
