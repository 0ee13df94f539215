import threading

import pytest

from reporter.delivery.enqueue import alert
from reporter.service.duties import Sender
from reporter.settings import Settings
from tests.support.smtp import STALL, MailServer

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


def test_it_shows_that_it_is_alive_while_it_waits_for_a_slow_server(db):
    with MailServer() as server:
        settings = settings_for(server, timeout=5)
        server.fail("DATA", STALL)
        owe(db, settings, "slow")
        Sender(db, lambda: settings, threading.Event()).send_due(beat=server.proceed.set)
    assert server.proceed.is_set()


def test_a_corrected_password_is_tried_without_waiting_out_the_pause(db):
    with MailServer(password="right") as server:
        settings = settings_for(server, username="u", password="wrong")
        sender = Sender(db, lambda: settings, threading.Event())
        owe(db, settings, "first")
        sender.send_due()
        settings = settings_for(server, username="u")
        sender.send_due()
        assert server.recipients == ["ops@example.com"]
