from datetime import UTC, datetime, timedelta

import pytest

from reporter.delivery.enqueue import alert, owe_correction, owe_edition, owe_previews
from reporter.store import outbox, subscribers
from tests.support.chat import Webhook
from tests.support.delivery import DAY, Newsroom, readers
from tests.support.editions import corrected, edition
from tests.support.smtp import LOSE_REPLY

pytestmark = pytest.mark.database
NEXT_DAY = DAY + timedelta(days=1)


def retitled(title):
    return {"titles": {"en": title, "zh": title}}


def test_each_reader_gets_one_mail_in_their_language(room, server):
    room.subscribe("default@example.com")
    room.subscribe("zh@example.com", language="zh")
    room.subscribe("fr@example.com", language="fr")
    room.publish()
    assert room.tally() == {"pending": 3}
    assert room.send() is None
    chinese = {mail.to: "起诉" in mail.subject for mail in server.received}
    assert chinese == {
        "default@example.com": False,
        "zh@example.com": True,
        "fr@example.com": False,
    }
    assert room.tally() == {"sent": 3}


def test_running_again_or_redoing_reaches_only_new_readers(room, server):
    room.subscribe("first@example.com")
    room.publish()
    room.send()
    room.publish(**retitled("Redone"))
    room.subscribe("second@example.com")
    room.owe_again()
    room.send()
    assert server.recipients == ["first@example.com", "second@example.com"]
    assert "Redone" in server.received[1].text


def test_nothing_is_owed_without_a_mail_server_until_one_is_set_up(db, room, server):
    offline = Newsroom(db)
    offline.subscribe("reader@example.com")
    offline.publish()
    assert offline.tally() == {}
    room.row = offline.row
    room.owe_again()
    assert offline.send() is None
    assert room.tally() == {}
    room.send()
    assert server.recipients == ["reader@example.com"]


def test_mail_that_may_have_arrived_keeps_its_revision_and_the_rest_moves_on(room, server):
    room.configure(smtp={"connections": 1})
    room.subscribe("lost@example.com", "deferred@example.com")
    room.publish(**retitled("First"))
    server.fail("DATA", LOSE_REPLY, to="lost", times=1)
    server.fail("RCPT", "451 4.3.0 Try later", to="deferred", times=1)
    room.send()
    room.send()
    room.publish(**retitled("Second"))
    room.send(resume=True)
    first = {mail.to: "First" in mail.text for mail in server.received}
    assert first == {"lost@example.com": True, "deferred@example.com": False}


def test_a_correction_goes_only_to_those_who_had_the_mistake(room, server):
    room.subscribe("early@example.com", "left@example.com")
    room.publish()
    room.send()
    room.subscribe("late@example.com")
    room.owe_again()
    with room.db.write() as connection:
        subscribers.unsubscribe(connection, "left@example.com")
    room.publish(owe=owe_correction, corrections=corrected("The sum was wrong."))
    with room.db.write() as connection:
        owe_correction(connection, room.settings, room.row)
    room.send()
    marked = sorted((mail.to, "The sum was wrong." in mail.text) for mail in server.received[2:])
    assert marked == [("early@example.com", True), ("late@example.com", False)]
    assert len({mail.message["Message-ID"] for mail in server.received}) == 4


def test_an_edition_that_reached_nobody_expires_with_the_next(room, server):
    room.subscribe("reader@example.com")
    room.publish(**retitled("Stale"))
    stale = room.row
    room.publish(NEXT_DAY)
    room.subscribe("new@example.com")
    with room.db.write() as connection:
        owe_edition(connection, room.settings, stale)
    room.send()
    assert ["Stale" in mail.text for mail in server.received] == [False]
    assert room.tally(stale) == {}


def test_a_list_that_was_stopped_part_way_is_finished_after_the_next_edition(room, server):
    room.configure(smtp={"connections": 1})
    room.subscribe(*readers(3))
    room.publish(**retitled("Tuesday's"))
    server.fail("RCPT", "550 5.4.5 Daily user sending limit exceeded", after=1, times=1)
    room.send()
    room.publish(NEXT_DAY)
    room.send(resume=True)
    got = [("Tuesday's" in mail.text, mail.to) for mail in server.received]
    assert sorted(got) == [(old, to) for old in (False, True) for to in readers(3)]
    assert [old for old, _ in got[1:]] == [False] * 3 + [True] * 2


