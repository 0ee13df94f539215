"""With a model, the model judges: what the news researcher sees, and what its answer does."""

from contextlib import closing
from datetime import timedelta

import pytest

from reporter.records import Item, Mark
from reporter.store import teaching
from reporter.store.database import Database
from tests.support.web import Page, entry, rss
from tests.support.world import AS_OF, NEXT_DAY

TEXT = "The maker has issued a patch for it. Nobody is known to have been attacked so far."
FLAWS = [
    "Critical Flowpipe flaw lets attackers run code on servers",
    "Critical Flowpipe flaw lets attackers run code on hosts",
]


def serve(world, *titles, at=AS_OF, **briefing):
    items = [
        entry(title, at - timedelta(minutes=n), text=TEXT * (title in FLAWS))
        for n, title in enumerate(titles)
    ]
    feeds = [world.web.serve(f"/feed{n}", Page(rss(*items[n::2]))) for n in range(2)]
    world.briefing |= {"feeds": feeds, "github": {}, "languages": ["en"]} | briefing


def pick(world, *stories, **lists):
    """Each story is the words of its headlines, or that and the pick's other keys."""

    def picks(asked, wanted):
        pairs = (one if isinstance(one, tuple) else (one, {}) for one in wanted)
        return [
            {"items": [n for word in words.split("|") for n in asked.numbers(word)]} | keys
            for words, keys in pairs
        ]

    world.model.script["pick_news"] = lambda _, asked: {
        key: picks(asked, wanted) for key, wanted in ({"stories": stories} | lists).items()
    }


def titles(world):
    return [sorted(link.title for link in story.links) for story in world.edition().stories]


def test_only_the_users_own_settings_keep_an_item_from_the_model(world):
    shown = ["Town choir wins a contest", "Save 40% off these earbuds"]
    serve(world, *shown, "Crypto exchange opens", keywords=["Fortinet"], exclude=["crypto"])
    world.use_model()
    world.run_flow()
    [asked] = world.model.asked_to("pick_news")
    rows = sorted(row.split(" | ")[1:3] for group in asked.groups for row in group.values())
    assert rows == [["Tue 07:59", shown[1]], ["Tue 08:00", shown[0]]]
    assert sorted(titles(world)) == [[shown[1]], [shown[0]]]


def test_it_splits_what_code_joined_and_joins_what_code_kept_apart(world):
    pun, plain = "A bridge too far", "Council shuts river crossing"
    serve(world, *FLAWS, pun, plain)
    world.use_model()
    pick(world, "servers", "hosts", "too far|crossing")
    world.run_flow()
    assert sorted(map(len, world.model.asked_to("pick_news")[0].groups)) == [1, 1, 2]
    assert titles(world) == [FLAWS[:1], FLAWS[1:], [pun, plain]]


@pytest.mark.parametrize("continues", ["t1", None])
def test_it_says_whether_a_story_continues_a_told_one(world, continues):
    serve(world, FLAWS[0])
    world.use_model()
    world.run_flow()
    [first] = world.edition().stories
    serve(world, FLAWS[1], at=NEXT_DAY)
    pick(world, ("hosts", {"continues": continues}))
    world.run_flow(NEXT_DAY)
    asked, [story] = world.model.asked_to("pick_news")[-1], world.edition().stories
    assert asked.listed("Already told")[0].startswith(f"t1 | Tue 10 Mar | {FLAWS[0]}")
    assert (len(asked.groups), story.update) == (1, bool(continues))
    assert [told.story for told in story.earlier] == [first.id] * bool(continues)
    assert (f"We printed on Tue 10 Mar: {FLAWS[0]}" in world.model.asked_to("write")[-1].data) == (
        bool(continues)
    )


def test_a_story_keeps_its_id_whatever_its_rank_and_however_its_coverage_grows(world):
    serve(world, *FLAWS, "Town choir wins a contest")
    world.use_model()
    pick(world, "hosts", "choir")
    world.run_flow()
    flaw, choir = (story.id for story in world.edition().stories)
    pick(world, "choir", "servers|hosts")
    assert world.command("once", "--redo", "--as-of", AS_OF.isoformat()).exit_code == 0
    assert [story.id for story in world.edition().stories] == [choir, flaw]


