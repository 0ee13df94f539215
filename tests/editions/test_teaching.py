import json
import re
from datetime import timedelta

import pytest

from reporter.delivery.chat import posts
from reporter.editing.changes import dropped
from reporter.render.as_json import as_json
from reporter.render.templates import Templates
from reporter.settings import Chat
from tests.support.editing import ANA, editing
from tests.support.headlines import STRAYS
from tests.support.web import Page, entry, rss
from tests.support.world import AS_OF, NEXT_DAY

WATCHED = [
    "Tarnwick opens a canteen & <b>gym</b> for night shifts",
    "Flood closes the road to a Tarnwick warehouse",
    "Choir thanks Tarnwick for its new piano",
    "台积电员工运动会下月举行",
]
NEWS = ["Marrowgate releases a small AI model for tractors", "Senate passes AI labelling law"]
ROUNDS = [
    "Quillon raises $40M for AI tutors",
    "AI lab Verdane lands $12 million seed",
    "Series B puts Ostrel among the largest AI firms",
]
ARTICLE = """<html><head><title>Lisbon gets a harbour museum</title></head><body><article>
<p>A harbour museum opened in Lisbon on Monday, with room for 240 boats from five centuries.</p>
<p>The city said that the museum will also train shipwrights, who are in short supply.</p>
<p>It has leased the building for ten years and expects to fill it by the end of 2027.</p>
<p>The government gave no subsidy for the museum, according to the mayor's office.</p>
</article></body></html>"""


def link(title):
    return f"https://wire.example/{sum(title.encode())}"


def serve(world, titles, day=AS_OF):
    entries = (entry(title, day - timedelta(hours=2), link=link(title)) for title in titles)
    feed = world.web.serve("/wire", Page(rss(*entries)))
    world.briefing |= {"feeds": [feed], "github": {}, "languages": ["en"], "read_articles": False}


def once(world, day=AS_OF, *flags):
    done = world.command("once", "--as-of", day.isoformat(), "--json", *flags)
    assert done.exit_code == 0, (done.output, done.exception)
    return json.loads(done.stdout)["editions"][0]


def headlines(result, part="stories"):
    return [one["headline"] for one in result[part]]


def test_a_content_filter_does_not_empty_the_watchlist(world):
    def censor(answer, asked):
        if "Flood" in asked.data:
            return Page({"error": {"message": "Content Exists Risk"}}, 400)
        return {"stories": [{"items": asked.numbers("Senate")}]} if asked.groups else answer

    world.briefing["watch"] = ["Tarnwick"]
    serve(world, [*NEWS, WATCHED[1]])
    world.use_model()
    world.model.script["*"] = censor
    assert headlines(once(world), "watched") == [WATCHED[1]]


def test_a_release_that_finds_no_place_makes_no_edition_of_a_quiet_day(world):
    def pick_projects(_, asked):
        released, *trending = re.findall(r"^(\S+/\S+) \|", asked.data, re.M)
        assert (released, len(trending[:3])) == ("quillon/loom", 3)
        return {"repos": [*trending[:3], released]}

    serve(world, [one.title for one in STRAYS])
    release = {"tag_name": "v3", "html_url": "https://github.com/r", "published_at": str(AS_OF)}
    world.web.serve("/repos/quillon/loom/releases", Page([release]))
    repo = {"full_name": "quillon/loom", "description": "AI agents", "stargazers_count": 50}
    world.web.serve("/repos/quillon/loom", Page(repo))
    world.briefing["github"] = {"trending": True, "releases": "quillon/loom"}
    world.use_model()
    world.model.script = {"pick_news": lambda *_: {"stories": []}, "pick_projects": pick_projects}
    world.run_flow()
    assert (world.row().state, len(world.model.asked_to("pick_projects"))) == ("empty", 1)


def test_watched_news_alone_makes_an_edition_and_is_listed_once(world):
    world.briefing |= {"watch": ["Tarnwick", "TSMC"], "watch_lines": 2}
    world.briefing |= {"topic": "Beekeeping", "keywords": ["honey"], "exclude": ["honey"]}
    serve(world, [*WATCHED, *(one.title for one in STRAYS), "Honey harvest is late"])
    result, edition = once(world), world.edition()
    assert (result["state"], result["stories"]) == ("published", [])
    assert [one["name"] for one in result["watched"]] == ["Tarnwick"] * 3 + ["TSMC"]
    assert {one["urls"][0] for one in result["watched"]} == set(map(link, WATCHED))
    assert len(as_json(edition, "en")["watched"]) == 4

    [mail], chat = world.mail_to("reader"), Chat(service="slack", url="https://chat.example/hook")
    for text in (mail.text, mail.html, *posts(edition, chat, Templates())):
        assert [link(title) in text for title in WATCHED].count(True) == 2
        assert all(part in text for part in ("Watchlist", WATCHED[3], "2 more"))

    assert edition.watched[0].links[0].title.startswith(mail.subject[:20])
    assert not any(dropped(edition, edition.watched[0].id).pages.values())

    fresh = "Tarnwick repaints its water tower"
    serve(world, [*WATCHED, fresh], NEXT_DAY)
    assert headlines(once(world, NEXT_DAY), "watched") == [fresh]


