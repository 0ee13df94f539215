import re
from datetime import UTC, datetime, timedelta

import pytest

from reporter.app import App
from reporter.editions.transitions import edition_lock
from reporter.store import memory
from reporter.subscribers.signed_links import Links
from tests.support.chat import Webhook
from tests.support.editing import ANA, BO, editing
from tests.support.web import Page
from tests.support.world import AS_OF, NEXT_DAY

ARTICLE = """<html><head><title>Marrowgate opens a laboratory | Example Wire</title></head><body>
<article><h1>Marrowgate opens a robotics laboratory in Lisbon</h1>
<p>Marrowgate opened a robotics laboratory in Lisbon on Monday, with room for 240 researchers.</p>
<p>The company said that the laboratory will train its warehouse models on real shelves.</p>
<p>Marrowgate has leased the building for ten years and expects to fill it by the end of 2027.</p>
<p>The city of Lisbon gave no subsidy for the laboratory, according to the mayor's office.</p>
</article></body></html>"""


@pytest.fixture
def editor(world, no_child):
    with editing(world, made=False) as editor:
        yield editor


@pytest.fixture
def made(world, no_child, request):
    if request.param == "model":
        world.use_model()
    world.briefing["stories"] = 3
    with editing(world) as editor:
        yield editor


def told(editor):
    with editor.site.db.read() as connection:
        recalled = memory.recall(connection, "ai", AS_OF.date(), NEXT_DAY.date())
    return {item.url for story in recalled.told for item in story.items}


def said(page, role="status"):
    return " ".join(found.text_content() for found in page.xpath(f"//*[@role='{role}']"))


def test_a_link_is_for_one_editor_and_one_edition_and_expires(editor):
    link, row, now = editor.link(ANA), editor.world.row(), datetime.now(UTC)
    assert link != editor.link(BO)
    assert link in editor.world.mail_to("ana")[0].html
    for url in (link, f"{link}/zh", f"{link}?do=approve&revision=1"):
        assert editor.client.get(url).status_code == 200
    assert editor.world.row() == row

    links = Links(editor.site.db, editor.world.settings)
    refused = [
        link[:-3],
        links.edit(row, ANA, "en", now - timedelta(days=8)),
        links.edit(row, "reader@example.com", "en", now),
        links.edit(row.but(date=NEXT_DAY.date()), ANA, "en", now),
        links.edit(row.but(id=row.id + 1), ANA, "en", now),
        f"/edit/{links.token('preferences', 1, ANA)}",
    ]
    editor.world.briefing["editors"] = [ANA]
    refused.append(editor.link(BO))
    editor.reload()
    approval = {"do": "approve", "revision": 1}
    assert {editor.client.post(url, data=approval).status_code for url in refused} == {403}
    assert editor.world.row() == row
    printed = editor.world.command("edit", "--link").stdout
    assert editor.client.post(printed.split()[-1], data=approval).status_code == 303
    assert f"{ANA} approved" in editor.world.command("explain").stdout


def test_the_editors_room_gets_a_link_of_its_own(world, no_child):
    with Webhook("slack") as hook:
        world.config["chat"] = {"newsroom": hook.settings(language="zh")}
        world.briefing["editors_chat"] = ["newsroom"]
        with editing(world, made=False) as editor:
            editor.send()
            [post] = hook.asked
            page = editor.open(re.search(r"<(http\S+)\|打开编辑页面>", post.text)[1])
            editor.submit(page, "approve")
            editor.send()
    assert len(hook.asked) == 1
    assert "chat:newsroom approved" in world.command("explain").stdout


@pytest.mark.database
@pytest.mark.parametrize("made", ["model"], indirect=True)
def test_swapping_and_dropping_change_the_page_and_what_counts_as_told(made):
    editor, world = made, made.world
    lead, second, *_ = world.edition().stories
    page, asked = editor.open(editor.link()), len(world.model.asked_to("review"))
    wanted = page.xpath("//input[@name='story']/@value")[0]
    page = editor.after(editor.submit(page, "bring_in", story=wanted, replacing=lead.id))
    assert "The story is in" in said(page)
    edition = world.edition()
    [new] = [entry for entry in edition.stories if entry.id == wanted]
    sources = {sentence.id: sentence.link.url for sentence in edition.evidence}
    for lines in edition.pages.values():
        assert next(line.about for line in lines if line.about) == wanted
        cited = {sources[n] for line in lines if line.about == wanted for n in line.cites}
        assert cited
        assert cited <= {link.url for link in new.links}
    assert len(world.model.asked_to("review")) >= asked + 2

    page = editor.after(editor.submit(page, "drop", second.id))
    page = editor.after(editor.submit(page, "send_back", note="Plainer words"))
    assert "Written again" in said(page)
    assert "Plainer words" in world.model.asked_to("write_frame")[-1].prompt
    ids = [entry.id for entry in world.edition().stories]
    assert (ids[0], {lead.id, second.id} & set(ids)) == (wanted, set())
    editor.submit(page, "approve")
    assert new.links[0].url in told(editor)
    assert not {lead.links[0].url, second.links[0].url} & told(editor)


