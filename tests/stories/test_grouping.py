import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.stories.features import cues, terms
from reporter.stories.grouping import group
from tests.support.headlines import FERRY, GLOSSARY, RECALL, STRAYS, TAKEOVER, item


def test_one_event_is_one_story_across_outlets_and_languages():
    assert group([TAKEOVER[0], FERRY, *TAKEOVER[1:]], GLOSSARY) == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "headlines",
    [
        (
            "東北で震度5の地震、新幹線が運転見合わせ",
            "新幹線が一時運転を見合わせ 東北で震度5",
            "日銀が政策金利の据え置きを決定",
        ),
        ("颱風逼近花蓮 鐵路全線停駛", "台风逼近，花莲铁路停驶", "央行宣布調降存款準備率"),
        (
            "Lokführer kündigen Streik bei der Bahn für Montag an",
            "Bahn: Lokführer streiken ab Montag",
            "Bundesrat billigt das neue Heizungsgesetz",
        ),
        (
            "Pożar rafinerii w Płocku, ewakuowano pracowników",
            "Płock: ewakuacja pracowników po pożarze w rafinerii",
            "Sejm przyjął ustawę o cenach energii",
        ),
        (
            "В Казани закрыли аэропорт из-за снегопада",
            "Снегопад остановил работу аэропорта Казани",
            "Центробанк снизил ключевую ставку",
        ),
        (
            "부산 공장에서 화재, 직원 200명 대피",
            "부산 공장 화재로 직원 200명이 대피했다",
            "한국은행 기준금리 동결",
        ),
    ],
    ids=["ja", "zh-Hant and zh-Hans", "de", "pl", "ru", "ko"],
)
def test_reports_are_grouped_in_any_language(headlines):
    assert group([item(headline) for headline in headlines], GLOSSARY) == [0, 0, 1]


def test_two_events_of_one_company_stay_apart():
    assert group([*TAKEOVER, RECALL], GLOSSARY) == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Heron 3.1", "Heron 3.2"),
        ("Heron-4", "Heron-5"),
        ("Heron v2", "Heron v3"),
        ("Heron2", "Heron3"),
        ("Heron 3.1", "Heron 3.10"),
    ],
)
def test_two_versions_stay_apart_even_beside_a_report_of_neither(old, new):
    text = "The controller balances cells faster and logs faults, Quillon said."
    items = [item(f"Quillon releases {name} controller", text) for name in (old, new, "Heron")]
    first, second, _ = group(items, GLOSSARY)
    assert first != second


def test_a_sum_rounded_differently_is_not_another_version():
    text = "Verdane will build a lithium recycling plant with the money."
    items = [item(f"Verdane raises {sum} billion for recycling", text) for sum in ("1.03", "1.0")]
    assert group(items, GLOSSARY) == [0, 0]


@pytest.mark.parametrize(
    ("headline", "names"),
    [
        ("{} raises $50 million in Series B funding", ("Tessaly", "Norwick")),
        ("{}：拟发行股票并在香港上市", ("青禾科技", "远帆乳业")),
    ],
)
def test_set_phrases_do_not_join_two_companies(headline, names):
    assert group([item(headline.format(name)) for name in names], GLOSSARY) == [0, 1]


def test_a_round_up_does_not_glue_stories_together():
    both = item(f"Weekly recap: {TAKEOVER[0].title}, and {FERRY.title}", FERRY.summary)
    assert group([TAKEOVER[0], both, FERRY], GLOSSARY) == [0, 1, 2]


def test_a_listing_joins_the_page_that_it_points_to_whatever_its_title():
    listing = item("A quiet crossing", url=FERRY.url, kind="listing")
    assert group([FERRY, listing], GLOSSARY) == [0, 0]


def test_a_feed_that_gives_every_entry_one_link_is_not_one_story():
    items = [stray.but(source="Notices", url="https://town.example/") for stray in STRAYS]
    assert group(items, GLOSSARY) == [0, 1, 2]


def test_a_story_told_by_very_many_outlets_is_still_one():
    items = [FERRY.but(url=f"https://paper{number}.example/") for number in range(100)]
    assert set(group(items, GLOSSARY)) == {0}


@given(st.lists(st.builds(item, st.text(max_size=40), st.text(max_size=40)), max_size=6))
def test_any_items_are_numbered_in_order_of_appearance(items):
    numbers = group(items, GLOSSARY)
    assert len(numbers) == len(items)
    assert list(dict.fromkeys(numbers)) == list(range(len(set(numbers))))


def test_the_lexicon_makes_synonyms_and_translations_equal():
    assert terms("data center job cuts") == terms("datacenter layoffs") == terms("数据中心裁员")


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Save $40 on a spare battery", {"promotion"}),
        ("Wordle hints and answer for Tuesday", {"promotion"}),
        ("Quillon strikes a supply deal with Verdane", {"event"}),
        ("Why sodium cells keep failing", {"commentary"}),
        ("40 million homes now store power", set()),
        ("WHO declares mpox emergency over", {"event"}),
        ("12 dead as ferry sinks", {"event"}),
        ("Speaker Johnson ousted", {"event"}),
        ("Plan would save $2 billion", set()),
        ("Will Smith returns to the stage", set()),
        ("Minister says 'we will not yield'", set()),
        ("Senate orders safety review", {"event"}),
        ("12 things to do with an old battery", {"review"}),
        ("Kurs EUR/PLN 6 stycznia", {"tick"}),
        ("Warum der Strom in diesem Winter so teuer ist", {"commentary"}),
        ("新型電池を発表", {"event"}),
        ("电池早报：三家工厂停产", {"roundup"}),
    ],
)
def test_a_headline_shows_what_kind_of_piece_it_is(headline, expected):
    assert cues(headline) == expected


def test_the_labelled_days_are_grouped_well(shared, reporter):
    day = "2026-03-11.jsonl"
    printed = reporter("stories", shared / "data/days/news" / day).stdout.splitlines()
    labels = (shared / "data/labels" / day).read_text().splitlines()

    def pairs(lines):
        stories = [json.loads(line)["story"] for line in lines]
        return {
            (a, b)
            for a, story in enumerate(stories)
            for b in range(a)
            if story and story == stories[b]
        }

    found, labelled = pairs(printed), pairs(labels)
    assert 2 * len(found & labelled) / (len(found) + len(labelled)) > 0.65
