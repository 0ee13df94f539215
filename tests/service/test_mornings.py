"""The scheduler, the lifecycle, the outbox and the alerts together, day after day."""

import os
import threading

import pytest
import time_machine
from pydantic import SecretStr

from reporter.app import App
from reporter.editions.schedule import jobs_for
from reporter.errors import UsageError
from reporter.making import child
from reporter.service import duties
from reporter.store import database, memory, subscribers
from tests.support.faults import Unreliable, after_message, allow_connections, drop_connections
from tests.support.mornings import DAY, FEEDS, HOUR, MINUTE, READERS, START, Mornings
from tests.support.service import eventually
from tests.support.smtp import MailServer
from tests.support.web import Page
from tests.support.world import AS_OF

pytestmark = pytest.mark.database
TODAY = START.date()


@pytest.fixture
def service(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(database, "RETRY_PAUSES", [0, 0])
    db = Unreliable(tmp_path / "data", database_url)
    with MailServer() as server, time_machine.travel(START) as clock:
        mornings = Mornings(db, server, clock, url=database_url)
        monkeypatch.setattr(child, "run", mornings.run_child)
        yield mornings
    db.close()


def subjects(service):
    return [mail.subject.removeprefix("The ai edition of ") for mail in service.alerts()]


def reached(service, day):
    return sorted(to for (to, date), _ in service.copies().items() if date == day)


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_SEEDS", 4))))
def test_nobody_is_skipped_doubles_are_bounded_and_no_morning_is_lost_in_silence(service, seed):
    service.random.seed(seed)
    service.live(days=6)


def test_an_outage_of_most_sources_is_retried_and_told_only_if_it_lasts(service):
    service.weather = "outage"
    service.tick()
    service.weather = "news"
    service.tick(2 * MINUTE)
    assert (reached(service, TODAY), service.alerts()) == (READERS, [])
    service.weather = "outage"
    for wait in (DAY, 2 * MINUTE, 3 * MINUTE):
        service.tick(wait)
    assert subjects(service) == [f"{TODAY + DAY} failed"]
    assert "only 1 of 3 sources answered, with nothing new: http:" in service.alerts()[0].text


@pytest.mark.parametrize("step", [365 * DAY, DAY + HOUR])
def test_an_empty_edition_by_a_clock_that_was_ahead_costs_no_morning(service, step):
    service.weather = "quiet"
    service.tick(step)
    service.weather = "news"
    service.tick(-step)
    service.tick(DAY)
    assert reached(service, TODAY) == reached(service, TODAY + DAY) == READERS


def test_a_published_one_is_told_with_the_way_out(service, monkeypatch):
    service.tick()
    monkeypatch.setattr(memory, "prune", lambda *_: pytest.fail("the memory was pruned"))
    service.tick(365 * DAY)
    monkeypatch.setattr(memory, "prune", lambda *_: None)
    service.tick(-364 * DAY)
    assert "`reporter discard 2027-03-10 --briefing ai`" in service.alerts()[-1].text
    app = App(service.settings, service.db)
    with pytest.raises(UsageError, match="stays"):
        app.discard(app.find("ai", TODAY))
    app.discard(app.find("ai"))
    service.tick()
    assert reached(service, TODAY + DAY) == READERS


def test_mornings_for_which_the_service_was_down_share_one_alert(service):
    service.tick()
    service.tick(3 * DAY)
    service.tick(DAY)
    assert subjects(service) == ["2026-03-12 was never made"]
    assert "2026-03-11, 2026-03-12." in service.alerts()[0].text


def test_the_operator_hears_of_a_cap_before_the_list_uses_it_up(service):
    service.configure(smtp=service.server.settings(per_day=4))
    service.tick()
    assert (subjects(service), len(service.copies())) == (
        [f"{TODAY} will not reach every reader"],
        3,
    )


def test_the_operator_hears_once_of_a_list_that_the_next_edition_found_unfinished(service):
    service.server.fail("RCPT", "451 4.3.0 Try later", to="reader0")
    for wait in (MINUTE, DAY):
        service.tick(wait)
    assert subjects(service) == [f"{TODAY} has not reached everyone"]
    service.server.mend()
    service.tick(2 * HOUR)
    assert (reached(service, TODAY), len(service.alerts())) == (READERS, 1)


def test_an_early_edition_goes_to_those_on_the_list_at_its_time(service):
    service.configure(briefing={"lead_minutes": 30})
    with service.db.write() as connection:
        subscribers.choose(connection, READERS[0], "ai", paused=True)
    service.tick(-20 * MINUTE)
    with service.db.write() as connection:
        subscribers.choose(connection, READERS[0], "ai", paused=False)
        subscribers.admit(connection, subscribers.Subscriber("in-time@example.com", "ai"))
    service.tick()
    assert service.server.received == []
    service.tick(19 * MINUTE)
    with service.db.write() as connection:
        subscribers.admit(connection, subscribers.Subscriber("late@example.com", "ai"))
    service.tick()
    assert reached(service, TODAY) == ["in-time@example.com", *READERS]


@pytest.mark.parametrize("removed", [False, True])
def test_a_change_of_smtp_takes_effect_in_the_middle_of_a_list(service, removed):
    service.configure(smtp=service.server.settings(connections=1))
    with MailServer() as new:
        smtp = None if removed else new.settings()
        after_message(service.server, 2, lambda: service.configure(smtp=smtp))
        service.tick()
        service.tick()
        assert service.server.recipients == READERS[:2]
        assert sorted(new.recipients) == ([] if removed else READERS[2:])


def test_a_few_runs_work_at_once_and_the_others_wait_for_their_turn(service, monkeypatch):
    working, go = [], threading.Event()

    def run(orders, **_):
        working.append(orders.name)
        go.wait(60)
        service.run_child(orders)

    monkeypatch.setattr(child, "run", run)
    keys = ["ai", *(f"b{n}" for n in range(7))]
    service.configure(briefings={key: {"topic": "AI", "feeds": FEEDS} for key in keys})
    service.runs.start_due(service.settings, START)
    eventually(lambda: len(working) >= duties.AT_ONCE)
    assert not go.wait(0.3)
    at_once = len(working)
    go.set()
    service.runs.join()
    app = App(service.settings, service.db)
    assert (at_once, {app.find(f"b{n}").state for n in range(7)}) == (duties.AT_ONCE, {"published"})


@pytest.mark.parametrize("published", [False, True])
def test_once_outlasts_a_restart_of_postgresql(service, database_url, monkeypatch, published):
    if not database_url:
        pytest.skip("SQLite has no server")
    tries = []

    def run(orders, *, stop, **_):
        tries.append(orders.name)
        if published or tries[1:]:
            service.run_child(orders)
        if not tries[1:]:
            allow_connections(database_url, False)
            drop_connections(database_url)
            threading.Timer(0.3, allow_connections, [database_url, True]).start()
            stop()
            pytest.fail("the child went on without the lock")

    monkeypatch.setattr(child, "run", run)
    monkeypatch.setattr(database, "RETRY_PAUSES", [0.1] * 600)
    result = App(service.settings, service.db).once(jobs_for(service.settings, None, START))
    assert (result.exit_code, result.editions[0].made_now) == (0, True)
    assert (reached(service, TODAY), len(tries)) == (READERS, 1 if published else 2)


def test_the_flow_takes_a_dead_majority_of_feeds_for_an_outage(world, crewai):
    old = world.briefing["feeds"][0]
    dead = [world.web.serve(f"/dead{number}", Page(status=404)) for number in range(2)]
    world.config["briefings"]["ai"] = {"topic": "AI", "feeds": [old, *dead]}
    world.run_flow(AS_OF - 30 * DAY)
    assert (world.row().state, world.row().cause) == ("failed", "outage")


def test_once_waits_for_a_postgresql_that_is_down_at_its_start(service, database_url, monkeypatch):
    if not database_url:
        pytest.skip("SQLite has no server")
    allow_connections(database_url, False)
    threading.Timer(0.3, allow_connections, [database_url, True]).start()
    monkeypatch.setattr(database, "RETRY_PAUSES", [0.1] * 600)
    with App(service.settings.model_copy(update={"database_url": SecretStr(database_url)})) as app:
        assert app.once(jobs_for(service.settings, None, START)).exit_code == 0
    assert reached(service, TODAY) == READERS
