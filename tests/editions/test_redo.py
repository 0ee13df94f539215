"""A redo waits beside the edition that readers have, and changes nothing until it is approved."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
import time_machine

from reporter.app import App
from reporter.editions.corrections import Notice
from reporter.editions.lifecycle import Collected, Written
from reporter.editions.schedule import jobs_for
from reporter.editions.transitions import apply, pass_time
from reporter.language.names import Glossary
from reporter.making.gathering import Gathering
from reporter.store import editions, outbox, receipts
from reporter.weekly.week import published_in_week
from tests.support.chat import Webhook
from tests.support.web import Page, entry, rss
from tests.support.week import WEEK, daily, publish
from tests.support.world import AS_OF, NEXT_DAY

OLD, NEW = "Ostrava ships an AI model", "Marrowgate cuts its AI chip prices"


def once(world, headline, *options, as_of=AS_OF):
    feed = Page(rss(entry(headline, AS_OF)))
    world.briefing["feeds"] = [world.web.serve(f"/{headline.split()[0]}", feed)]
    done = world.command("once", "--json", "--as-of", as_of.isoformat(), *options)
    return json.loads(done.stdout)["editions"][0]


def report(result):
    return Path(result["files"]["en"]["markdown"])


@pytest.fixture
def first(world):
    world.briefing |= {"github": {}, "languages": ["en"], "read_articles": False}
    publish(world.settings, daily(9, WEEK[9]))
    result = once(world, OLD)
    world.briefing["approval"] = True
    return result


@pytest.fixture
def app(world, first):
    with App(world.settings) as app:
        yield app


def test_a_redo_never_goes_out_at_send_by(world, first):
    world.briefing["send_by"] = "9:30"
    late = AS_OF + timedelta(hours=3)
    assert once(world, NEW, "--redo", as_of=late)["state"] == "awaiting_approval"
    assert world.row().published == 1


@pytest.mark.parametrize(
    ("later", "state"),
    [({"minutes": 29}, "awaiting_approval"), ({"minutes": 30}, "published"), ({"days": 7}, "held")],
)
def test_a_late_edition_leaves_editors_time_and_an_old_one_stays_unsent(world, later, state):
    world.briefing |= {"github": {}, "read_articles": False, "approval": True, "send_by": "9:30"}
    late = AS_OF + timedelta(hours=3)
    assert once(world, OLD, as_of=late)["state"] == "awaiting_approval"
    with App(world.settings) as app:
        pass_time(app.db, app.settings, late + timedelta(**later))
    assert world.row().state == state


def test_the_report_files_are_the_published_revisions(world, first, edit):
    draft = report(once(world, NEW, "--redo"))
    assert NEW in draft.read_text()
    edit("text + 'note: Back on Monday'")
    assert "Back on Monday" in draft.read_text()
    assert report(once(world, NEW)) == draft
    assert OLD in report(first).read_text()
    world.command("approve")
    assert "Back on Monday" in report(first).read_text()

    world.briefing["approval"] = False
    assert report(once(world, "Pellucin opens an AI lab", "--redo", "--force")) == report(first)
    assert "Pellucin opens" in report(first).read_text()


@pytest.mark.database
def test_yesterdays_edition_stays_old_news_while_a_redo_waits(world, app):
    once(world, NEW, "--redo")
    world.command("subscribers", "add", "new@example.com")
    editor = app.editor(app.find("ai", date(2026, 3, 9)), "ana")
    editor.save(editor.read(), Notice({"": "We misspelt Quillon."}))
    app.send()
    assert not world.mail_to("new")
    with app.db.write() as connection:  # Only the latest edition keeps its mail for ever.
        outbox.prune(connection, AS_OF.replace(year=2999))
        kept = {mail.edition_id for mail in connection.execute(outbox.outbox.select())}
    assert kept == {world.row().id}


def test_a_review_compares_a_correction_with_what_it_corrected_and_not_with_a_redo(world, app):
    once(world, NEW, "--redo")
    editor = app.editor(world.row().as_published, "ana")
    editor.save(editor.read(), Notice({"": "We misspelt Ostrava."}))
    with app.db.write() as connection:
        review = editions.begin(connection, "ai", AS_OF.date(), "weekly")
        _, chapters = published_in_week(connection, review, AS_OF)
    assert [one.corrected for one in chapters if one.telling.date == review.date] == [False]


def test_approving_a_redo_counts_and_mails_nobody(world, first):
    once(world, NEW, "--redo")
    world.command("subscribers", "add", "new@example.com")
    assert "Mail: 0 sent" in world.command("approve").stdout
    assert not world.mail_to("new")


@pytest.mark.database
@pytest.mark.parametrize("given_to", ["a room", "readers after the lead"])
def test_the_news_of_a_redo_that_nobody_was_given_runs_the_next_day(world, given_to):
    def at(hours, *options):
        as_of = AS_OF + timedelta(hours=hours)
        with time_machine.travel(as_of):
            job = jobs_for(world.settings, "ai", as_of, redo="--redo" in options)[0]
            with App(world.settings) as app:
                early = world.briefing.get("lead_minutes") and as_of + timedelta(minutes=30)
                result = app.once([job.but(send_at=early if "--early" in options else None)])
        assert result.exit_code == 0
        return [story.headline for story in result.editions[0].stories]

    later = "Floods shut an AI data centre in Lisbon"
    news = entry(OLD, AS_OF - timedelta(hours=1)), entry(later, AS_OF + timedelta(minutes=5))
    world.briefing |= {"github": {}, "languages": ["en"], "read_articles": False}
    world.briefing["feeds"] = [world.web.serve("/feed", Page(rss(*news)))]
    with Webhook("slack") as hook:
        if given_to == "a room":
            world.config |= {"smtp": None, "chat": {"team": hook.settings()}}
            world.briefing["chat"] = ["team"]
            at(0)
        else:
            world.briefing["lead_minutes"] = 30
            at(0, "--early")
            world.briefing["approval"] = True
        assert later in at(0.25, "--redo")
        at(1)
        assert at(24) == [later]


@pytest.mark.database
@pytest.mark.parametrize("down", [[0], [1], [0, 1]])
def test_the_news_of_an_edition_that_reached_nobody_runs_in_the_next(world, down):
    headlines = [OLD, NEW, "Floods shut an AI data centre in Lisbon"]
    days = [AS_OF + timedelta(days) for days in range(3)]
    news = [
        entry(text, day - timedelta(hours=1)) for text, day in zip(headlines, days, strict=True)
    ]
    world.briefing |= {"github": {}, "languages": ["en"], "read_articles": False}
    world.briefing["feeds"] = [world.web.serve("/feed", Page(rss(*news)))]
    working, given = world.config["smtp"], []
    for number, day in enumerate(days):
        # The server offers no STARTTLS, so nothing can leave.
        broken = working | {"security": "starttls", "patience": 0}
        world.config["smtp"] = broken if number in down else working
        done = world.command("once", "--json", "--as-of", day.isoformat())
        [edition] = json.loads(done.stdout)["editions"]
        assert edition["mail"]["sent"] == (number not in down)
        given += [story["headline"] for story in edition["stories"] if edition["mail"]["sent"]]
    assert sorted(given) == sorted(headlines)


def test_only_stories_that_were_told_and_still_stand_may_be_referred_to(world, app):
    once(world, NEW, "--redo")
    world.command("approve")
    with app.db.read() as connection:
        told = receipts.as_told(connection, world.row()).stories
    assert NEW in [entry.links[0].title for entry in world.edition().stories]
    assert NEW not in [entry.links[0].title for entry in told]


@pytest.mark.database
def test_a_renamed_key_is_refused_until_its_readers_are_moved(world, first):
    world.briefing |= {"approval": False, "recipients": ["reader@example.com", "b@example.com"]}
    world.command("subscribers", "remove", "reader@example.com")
    world.config["briefings"] = {"tech": world.briefing}
    world.command("subscribers", "add", "reader@example.com")
    assert "`reporter rename ai tech`" in str(world.command("once").exception)
    assert world.command("rename", "ai", "tech").exit_code == 0
    again = once(world, NEW)
    assert (again["made_now"], report(again).parent.name) == (False, "tech")
    assert world.mail.recipients == ["reader@example.com", "b@example.com"]

    world.config["briefings"] = {"other": world.briefing}
    assert once(world, NEW, "--force")["made_now"]
    assert "editions of its own" in str(world.command("rename", "tech", "other").exception)


def test_a_story_is_remembered_in_the_words_that_readers_were_given(world, app):
    row = world.row()
    edition = app.read(row)
    page = tuple(line.but(text="It has been withdrawn.") for line in edition.pages["en"])
    with app.db.write() as connection:
        redo = edition.but(pages={"en": page}, cutoff=AS_OF + timedelta(hours=7))
        number = editions.add_revision(connection, row, redo)
        apply(connection, app.settings, row.id, Written(number, redo.cutoff, Collected(1, ())))
        tomorrow = editions.begin(connection, "ai", NEXT_DAY.date())
    remembered = Gathering(app.db, app.settings, tomorrow, NEXT_DAY, Glossary.load()).told
    [told] = [one for one in remembered if one.items[0].title == OLD]
    assert OLD in told.text_in("en")
    assert told.tellings
