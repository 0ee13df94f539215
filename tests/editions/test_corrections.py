import re
import shlex
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from reporter.app import App
from reporter.editing.overview import overview
from reporter.editions.corrections import Notice
from reporter.records import Edition, Item, Mark
from reporter.render.report import render_report
from reporter.render.templates import Templates
from reporter.store import editions as stored
from reporter.store import outbox, receipts, subscribers, teaching
from tests.support.delivery import DAY, Newsroom
from tests.support.editions import edition
from tests.support.world import AS_OF

TEMPLATES = Templates()


@pytest.fixture
def published(world):
    """Yesterday's edition and today's, each mailed to an English and a Chinese reader."""
    with closing(App(world.settings).db) as db:
        room = Newsroom(db, world.mail)
        room.subscribe("chinese@example.com", language="zh")
        for day in (DAY - timedelta(1), DAY):
            with db.write() as connection:
                row = stored.begin(connection, "ai", day)
                stored.add_revision(connection, row, edition(date=day))
                stored.update(connection, row.id, state="awaiting_approval", revision=1)
            world.command("approve")
    world.mail.received.clear()
    return world


def markdown(world, language="en", day=DAY):
    return (world.folder / f"data/reports/ai/{day}.{language}.md").read_text("utf-8")


def test_the_hint_names_its_edition_and_only_the_changed_language_is_mailed(published, edit):
    old = DAY - timedelta(1)
    text = "text.replace('3,000 warehouse', '300 warehouse') if 'ai, 2026-03-09' in text else ''"
    hint = shlex.split(edit(text, "--date", old).stdout.splitlines()[-1])
    assert "Changed:" in markdown(published, day=old)
    assert "修订" not in markdown(published, "zh", old)
    assert edit("text", *hint[2:-1], "It was 300 robots.").exit_code == 0
    [mail] = published.mail.received
    assert mail.to == "reader@example.com"
    assert all(words in mail.text for words in ("9 March 2026", "It was 300 robots."))
    assert published.row().revision == 1


def test_a_correction_with_no_change_asks_first(published, edit):
    assert "nothing has changed" in str(edit("text", "--correction", "Oops.").exception)
    assert (published.row().revision, published.mail.received) == (1, [])
    edit("text", "--correction", "Oops.", "--yes")
    assert len(published.mail.received) == 2


@pytest.mark.database
def test_each_language_gets_its_own_note_and_notices_add_up(published, edit):
    without = "re.sub('s4 brief: .*', '', text, count=1)"
    edit(without, "--correction", "The recall was false.", "--correction", "zh：召回消息不实。")
    [english], [chinese] = published.mail_to("reader"), published.mail_to("chinese")
    assert ("recall was false" in english.text, "不实" in english.text) == (True, False)
    assert ("recall was false" in chinese.text, "不实" in chinese.text) == (False, True)
    edit("text.replace('by 40%', 'by 14%')", "--correction", "It is 14%.", "--no-mail")
    assert len(published.mail.received) == 2
    notices = [line for line in markdown(published).splitlines() if "Correction:" in line]
    assert ["was false" in notices[0], "14%" in notices[1], len(notices)] == [True, True, 2]
    assert all(re.search(r"\(\d+ \w+ \d\d:\d\d\)$", notice) for notice in notices)
    published.command("edit", "--withdraw", 2)
    assert ("It is 14%." in markdown(published), "Changed:" in markdown(published)) == (False, True)


def test_only_the_readers_of_the_chosen_languages_are_told(published, edit):
    edit("text.replace('40%', '14%')")
    with App(published.settings) as app:
        editor = app.editor(published.row(), "ana")
        editor.save(editor.read(), Notice({"": "It is 14%."}, mail=True, languages=["zh"]))
        app.send()
    assert published.mail.recipients == ["chinese@example.com"]
    assert ("It is 14%." in markdown(published), "Changed:" in markdown(published)) == (False, True)


def test_a_redo_needs_force_and_keeps_notices_published_while_it_waits(published, edit):
    edit("text.replace('by 40%', 'by 14%')", "--correction", "It is 14%.")
    redo = ("once", "--redo", "--as-of", AS_OF.isoformat())
    assert "--force" in str(published.command(*redo).exception)
    assert published.row().revision == 2
    published.briefing["approval"] = True
    published.command(*redo, "--force")
    assert (published.row().state, published.row().revision) == ("awaiting_approval", 3)

    edit("text.replace('by 14%', 'by 4%')", "--correction", "It is 4%.")
    assert "speech model by 4%" in published.mail_to("reader")[-1].text
    assert (published.row().state, published.row().revision) == ("awaiting_approval", 3)
    assert published.command("approve").exit_code == 1
    published.command("approve", "--yes")
    page = markdown(published)
    assert all(words in page for words in ("It is 14%.", "It is 4%.", "Changed:"))
    assert len(published.mail_to("reader")) == 2


def test_the_first_releases_correction_still_shows_in_every_language():
    old = edition().model_dump(exclude={"corrections"}) | {"correction": "It was $1.2B."}
    opened = Edition.model_validate(old)
    for language in opened.pages:
        assert "It was $1.2B." in render_report(opened, language, TEMPLATES).html
    assert Edition.model_validate_json(opened.model_dump_json()) == opened


@pytest.mark.database
def test_erasing_an_editor_keeps_what_they_did_without_their_address(published):
    with App(published.settings) as app:
        editor = app.editor(published.row(), "Ana@example.com")
        editor.save(editor.read(), Notice({"": "We misspelt Quillon."}))
        story = Item(source="paper", title="Quillon sues", url="https://paper.example/1")
        with app.db.write() as connection:
            mark = Mark(items=(story,), more=True, at=AS_OF, by="ana@example.com")
            teaching.mark(connection, "ai", mark)
        said = published.command("subscribers", "erase", "ana@example.com").stdout
        with app.db.read() as connection:
            names = [one.by for one in teaching.marks_of(connection, "ai")]
        names.append(overview(app.db, app.settings, published.row()).actions[-1].editor)
    assert names == ["(erased)"] * 2
    assert "is erased" in said


@pytest.mark.database
def test_a_correction_goes_by_what_was_given_however_long_ago(published, edit):
    with App(published.settings) as app, app.db.write() as connection:
        subscribers.choose(connection, "reader@example.com", "ai", language="zh", receives="weekly")
        subscribers.admit(connection, subscribers.Subscriber("new@example.com", "ai"))
        outbox.prune(connection, datetime.now(UTC))
    for day in (DAY - timedelta(1), DAY):
        edit("text.replace('by 40%', 'by 14%')", "--date", day, "--correction", "It is 14%.")
    assert published.mail.recipients == ["reader@example.com"] * 2
    assert all("speech model by 14%" in mail.text for mail in published.mail.received)

    published.command("subscribers", "erase", "reader@example.com")
    with App(published.settings) as app, app.db.read() as connection:
        assert len({row.reader for row in connection.execute(receipts.receipts.select())}) == 1
