from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reporter.store import editions, erasure, keys, outbox, subscribers
from reporter.store.database import Database
from reporter.store.subscribers import Preferences, Subscriber

pytestmark = pytest.mark.database

ANA = Subscriber("ana@example.com", "ai")


@pytest.fixture
def connection(db):
    with db.write() as connection:
        yield connection


def mailed(connection, briefing="ai"):
    return {row.email: row.id for row in connection.execute(subscribers.receiving(briefing))}


def states(connection):
    return [person.state for person in subscribers.listed(connection)]


def test_an_address_is_one_person_whatever_its_case(connection):
    subscribers.merge(connection, [Subscriber("Émile@example.com", "ai")])
    assert subscribers.merge(connection, [Subscriber("éMILE@example.com", "ai")]) == {"known": 1}
    assert list(mailed(connection)) == ["Émile@example.com"]


def test_the_settings_drop_only_those_that_they_alone_added(connection):
    subscribers.merge(connection, [Subscriber("before@example.com", "ai")])
    everyone = ["before@example.com", "after@example.com", "only@example.com"]
    subscribers.sync_recipients(connection, "ai", everyone)
    subscribers.merge(connection, [Subscriber("after@example.com", "ai")])
    subscribers.sync_recipients(connection, "ai", everyone)
    subscribers.sync_recipients(connection, "ai", [])
    assert set(mailed(connection)) == {"before@example.com", "after@example.com"}
    assert states(connection) == ["active", "active"]


def test_a_recipient_who_is_listed_again_keeps_the_id_in_their_old_links(connection):
    subscribers.sync_recipients(connection, "ai", [ANA.email])
    before = mailed(connection)
    subscribers.sync_recipients(connection, "ai", [])
    subscribers.sync_recipients(connection, "ai", [ANA.email])
    assert mailed(connection) == before


def test_an_id_is_never_given_to_another_person(connection):
    subscribers.merge(connection, [ANA])
    first = mailed(connection)[ANA.email]
    subscribers.erase(connection, ANA.email)
    subscribers.merge(connection, [Subscriber("bo@example.com", "ai")])
    assert mailed(connection)["bo@example.com"] > first


def test_a_bounce_ends_every_briefing_and_hides_no_unsubscription(connection):
    keys_ = ("ai", "chips", "robots")
    subscribers.merge(connection, [ANA._replace(briefing=key) for key in keys_])
    subscribers.unsubscribe(connection, ANA.email, "robots")
    subscribers.retire(connection, "ANA@example.com")
    assert states(connection) == ["bounced", "bounced", "unsubscribed"]


def test_an_import_keeps_a_readers_language_and_pause(connection):
    subscribers.merge(connection, [ANA])
    subscribers.choose(connection, ANA.email, "ai", language="zh", paused=True)
    subscribers.merge(connection, [ANA._replace(language="en")])
    assert list(subscribers.listed(connection)) == [ANA._replace(language="zh", paused=True)]
    assert not mailed(connection)


def test_a_confirmation_undoes_no_later_departure(connection):
    ana = subscribers.invite(connection, ANA.email, "ai", Preferences())
    asked = datetime.now(UTC)
    subscribers.confirm(connection, ana, Preferences("zh"), asked)
    assert subscribers.get(connection, ana).state == "active"
    subscribers.unsubscribe(connection, ANA.email)
    subscribers.confirm(connection, ana, Preferences("zh"), asked)
    assert subscribers.get(connection, ana).state == "unsubscribed"
    subscribers.confirm(connection, ana, Preferences("zh"), datetime.now(UTC))
    assert subscribers.get(connection, ana).state == "active"


def test_only_unconfirmed_addresses_are_forgotten(connection):
    subscribers.merge(connection, [ANA])
    subscribers.invite(connection, ANA.email, "ai", Preferences())
    subscribers.invite(connection, "bo@example.com", "ai", Preferences())
    subscribers.forget_pending(connection, datetime.now(UTC) + timedelta(seconds=1))
    assert list(subscribers.listed(connection)) == [ANA]


def _confirm(connection):
    ana = subscribers.invite(connection, ANA.email, "ai", Preferences())
    subscribers.confirm(connection, ana, Preferences(), datetime.now(UTC))


STEPS = {
    "import": lambda c: subscribers.merge(c, [ANA]),
    "import pending": lambda c: subscribers.merge(c, [ANA._replace(state="pending")]),
    "list": lambda c: subscribers.sync_recipients(c, "ai", [ANA.email.upper()]),
    "unlist": lambda c: subscribers.sync_recipients(c, "ai", []),
    "sign up": lambda c: subscribers.invite(c, ANA.email, "ai", Preferences()),
    "expire": lambda c: subscribers.forget_pending(c, datetime.now(UTC)),
    "leave": lambda c: subscribers.merge(c, [ANA._replace(state="unsubscribed")]),
    "erase": lambda c: subscribers.erase(c, ANA.email),
    "confirm": _confirm,
    "admit": lambda c: subscribers.admit(c, ANA),
}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(steps=st.lists(st.sampled_from(list(STEPS)), min_size=4, max_size=10))
def test_nothing_but_consent_brings_back_someone_who_left(connection, steps):
    with connection.begin_nested() as attempt:
        left = False
        for step in steps:
            STEPS[step](connection)
            consented = step in ("confirm", "admit")
            left = step in ("leave", "erase") or (left and not consented)
            if left or consented or step in ("import", "list"):
                assert len(mailed(connection)) == (0 if left else 1)
        attempt.rollback()


def test_erasing_leaves_no_trace_of_the_address(db):
    gone, kept = "Édith.vanishes@example.com", "stays@example.com"
    with db.write() as connection:
        subscribers.merge(connection, [Subscriber(email, "ai") for email in (gone, kept)])
        row = editions.begin(connection, "ai", date(2026, 3, 10))
        mail = {
            "kind": "edition",
            "key": "1",
            "edition_id": row.id,
            "not_before": datetime.now(UTC),
        }
        outbox.add_for_each(connection, subscribers.receiving("ai"), revision=1, **mail)
    assert erasure.erase(db, [gone.lower(), "never@example.com"]) == {gone.lower()}
    with db.read() as connection:
        assert list(mailed(connection)) == [kept]
        assert outbox.owed(connection) == 1
    assert not any(b"vanishes" in path.read_bytes() for path in db.folder.glob("*.db*"))


def test_each_database_has_a_signing_key_of_its_own(connection, tmp_path):
    with closing(Database(tmp_path / "other")) as db, db.read() as other:
        assert keys.signing_key(other) != keys.signing_key(connection)


def test_a_limit_holds_for_its_period_and_for_one_client(connection):
    def allows(who, minutes):
        now = datetime(2026, 3, 10, tzinfo=UTC) + timedelta(minutes=minutes)
        return keys.allows(connection, who, times=2, per=timedelta(hours=1), now=now)

    assert [allows("a", minute) for minute in (0, 1, 2, 59)] == [True, True, False, False]
    assert allows("b", 59)
    assert allows("a", 60)
