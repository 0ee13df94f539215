from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from reporter.settings import Settings
from reporter.settings.sections import Fetch
from reporter.settings.sources import printable
from reporter.sources import feeds
from reporter.sources.news import each_stored, refresh_news
from reporter.sources.probe import probe_sources
from reporter.store import sources
from tests.support.web import HANG, Page, entry, redirect, rss

pytestmark = pytest.mark.database
MONDAY = datetime(2026, 3, 9, 8, tzinfo=UTC)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)


class Writer:
    """Makes editions a day apart."""

    def __init__(self, db, web):
        self.db, self.web = db, web
        self.follow(feeds=f"{web.url}/feed")

    def follow(self, run_timeout=600, **briefing):
        endpoints = {"hacker_news": self.web.url, "arxiv": self.web.url, "github_api": self.web.url}
        briefings = {"ai": {"topic": "Chips", **briefing}}
        self.settings = Settings(briefings=briefings, endpoints=endpoints, run_timeout=run_timeout)
        self.briefing = self.settings.briefings["ai"]

    def titles(self, day, *entries):
        if entries:
            self.web.serve("/feed", Page(rss(*entries)))
        window = {"since": MONDAY + (day - 1) * DAY, "until": MONDAY + day * DAY}
        self.polled = refresh_news(self.db, self.settings, self.briefing, **window)
        self.items = list(each_stored(self.db, self.briefing, **window, first=day == 0))
        return [item.title for item in self.items]

    def health(self):
        with self.db.read() as connection:
            return sources.health(connection, self.briefing)

    def prune(self, day):
        with self.db.write() as connection:
            sources.prune(connection, MONDAY + day * DAY)


@pytest.fixture
def desk(db, web):
    return Writer(db, web)


def test_the_window_is_open_at_its_start_and_closed_at_its_end(desk):
    listed = [entry("start", MONDAY - DAY), entry("in", MONDAY - HOUR), entry("end", MONDAY)]
    assert desk.titles(0, *listed, entry("ahead", MONDAY + HOUR)) == ["end", "in"]
    assert desk.titles(1) == ["ahead"]
    assert desk.titles(2) == []


def test_an_item_listed_late_counts_once_unless_it_is_stale(desk):
    desk.titles(0, entry("known", MONDAY))
    late = [entry("late", MONDAY - 2 * DAY), entry("stale", MONDAY - 8 * DAY)]
    assert desk.titles(1, entry("known", MONDAY), *late) == ["late"]
    assert desk.titles(1) == ["late"]
    assert desk.titles(2) == []


def test_a_new_feed_does_not_bring_its_back_catalogue(desk):
    undated = [entry(f"undated {n}") for n in range(9)]
    titles = desk.titles(3, entry("old", MONDAY), entry("new", MONDAY + 3 * DAY), *undated)
    assert sorted(titles) == ["new", *(f"undated {n}" for n in range(5))]
    assert desk.titles(4, entry("fresh"), *undated) == ["fresh"]


def test_a_wider_window_reaches_what_was_stored(desk, db):
    desk.titles(0, entry("older", MONDAY - 2 * DAY))
    wide = list(each_stored(db, desk.briefing, since=MONDAY - 3 * DAY, until=MONDAY, first=True))
    assert [item.title for item in wide] == ["older"]


def test_an_impossible_date_counts_as_none(desk):
    assert desk.titles(0, entry("typo", MONDAY.replace(year=2206))) == ["typo"]
    assert desk.items[0].published is None


def test_a_new_date_is_news_only_with_a_new_headline(desk):
    link = "https://news.example/today"
    desk.titles(0, entry("one", MONDAY, link=link))
    assert desk.titles(1, entry("one", MONDAY + DAY, link=link)) == []
    assert desk.titles(2, entry("two", MONDAY + 2 * DAY, link=link)) == ["two"]


def test_entries_that_share_a_link_are_all_kept(desk):
    listed = [entry(title, MONDAY, link="https://news.example/log") for title in "aab"]
    assert sorted(desk.titles(0, *listed)) == ["a", "b"]


def test_pruning_keeps_what_a_feed_still_lists(desk, web, db):
    desk.titles(0, entry("evergreen"), entry("dropped", MONDAY))
    web.serve("/feed", Page(rss(entry("evergreen")), headers={"ETag": '"1"'}))
    desk.titles(1), desk.titles(40), desk.prune(30)
    with db.read() as connection:
        assert [row.title for row in connection.execute(sources.items.select())] == ["evergreen"]
    assert desk.titles(41, entry("evergreen"), entry("fresh")) == ["fresh"]


def test_a_source_that_nobody_wants_is_pruned_in_the_end(desk, db):
    desk.titles(0, entry("evergreen"))
    desk.prune(100)
    with db.read() as connection:
        assert connection.execute(sources.items.select()).all() == []


