import json
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from reporter.delivery.dispatch import claimant
from reporter.store import outbox
from tests.support.delivery import readers
from tests.support.smtp import DROP, LOSE_REPLY, STALL

POLICY = "550 5.7.1 Refused by policy"
PATIENT = 60


def test_a_list_shares_a_few_connections(room, server):
    room.subscribe(*readers(30))
    room.publish()
    assert room.send() is None
    assert sorted(server.recipients) == sorted(readers(30))
    assert server.connections <= 3


def test_a_limit_for_each_connection_costs_no_retry(room, server):
    server.per_connection = 1
    room.subscribe(*readers(8))
    room.publish()
    assert room.send() is None
    assert sorted(server.recipients) == readers(8)


def test_passing_faults_are_retried_until_everyone_has_one_mail(room, server):
    server.fail("RCPT", "451 4.7.1 Greylisted", to="reader0", times=1)
    server.fail("RCPT", DROP, to="reader1", times=1)
    server.fail("DATA", "421 4.3.2 Going down", to="reader2", times=1)
    server.fail("DATA", "452 4.3.1 No room", to="reader3", times=1)
    room.subscribe(*readers(6))
    room.publish()
    assert room.send(PATIENT) is None
    assert sorted(server.recipients) == readers(6)


def test_a_lasting_deferral_ends_with_the_mail_still_owed(room, server):
    server.fail("RCPT", "451 4.3.0 Try later", to="reader0")
    room.subscribe(*readers(3))
    room.publish()
    assert "451 4.3.0 Try later" in room.send()
    assert room.tally() == {"sent": 2, "pending": 1}


@pytest.mark.database
def test_only_a_missing_mailbox_retires_an_address(room, server):
    server.fail("RCPT", "550 5.1.1 No such user", to="gone")
    server.fail("RCPT", "552 5.2.2 Mailbox full", to="full")
    server.fail("RCPT", POLICY, to="barred")
    room.subscribe("gone@example.com", "full@example.com", "barred@example.com", "ok@example.com")
    room.publish()
    assert POLICY in room.send(PATIENT)
    assert room.tally() == {"sent": 1, "rejected": 2, "pending": 1}
    assert [who for who, state in room.states().items() if state != "active"] == [
        "gone@example.com"
    ]


@pytest.mark.database
def test_a_spent_quota_pauses_sending_until_it_is_resumed(room, server):
    server.fail("RCPT", "550 5.4.5 Daily user sending limit exceeded", after=2)
    room.subscribe(*readers(12))
    room.publish()
    assert "5.4.5" in room.send(PATIENT)
    assert len(server.tried) < 12
    assert set(room.states().values()) == {"active"}
    server.mend()
    connections = server.connections
    assert "5.4.5" in room.send()
    assert server.connections == connections
    assert room.send(resume=True) is None
    assert sorted(server.recipients) == sorted(readers(12))


@pytest.mark.database
def test_a_domain_that_refuses_us_does_not_hold_up_the_rest(room, server):
    server.fail("RCPT", POLICY, to="@strict.example.com")
    room.subscribe(*readers(30, domain="strict.example.com"), *readers(3))
    room.publish()
    room.send()
    assert sorted(server.recipients) == readers(3)
    assert len(server.tried) < 15


def test_a_policy_against_everyone_stops_early_and_keeps_everyone(room, server):
    server.fail("DATA", POLICY)
    room.subscribe(*(f"reader@host{number}.example.com" for number in range(40)))
    room.publish()
    assert POLICY in room.send(PATIENT)
    assert len(server.tried) < 20
    assert room.tally() == {"pending": 40}


def test_a_lost_reply_is_sent_once_more_as_the_same_message(room, server):
    server.fail("DATA", LOSE_REPLY, to="once", times=1)
    server.fail("DATA", LOSE_REPLY, to="always")
    room.subscribe("once@example.com", "always@example.com")
    room.publish()
    room.send()
    assert room.send(PATIENT, resume=True) is None
    assert room.tally() == {"sent": 1, "unknown": 1}
    assert list(Counter(mail.raw for mail in server.received).values()) == [2, 2]


