import threading
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from reporter.delivery.enqueue import alert, owe_edition
from reporter.service.sender import Sender
from reporter.settings import Settings
from reporter.store import editions, subscribers
from tests.support.editions import edition
from tests.support.smtp import MailServer

pytestmark = pytest.mark.database


def settings_for(server, **smtp):
    return Settings(
        briefings={"ai": {"topic": "AI", "feeds": "http://127.0.0.1/feed"}},
        operator="ops@example.com",
        smtp=server.settings(**smtp),
    )


def owe(db, settings, key):
    with db.write() as connection:
        alert(connection, settings, key, key, "text")


def test_an_early_edition_leaves_at_its_time_to_those_who_were_on_the_list(db):
    slot = datetime(2026, 3, 10, 8, tzinfo=UTC)
    with MailServer() as server, time_machine.travel(slot - timedelta(minutes=10)) as clock:
        settings = settings_for(server)
        sender = Sender(db, lambda: settings, threading.Event())
        with db.write() as connection:
            subscribers.sync_recipients(connection, "ai", ["a@example.com"])
            row = editions.begin(connection, "ai", slot.date())
            editions.update(
                connection, row.id, revision=editions.add_revision(connection, row, edition())
            )
            row = editions.update(connection, row.id, state="published", send_at=slot)
            owe_edition(connection, settings, row)
            subscribers.sync_recipients(connection, "ai", ["a@example.com", "late@example.com"])
        sender.send_due()
        assert server.connections == 0
        clock.move_to(slot)
        sender.send_due()
        assert server.recipients == ["a@example.com"]


def test_a_server_that_is_down_is_not_hammered_but_new_mail_is_tried_at_once(db, caplog):
    with MailServer() as server:
        settings = settings_for(server)
    sender = Sender(db, lambda: settings, threading.Event())
    owe(db, settings, "first")
    sender.send_due()
    assert "Sending failed" in caplog.text
    with MailServer(port=server.port) as server:
        sender.send_due()
        assert server.connections == 0
        owe(db, settings, "second")
        sender.send_due()
        assert sorted(mail.subject for mail in server.received) == ["first", "second"]


def test_a_corrected_password_is_tried_without_waiting_out_the_pause(db):
    with MailServer(password="right") as server:
        settings = settings_for(server, username="u", password="wrong")
        sender = Sender(db, lambda: settings, threading.Event())
        owe(db, settings, "first")
        sender.send_due()
        settings = settings_for(server, username="u")
        sender.send_due()
        assert server.recipients == ["ops@example.com"]
