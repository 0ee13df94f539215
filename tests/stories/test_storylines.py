import json
import random

import pytest

from reporter.language.names import Glossary
from reporter.records import Edition, Entry, Item, Line, Link, Material, Story
from reporter.render.report import render_mail
from reporter.render.templates import Templates
from reporter.stories.earlier import printed_before
from reporter.stories.storylines import affairs
from tests.support.week import WEEK, daily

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
    groups = affairs([reports(headline) for headline in shuffled], (), GLOSSARY)
    found = sorted(sorted(HEADLINES.index(shuffled[n]) for n in group) for group in groups)
    assert found == [[0, 3, 6], [1], [2], [4], [5]]


def test_two_parties_in_common_make_an_affair_of_stories_that_share_few_words():
    headlines = [
        "Anthropic sues the Department of Defense over a risk label",
        "Anthropic says Pentagon risk label could cost it billions",
        "Anthropic opens an office in Sydney",
    ]
    assert affairs([reports(headline) for headline in headlines], (), GLOSSARY) == [[0, 1], [2]]


def test_writers_are_shown_what_was_printed_on_the_matter_and_not_on_the_company():
    told = "Google buys Tessarine", "Google recalls doorbells after fires"
    links = [Link(url="https://old.example/", title=t, language="en", outlet={}) for t in told]
    edition = daily(9, WEEK[9]).but(
        stories=[Entry(id=f"s{n}", links=(link,)) for n, link in enumerate(links)],
        pages={"en": [Line(role="brief", about=f"s{n}", text=t) for n, t in enumerate(told)]},
    )
    today = "Google opens Gdansk campus", "Google widens recall of doorbells"
    stories = [
        Story(id=title, items=[reports(title)[0].but(summary="Google said so of Google's plans.")])
        for title in today
    ]
    found = printed_before(stories, [edition], GLOSSARY)
    assert [(one.about, one.texts["en"]) for one in found] == [(today[1], told[1])]


def test_an_update_links_to_its_telling_in_an_edition_that_has_none_of_the_new_fields():
    stored = json.loads(daily(9, WEEK[9]).model_dump_json(exclude_defaults=True))
    stories = [
        Story(id="s1", items=reports("语音模型再次降价"), update=True, told_as=WEEK[9][1][1]),
        Story(id="s2", items=reports(HEADLINES[3])),
        Story(id="s3", items=reports(HEADLINES[4])),
    ]
    material = Material(earlier=printed_before(stories, [Edition(**stored)], GLOSSARY))
    today = daily(11, WEEK[11])
    linked = [entry.but(earlier=material.told_before(entry.id)) for entry in today.stories]
    assert [[told.story for told in entry.earlier] for entry in linked] == [["s2"], ["s1"], []]

    def mail(**how):
        return render_mail(today.but(stories=linked), "en", Templates(), **how)

    served = mail(address=lambda day: f"https://daily.example/{day}")
    assert "Our earlier story: [9 March]" in served.text
    assert 'href="https://daily.example/2026-03-09#s2"' in served.html
    assert "https://paper0.example/9/s2" in mail().text
