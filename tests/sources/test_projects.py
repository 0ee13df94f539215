import time
from datetime import UTC, datetime, timedelta

import pytest

from reporter.settings import Settings
from reporter.sources.projects import gather_projects
from tests.support.web import Page

pytestmark = pytest.mark.database
MONDAY = datetime(2026, 3, 9, 8, tzinfo=UTC)
SEARCH, RELEASES = "/api/search/repositories", "/api/repos/quillon/loom/releases"
TRENDING = Page(
    '<article><h2><a href="/quillon/loom">loom</a></h2><p>9 stars today</p><div>'
    '<a href="/quillon/loom/stargazers">3,302</a><a href="/quillon/loom/forks">41</a>'
    "<span>1,377 stars today</span></div></article>"
)


def repository(stars):
    return {"full_name": "quillon/loom", "description": "Weaves", "stargazers_count": stars}


def found(stars):
    return Page({"items": [repository(stars) | {"topics": ["agents"]}]})


def release(tag, day, **more):
    when = (MONDAY + timedelta(days=day)).isoformat()
    return {"tag_name": tag, "html_url": "https://github.com/r", "published_at": when, **more}


@pytest.fixture
def gather(db, web):
    def run(day=0, token=None, **github):
        settings = Settings(
            briefings={"ai": {"topic": "Agents", "github": github}},
            endpoints={"github_api": f"{web.url}/api", "github_web": web.url},
            github_token=token,
            fetch={"per_host": 1},
        )
        until = MONDAY + timedelta(days=day)
        window = {"since": until - timedelta(days=1), "until": until}
        return gather_projects(db, settings, settings.briefings["ai"], **window)

    return run


def test_a_project_found_twice_is_one_with_githubs_own_gain(gather, web):
    web.serve("/trending", TRENDING), web.serve(SEARCH, found(3300))
    (project,), polled = gather(trending=True, queries="topic:agents", token="s3cret")
    assert (project.stars, project.stars_gained, project.gain_days) == (3302, 1377, 1)
    assert (project.searched, project.topics, polled.answered) == (True, ("agents",), 2)
    assert web.asked(SEARCH)[0].headers["Authorization"] == "Bearer s3cret"
    assert "Authorization" not in web.asked("/trending")[0].headers


def test_gains_come_from_our_own_counts_with_their_period(gather, web):
    web.serve(SEARCH, *map(found, [100, 110, 130, 190, 180, 900]))
    projects = [gather(day, queries="agents")[0][0] for day in (0, 0.1, 1, 4, 5, 30)]
    gains = [(project.stars_gained, project.gain_days) for project in projects]
    assert gains == [(None, None), (None, None), (30, 1), (60, 3), (None, None), (None, None)]


@pytest.mark.parametrize(
    ("query", "sent"), [("agents", "agents created:>2025-12-09"), ("a pushed:>2020-01-01", None)]
)
def test_a_search_looks_for_young_projects_unless_it_has_dates(gather, web, query, sent):
    gather(queries=query)
    assert web.requests[0].query["q"] == (sent or query)


def test_an_unchanged_list_still_yields_its_projects(gather, web):
    web.serve("/trending", Page(TRENDING.body, headers={"ETag": '"1"'}))
    assert gather(trending=True) == gather(trending=True)
    assert web.requests[1].headers["If-None-Match"] == '"1"'


def test_yesterdays_list_stands_in_without_its_gains(gather, web):
    web.serve("/trending", TRENDING, Page("<html><body>Sign in</body></html>"))
    gather(trending=True)
    (project,), polled = gather(1, trending=True)
    assert (project.repo, project.stars_gained) == ("quillon/loom", None)
    assert "lists no repositories" in polled.failures[0].reason
    assert gather(9, trending=True)[0] == []


def test_the_newest_full_release_of_the_window_is_news(gather, web):
    notes = "## New\n* **Faster** [weaving](https://example.com)\n<!-- hidden -->"
    listed = [release("v4", 1), release("rc", 0, prerelease=True), release("v3", -0.1, body=notes)]
    web.serve(RELEASES, Page([*listed, release("v2", -0.5), release("v1", -3)]))
    web.serve("/api/repos/quillon/loom", Page(repository(50)))
    (project,), polled = gather(releases="quillon/loom")
    assert (project.release.tag, project.release.notes) == ("v3", "New\nFaster weaving")
    assert (project.stars, project.description, polled.answered) == (50, "Weaves", 1)


def test_a_release_missed_in_an_outage_is_caught_up_once(gather, web):
    web.serve(RELEASES, Page([]), Page(status=404), Page([release("v1", 0.5)]))
    counts = [len(gather(day, releases="quillon/loom")[0]) for day in (0, 1, 2, 2, 3)]
    assert counts == [0, 0, 1, 1, 0]


def test_a_spent_rate_limit_stops_that_quota_alone(gather, web):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 900}
    web.serve(SEARCH, Page({"message": "No"}, 403, spent)), web.serve(RELEASES, Page([]))
    for _ in range(2):
        _, polled = gather(queries=["a", "b", "c"], releases="quillon/loom")
        assert (polled.answered, len(polled.failures), len(web.asked(SEARCH))) == (1, 3, 1)
        assert all("GITHUB_TOKEN raises it" in failure.reason for failure in polled.failures)


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (Page({"message": "Bad credentials"}, 401), "refused the token"),
        (Page({"message": "Failed", "errors": [{"message": "Too long"}]}, 422), "422: Too long"),
        (Page({"message": "You hit a secondary rate limit"}, 403), "rate limit is spent"),
        (Page("<html>"), "not in the expected format"),
    ],
)
def test_githubs_refusals_are_explained(gather, web, page, reason):
    web.serve(SEARCH, page)
    assert reason in gather(queries="agents")[1].failures[0].reason


def test_recorded_replies_are_read(gather, web, shared):
    recorded = shared / "data" / "api"
    web.serve("/trending", Page((recorded / "trending" / "weekly_2026-05-07.html").read_bytes()))
    web.serve(SEARCH, Page((recorded / "github" / "search_repositories_2026-06.json").read_bytes()))
    web.serve(RELEASES, Page((recorded / "github" / "releases_github_hub.json").read_bytes()))
    projects, polled = gather(trending=True, queries="agents", releases="quillon/loom")
    assert polled.answered == 3
    assert {(project.searched, project.gain_days) for project in projects} == {
        (False, 7),
        (True, None),
    }
