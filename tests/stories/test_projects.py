from datetime import UTC, date, datetime, timedelta

import pytest

from reporter.records import Release, Told
from reporter.stories.projects import attach, rank_projects
from tests.support.material import GLOSSARY, briefing, item, project, story

TODAY = date(2026, 3, 10)
RELEASE = Release(
    tag="v2", url="https://code.example/v2", published=datetime(2026, 3, 9, tzinfo=UTC)
)
MAP = project("voltara/plugmap", "A map of EV chargers", stars_gained=50, gain_days=1)


def ranked(projects, told=(), **settings):
    chosen = briefing(**{"keywords": ["EV", "电池"]} | settings)
    return [one.repo for one in rank_projects(projects, chosen, told, TODAY, GLOSSARY)]


def test_releases_come_first_and_then_the_gain_a_day():
    weekly = project("a/weekly", "EV routing", stars_gained=210, gain_days=7)
    unknown = project("a/unknown", "EV logs", stars=90_000)
    released = project("a/released", "EV firmware", release=RELEASE)
    expected = ["a/released", MAP.repo, "a/weekly", "a/unknown"]
    assert ranked([unknown, weekly, MAP, released]) == expected


def test_a_search_result_must_still_be_on_topic():
    player = project("a/player", "A music player", searched=True, stars_gained=9000)
    tagged = project("a/station", topics=("ocpp",), searched=True)
    assert ranked([player, tagged], github={"queries": ["topic:ocpp stars:>50"]}) == ["a/station"]


def test_a_search_without_words_is_trusted():
    found = project("voltara/skiff", searched=True)
    assert ranked([found], github={"queries": ["org:voltara"]}) == ["voltara/skiff"]


def test_without_keywords_the_topic_decides():
    projects = [
        project("a/dash", "A dashboard for an electric car"),
        project("a/notes", "Takes notes"),
    ]
    assert ranked(projects, keywords=[]) == ["a/dash"]


def test_a_watched_repository_needs_no_keyword_and_a_muted_one_is_left_out():
    watched = project("a/Watched", release=RELEASE)
    github = {"releases": ["a/watched"]}
    assert ranked([watched, MAP], github=github, exclude=["charger"]) == ["a/Watched"]


@pytest.mark.parametrize(
    ("days", "release", "told_release", "returns"),
    [
        (13, None, None, False),
        (14, None, None, True),
        (1, RELEASE, "v1", True),
        (1, RELEASE, "v2", False),
    ],
)
def test_a_project_returns_after_a_rest_or_with_a_new_release(days, release, told_release, returns):
    told = Told(date=TODAY - timedelta(days), repo="Voltara/PlugMap", release=told_release)
    assert bool(ranked([MAP.but(release=release)], [told])) == returns


@pytest.mark.parametrize(
    ("repo", "news", "same"),
    [
        ("voltara/plugmap", item("A charger map", url="https://github.com/voltara/plugmap/"), True),
        ("voltara/plugmap", item("A fork", url="https://github.com/voltara/plugmap-two"), False),
        ("someone/plugmap", item("砚舟开源PlugMap"), True),
        ("voltara/skiff", item("Voltara opens up Skiff"), True),
        ("voltara/router", item("Voltara's router fails"), False),
        ("voltara/router", item("Tessarine Sells A Router"), False),
        ("skiff/skiff", item("Skiff sinks off Norway"), False),
    ],
)
def test_a_project_joins_only_a_story_that_is_about_it(repo, news, same):
    found = project(repo, "A map of chargers")
    assert attach([story(1, news)], [found])[0].project == (found if same else None)


def test_a_project_joins_one_story():
    stories = [story(number, item("PlugMap adds Norway")) for number in (1, 2)]
    assert [one.project for one in attach(stories, [MAP])] == [MAP, None]
