import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from starlette.applications import Starlette
from starlette.testclient import TestClient

from reporter.app import App
from reporter.cli.printing import as_text
from reporter.delivery.enqueue import owe_edition
from reporter.editions.status import read_status
from reporter.errors import StoreError
from reporter.records import Call
from reporter.service.metrics import health_routes, metrics
from reporter.settings import Settings
from reporter.store import checkpoints, editions, sources, subscribers
from tests.support.editions import edition

FEED = "http://127.0.0.1/feed"
NOW = datetime(2026, 3, 11, 3, tzinfo=UTC)
GIVEN = {
    "briefings": {
        "ai": {"topic": "AI", "feeds": FEED, "timezone": "Asia/Shanghai"},
        "new": {"topic": "Chips", "feeds": f"{FEED}2"},
    },
    "llm": {"prices": {"input": 2, "output": 10}},
    "smtp": {"host": "127.0.0.1", "sender": "daily@example.com"},
}


@pytest.fixture
def settings(db):
    """With one edition published and unsent, and a failing source."""
    settings = Settings(**GIVEN)
    call = Call(
        key="k", agent="writer", messages=[], reply={}, input_tokens=9000, output_tokens=700
    )
    with db.write() as connection:
        subscribers.sync_recipients(connection, "ai", ["a@example.com", "b@example.com"])
        row = editions.begin(connection, "ai", date(2026, 3, 10))
        checkpoints.time_step(connection, row, "write", 12.34)
        checkpoints.add_call(connection, row, call)
        editions.update(
            connection, row.id, revision=editions.add_revision(connection, row, edition())
        )
        row = editions.update(connection, row.id, state="published", published=1, items=479)
        owe_edition(connection, settings, row)
        sources.want(connection, FEED, NOW)
        sources.failed(connection, FEED, "HTTP 500 \x1b[2J", None)
    return settings


def client(problems=list, metrics=list, address="127.0.0.1"):
    return TestClient(Starlette(routes=health_routes(problems, metrics)), client=(address, 4000))


@pytest.mark.database
def test_status_shows_editions_cost_mail_sources_and_the_next_run(db, settings):
    text = as_text(read_status(db, settings, NOW))
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0] == "ai: next run Thu 2026-03-12 08:00 Asia/Shanghai"
    assert lines[2] == "2026-03-10 published model 479 5 1 9,700 0.0250 USD 2 pending"
    assert lines[3:5] == ["Steps of 2026-03-10: write 12.3 s", "Sources: 1, of which 1 failing"]
    assert lines[5].endswith("HTTP 500 [2J")
    assert "No editions yet." in lines
    assert lines[-1] == "Messages owed: 2"


def test_the_command_prints_json(settings, reporter):
    Path("settings.yaml").write_text(json.dumps(GIVEN))
    status = json.loads(reporter("status", "--json", "--config", "settings.yaml").stdout)
    [latest] = status["briefings"][0]["editions"]
    assert latest["cost"] == {"amount": 0.025, "currency": "USD"}
    assert latest["mail"] == {"sent": 0, "pending": 2, "rejected": 0, "unknown": 0}
    assert status["briefings"][1]["last_published"] is None


def test_prometheus_can_read_the_metrics(db, settings):
    page = client(metrics=lambda: metrics(App(settings, db).status())).get("/metrics").text
    values = {
        (sample.name.removeprefix("reporter_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    assert values["messages_owed",] == 2
    assert values["last_success_timestamp_seconds", "ai"] > 0
    assert values["last_success_timestamp_seconds", "new"] == 0
    assert values["edition_step_seconds", "ai", "write"] == 12.34
    assert values["edition_tokens", "ai", "input"] == 9000
    assert values["edition_state", "ai", "published"] == values["sources_failing", "ai"] == 1


def test_both_routes_fail_without_telling_a_stranger_why():
    def broken():
        raise StoreError("The database at /srv/secret failed.")

    failing = client(lambda: ["The scheduler is stuck."], broken)
    health, scrape = failing.get("/healthz"), failing.get("/metrics")
    assert (health.status_code, health.text) == (503, "The scheduler is stuck.")
    assert (scrape.status_code, scrape.text) == (503, "The database is failing.")


def test_the_metrics_answer_only_a_direct_request_from_inside():
    for address in ("127.0.0.1", "::1", "172.18.0.3", "::ffff:10.0.0.7"):
        assert client(address=address).get("/metrics").status_code == 200
    for address in ("11.22.33.44", "::ffff:11.22.33.44", "2a00::1"):
        assert client(address=address).get("/metrics").status_code == 404
        assert client(address=address).get("/healthz").status_code == 200
    for header in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"):
        assert client().get("/metrics", headers={header: "10.0.0.7"}).status_code == 404