@pytest.mark.parametrize("made", ["extraction"], indirect=True)
def test_a_link_is_read_with_the_guards_of_articles_and_told_with_no_model(made):
    editor, world = made, made.world
    url = world.web.serve("/lisbon", Page(ARTICLE, headers={"Content-Type": "text/html"}))
    page = editor.after(editor.submit(editor.open(editor.link()), "bring_in", link=url))
    assert "private or local address" in said(page, "alert")
    assert world.row().revision == 1

    world.config["fetch"] = {"allow_private": True}
    editor.reload()
    assert editor.submit(page, "bring_in", link="file:///news.html").status_code == 400
    dropped = world.edition().stories[0]
    page = editor.after(
        editor.submit(page, "bring_in", link=f"{url}?utm_source=x", replacing=dropped.id)
    )
    assert "on the page already" in said(
        editor.after(editor.submit(page, "bring_in", link=url)), "alert"
    )
    editor.submit(page, "approve")
    editor.send()
    [mail] = world.mail_to("reader")
    assert "Marrowgate opens a robotics laboratory in Lisbon" in mail.text
    assert (url in mail.text, dropped.links[0].url in mail.text) == (True, False)
    assert (url in told(editor), dropped.links[0].url in told(editor)) == (True, False)


def test_the_page_waits_for_a_story_and_another_editors_change_survives_it(editor):
    world = editor.world
    world.config["fetch"] = {"allow_private": True}
    url = world.web.serve("/lisbon", Page(ARTICLE, headers={"Content-Type": "text/html"}))
    app, link = App(world.settings, editor.site.db), editor.link()
    write = app.bring_in(app.editor(world.row(), ANA), url)
    assert editor.open(f"{link}?wait=story").xpath("//meta[@http-equiv='refresh']")
    first, second, *_ = page_order = [
        x.about for x in world.edition().pages["en"] if x.role == "headline"
    ]
    editor.submit(editor.open(editor.link(BO)), "down", first)
    write()
    assert "The story is in" in said(editor.open(f"{link}?wait=story"))
    now = [line.about for line in world.edition().pages["en"] if line.role == "headline"]
    assert now[:-1] == [second, first, *page_order[2:]]


def test_a_form_from_before_the_approval_does_not_change_what_readers_got(editor):
    stale = editor.open(editor.link(ANA))
    editor.submit(editor.open(editor.link(BO)), "approve")
    answer = editor.submit(stale, "reword", "top", **{"en:note:": "<b>Back</b> on Monday"})
    assert (answer.status_code, editor.world.row().revision) == (409, 1)
    assert editor.after(answer).xpath("//textarea[@name='en:note:']/text()") == [
        "<b>Back</b> on Monday"
    ]


def test_a_run_in_progress_refuses_a_change_and_keeps_its_text(editor, monkeypatch):
    monkeypatch.setattr("reporter.web.editor._PATIENCE", 0)
    with edition_lock(editor.site.db, "ai"):
        answer = editor.submit(
            editor.open(editor.link()), "reword", "top", **{"zh:note:": "周一见"}
        )
    assert (answer.status_code, "周一见" in answer.text) == (409, True)


def test_a_correction_of_nothing_is_mailed_only_when_confirmed_and_can_be_withdrawn(editor):
    page = editor.after(editor.submit(editor.open(editor.link()), "approve"))
    editor.send()
    question = editor.after(editor.submit(page, "ask_to_mail", **{"notice-en": "It was Tuesday."}))
    assert editor.submit(question, "mail_notice").status_code == 400
    assert editor.world.row().revision == 1
    page = editor.after(editor.submit(question, "mail_notice", unchanged_too="yes"))
    archive = f"/archive/ai/{AS_OF.date()}.en.md"
    assert "It was Tuesday." in editor.client.get(archive).text
    editor.submit(page, "withdraw")
    editor.send()
    assert len(editor.world.mail_to("reader")) == 1
    assert not re.search("Tuesday\\.|Changed:|Correction", editor.client.get(archive).text)
