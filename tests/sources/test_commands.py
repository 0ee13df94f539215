import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from reporter.cli.sources import app
from reporter.errors import SourceError, UsageError
from reporter.settings import load_settings
from reporter.settings.sources import Sources, printable
from tests.support.web import Page, entry, rss


def run(*args):
    return CliRunner().invoke(app, args, catch_exceptions=False)


@pytest.fixture
def config():
    path = Path("config/reporter.yaml")
    path.parent.mkdir()
    path.write_text("briefings:\n  ai:\n    topic: Chips\n")
    return path


def test_fetch_prints_a_line_for_each_entry(web):
    noon = datetime(2026, 3, 10, 12, tzinfo=UTC)
    url = web.serve("/", Page(rss(entry("芯片", noon, link="/a", text="<b>Text</b>"), entry("b"))))
    first, second = map(json.loads, run("fetch", url).stdout.splitlines())
    assert first == {
        "source": "Example Wire",
        "title": "芯片",
        "url": f"{web.url}/a",
        "published": "2026-03-10T12:00:00Z",
        "summary": "Text",
    }
    assert second["published"] is None


def test_fetch_names_the_cause_and_no_password(web):
    with pytest.raises(SourceError, match=f"^{web.url}/gone: HTTP 404$"):
        run("fetch", f"{web.url}/gone".replace("//", "//ann:s3cret@"))
    with pytest.raises(UsageError, match="https://"):
        run("fetch", "file:///feed.xml")


def test_a_site_becomes_a_briefings_first_source(web, config):
    home, feed = web.serve("/", Page("<html></html>")), web.serve("/feed", Page(rss(entry("a"))))
    assert f"Added {feed}" in run("sources", "add", home).stdout
    assert "already" in run("sources", "add", feed).stdout
    assert run("sources", "list").stdout.split()[-9:-4] == [
        "0",
        "not",
        "fetched",
        "yet",
        "127.0.0.1",
    ]
    (listed,) = json.loads(run("sources", "list", "--json").stdout)
    assert (listed["briefing"], listed["source"], listed["items"]) == ("ai", feed, 0)


def test_collect_stores_a_round_and_list_tells_of_an_overflow(web, config):
    feed = web.serve("/feed", Page(rss(entry("a"))), Page(rss(entry("b"))), Page(status=404))
    config.write_text(f"briefings: {{ai: {{topic: Chips, feeds: '{feed}'}}}}")
    assert "answered: 1" in run("collect").stdout
    assert "answered: 0" in run("collect", "--due").stdout
    assert "overflowed" not in run("sources", "list").stdout
    assert json.loads(run("collect", "--json").stdout) == {"answered": 1, "failed_sources": []}
    assert "overflowed" in run("sources", "list").stdout
    assert run("collect").exit_code == 1


def test_imported_feeds_are_exported_without_their_keys(config):
    url = "https://a.example/feed?key=s3cret"
    Path("in.opml").write_text(f'<opml><body><outline text="A" xmlUrl="{url}"/></body></opml>')
    assert "1. Already there: 0." in run("sources", "import", "in.opml").stdout
    assert load_settings().briefings["ai"].feeds[0].url == url
    exported = run("sources", "export")
    assert 'text="A" xmlUrl="https://a.example/feed?key=***"' in exported.stdout
    assert "without its login or key" in exported.stderr


@pytest.mark.parametrize("form", ["/feed/{}.xml", "/{}/rss", "/feed?u={}&full=1", "/rss?{}"])
def test_a_feeds_key_is_shown_nowhere_even_if_it_is_made_of_words(world, no_child, form):
    world.briefing["feeds"] = [world.web.url + form.format("purple-otter")]
    world.briefing["github"] = {}
    shown = {
        command: world.command(*command.split()).output
        for command in ("once --json", "collect --json", "status --json", "doctor", "sources list")
    }
    shown["alert"] = world.mail_to("operator")[0].text
    assert [name for name, text in shown.items() if "otter" in text or "404" not in text] == []
    assert all("number 1 in `feeds`" in shown[name] for name in ("doctor", "sources list"))


def test_feeds_that_are_shown_alike_are_not_taken_for_each_other():
    feeds = [f"https://a.example/feed?token={key}" for key in "ab"]
    assert "number 1 or 2" in Sources(feeds=feeds).located(printable(feeds[1]))