def test_an_unchanged_feed_still_yields_its_news(desk, web):
    validators = {"ETag": 'W/"1"', "Last-Modified": "Mon, 09 Mar 2026 07:00:00 GMT"}
    web.serve("/feed", Page(rss(entry("news", MONDAY)), headers=validators))
    assert desk.titles(0) == desk.titles(0) == ["news"]
    assert desk.polled.answered == 1
    sent = web.requests[1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(validators.values())


def test_the_validators_of_junk_are_not_kept(desk, web):
    tag = {"ETag": '"1"'}
    web.serve("/feed", Page("junk", headers=tag), Page(rss(entry("news")), headers=tag))
    assert (desk.titles(0), desk.titles(0)) == ([], ["news"])


def test_a_failing_source_is_named_and_yields_what_was_stored(desk, web):
    desk.follow(feeds=f"{web.url}/feed?token=s3cret".replace("//", "//ann:s3cret@"))
    desk.titles(0, entry("news", MONDAY))
    web.serve("/feed", Page(status=404))
    assert desk.titles(0) == ["news"]
    (failure,), (before,) = desk.polled.failures, desk.health()
    assert (failure.source, failure.reason) == (f"{web.url}/feed?token=***", "HTTP 404")
    assert (before.source, before.error, before.items) == (failure.source, "HTTP 404", 1)
    desk.titles(0)
    assert before.last_success < before.failing_since == desk.health()[0].failing_since
    desk.titles(1, entry("back"))
    assert (desk.health()[0].failing_since, desk.health()[0].error) == (None, "")


def test_junk_that_breaks_the_parser_fails_only_its_own_source(desk, web):
    junk = web.serve("/junk", Page('<rss version="2.0"><channel><title>&#99999999999;</title>'))
    desk.follow(feeds=[junk, f"{web.url}/feed"])
    assert desk.titles(0, entry("news")) == ["news"]
    assert [failure.source for failure in desk.polled.failures] == [printable(junk)]


def test_collecting_leaves_time_for_the_rest_of_the_run(desk, web):
    desk.follow(feeds=web.serve("/feed", HANG), run_timeout=0.6)
    desk.titles(0)
    assert desk.polled.failures[0].reason == "timed out after 0.2 s"


@pytest.mark.parametrize(
    "refusal", [Page(status=503, headers={"Retry-After": 900}), Page(status=410)]
)
def test_a_source_is_left_alone_for_as_long_as_it_asks(desk, web, refusal):
    web.serve("/feed", refusal, Page(rss(entry("news"))))
    assert desk.titles(0) == desk.titles(30) == []
    assert "not asked again before" in desk.polled.failures[0].reason
    assert len(web.requests) == 1
    with time_machine.travel(datetime.now(UTC) + 8 * DAY):
        assert desk.titles(31) == ["news"]


def test_a_move_is_remembered_until_the_new_address_fails(desk, web):
    web.serve("/feed", redirect("/new", 301))
    web.serve("/new", Page(rss()), Page(rss()), Page(status=404))
    for day in range(4):
        desk.titles(day)
    paths = [request.path for request in web.requests]
    assert paths == ["/feed", "/new", "/new", "/new", "/feed", "/new"]


def test_each_briefing_gives_a_shared_feed_its_own_name_and_weight(desk, web):
    desk.titles(0, entry("news", MONDAY))
    assert (desk.items[0].source, desk.items[0].weight) == ("Example Wire", 1)
    desk.follow(feeds=[{"url": f"{web.url}/feed", "name": "Wire", "weight": 2}] * 2)
    desk.titles(0)
    assert [(item.source, item.weight) for item in desk.items] == [("Wire", 2)]


def test_hacker_news_gives_listings_with_points(desk, web):
    hit = {"objectID": "7", "created_at": "2026-03-09T07:00:00Z", "url": None}
    hits = [hit | {"title": "Ask HN: Why?", "points": 80}, hit | {"title": "Unread", "points": 2}]
    web.serve("/search", Page({"hits": hits}))
    desk.follow(hacker_news=True)
    assert desk.titles(0) == ["Ask HN: Why?"]
    (item,) = desk.items
    assert (item.kind, item.points) == ("listing", 80)
    assert item.url == "https://news.ycombinator.com/item?id=7"
    assert "points" not in web.requests[0].query["numericFilters"]


def test_arxiv_gives_papers_of_all_categories_in_one_request(desk, web):
    web.serve(
        "/query", Page(rss(entry("Paper", MONDAY, link="https://arxiv.org/abs/2603.00001v2")))
    )
    desk.follow(arxiv="cs.LG, cs.AI")
    desk.titles(0)
    assert [(item.source, item.kind, item.url) for item in desk.items] == [
        ("arXiv", "paper", "https://arxiv.org/abs/2603.00001")
    ]
    assert [asked.query["search_query"] for asked in web.requests] == ["cat:cs.AI OR cat:cs.LG"]


def test_probing_gives_counts_causes_and_fixes(desk, web, shared):
    recorded = shared / "data" / "api"
    web.serve("/search", Page((recorded / "hn" / "algolia_search_2026-05.json").read_bytes()))
    web.serve("/query", Page((recorded / "arxiv" / "query_page1.xml").read_bytes()))
    desk.follow(feeds=web.serve("/", Page("<html></html>")), hacker_news=True, arxiv="cs.AI")
    page, hacker_news, papers = probe_sources(desk.settings, desk.briefing)
    assert (page.error, "sources add" in page.fix) == ("this is a web page, not a feed", True)
    assert (hacker_news.entries, papers.entries) == (20, 10)


def test_a_cookie_is_sent_back_within_one_fetch_and_to_its_own_host(desk, web):
    def gate(request):
        if request.headers["Cookie"] == "seen=1":
            return redirect(web.url.replace("127.0.0.1", "localhost") + "/moved")
        return Page(status=302, headers={"Location": "/feed", "Set-Cookie": "seen=1"})

    web.serve("/feed", gate), web.serve("/moved", Page(rss(entry("news", MONDAY))))
    desk.settings = desk.settings.model_copy(update={"fetch": Fetch(allow_private=True)})
    assert desk.titles(0) == desk.titles(0) == ["news"]
    assert [request.headers["Cookie"] for request in web.requests] == [None, "seen=1", None] * 2


def test_arxivs_feed_stands_in_when_its_api_refuses(desk, web, monkeypatch):
    monkeypatch.setattr(feeds, "ARXIV_SPACING", 0)
    papers = (
        entry(kind, MONDAY, text=f"arXiv:2603.1v1 Announce Type: {kind} \nAbstract: We show.")
        for kind in ("new", "replace")
    )
    web.serve("/query", Page(status=406)), web.serve("/rss/cs.AI+cs.LG", Page(rss(*papers)))
    desk.follow(arxiv="cs.LG, cs.AI")
    assert desk.titles(0) == ["new"]
    assert (desk.items[0].kind, desk.items[0].summary) == ("paper", "We show.")


@pytest.mark.parametrize("dated", [True, False])
def test_an_entry_that_keeps_only_its_link_is_another(desk, dated):
    def today(day, title, text):
        when = MONDAY + day * DAY if dated else None
        return desk.titles(day, entry(title, when, link="https://news.example/today", text=text))

    today(0, "The quay shuts", "It is cracked.")
    [told] = desk.items
    assert today(1, "The ferry is sold", "It is old.") == ["The ferry is sold"]
    assert desk.items[0].identity != told.identity
    assert today(2, "The ferry is sold", "It is very old.") == []


@pytest.mark.parametrize("text", ["", "The story of {}."])
def test_a_site_that_changes_every_link_repeats_nothing(desk, text):
    def posts(place, *titles):
        return (
            entry(t, link=f"https://a.example/{place}/{t}", text=text.format(t)) for t in titles
        )

    desk.titles(0, *posts("blog", *"abcdefgh"))
    assert desk.titles(1, *posts("posts", "new", *"abcdefgh")) == ["new"]


def test_an_entry_that_appears_between_two_briefings_fetches_counts_for_both(desk):
    desk.titles(0, entry("old"))
    assert desk.titles(1) == []  # The first briefing closes its window.
    assert desk.titles(1, entry("new"), entry("old")) == ["new"]
    assert desk.titles(2) == ["new"]
    assert desk.titles(3) == []


def test_a_feed_whose_address_is_changed_goes_on_where_it_was(desk, web, db):
    old = [entry(f"old {n}") for n in range(9)]
    desk.titles(0, *old)
    web.serve("/feed", Page(rss(entry("polled"), *old)))
    refresh_news(db, desk.settings, desk.briefing, since=MONDAY, until=MONDAY + HOUR)
    new = [f"new {n}" for n in range(7)]
    desk.follow(feeds=web.serve("/moved", Page(rss(*map(entry, new), *old))))
    assert sorted(desk.titles(1)) == [*new, "polled"]
    other = entry("other", link="https://other.example/1")
    desk.follow(feeds=web.serve("/other", Page(rss(other, title="Other"))))
    assert desk.titles(1) == ["other"]


def test_what_needs_a_login_is_private(desk, web):
    desk.follow(feeds=[f"{web.url}/feed", f"{web.url}/feed?token=1"])
    desk.titles(0, entry("news"))
    assert [item.private for item in desk.items] == [False, True]