def test_a_small_window_gets_the_headlines_in_batches_and_no_prompt_outgrows_it(world):
    days = [f"Port of Town{n} closes its berth number {n} for repairs" for n in range(150)]
    serve(world, *days)
    world.use_model(context=4000)
    world.run_flow()
    *batches, final = world.model.asked_to("pick_news")
    seen = [row for asked in batches for group in asked.groups for row in group.values()]
    assert (len(batches), len(seen), len(world.edition().stories)) == (2, 150, 10)
    assert len(final.groups) == 20
    assert max(len(asked.prompt.partition("</data>")[0]) for asked in world.model.questions) < 8300


def test_many_long_marks_leave_a_small_window_room_for_the_headlines(world):
    serve(world, *FLAWS)
    with closing(Database.open(world.settings)) as db, db.write() as connection:
        for n in range(24):
            item = Item(title="港口关闭" * 40, url=f"https://port.example/{n}", source="Port")
            teaching.mark(connection, "ai", Mark(items=(item,), more=n < 12, at=AS_OF))
    world.use_model(context=4000)
    world.run_flow()
    [asked] = world.model.asked_to("pick_news")
    assert asked.listed("Marked “more”")
    assert asked.listed("Marked “less”")
    assert len(asked.prompt.partition("</data>")[0].encode()) < 8300


def test_what_is_sent_back_keeps_the_analysts_order_and_loses_a_name_no_longer_watched(world):
    serve(world, *FLAWS, "Samsung halts a chip line", watch=["Samsung"], approval=True)
    world.use_model()
    pick(world, "servers", "hosts", watchlist=[("chip line", {"name": "Samsung"})])
    world.model.script["analyse"] = lambda answer, asked: answer | {"full": [*asked.full][::-1]}
    world.run_flow()
    before = world.edition()
    assert [one.links[0].title for one in (*before.stories, *before.watched)][:2] == FLAWS[::-1]
    assert before.watched
    world.briefing["watch"] = ["Flowpipe"]
    assert world.command("reject", "--note", "Plainer words").exit_code == 0
    after = world.edition()
    assert (world.row().revision, after.stories, after.watched) == (2, before.stories, ())


def test_the_watchlist_is_the_models_choice_in_its_checked_words(world):
    chips, card = "Samsung halts a chip line", "Samsung memory card goes on sale"
    serve(world, FLAWS[0], chips, card, watch=["Samsung"], languages=["zh"])
    world.use_model()
    pick(world, "servers", watchlist=[("chip line", {"name": "samsung"}), ("card", {"name": "LG"})])
    world.run_flow()
    edition = world.edition()
    [event] = edition.watched
    [line] = [line for line in edition.pages["zh"] if line.about == event.id]
    assert (event.name, event.links[0].title, line.role) == ("Samsung", chips, "watched")
    assert any(v.line == line and v.outcome == "passed" for v in edition.verdicts)
    assert chips not in world.published_text()


@pytest.mark.parametrize("model", [False, True])
def test_with_watch_only_the_page_has_only_those_names_and_other_days_are_quiet(world, model):
    other = "AI model tops a chart"
    serve(world, FLAWS[0], other, watch=["Flowpipe"], watch_only=True)
    if model:
        world.use_model()
        pick(world, ("servers", {"name": "Flowpipe"}), "AI model")
    world.run_flow()
    assert titles(world) == [FLAWS[:1]]
    serve(world, "AI model loses a contest", at=NEXT_DAY)
    world.run_flow(NEXT_DAY)
    assert world.row().state == "empty"


@pytest.mark.parametrize("topic", ["Current events", "Infosec", "电子游戏行业"])
def test_with_no_model_and_no_keywords_the_feeds_are_trusted(world, topic):
    serve(
        world, *(f"Port of Town{n} closes berth {n}" for n in range(220)), topic=topic, keywords=[]
    )
    world.run_flow()
    assert len(world.edition().stories) == 10


def test_a_day_without_the_keywords_is_quiet_and_the_operator_hears_of_it_once(world):
    for day in (AS_OF, NEXT_DAY):
        others = (f"Attacks on Town{n} expose vulnerabilities on day {day.day}" for n in range(25))
        serve(world, *others, at=day, topic="Vulnerabilities in Fortinet", keywords=["Fortinet"])
        result = world.command("once", "--as-of", day.isoformat())
        assert (result.exit_code, world.row().state) == (0, "empty")
        assert "25 items came, and none" in result.stdout
    assert [mail.to for mail in world.mail.received] == ["operator@example.com"]


def test_with_no_model_flaws_with_different_numbers_are_different_events(world):
    serve(world, *(f"{title} (CVE-2026-100{n})" for n, title in enumerate(FLAWS)), keywords=[])
    world.run_flow()
    assert len(world.edition().stories) == 2
