"""Says when to look at what is due. It decides nothing, so a lost alarm costs a minute at most."""

import threading
import time
from datetime import UTC, datetime

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from reporter.editions.schedule import next_run
from reporter.settings import Briefing, Settings


class BriefingTrigger(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own crontab counts weekdays from Monday, and trips on clock changes."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return next_run(self.briefing, previous_fire_time or now).astimezone(UTC)


class Alarm:
    def __init__(self, *, tick: float = 60) -> None:
        self._tick = tick
        self._skew = time.time() - time.monotonic()
        self._rung = threading.Event()
        self._next_tick = 0.0
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            # Ringing is instant, so it needs no pool of threads.
            executors={"default": DebugExecutor()},
            job_defaults={"misfire_grace_time": None},
        )
        self._scheduler.start()

    def set(self, settings: Settings) -> None:
        """Rings now, and whenever one of these briefings is to start or be sent."""
        self._scheduler.remove_all_jobs()
        timed = (one.timed_for(kind) for one in settings.briefings.values() for kind in one.kinds)
        for briefing in timed:
            for lead in {briefing.lead_minutes, 0}:
                trigger = BriefingTrigger(briefing.model_copy(update={"lead_minutes": lead}))
                self._scheduler.add_job(self._rung.set, trigger)
        self._rung.set()

    def has_rung(self) -> bool:
        """True once for each ring, and once a tick whatever the wall clock does."""
        skew = time.time() - time.monotonic()
        if abs(skew - self._skew) > 1:
            # A suspend or a jump of the clock, which the scheduler's timer does not notice.
            self._skew = skew
            self._scheduler.wakeup()
        if not self._rung.is_set() and time.monotonic() < self._next_tick:
            return False
        self._rung.clear()
        self._next_tick = time.monotonic() + self._tick
        return True

    def close(self) -> None:
        self._scheduler.shutdown()
