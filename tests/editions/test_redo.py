"""A redo waits beside the edition that readers have, and changes nothing until it is approved."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from reporter.app import App
from reporter.editions.editing.corrections import Notice
from reporter.editions.published_week import chapters_of, published_in_week
from reporter.store import editions, outbox
from tests.support.web import Page, entry, rss
from tests.support.week import WEEK, daily, publish
from tests.support.world import AS_OF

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
    with app.db.read() as connection:
        assert list(connection.scalars(outbox._latest_editions())) == [world.row().id]


def test_a_review_compares_a_correction_with_what_it_corrected_and_not_with_a_redo(world, app):
    once(world, NEW, "--redo")
    editor = app.editor(world.row().as_published, "ana")
    editor.save(editor.read(), Notice({"": "We misspelt Ostrava."}))
    with app.db.write() as connection:
        review = editions.begin(connection, "ai", AS_OF.date(), "weekly")
        today = published_in_week(connection, review, AS_OF)[-1]
    assert [chapter.corrected for chapter in chapters_of(today)] == [False]