def test_a_room_that_was_down_gets_the_edition_that_readers_had(room):
    with Webhook("slack") as hook:
        room.configure(chat={"team": hook.settings()}, briefing={"chat": "team"})
        room.subscribe("reader@example.com")
        room.publish()
        first, hook.replies = room.row, [(404, "no_service")]
        room.send()
        room.publish(NEXT_DAY)
        room.send(60, resume=True)
    assert list(room.tally(first, chat=True)) == ["sent"]


def test_mail_waits_for_its_time_even_on_resume(room, server):
    room.subscribe("reader@example.com")
    room.publish(send_at=datetime.now(UTC) + timedelta(hours=1))
    assert room.send(resume=True) is None
    assert (server.connections, room.tally()) == (0, {"pending": 1})
    room.publish(send_at=None)
    room.send()
    assert room.tally() == {"sent": 1}


def test_leaving_or_pausing_takes_effect_on_queued_mail(room, server):
    room.subscribe("stays@example.com", "leaves@example.com", "pauses@example.com")
    room.publish()
    with room.db.write() as connection:
        subscribers.unsubscribe(connection, "leaves@example.com")
        subscribers.choose(connection, "pauses@example.com", "ai", paused=True)
    assert room.send() is None
    assert (server.recipients, room.tally()) == (["stays@example.com"], {"sent": 1})


def test_editors_get_each_language_of_the_latest_draft_only(room, server):
    room.configure(briefing={"editors": "editor@example.com"}, operator="ops@example.com")
    room.subscribe("reader@example.com")
    room.publish(owe=owe_previews, **retitled("Old draft"))
    room.publish(owe=owe_previews)
    room.send()
    assert server.recipients == ["editor@example.com"] * 2
    assert sorted(mail.subject[:4] for mail in server.received) == ["[Pre", "【预览】"]
    assert all("reporter approve" in m.text and "Old draft" not in m.text for m in server.received)
    assert room.tally() == {}


def test_an_alert_goes_once_and_ahead_of_the_list(room, server):
    room.configure(operator="ops@example.com", smtp={"connections": 1})
    room.subscribe(*readers(3))
    room.publish()
    for _ in range(2):
        with room.db.write() as connection:
            alert(connection, room.settings, "disk", "The disk is full", "Free some space.\n")
        room.send()
    assert server.recipients == ["ops@example.com", *readers(3)]
    assert server.received[0].text == "Free some space.\n"


def test_pruning_keeps_the_record_of_the_latest_edition(room, server):
    room.subscribe("reader@example.com")
    room.publish()
    old = room.row
    room.send()
    room.publish(content=edition(date=NEXT_DAY), day=NEXT_DAY)
    room.send()
    with room.db.write() as connection:
        outbox.prune(connection, datetime.now(UTC) + timedelta(days=1))
    assert (room.tally(old), room.tally()) == ({}, {"sent": 1})


def test_an_erased_address_leaves_no_row(room):
    room.subscribe("Reader@example.com", "other@example.com")
    room.publish()
    with room.db.write() as connection:
        outbox.forget(connection, "reader@example.com")
        assert outbox.owed(connection) == 1


def test_a_reader_whose_reply_was_lost_gets_the_correction_and_never_the_mistake_after_it(
    room, server
):
    room.subscribe("deferred@example.com")
    room.publish(**retitled("Mistaken"))
    server.fail("DATA", LOSE_REPLY, times=1)
    room.send()
    for revision, note in enumerate(("First notice", "Second notice"), 1):
        [notice] = corrected(note, revision)
        dated = notice.but(at=room.row.updated)
        room.publish(owe=owe_correction, corrections=(dated,))
    room.send(resume=True)
    [_, mail] = server.received
    assert "Second notice" in mail.text


def test_an_unsent_correction_outlives_the_next_edition(room, server):
    room.subscribe("reader@example.com")
    room.publish()
    room.send()
    room.publish(owe=owe_correction, corrections=corrected("The sum was wrong."))
    room.publish(NEXT_DAY)
    room.send()
    assert sum("The sum was wrong." in mail.text for mail in server.received) == 1
