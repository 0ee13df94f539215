"""Sending while the database, the settings, the clock or another channel goes wrong."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from reporter.app import App
from reporter.delivery.backlog import backlog
from reporter.delivery.chat import ChatTransport
from reporter.delivery.dispatch import claimant
from reporter.delivery.mail import Composer
from reporter.store import database, outbox, subscribers
from tests.support.chat import Webhook
from tests.support.delivery import BRIEFING, DAY, Newsroom, readers
from tests.support.faults import Unreliable, after_message, drop_connections

pytestmark = pytest.mark.database


@pytest.fixture
def db(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(database, "RETRY_PAUSES", [0] * 5)
    unreliable = Unreliable(tmp_path / "data", database_url)
    yield unreliable
    unreliable.close()


def test_replicas_that_lose_their_locks_double_one_message_a_connection_at_most(
    room, server, database_url
):
    if not database_url:
        pytest.skip("only PostgreSQL can take a lock from a living holder")
    room.subscribe(*readers(60))
    room.publish()
    after_message(server, 20, lambda: drop_connections(database_url, locks_only=True))
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(room.send) for _ in range(2)]
    assert [run.result() for run in runs] == [None, None]
    assert set(server.recipients) == set(readers(60))
    assert len(server.received) <= 60 + 2 * 3


def test_a_sender_claims_nothing_without_its_lock(room, server, database_url):
    if not database_url:
        pytest.skip("only PostgreSQL can take a lock from a living holder")
    room.configure(smtp={"connections": 1})
    room.subscribe(*readers(4))
    room.publish()
    held = []

    def look():
        with room.db.lock("sender-0", wait=False) as free:
            held.append(not free)

    def drop():
        drop_connections(database_url, locks_only=True)
        look()
        after_message(server, 3, look)

    after_message(server, 2, drop)
    assert (room.send(), held) == (None, [False, True])


@pytest.mark.parametrize("fate", ["refused", "unconfirmed"])
def test_a_failed_write_skips_and_doubles_nobody(room, server, fate):
    room.configure(smtp={"connections": 10})
    room.subscribe(*readers(40))
    room.publish()
    after_message(server, 15, lambda: setattr(room.db, "writes", [fate, fate]))
    assert room.send() is None
    assert (sorted(server.recipients), room.db.failed) == (sorted(readers(40)), 2)


def test_a_database_that_stays_down_is_a_reason_and_no_crash(room):
    room.subscribe("reader@example.com")
    room.publish()
    room.db.writes = ["refused"] * 6
    assert App(room.settings, room.db).send() == "The write was refused."


def test_a_message_whose_senders_keep_dying_is_given_up_until_the_operator_asks(
    room, server, reporter_in_process
):
    room.subscribe("reader@example.com")
    room.publish()
    for _ in range(outbox.MOST_UNRECORDED):
        with claimant(room.db) as (number, _), room.db.write() as connection:
            now = datetime.now(UTC)
            assert outbox.claim(connection, "mail", sender=number, now=now, due_by=now, lease=now)
    assert (room.send(), room.tally(), server.received) == (None, {"unknown": 1}, [])
    [failed] = json.loads(reporter_in_process("mail", "--json"))["failed"]
    assert (failed["state"], failed["date"], failed["attempts"]) == ("unknown", str(DAY), 3)
    assert reporter_in_process("mail", "retry", "--unknown") == "Owed before: 1. Owed now: 0.\n"
    assert server.recipients == ["reader@example.com"]


@pytest.fixture
def reporter_in_process(room, tmp_path, database_url):
    from typer.testing import CliRunner

    from reporter.cli import app

    def run(*arguments):
        (tmp_path / "s.yaml").write_text(json.dumps(room.given | {"database_url": database_url}))
        return CliRunner().invoke(app, [*arguments, "--config", "s.yaml"]).stdout

    return run


@pytest.mark.parametrize("slip", [{"briefings": {"ia": BRIEFING}}, {"smtp": None}])
def test_mail_waits_out_a_slip_in_the_settings_but_not_for_days(room, server, slip):
    wrong = Newsroom(room.db, server)
    wrong.settings = type(room.settings)(**room.given | slip)
    room.subscribe("reader@example.com")
    room.publish()
    assert (wrong.send(), server.received) == (None, [])
    assert backlog(room.db, 1).shelved == 1
    assert (room.send(), room.tally()) == (None, {"sent": 1})

    room.publish(DAY + timedelta(days=1))
    wrong.send()
    with time_machine.travel(timedelta(days=4)):
        assert (room.send(), len(server.received)) == (None, 1)


def test_a_cap_is_shared_out_evenly_with_the_longest_waiting_first(room, server):
    room.configure(smtp={"per_day": 3, "connections": 1})
    room.subscribe(*readers(7))
    for day in range(5):
        with time_machine.travel(timedelta(days=day, minutes=5 * day)):
            room.publish(DAY + timedelta(days=day))
            room.send()
    assert server.recipients == (readers(7) * 3)[:15]


def test_waits_that_a_clock_set_while_it_was_ahead_are_over(room, server):
    room.configure(smtp={"per_day": 2, "connections": 1})
    room.subscribe(*readers(2))
    server.fail("RCPT", "550 5.4.5 Daily user sending limit exceeded", after=1, times=1)
    with time_machine.travel(timedelta(days=365)):
        room.publish()
        assert "5.4.5" in room.send()
    assert (room.send(), room.tally()) == (None, {"sent": 2})


def test_sending_ends_when_the_clock_is_set_back_under_it(room, server):
    room.configure(smtp={"connections": 1})
    room.subscribe(*readers(3))
    with time_machine.travel(timedelta(days=365)) as clock:
        room.publish()
        server.fail("RCPT", "451 4.3.0 Try later", to="reader0", times=1)
        after_message(server, 2, lambda: clock.shift(timedelta(days=-365)))
        room.send(60)
        room.send()
    assert sorted(server.recipients) == readers(3)


def test_a_change_of_language_holds_for_mail_already_queued(room, server):
    room.subscribe("reader@example.com")
    room.publish()
    with room.db.write() as connection:
        subscribers.choose(connection, "reader@example.com", "ai", language="zh")
    room.send()
    assert server.received[0].message["Content-Language"] == "zh"


@pytest.mark.parametrize(
    ("part", "method"),
    [
        (ChatTransport, "open"),
        (ChatTransport, "send"),
        (Composer, "__init__"),
        (Composer, "compose"),
    ],
)
def test_a_channel_that_crashes_stops_no_other(room, server, monkeypatch, part, method):
    def crash(*_):
        raise ValueError("a secret address")

    with Webhook("slack") as hook:
        room.configure(chat={"team": hook.settings()}, briefing={"chat": "team"})
        room.subscribe(*readers(2))
        room.publish()
        monkeypatch.setattr(part, method, crash)
        why = room.send() or backlog(room.db, 1).failed[0]["error"]
    assert "failed (ValueError)" in why
    assert "secret" not in why
    assert (len(server.received), bool(hook.asked)) == (
        (0, True) if part is Composer else (2, False)
    )
