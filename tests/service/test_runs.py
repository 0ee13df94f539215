import threading
from datetime import UTC, datetime, timedelta

import pytest
import sentry_sdk
import time_machine

from reporter.monitoring import start_sentry
from reporter.service.duties import Runs
from reporter.settings import Settings
from reporter.store import editions, outbox
from tests.support.editions import edition
from tests.support.sentry import ingest

SLOT = datetime(2026, 3, 10, 8, tzinfo=UTC)


def settings(**changes):
    """No run can finish in this time."""
    return Settings(
        briefings={"ai": {"topic": "AI", "feeds": "http://127.0.0.1/feed", "lead_minutes": 10}},
        run_timeout=0.001,
        operator="ops@example.com",
        smtp={"host": "127.0.0.1", "sender": "daily@example.com"},
        **changes,
    )


@pytest.fixture
def check_ins():
    def statuses():
        sentry_sdk.flush(30)
        return [status for _, status in server.check_ins()]

    with ingest() as server:
        start_sentry(settings(sentry_dsn=server.dsn))
        yield statuses
        start_sentry(settings())


@pytest.fixture
def tick(db):
    runs = Runs(db, threading.Event())

    def at(minutes):
        now = SLOT + timedelta(minutes=minutes)
        with time_machine.travel(now, tick=False):
            runs.start_due(settings(), now)
            runs.join()
        with db.read() as connection:
            return editions.find(connection, "ai", SLOT.date())

    return at


@pytest.mark.database
def test_a_failing_run_backs_off_and_tells_the_operator_once(db, tick, check_ins):
    assert tick(-11) is None
    assert [tick(minute).failures for minute in range(-10, -2)] == [1, 2, 2, 3, 3, 3, 3, 4]
    assert tick(-2).send_at == SLOT
    assert check_ins() == ["in_progress", "error"] * 4
    with db.read() as connection:
        assert outbox.owed(connection) == 1


def test_sentry_hears_once_at_its_time_of_an_edition_that_was_made_early(db, tick, check_ins):
    with db.write() as connection:
        row = editions.begin(connection, "ai", SLOT.date())
        editions.update(
            connection, row.id, revision=editions.add_revision(connection, row, edition())
        )
        editions.update(connection, row.id, state="published")
    tick(-1)
    assert check_ins() == []
    tick(0)
    tick(1)
    assert check_ins() == ["in_progress", "ok"]


@pytest.mark.database
def test_a_replica_keeps_out_of_a_run_that_another_has(db, tick, check_ins):
    with db.lock("schedule-ai"):
        assert tick(0) is None
    assert check_ins() == []
    assert tick(1).failures == 1
