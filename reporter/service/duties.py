"""What the service does again and again: wake, make editions, poll and send."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from reporter.app import App
from reporter.delivery.sending import send_owed, tidy
from reporter.editions import schedule
from reporter.editions.schedule import Job, next_run
from reporter.editions.transitions import offer_fresh
from reporter.errors import DeliveryError, ReporterError
from reporter.making.child import run_task
from reporter.monitoring import check_in, logged_as, report_error
from reporter.records import Kind, slug
from reporter.running import tasks
from reporter.settings import Briefing, Settings
from reporter.store import editions, outbox, sources
from reporter.store.database import Database
from reporter.store.editions import EditionRow

log = logging.getLogger(__name__)

AT_ONCE = 3
"""Each run is a process of about 250 MB. Its `run_timeout` starts when its turn comes."""
_TROUBLE = ("failed", "held")
# An edition that is due at the start polls its sources itself.
FIRST_REST = 10
_LONGEST_REST = 60


class Failures:
    """What is failing now, by task. A failure is told once, and never ends the service."""

    def __init__(self) -> None:
        self._latest: dict[str, str] = {}

    def __contains__(self, task: str) -> bool:
        return task in self._latest

    @contextmanager
    def caught(self, task: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._latest.get(task) != repr(error):
                self._latest[task] = repr(error)
                unforeseen = not isinstance(error, ReporterError)
                log.error("%s failed: %s", task, error, exc_info=unforeseen)
                report_error(error)
        else:
            self.clear(task)

    def clear(self, task: str) -> None:
        if self._latest.pop(task, None):
            log.info("%s works again.", task)


class Duty(threading.Thread):
    """Calls `step` until `stop` is set, resting `every` seconds in between."""

    def __init__(
        self, name: str, step: Callable[[], None], stop: threading.Event, *, every: float
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._step, self._stopping, self._every = step, stop, every
        self._failures = Failures()
        self._last_done = time.monotonic()

    def run(self) -> None:
        while not self._stopping.is_set():
            with self._failures.caught(self.name):
                self._step()
            self._last_done = time.monotonic()
            self._stopping.wait(self._every)

    def beat(self) -> None:
        """For a step that may take hours, to show that it is getting on."""
        self._last_done = time.monotonic()
        self._failures.clear(self.name)

    def problem(self, *, patience: float) -> str | None:
        """Gives no cause, since anyone may ask. The log has it."""
        if time.monotonic() - self._last_done > patience:
            return f"{self.name} is stuck."
        return f"{self.name} is failing." if self.name in self._failures else None


class BriefingTrigger(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own crontab counts weekdays from Monday, and trips on clock changes."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return next_run(self.briefing, previous_fire_time or now).astimezone(UTC)


class Alarm:
    """Says when to look at what is due. It decides nothing: a lost ring costs a minute at most."""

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


class Runs:
    """A thread for each briefing that is due, and a few at work at once."""

    def __init__(self, db: Database, stop: threading.Event) -> None:
        self._db, self._stop = db, stop
        self._threads: dict[str, threading.Thread] = {}
        self._checked_in: dict[tuple[str, Kind], datetime] = {}
        self._failures = Failures()
        self._turns = threading.Semaphore(AT_ONCE)

    def start_due(self, settings: Settings, now: datetime) -> None:
        for name, briefing in settings.briefings.items():
            running = name in self._threads and self._threads[name].is_alive()
            kinds = [k for k in briefing.kinds if schedule.open_slot(briefing.timed_for(k), now)]
            if kinds and not running:
                attend = partial(self._attend, settings, name, kinds, now)
                self._threads[name] = threading.Thread(target=attend, name=name, daemon=True)
                self._threads[name].start()

    def join(self) -> None:
        for thread in list(self._threads.values()):
            thread.join()

    def _attend(self, settings: Settings, name: str, kinds: list[Kind], now: datetime) -> None:
        """The daily comes first, so that a review due with it neither delays nor misses it."""
        for kind in kinds:
            what = "briefing" if kind == "daily" else "weekly review"
            with self._failures.caught(f"The {name} {what}"):
                latest = self._latest(settings, name, kind, now)
                if slot := schedule.due(settings.briefings[name].timed_for(kind), latest, now):
                    job = Job(briefing=name, kind=kind, date=slot.date, as_of=now)
                    self._in_turn(settings, job.but(send_at=slot.send_at), latest)
                elif latest and self._monitor_waits(settings, name, kind, now):
                    self._checked_in[name, kind] = now
                    with check_in(settings, name, kind) as outcome:
                        outcome.ok = latest.state not in _TROUBLE

    def _in_turn(self, settings: Settings, job: Job, seen: EditionRow | None) -> None:
        name, kind = job.briefing, job.kind
        with self._turns, self._db.lock(f"schedule-{name}", wait=False) as ours:
            # Another replica may have made it meanwhile, or just have failed to.
            wanted = ours and not self._stop.is_set()
            if wanted and self._latest(settings, name, kind, job.as_of) == seen:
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


class Poller:
    """Polls between editions, for urgent news and lest a busy feed's short list lose any."""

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
        try:
            if due:  # In a process that takes the parsers' memory with it when it ends.
                seconds = settings.run_timeout
                run_task(tasks.collect, settings, "collect", seconds, self._db.folder, self._stop)
            App(settings, self._db).tell_urgent(stop=self._stop)
        except ReporterError:
            if not self._stop.is_set():
                raise


class Sender:
    """Watches the outbox with a few reads, and sends when something in it is due."""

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
                first = outbox.next_due(connection, channel)
                if (first and first <= now) or outbox.senders(connection, channel):
                    due[channel] = count
        return due
