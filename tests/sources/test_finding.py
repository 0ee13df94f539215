import pytest

from reporter.errors import SourceError, UsageError
from reporter.settings import Feed
from reporter.settings.sections import Fetch
from reporter.sources.probe import find_feed, read_opml, write_opml
from tests.support.web import Page, entry, redirect, rss

FEED = Page(rss(entry("News")))


def test_a_page_leads_to_its_first_working_feed_that_is_not_of_comments(web):
    links = ("comments.xml", "broken.xml", "http://[", "posts.xml")
    head = "".join(f'<link rel="alternate" type="application/rss+xml" href="{to}">' for to in links)
    web.serve("/blog/", Page(f"<html><head>{head}</head></html>"))
    web.serve("/blog/comments.xml", FEED)
    posts = web.serve("/blog/posts.xml", FEED)
    assert find_feed(web.serve("/", redirect("/blog/")), Fetch())[0] == posts


def test_the_usual_places_are_tried(web):
    atom = web.serve("/atom.xml", FEED)
    assert find_feed(web.serve("/", Page("<html></html>")), Fetch())[0] == atom


@pytest.mark.parametrize("body", ["<html></html>", "", b"\x00\xff"])
def test_a_site_without_a_feed_is_explained(web, body):
    with pytest.raises(SourceError, match="leads to none"):
        find_feed(web.serve("/", Page(body)), Fetch())


def test_opml_survives_a_round_trip(tmp_path):
    feeds = [
        Feed(url="https://a.example/?x=1&y=2", name='星河 <"Daily"> & Co'),
        Feed(url="https://b.example/feed"),
    ]
    (tmp_path / "feeds.opml").write_bytes(write_opml("Mine", feeds))
    assert read_opml(tmp_path / "feeds.opml") == (feeds, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_opml_without_a_declaration_is_read(tmp_path, encoding):
    outlines = (
        '<outline text="星河" xmlUrl="feed://a.example/"/><outline xmlUrl="ftp://b.example"/>'
    )
    (tmp_path / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>", encoding)
    feeds = [Feed(url="https://a.example/", name="星河")]
    assert read_opml(tmp_path / "feeds.opml") == (feeds, ["ftp://b.example"])


@pytest.mark.parametrize("content", [b"", b"\x00\xff", b"https://a.example/feed", b" \n"])
def test_a_file_that_is_not_opml_is_refused(tmp_path, content):
    (tmp_path / "feeds.opml").write_bytes(content)
    with pytest.raises(UsageError, match="lists no feeds"):
        read_opml(tmp_path / "feeds.opml")


def test_real_readers_exports_are_read(shared):
    for path in (shared / "data" / "api" / "opml").iterdir():
        feeds, unusable = read_opml(path)
        assert len(feeds) > 0.95 * path.read_bytes().count(b"xmlUrl="), path.name
        assert unusable == []
