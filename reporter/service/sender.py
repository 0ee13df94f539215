"""Watches the outbox with a few reads, and sends when something in it is due."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime

from reporter.delivery.sending import send_owed, tidy
from reporter.editions.transitions import offer_fresh
from reporter.errors import DeliveryError
from reporter.service.duties import Failures
from reporter.settings import Settings
from reporter.store import leases, outbox
from reporter.store.database import Database

_LONGEST_REST = 60


class Sender:
    def __init__(self, db: Database, live: Callable[[], Settings], stop: threading.Event) -> None:
        self._db, self._live, self._stop = db, live, stop
        self._settings = live()
        self._failures = Failures()
        self._left: dict[str, int] = {}
        self._rest, self._retry_at, self._tidied = 1, 0.0, 0.0

    def send_due(self, beat: Callable[[], None] = lambda: None) -> None:
        """A server that is down is asked less and less often, but anything new is tried at once.

        Returns early when the settings change. Raises only what is no fault of a channel's.
        """
        before, settings = self._settings, self._live()
        changed = settings is not before
        if not changed and not self._has_work():
            return

        def stopped() -> bool:
            return self._stop.is_set() or self._live() is not settings

        if settings.smtp and not before.smtp:
            offer_fresh(self._db, settings, datetime.now(UTC))
        # A corrected password need not sit out the pause that the wrong one earned.
        mended = (settings.smtp, settings.chat) != (before.smtp, before.chat)
        why = send_owed(self._db, settings, patience=0, stopped=stopped, resume=mended, beat=beat)
        self._settings, self._left = settings, self._due()
        with self._failures.caught("Sending"):
            if why and self._left and not stopped():
                raise DeliveryError(why)
        self._rest = min(self._rest * 2, _LONGEST_REST) if "Sending" in self._failures else 1
        self._retry_at = time.monotonic() + self._rest

    def _has_work(self) -> bool:
        if abs(time.time() - self._tidied) > _LONGEST_REST:  # Also after a step of the clock.
            tidy(self._db, self._settings)
            self._tidied = time.time()
        due = self._due()
        return bool(due) and (due != self._left or time.monotonic() >= self._retry_at)

    def _due(self) -> dict[str, int]:
        """How much is owed on each channel with a message due, or in flight and maybe orphaned."""
        now, due = datetime.now(UTC), {}
        with self._db.read() as connection:
            for channel, count in outbox.owed_by_channel(connection).items():
                first = leases.next_due(connection, channel)
                if (first and first <= now) or leases.senders(connection, channel):
                    due[channel] = count
        return due
