import re
import socket
from pathlib import Path

import pytest

from reporter.delivery.enqueue import alert
from reporter.errors import ReporterError
from reporter.service.serve import LiveSettings, Service, serve
from reporter.settings import Settings
from reporter.store import editions, outbox
from tests.support.service import Feed, Served, briefing, eventually
from tests.support.smtp import STALL, MailServer

PATIENT = {"fetch": {"timeout": 300}}
IDLE = {"ai": briefing("http://127.0.0.1/feed", hours_ago=13)}


def states(db, name):
    with db.read() as connection:
        return [(row.state, row.revision) for row in editions.recent(connection, name, limit=9)]


def test_a_morning_with_one_briefing_that_hangs(db):
    with Feed() as feed, MailServer() as mail:
        ai = briefing(feed.url, recipients="reader@example.com", read_articles=False)
        settings = PATIENT | {
            "briefings": {"slow": briefing(f"{feed.url}/slow"), "ai": ai},
            "smtp": mail.settings(),
            "operator": "ops@example.com",
        }
        with Served("service", settings, "-X", "importtime") as service:
            eventually(lambda: mail.recipients == ["reader@example.com"])
            assert "Quillon Labs" in mail.received[0].text
            assert service.get("/healthz").text == "ok"
            assert 'briefing="ai",state="published"} 1.0' in service.get("/metrics").text
            service.get("/unsubscribe/a-signed-token")

            eventually(feed.asked.is_set)
            mail.fail("DATA", STALL)
            with db.write() as connection:
                alert(connection, Settings(**settings), "key", "In flight", "text")
            eventually(mail.stalled.is_set)
            service.process.terminate()
            service.says(r"\[slow-.*The run ended: making")
            mail.proceed.set()
            assert service.process.wait(60) == 0

    with db.read() as connection:
        assert outbox.owed(connection) == 0
    assert states(db, "slow") == [("making", 0)]
    assert "a-signed-token" not in service.log
    imported = set(re.findall(r"^import time:.*\| +(\w+)", service.log, re.M))
    assert "apscheduler" in imported
    assert not imported & {"crewai", "sentry_sdk", "openai", "trafilatura"}


@pytest.mark.database
def test_one_replica_makes_the_edition_and_another_takes_over_when_it_dies(db, database_url):
    if not database_url:
        pytest.skip("replicas need PostgreSQL, named by TEST_POSTGRES_URL")
    with Feed() as feed, MailServer() as mail:
        ai = briefing(f"{feed.url}/slow", recipients="reader@example.com", read_articles=False)
        settings = PATIENT | {
            "briefings": {"ai": ai},
            "smtp": mail.settings(),
            "database_url": database_url,
        }
        with Served("first", settings | {"data_dir": "first"}) as first:
            first.says("The edition is due")
            with Served("second", settings | {"data_dir": "second"}) as second:
                eventually(feed.asked.is_set)
                assert second.get("/healthz").text == "ok"
                assert "The edition is due" not in second.log

                first.process.kill()
                first.process.wait()
                feed.answer.set()
                # A reload spares the test the minute until the next tick.
                second.configure(settings | {"data_dir": "second", "run_timeout": 500})
                second.says("The run ended: published")
                eventually(lambda: mail.recipients == ["reader@example.com"])
    assert states(db, "ai") == [("published", 1)]


def test_it_is_unhealthy_while_the_database_takes_no_writes(db):
    Path("settings.yaml").write_text(f"briefings: {IDLE}")
    service = Service(db, LiveSettings(Path("settings.yaml")), patience=0.1)
    with db.write():
        service.start()
        eventually(lambda: service.problems() == ["The sender is stuck.", "The database is stuck."])
    service.close()


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        Path("settings.yaml").write_text(f"briefings: {IDLE}\nweb: {{port: {port}}}")
        with pytest.raises(ReporterError, match=f"Cannot listen on 127.0.0.1, port {port}"):
            serve(Path("settings.yaml"))
