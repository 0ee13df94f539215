from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from sqlalchemy import select

from reporter.delivery.enqueue import owe_correction, owe_edition, stop_correction
from reporter.delivery.sending import tidy
from reporter.editions.alerts import raise_alerts
from reporter.settings import Settings
from reporter.store import editions, sources, subscribers
from reporter.store.outbox import outbox
from tests.support.delivery import Newsroom
from tests.support.editions import corrected, edition
from tests.support.smtp import MailServer

pytestmark = pytest.mark.database

FEEDS = ["http://127.0.0.1/a", "http://127.0.0.1/b"]
SLOT = datetime(2026, 3, 10, 8, tzinfo=UTC)
THE_EDITION = "The ai edition of 2026-03-10"


@pytest.fixture
def settings():
    return Settings(
        briefings={"ai": {"topic": "AI", "feeds": FEEDS}},
        operator="ops@example.com",
        smtp={"host": "127.0.0.1", "sender": "daily@example.com"},
        github_token="ghp_0123456789",
    )


def after(**time):
    return SLOT + timedelta(**time)


def ended(db, state, when=SLOT, reason="", **content):
    with time_machine.travel(when), db.write() as connection:
        row = editions.begin(connection, "ai", when.date())
        editions.update(
            connection, row.id, revision=editions.add_revision(connection, row, edition(**content))
        )
        return editions.update(connection, row.id, state=state, reason=reason)


@pytest.fixture
def alerts(db, settings):
    """The text of every alert so far, by subject, after looking twice at that time."""

    def look(now):
        raise_alerts(db, settings, now)
        raise_alerts(db, settings, now)
        with db.read() as connection:
            query = select(outbox.c.subject, outbox.c.text).filter_by(kind="alert").order_by("id")
            found = [tuple(row) for row in connection.execute(query)]
        assert len(found) == len(dict(found))
        return dict(found)

    return look


@pytest.mark.parametrize(("state", "news"), [("failed", "failed"), ("held", "is held")])
def test_trouble_is_told_once_and_once_more_an_hour_after_its_time(db, alerts, state, news):
    ended(db, state, reason="GitHub refused ghp_0123456789.")
    first = alerts(after(minutes=59))
    assert list(first) == [f"{THE_EDITION} {news}"]
    assert "GitHub refused [hidden]." in first[f"{THE_EDITION} {news}"]
    assert list(alerts(after(hours=1)))[1:] == [f"{THE_EDITION} {news} and is still unsent"]
    assert len(alerts(after(hours=9))) == 2


def test_a_catch_up_that_fails_makes_one_mail(db, alerts):
    ended(db, "failed", after(hours=3))
    assert len(alerts(after(hours=3))) == len(alerts(after(hours=5))) == 1


def test_a_retry_that_works_makes_no_second_mail(db, alerts):
    ended(db, "failed")
    alerts(after(minutes=1))
    ended(db, "published", after(minutes=2))
    assert len(alerts(after(hours=2))) == 1


def test_a_degraded_edition_names_the_steps_that_had_no_model(db, alerts):
    ended(db, "published", stand_ins={"write": "The key was refused."})
    [text] = alerts(after(hours=2)).values()
    assert "- write: The key was refused." in text


@pytest.mark.parametrize("state", ["published", "empty", "awaiting_approval", "making"])
def test_an_ordinary_day_makes_no_mail(db, alerts, state):
    ended(db, state)
    assert alerts(after(hours=2)) == {}


def test_old_trouble_is_left_alone(db, alerts):
    ended(db, "failed")
    assert alerts(after(days=40)) == {}


def test_mail_that_has_not_left_an_hour_after_publication_is_told(db, settings, alerts):
    row = ended(db, "published", after(hours=3))
    with db.write() as connection:
        subscribers.sync_recipients(connection, "ai", ["a@example.com"])
        owe_edition(connection, settings, row)
    assert alerts(after(hours=3, minutes=59)) == {}
    assert list(alerts(after(hours=4, minutes=1))) == [f"{THE_EDITION} is still unsent"]


@pytest.mark.parametrize("fate", ["waits", "is deferred", "is withdrawn", "is replaced"])
def test_a_correction_that_expires_unsent_is_told_unless_an_editor_stopped_it(db, alerts, fate):
    def correct(note):
        [notice] = corrected(note)
        notice = notice.but(at=datetime.now(UTC))
        room.publish(owe=owe_correction, corrections=(notice,))
        return notice

    with time_machine.travel(SLOT) as clock, MailServer() as server:
        room = Newsroom(db, server)
        room.subscribe("reader@example.com")
        room.publish()
        room.send()
        notice = correct("The sum was wrong.")
        if fate == "is deferred":
            server.fail("RCPT", "451 4.3.0 Try later")
            for _ in range(5):
                room.send(resume=True)
        elif fate == "is withdrawn":
            with db.write() as connection:
                stop_correction(connection, room.row, notice)
        elif fate == "is replaced":
            correct("So was the date.")
            room.send()
        clock.shift(timedelta(days=4))
        tidy(db, room.settings)
        told = [f"{THE_EDITION} has a correction that has not reached everyone"]
        assert list(alerts(after(days=4))) == told * (fate in ("waits", "is deferred"))


def test_sources_that_fail_a_third_day_share_one_mail(db, alerts):
    def run(day):
        with time_machine.travel(after(days=day)), db.write() as connection:
            for feed in FEEDS:
                sources.want(connection, feed, after(days=day))
                sources.failed(connection, feed, "HTTP 500", None)
        ended(db, "published", after(days=day))

    run(0)
    run(1)
    assert alerts(after(days=2, hours=12)) == {}
    run(2)
    [(subject, text)] = alerts(after(days=2)).items()
    assert subject == f"2 sources of the ai briefing failed every run since {date(2026, 3, 10)}"
    assert all(f"(number {n} in `feeds`): HTTP 500" in text for n in range(1, len(FEEDS) + 1))
    run(3)
    assert len(alerts(after(days=3))) == 1
