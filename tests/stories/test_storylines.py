import random
from datetime import date

import pytest

from reporter.language.names import Glossary
from reporter.records import Item, Story, Told
from reporter.stories.memory import continued, gathered

GLOSSARY = Glossary.load()
HEADLINES = [
    "Quillon sues Hallowmere over cloud contract",
    "Google adds a writing assistant to its spreadsheets",
    "Tessarine raises $300 million in a funding round",
    "Hallowmere countersues Quillon over cloud contract",
    "Google opens a data centre in Finland",
    "Vantorra raises $50 million from pension funds",
    "Judge sends Quillon and Hallowmere contract suit to trial",
]


def reports(headline):
    return [Item(source="", title=headline, url="https://paper.example/news")]


@pytest.mark.parametrize("seed", range(3))
def test_one_dispute_is_an_affair_and_one_company_or_kind_of_event_is_not(seed):
    shuffled = random.Random(seed).sample(HEADLINES, len(HEADLINES))
    groups = gathered([reports(headline) for headline in shuffled], GLOSSARY)
    found = sorted(sorted(HEADLINES.index(shuffled[n]) for n in group) for group in groups)
    assert found == [[0, 3, 6], [1], [2], [4], [5]]


def test_two_parties_in_common_make_an_affair_of_stories_that_share_few_words():
    headlines = [
        "Anthropic sues the Department of Defense over a risk label",
        "Anthropic says Pentagon risk label could cost it billions",
        "Anthropic opens an office in Sydney",
    ]
    assert gathered([reports(headline) for headline in headlines], GLOSSARY) == [[0, 1], [2]]


def test_a_story_continues_the_one_on_its_matter_and_not_one_on_its_company():
    earlier = "Google buys Tessarine", "Google recalls doorbells after fires"
    told = [Told(date=date(2026, 3, 9), items=reports(title)) for title in earlier]
    today = "Google opens Gdansk campus", "Google widens recall of doorbells after fires"
    stories = [Story(id=t, items=[reports(t)[0].but(url=f"https://a.example/{t}")]) for t in today]
    assert [story.continues for story in continued(stories, told, GLOSSARY)] == [None, told[1]]


def test_stories_whose_items_are_not_remembered_stay_apart():
    assert gathered([], GLOSSARY) == []
    assert gathered([[], []], GLOSSARY) == [[0], [1]]
    assert gathered([reports(HEADLINES[0]), []], GLOSSARY) == [[0], [1]]