def test_the_web_page_lists_it_all_and_the_editor_drops_lines_and_marks_stories(world):
    world.briefing |= {"watch": ["Tarnwick", "Marrowgate"], "watch_lines": 1, "stories": 2}
    serve(world, [*WATCHED, *NEWS, *ROUNDS])
    with editing(world) as editor:
        edition, url = world.edition(), editor.link(ANA)
        printed = [x.url for one in (*edition.stories, *edition.watched) for x in one.links]
        assert printed.count(link(NEWS[0])) == 1
        first, *others = edition.watched
        page = editor.press(editor.open(url), "drop", first.id)
        assert list(world.edition().watched) == others

        ran, missed = edition.stories[0].links[0].url, page.xpath("//*[@id='missed']/div/@id")[0]
        page = editor.press(editor.press(page, "less", ran), "more", missed)
        assert page.text_content().count("Marked: ") == 2
        page = editor.press(page, "unmark", ran)
        [mark] = json.loads(world.command("feedback", "--json").stdout)
        assert (mark["mark"], mark["by"]) == ("more", ANA)

        editor.submit(page, "approve")
        editor.send()
        [address] = {
            w.strip("()<>") for w in world.mail_to("reader")[0].text.split() if "#watchlist" in w
        }
        web = editor.open(address).text_content()
        assert all(event.links[0].title in web for event in others)


@pytest.mark.database
def test_marks_stick_show_in_explain_reach_the_picker_and_can_be_removed(world):
    serve(world, ROUNDS)
    once(world)
    for title in ROUNDS:
        assert title in world.command("feedback", f"{link(title)}/?utm_source=x", "--less").stdout
    assert world.command("feedback").stdout.count("less") == 3

    later = ROUNDS[0].replace(ROUNDS[0].split()[0], "Brindle")
    serve(world, [later, "Quillon releases its AI tutors in Spain"], NEXT_DAY)
    world.use_model()
    once(world, NEXT_DAY)
    assert world.model.asked_to("pick_news")[0].numbers("Brindle"), "the model has the last word"
    assert f"- {ROUNDS[2]}" in world.model.asked_to("pick_news")[0].listed("Marked “less”")
    assert later in world.command("explain").stdout.partition("kept off by feedback")[2]

    del world.config["llm"]
    assert world.command("feedback", link(ROUNDS[0]), "--remove").exit_code == 0
    assert later in headlines(once(world, NEXT_DAY, "--dry-run"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["feedback", "https://wire.example/1"], "one of --more"),
        (["feedback", "https://wire.example/1", "--more", "--less"], "one of --more"),
        (["feedback", "https://wire.example/1", "--more"], "No recent story"),
        (["feedback", "https://wire.example/1", "--remove"], "No mark"),
        (["add", "file:///notes.txt"], "is not a link"),
        (["add", "https://wire.example/1", "--remove"], "was not added"),
    ],
)
def test_a_mistake_is_named(world, arguments, cause):
    assert cause in str(world.command(*arguments).exception)


@pytest.mark.database
def test_an_added_page_is_a_candidate_once_and_leads_if_pinned(world):
    world.config["fetch"] = {"allow_private": True}
    serve(world, NEWS)
    url = world.web.serve("/museum", Page(ARTICLE.encode()))
    assert "harbour museum" in world.command("add", url).stdout
    assert [url] in once(world, AS_OF, "--dry-run")["candidates"]

    world.command("add", url, "--pin")
    world.use_model()
    world.model.script["pick_news"] = lambda answer, _: {"stories": answer["stories"][1:]}
    first, *rest = once(world)["stories"]
    assert (first["urls"], len(rest)) == ([url], 2)
    del world.config["llm"]
    assert once(world, AS_OF, "--dry-run")["stories"][0]["urls"] == [url]
    assert once(world, NEXT_DAY)["state"] == "empty"