def test_an_unreachable_server_costs_no_subscriber_an_attempt(room):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        room.configure(smtp={"port": unused.getsockname()[1]})
        room.subscribe(*readers(5))
        room.publish()
        assert "Check smtp.host and smtp.port" in room.send(0.2)
    with room.db.read() as connection:
        assert (outbox.owed(connection), outbox.troubles(connection, 10)) == (5, [])


@pytest.mark.database
def test_a_cap_holds_across_runs_and_resuming(room, server):
    room.configure(smtp={"per_day": 3})
    room.subscribe(*readers(5))
    room.publish()
    for _ in range(2):
        assert "smtp.per_day" in room.send(PATIENT, resume=True)
        assert room.tally() == {"sent": 3, "pending": 2}


def test_a_slow_list_is_not_cut_off(room):
    room.configure(smtp={"per_second": 20})
    room.subscribe(*readers(5))
    room.publish()
    assert room.send(patience=0) is None
    assert room.tally() == {"sent": 5}


def test_stopping_finishes_the_message_in_flight_and_no_more(room, server):
    room.configure(smtp={"connections": 1})
    server.fail("DATA", STALL)
    room.subscribe(*readers(3))
    room.publish()
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(room.send, PATIENT, stopped=stop.is_set)
        assert server.stalled.wait(30)
        stop.set()
        server.proceed.set()
    assert "stop" in sending.result()
    assert room.tally() == {"sent": 1, "pending": 2}


def test_a_server_that_goes_silent_after_the_message_counts_as_a_lost_reply(room, server):
    room.configure(smtp={"timeout": 0.1})
    server.fail("DATA", STALL)
    room.subscribe("reader@example.com")
    room.publish()
    while room.tally() == {"pending": 1}:
        room.send(resume=True)
    assert room.tally() == {"unknown": 1}


@pytest.mark.database
def test_two_senders_double_nobody_and_neither_leaves_mail_owed(room, server):
    server.fail("DATA", STALL, to="reader0@")
    room.subscribe(*readers(20))
    room.publish()
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(lambda: (room.send(), room.tally())) for _ in range(2)]
        while len(server.received) < 20 and not any(run.done() for run in runs):
            time.sleep(0.01)
        time.sleep(0.2)
        server.proceed.set()
    assert [run.result() for run in runs] == [(None, {"sent": 20})] * 2
    assert sorted(server.recipients) == sorted(readers(20))


@pytest.mark.database
def test_a_killed_sender_skips_nobody_and_doubles_one_for_each_connection(
    room, server, tmp_path, database_url
):
    server.fail("DATA", STALL, after=5)
    room.subscribe(*readers(20))
    room.publish()
    (tmp_path / "s.yaml").write_text(json.dumps(room.given | {"database_url": database_url}))
    command = [sys.executable, "-m", "reporter", "mail", "retry", "--config", "s.yaml"]
    # Holding the first number, so that the next sender must notice the death and not inherit it.
    with claimant(room.db), subprocess.Popen(command) as sender:
        stalled = server.stalled.wait(60)
        sender.kill()
    assert stalled
    server.mend()
    assert room.send() is None
    assert room.tally() == {"sent": 20}
    assert set(server.recipients) == set(readers(20))
    assert 20 < len(server.received) <= 23
    assert len({mail.raw for mail in server.received}) == 20


@pytest.mark.database
def test_a_sender_that_hangs_loses_its_message_when_the_lease_ends(room):
    room.subscribe("reader@example.com")
    room.publish()
    with claimant(room.db) as (hanging, _):
        with room.db.write() as connection:
            now = datetime.now(UTC)
            outbox.claim(connection, outbox.MAIL, sender=hanging, now=now, due_by=now, lease=now)
        assert room.send() is None
    assert room.tally() == {"sent": 1}
