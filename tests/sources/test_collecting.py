"""What is new, polling between editions, and many hosts at once."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from time import monotonic

import pytest
import time_machine
from hypothesis import given
from hypothesis import strategies as st

from reporter.settings.sources import printable
from reporter.sources import feeds
from reporter.sources.news import collect, each_stored
from reporter.store import sources
from reporter.store.items import Sighting, recognise
from tests.sources.test_news import DAY, HOUR, MONDAY, desk  # noqa: F401
from tests.support.web import HANG, Page, entry, rss

# ruff: noqa: F811
pytestmark = pytest.mark.database
LOG = "https://news.example/log"


def with_guid(guid, *args, **fields):
    return entry(*args, **fields).replace("</item>", f"<guid>{guid}</guid></item>")


def test_a_new_guid_at_an_old_link_is_another_item(desk):
    desk.titles(0, with_guid("a", "Pier shut", MONDAY, link=LOG))
    (before,) = desk.items
    assert desk.titles(1, with_guid("b", "Pier open", link=LOG)) == ["Pier open"]
    assert desk.items[0].shares_link
    assert desk.items[0].identity != before.identity == LOG


def test_a_headline_that_recurs_under_a_new_guid_is_new(desk):
    first = with_guid("a", "Outage", MONDAY, link=LOG)
    desk.titles(0, first)
    assert desk.titles(1, with_guid("b", "Outage", MONDAY + DAY, link=LOG), first) == ["Outage"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (with_guid("a", "News", link=f"{LOG}/1"), with_guid("a", "News", link=f"{LOG}/2")),
        (with_guid("a", "News", link=LOG), with_guid("a", "News, mended", link=LOG)),
        (with_guid("a", "News"), with_guid("made-anew", "News")),
        (entry("News", link=f"{LOG}?id=1&s=k3"), entry("News", link=f"{LOG}?id=1&s=z9")),
        (entry("News", link=f"{LOG};jsessionid=1"), entry("News", link=f"{LOG};jsessionid=2")),
        (with_guid(f"{LOG}#0", "News", link=LOG), with_guid(f"{LOG}#1", "Mended", link=LOG)),
    ],
    ids=["link", "headline", "guid", "query", "path", "mark"],
)
def test_an_entry_that_only_changes_its_looks_is_not_new(desk, before, after):
    desk.titles(0, before)
    assert desk.titles(1, after) == []


def test_a_guid_that_is_used_again_hides_nothing(desk):
    desk.titles(0, with_guid("1", "a"), with_guid("2", "b"))
    assert desk.titles(1, with_guid("1", "c"), with_guid("2", "a")) == ["c"]


def test_items_stored_without_guids_do_not_come_back(desk, db):
    google, alert = "https://news.google.com/rss/articles/1", f"https://google.com/url?q={LOG}/2"
    listed = [
        ("Undated", None, f"{LOG}/1"),
        ("Shared", MONDAY, LOG),
        ("Shared too", MONDAY, LOG),
        ("Ferry - BBC", MONDAY, google),
        ("Alert", MONDAY, alert),
    ]
    desk.titles(0, "")
    common = {"source": "Wire", "summary": "", "kind": "article", "backlog": False}
    common |= {"source_key": sources.digest(f"{desk.web.url}/feed")}
    common |= {"first_seen": MONDAY, "last_seen": MONDAY}
    rows = [common | {"key": t, "title": t, "published": p, "url": u} for t, p, u in listed]
    with db.write() as connection:
        connection.execute(sources.items.insert(), rows)
    related = f"<a href='{google}0'>Another report</a><font>CNN</font>"
    again = [
        with_guid(n, title, published, link=url, text=related * (url == google))
        for n, (title, published, url) in enumerate(listed, 1)
    ]
    assert desk.titles(1, with_guid("new", "Fresh", link=LOG), *again) == ["Fresh"]


WORDS = st.sampled_from(["", "a", "b"])
ENTRIES = st.builds(
    Sighting, WORDS, WORDS.map(LOG.__add__), WORDS, st.sampled_from([None, MONDAY]), WORDS
)


@given(st.lists(ENTRIES, max_size=6), st.lists(ENTRIES, max_size=6))
def test_no_two_entries_are_taken_for_one_item(listed, stored):
    keys = list(recognise(listed, {f"key {n}": old for n, old in enumerate(stored)}).values())
    assert len(keys) == len(set(keys))


def follow_a_busy_feed(desk, minutes_between_posts, hours):
    """Polls as the service does a feed of ten entries. Returns the posts and the polls."""
    gap = timedelta(minutes=minutes_between_posts)

    def listing(_):
        newest = (datetime.now(UTC) - MONDAY) // gap
        return Page(rss(*(entry(f"{n}", MONDAY + n * gap) for n in range(newest, newest - 10, -1))))

    desk.web.serve("/feed", listing)
    for tick in range(hours * 4 + 1):
        with time_machine.travel(MONDAY + tick * HOUR / 4 + timedelta(seconds=tick)):
            collect(desk.db, desk.settings, ["ai"], due=True)
    until = MONDAY + hours * HOUR
    return list(each_stored(desk.db, desk.briefing, since=MONDAY, until=until, first=True))


def test_a_busy_feed_is_polled_often_enough_to_miss_nothing(desk, web):
    assert len(follow_a_busy_feed(desk, 5, hours=3)) == 36
    assert desk.health()[0].overflowed is None


def test_a_slow_feed_is_left_in_peace(desk, web):
    follow_a_busy_feed(desk, 24 * 60, hours=13)
    assert len(web.requests) == 2


def test_a_feed_that_is_too_busy_is_said_to_overflow(desk, web):
    follow_a_busy_feed(desk, 1, hours=1)
    assert len(web.requests) == 5
    assert desk.health()[0].overflowed


def test_a_failing_feed_is_asked_ever_less_often(desk, web):
    desk.follow(feeds=f"{web.url}/gone", hacker_news=True)
    follow_a_busy_feed(desk, 5, hours=6)
    assert 4 < len(web.asked("/gone")) == len(web.requests) < 10


def test_a_wait_set_by_a_wrong_clock_is_not_kept(desk, web):
    web.serve("/feed", Page(status=429, headers={"Retry-After": 900}), Page(rss()))
    with time_machine.travel(datetime.now(UTC) + 365 * DAY):
        assert collect(desk.db, desk.settings, ["ai"], due=True).failures
    assert collect(desk.db, desk.settings, ["ai"], due=True).answered == 1


def test_sources_that_wait_their_turn_do_not_time_out(desk, web):
    hung = [web.serve(f"/hung/{n}", HANG) for n in range(100)]  # Two rounds of fifty.
    desk.follow(feeds=[*hung, f"{web.url}/feed"])
    limits = desk.settings.fetch.model_copy(update={"timeout": 2, "per_host": 999})
    desk.settings = desk.settings.model_copy(update={"fetch": limits})
    assert desk.titles(0, entry("news")) == ["news"]
    assert [failure.source for failure in desk.polled.failures] == [*map(printable, hung)]


def test_a_failed_feed_is_known_by_its_name_and_keeps_its_key(desk, web, caplog):
    url = web.serve("/u/k7Qx93mzPa/feed", Page(rss(entry("a"))), Page(status=404))
    desk.follow(feeds=[url, {"url": f"{url}/2", "name": "Mine"}, f"{url}/3"])
    desk.titles(0), desk.titles(1)
    assert [failure.name for failure in desk.polled.failures] == [
        "Example Wire",
        "Mine",
        "127.0.0.1",
    ]
    assert "k7Qx" not in f"{desk.polled} {desk.health()} {caplog.text}"


@pytest.mark.parametrize("rest", ["", "feed.xml", "blog/feed/", "index.php?feed=rss2"])
def test_a_plain_address_is_shown_whole(rest):
    assert printable(f"https://a.example/{rest}") == f"https://a.example/{rest}"


@pytest.mark.parametrize(
    "secret",
    [
        *("9f86d081884c7d65", "3e1a7c52-0b4d-4f6e-9a21-7d5c8e0f1b23", "04417263958102736450"),
        *("s3cr3t", "xKpQwZrTbNmL", "qzkxwvbnrtplm", "SECRETTOKEN123", "deadbeefcafe"),
        "purple/otter",
    ],
)
@pytest.mark.parametrize("form", ["/{}/feed", "/rss/{}.xml", "/feed?u={}", "/feed;{}"])
def test_what_could_be_a_key_is_hidden(secret, form):
    assert secret[:6] not in printable("https://a.example" + form.format(secret))


@pytest.mark.parametrize(
    ("submitted", "listed"),
    [("03-05T17:00", False), ("03-05T20:00", True), ("03-06T18:00", True), ("03-04T12:00", False)],
)
def test_mondays_first_edition_has_the_papers_announced_on_sunday(desk, web, submitted, listed):
    web.serve("/query", Page(rss(entry("Paper", datetime.fromisoformat(f"2026-{submitted}Z")))))
    desk.follow(arxiv="cs.AI")
    assert desk.titles(0) == ["Paper"] * listed


def test_arxiv_is_given_its_pause_before_a_retry(desk, web, monkeypatch):
    monkeypatch.setattr(feeds, "ARXIV_SPACING", 0.5)
    times = []
    web.serve("/query", lambda _: times.append(monotonic()) or Page(status=503))
    desk.follow(arxiv="cs.AI")
    desk.titles(0)
    assert [later - sooner >= 0.5 for sooner, later in pairwise(times)] == [True]


def test_github_is_asked_one_request_at_a_time(desk, web):
    for name in "abc":
        web.serve(f"/repos/o/{name}/releases", Page([], delay=0.05))
    desk.follow(github={"releases": "o/a, o/b, o/c"})
    assert collect(desk.db, desk.settings, ["ai"], due=False).answered == 3
    assert web.most_at_once == 1
