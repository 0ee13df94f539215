from datetime import date

import pytest

from reporter.records import Story, Told, remember
from tests.support.headlines import FERRY, RECALL, STRAYS, TAKEOVER, item, page, ranked, titles

YESTERDAY = date(2026, 5, 11)
BACKGROUND = "Quillon agreed to buy Verdane, a battery recycler that recovers lithium."


@pytest.fixture
def told():
    return [remember(page(TAKEOVER[:1])[0], YESTERDAY), Told(date=YESTERDAY, repo="quillon/heron")]


@pytest.mark.parametrize(
    "repeat",
    [
        TAKEOVER[0],
        TAKEOVER[0].but(title="Regulator blocks a $900 million battery merger"),
        TAKEOVER[1],
        TAKEOVER[2],
        item("Why Quillon wants Verdane so badly, and what comes after", BACKGROUND),
    ],
    ids=["the same item", "the same link", "a paraphrase", "a translation", "a comment"],
)
def test_a_told_story_with_nothing_new_is_left_out(told, repeat):
    ranking = ranked([repeat, FERRY], told)
    assert titles(ranking.candidates) == [FERRY.title]
    assert ranking.left_out[0].why.startswith("Told on 2026-05-11")


@pytest.mark.parametrize(
    "headline",
    [
        "Regulator blocks Quillon's purchase of battery recycler Verdane",
        "Quillon now to pay $510 million for battery recycler Verdane",
    ],
)
def test_a_told_story_returns_with_new_facts_as_an_update(told, headline):
    (story,) = page([*TAKEOVER, item(headline, BACKGROUND + " Both boards met on Monday.")], told)
    assert (story.update, story.continues.items[0].title) == (True, TAKEOVER[0].title)
    assert story.items[0].title == headline
    assert TAKEOVER[0] not in story.items


def test_an_update_is_told_only_once(told):
    turn = item("Regulator blocks Quillon's purchase of battery recycler Verdane", BACKGROUND)
    told.append(remember(page([turn], told)[0], date(2026, 5, 12)))
    assert page([turn.but(url="https://late.example/1")], told) == []


def test_another_event_of_the_same_company_is_new(told):
    assert [story.update for story in page([RECALL], told)] == [False]


def test_the_next_version_is_new():
    old, new = (item(f"Quillon releases Heron {number} battery") for number in ("3.1", "3.2"))
    stories = page([new], [remember(page([old])[0], YESTERDAY)])
    assert [story.update for story in stories] == [False]


def test_strays_do_not_fill_a_day_whose_news_was_all_told(told):
    assert page([*TAKEOVER, *STRAYS], told) == []


def test_every_link_is_remembered_but_little_text():
    items = [item(f"Report {number}", "word " * 800) for number in range(30)]
    told = remember(Story(id="s1", items=tuple(items)), YESTERDAY)
    assert sum(len(entry.summary) for entry in told.items) < 4000
    assert page([items[-1].but(title=FERRY.title)], [told]) == []


def test_one_retelling_in_other_words_is_no_update(told):
    retold = item("Old cells, fresh hopes: Verdane finds wealthy new parent", BACKGROUND)
    assert titles(page([retold, FERRY], told)) == [FERRY.title]


def test_another_start_ups_funding_is_new():
    first, second = (
        item(
            f"Battery Startup {name} in Talks for ${worth} Billion Valuation",
            f"{name} is in talks with investors for a funding round that would value the startup.",
        )
        for name, worth in (("Norwick", 12), ("Halden", 30))
    )
    stories = page([second], [remember(page([first])[0], YESTERDAY)])
    assert [story.update for story in stories] == [False]


def test_a_story_that_only_resembles_a_told_one_is_never_its_update(told):
    other = item(
        "Regulator blocks Norwick's purchase of a lithium recycler", "Norwick will appeal."
    )
    assert [story.update for story in page([other], told, keywords=[])] == [False]


def test_new_words_that_two_outlets_share_are_a_development(told):
    walkout = [
        item(f"Staff walkout at battery recycler Verdane {rest}", BACKGROUND)
        for rest in ("after Quillon purchase", "as Quillon buys it")
    ]
    assert [story.update for story in page(walkout, told)] == [True]


def test_a_new_entry_at_a_link_that_was_told_is_new():
    old, new = (
        entry.but(url="https://town.example/notices", shares_link=True) for entry in (RECALL, FERRY)
    )
    assert titles(page([old, new], [remember(page([old])[0], YESTERDAY)])) == [FERRY.title]
