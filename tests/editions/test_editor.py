import re
from datetime import timedelta

import pytest

from reporter.app import App
from reporter.editions.lifecycle import GaveUp, Reason
from reporter.editions.transitions import apply
from reporter.errors import UsageError
from tests.support.web import Page, entry, rss
from tests.support.world import AS_OF, NEXT_DAY


@pytest.fixture
def waiting(world):
    world.use_model()
    world.briefing |= {"approval": True, "editors": "editor@example.com"}
    world.start_with_edition()
    return world


def once(world, as_of=AS_OF):
    return world.command("once", "--as-of", as_of.isoformat())


@pytest.mark.database
def test_readers_get_nothing_until_the_editor_approves(waiting):
    assert once(waiting).exit_code == 0
    assert waiting.mail.recipients == ["editor@example.com"] * 2
    assert waiting.command("approve").exit_code == 0
    assert len(waiting.mail_to("reader")) == 1
    assert "is published, not waiting" in str(waiting.command("approve").exception)


def test_send_by_sends_it_if_nobody_has_acted(waiting):
    waiting.briefing["send_by"] = "9:30"
    once(waiting, AS_OF + timedelta(minutes=89))
    assert not waiting.mail_to("reader")
    once(waiting, AS_OF + timedelta(minutes=90))
    assert len(waiting.mail_to("reader")) == 1


def test_a_rejected_edition_is_written_again_from_the_same_stories(waiting):
    picks = len(waiting.model.asked_to("pick_news") + waiting.model.asked_to("analyse"))
    assert waiting.command("reject", "--note", "Lead with the lawsuit").exit_code == 0
    assert (waiting.row().state, waiting.row().revision) == ("awaiting_approval", 2)
    assert "Lead with the lawsuit" in waiting.model.asked_to("write")[-1].prompt
    assert len(waiting.model.asked_to("pick_news") + waiting.model.asked_to("analyse")) == picks
    waiting.briefing["send_by"] = "9:30"
    once(waiting, AS_OF + timedelta(hours=3))
    assert not waiting.mail_to("reader")


def test_an_unapproved_edition_expires_when_the_next_is_made(waiting):
    news = entry("Marrowgate ships an AI model", NEXT_DAY)
    waiting.briefing["feeds"] = [waiting.web.serve("/next", Page(rss(news)))]
    waiting.run_flow(NEXT_DAY)
    assert "expired" in waiting.command("explain", "--date", AS_OF.date()).output.splitlines()[0]
    assert "is expired" in str(waiting.command("approve", "--date", AS_OF.date()).exception)


def test_the_checks_warn_and_the_editor_decides(waiting, edit):
    result = edit("re.sub(' body: .*', ' body: It raised $987 billion.', text, count=1)")
    assert "987" in result.stderr
    waiting.command("approve")
    assert "It raised $987 billion." in waiting.mail_to("reader")[0].text


def test_a_draft_that_was_edited_can_be_redone_without_force(waiting, edit):
    edit("text + 'note: Back on Monday'")
    assert waiting.command("once", "--redo", "--as-of", AS_OF.isoformat()).exit_code == 0
    assert (waiting.row().revision, waiting.edition().edited) == (3, False)


def test_a_mistake_in_the_text_is_named_and_the_work_is_kept(waiting, edit):
    refused = edit("text + 'note: Back on Monday\\noops'")
    assert "has no label" in str(refused.exception)
    assert edit("text.removesuffix('oops')").exit_code == 0
    assert waiting.edition().pages["zh"][-1].text == "Back on Monday"


def test_editing_a_published_edition_mails_nobody_unless_it_is_a_correction(world, edit):
    world.start_with_edition()
    once(world)
    edit("re.sub(' headline: .*', ' headline: Tessarine has raised money', text, count=1)")
    once(world)
    assert (world.row().revision, len(world.mail.received)) == (2, 1)
    edit("text", "--correction", "The round had closed.")
    first, second = world.mail_to("reader")
    assert "Correction" in second.subject
    assert "The round had closed." in second.text
    assert "Tessarine has raised" in second.text
    assert first.message["Message-ID"] != second.message["Message-ID"]


def test_the_command_line_swaps_and_adds_and_explain_says_so(world):
    world.briefing |= {"approval": True, "stories": 4}
    world.run_flow()
    listed = world.command("edit", "--shortlist").stdout.partition("On the shortlist:")
    (old, *_), (new, further, *_) = (re.findall(r"^  (\S+)  ", text, re.M) for text in listed[::2])
    assert "approve --config" in world.command("edit", "--swap", old, new, "--add", further).stdout
    ids = {entry.id for entry in world.edition().stories}
    assert (old in ids, {new, further} <= ids) == (False, True)
    deeds = re.findall(r"command line (dropped|brought in)", world.command("explain").stdout)
    assert deeds == ["dropped", "brought in", "brought in"]
    assert "neither a story" in str(world.command("edit", "--add", "s999").exception)


def test_a_later_edit_keeps_the_correction_and_does_not_mail_it_again(world, edit):
    world.start_with_edition()
    once(world)
    edit("text", "--correction", "The round had closed.", "--yes")
    edit("text + 'note: Back on Monday'")
    once(world)
    assert world.row().revision == 3
    assert world.edition().corrections[0].notes["en"] == "The round had closed."
    assert len(world.mail_to("reader")) == 2


def test_a_revision_that_the_editor_has_not_read_is_not_approved(waiting):
    read = waiting.row()
    waiting.run_flow()
    with App(waiting.settings) as app, pytest.raises(UsageError, match="Read it"):
        app.editor(read, "ed").approve()
    assert waiting.row().state == "awaiting_approval"


def test_what_readers_got_stands_when_a_revision_that_was_sent_back_fails(waiting):
    waiting.command("approve")
    waiting.run_flow()
    with App(waiting.settings) as app:
        app.editor(waiting.row(), "ed").send_back("Less jargon")
        row = waiting.row()
        with app.db.write() as connection:
            row = apply(
                connection, app.settings, row.id, GaveUp(Reason("run_failed", "not done in time"))
            )
    assert (row.state, row.revision, row.reason) == ("published", 1, "not done in time")


def test_news_that_only_a_later_redo_told_still_reaches_readers_the_next_day(world):
    world.start_with_edition()
    once(world)
    afternoon = AS_OF + timedelta(hours=6)
    text = "The AI agent maker will use the money to open a second laboratory next spring."
    news = entry("Marrowgate raises $80 billion for AI agents", afternoon, text=text)
    world.briefing["feeds"] = [world.web.serve("/later", Page(rss(news)))]
    world.run_flow(afternoon)
    assert world.row().revision == 2
    world.run_flow(NEXT_DAY)
    once(world, NEXT_DAY)
    assert ["Marrowgate" in mail.text for mail in world.mail_to("reader")] == [False, True]


def test_a_correction_needs_no_terminal_and_names_its_languages_and_warnings(
    world, edit, monkeypatch
):
    world.start_with_edition()
    once(world)
    opened = edit("re.sub('(?m)( brief: ).*', r'\\1It raised $987 billion.', text)")
    assert "Opening the text in" in opened.stderr
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    result = world.command("edit", "--correction", "金额有误。", "--language", "zh")
    assert ("987" in result.stderr, "Nobody is told in en." in result.stdout) == (True, True)
    monkeypatch.setenv("EDITOR", "false")
    assert len(world.mail_to("reader")) == 1
    world.command("edit", "--correction", "Wrong sum.", "--language", "en", "--no-edit", "--yes")
    assert "Wrong sum." in world.mail_to("reader")[1].text
