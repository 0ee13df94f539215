"""A service's mornings under seeded trouble. All is real but the making of an edition's text."""

import random
import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import patch

from reporter.app import App
from reporter.editions.lifecycle import Collected, GaveUp, Written, why_nothing
from reporter.editions.transitions import apply, pass_time
from reporter.errors import ReporterError, StoreError
from reporter.records import Line, SourceFailure
from reporter.service import duties
from reporter.service.duties import Runs, Sender
from reporter.settings import Settings
from reporter.store import checkpoints, editions, outbox, subscribers
from tests.support.delivery import readers
from tests.support.editions import edition
from tests.support.faults import after_message, drop_connections
from tests.support.smtp import DROP, LOSE_REPLY

START = datetime(2026, 3, 10, 8, tzinfo=UTC)
READERS, OPERATOR, CONNECTIONS = readers(5), "ops@example.com", 2
FEEDS = [f"http://127.0.0.1:9/{number}" for number in range(3)]
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Mornings:
    """Put `run_child` in the place of `child.run`."""

    def __init__(self, db, server, clock, seed=0, url=None):
        self.db, self.server, self.clock, self.url = db, server, clock, url
        self.random, self.weather, self.faults = random.Random(seed), "news", 0
        self.quiet_days, self.steps, self.uptime = set(), [], 0.0
        self.configure()
        self.restart()
        with db.write() as connection:
            subscribers.merge(connection, (subscribers.Subscriber(to, "ai") for to in READERS))

    def configure(self, key="ai", briefing=None, **changes):
        # Under a wrong key it is due once in four years, so that it makes no editions of its own.
        when = {"schedule": "08:00" if key == "ai" else "0 8 29 2 *"}
        given = {
            "data_dir": self.db.folder,
            "operator": OPERATOR,
            "smtp": self.server.settings(connections=CONNECTIONS),
            "briefings": {key: {"topic": "AI", "feeds": FEEDS, **when, **(briefing or {})}},
        }
        self.settings = Settings(**given | changes)

    def restart(self):
        stop = threading.Event()
        self.runs, self.sender = Runs(self.db, stop), Sender(self.db, lambda: self.settings, stop)

    def run_child(self, orders, **_):
        row, job = orders.task.keywords["row"], orders.task.keywords["job"]
        if self.weather == "crash":
            raise ReporterError("the run ended with code -9")
        page = (Line(role="subject", text=f"News of {row.date}"),)
        with self.db.write() as connection:
            checkpoints.conclude(connection, row)
            if self.weather == "news":
                content = edition(date=row.date, pages={"en": page}, stories=(), projects=())
                revision = editions.add_revision(connection, row, content)
                event = Written(revision, job.as_of, Collected(1, ()))
            else:
                down = FEEDS[1:] if self.weather == "outage" else FEEDS[:1]
                failures = tuple(SourceFailure(source=feed, reason="HTTP 503") for feed in down)
                reason = why_nothing(len(FEEDS) - len(down), failures)
                event = GaveUp(reason, Collected(0, failures))
            apply(connection, orders.settings, row.id, event)
        if self.weather == "quiet":
            self.quiet_days.add(row.date)

    def tick(self, after=MINUTE):
        """What the service does each minute."""
        self.clock.shift(after)
        self.uptime += HOUR.total_seconds()
        now, app = datetime.now(UTC), App(self.settings, self.db)
        self.runs.start_due(self.settings, now)
        self.runs.join()
        for duty in (
            lambda: pass_time(self.db, self.settings, now),
            lambda: app.alert(on_schedule=True),
        ):
            with suppress(StoreError):
                duty()
        # The sender rests by the monotonic clock, which time travel does not move.
        clock = SimpleNamespace(time=time.time, monotonic=lambda: self.uptime)
        with suppress(StoreError), patch.object(duties, "time", clock):
            self.sender.send_due()

    def alerts(self):
        return [mail for mail in self.server.received if mail.to == OPERATOR]

    def copies(self):
        """By reader and date."""
        mails = (mail for mail in self.server.received if mail.to != OPERATOR)
        return Counter((mail.to, date.fromisoformat(mail.subject[-10:])) for mail in mails)

    # Trouble

    def bad_news_day(self):
        self.weather = self.random.choice(["quiet", "outage", "crash"])

    def failed_writes(self):
        fates = self.random.choices(["refused", "unconfirmed"], k=self.random.randint(1, 4))
        self.db.writes = [None] * self.random.randrange(12) + fates

    def mail_fault(self):
        stage, reply = self.random.choice(
            [("DATA", LOSE_REPLY), ("RCPT", DROP), ("RCPT", "451 4.3.0 Try later")]
        )
        self.faults += reply == LOSE_REPLY
        self.server.fail(stage, reply, to="reader", times=1)

    def dropped_connections(self):
        if self.url:
            self.faults += CONNECTIONS
            self._in_mid_list(lambda: drop_connections(self.url))

    def reload(self):
        slip = self.random.choice([{"key": "ia"}, {"smtp": None}, {"run_timeout": 500}])
        self._in_mid_list(lambda: self.configure(**slip))

    def clock_step(self):
        step = self.random.choice([365 * DAY, -365 * DAY, DAY, 3 * HOUR, -3 * HOUR])
        self.tick(step)
        self.clock.shift(-step)

    def downtime(self):
        self.clock.shift(self.random.choice([5 * HOUR, 14 * HOUR]))
        self.restart()

    def _in_mid_list(self, act):
        after_message(self.server, len(self.server.received) + self.random.randint(1, 3), act)

    # What must hold

    def live(self, days):
        """Each day has its troubles, and most are mended before the next."""
        troubles = [self.bad_news_day, self.failed_writes, self.mail_fault, self.reload]
        troubles += [self.dropped_connections, self.clock_step, self.downtime]
        self.tick()
        for day in range(1, days + 1):
            self.clock.move_to(START + day * DAY)
            for trouble in self.random.sample(troubles, self.random.randint(1, 3)):
                self.steps.append((day, trouble.__name__))
                trouble()
            self.tick()
            if self.settings.smtp is None:  # Nothing is promised for a whole day without one.
                self.mend()
            if self.random.random() < 0.3:
                self.tick(13 * HOUR if datetime.now(UTC).hour < 10 else MINUTE)
            if self.random.random() < 0.7:
                self.mend()
        self.clock.move_to(START + (days + 1) * DAY)
        self.mend()
        self.tick(2 * HOUR)
        self.check(days + 1)

    def mend(self):
        """Nobody is skipped: once all is well, everyone has the latest edition."""
        self.weather, self.db.writes, self.server.received = "news", [], list(self.server.received)
        self.server.mend()
        self.configure()
        self.tick(10 * MINUTE)
        app = App(self.settings, self.db)
        while (latest := self._last_published()).date > datetime.now(UTC).date():
            if not any(f"discard {latest.date}" in mail.text for mail in self.alerts()):
                raise AssertionError(f"nobody was told of {latest.date}: {self.steps}")
            app.discard(latest)
            self.faults += len(READERS)  # Its date will have another edition.
            self.tick()
        if latest.date == datetime.now(UTC).date() and latest.send_at < datetime.now(UTC):
            copies = self.copies()
            assert all(copies[to, latest.date] for to in READERS), (latest.date, self.steps)

    def check(self, last_day):
        copies, told = self.copies(), " ".join(mail.text for mail in self.alerts())
        for day in (START.date() + number * DAY for number in range(last_day + 1)):
            had_it = all(copies[to, day] for to in READERS)
            explained = day in self.quiet_days or str(day) in told
            assert had_it or explained, f"{day} was lost in silence: {self.steps}"
        assert all(copies[to, day] for to in READERS), f"the last day was lost: {self.steps}"
        ids = Counter(mail.message["Message-ID"] for mail in self.server.received)
        assert max(ids.values()) <= outbox.MOST_UNRECORDED, self.steps
        doubles = copies.total() - len(copies)
        assert doubles <= self.faults + CONNECTIONS * self.db.failed, self.steps

    def _last_published(self):
        with self.db.read() as connection:
            return editions.last_published(connection, "ai")
