import asyncio
import json
import threading
from datetime import UTC, datetime

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import SourceError
from reporter.language.characters import one_line
from reporter.settings.sections import Fetch
from reporter.settings.sources import printable
from reporter.sources.feeds import parse_feed
from reporter.sources.fetcher import Fetcher, Reply
from reporter.sources.plain_text import TEXT_LENGTH, from_html
from reporter.sources.urls import as_typed, tidy
from tests.support.web import entry, rss


def read(body, kind="application/xml"):
    body = body.encode() if isinstance(body, str) else body
    headers = httpx.Headers({"content-type": kind})
    return parse_feed(Reply("https://wire.example/blog/feed", 200, headers, body))


def test_atom_is_read_with_relative_links_and_the_fuller_text():
    (item,) = read("""
        <feed xmlns="http://www.w3.org/2005/Atom"><title>Wire</title><entry>
        <title type="html">Quillon &lt;em&gt;ships&lt;/em&gt;</title><link href="a?utm_source=x"/>
        <updated>2026-03-10T20:00:00+08:00</updated><summary>Short.</summary>
        <content type="html">&lt;p>It ships today.&lt;/p>&lt;p>It costs $5.&lt;/p></content>
        </entry></feed>""")
    assert (item.source, item.title) == ("Wire", "Quillon ships")
    assert item.url == "https://wire.example/blog/a"
    assert item.published == datetime(2026, 3, 10, 12, tzinfo=UTC)
    assert item.summary == "It ships today.\nIt costs $5."


def test_json_feed_is_read():
    entries = [{"id": 7, "url": "/7", "content_text": "A note.", "date_published": "2026-03-10"}]
    (item,) = read("\ufeff" + json.dumps({"items": entries}), "application/json")
    assert (item.source, item.title) == ("wire.example", "A note")
    assert (item.url, item.published.day) == ("https://wire.example/7", 10)


@pytest.mark.parametrize("encoding", ["gb2312", "big5", "utf-16"])
@pytest.mark.parametrize("kind", ["text/xml", "application/rss+xml", "text/html"])
def test_the_declared_encoding_is_used(encoding, kind):
    document = f'<?xml version="1.0" encoding="{encoding}"?>{rss(entry("人工智能"))}'
    assert read(document.encode(encoding), kind)[0].title == "人工智能"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Tue, 10 Mar 2026 07:00:00 EST", "2026-03-10T12:00"),
        ("Tue, 10 Mar 2026 21:00:00+0900", "2026-03-10T12:00"),
        ("2026-03-10 20:00:00  +0800", "2026-03-10T12:00"),
        ("2026-03-10 20:00:00 GMT+8", "2026-03-10T12:00"),
        ("2026/3/9 12:00:00", "2026-03-09T12:00"),
        ("2026年3月9日 12:00", "2026-03-09T12:00"),
        ("Mon, 01 Jan 0001 00:00:00 +0000", None),
        ("Thu, 01 Jan 1970 00:00:00 +0000", None),
        ("yesterday", None),
    ],
)
def test_dates_are_read_as_publishers_write_them(written, meant):
    (item,) = read(rss(entry("News").replace("</link>", f"</link><pubDate>{written}</pubDate>")))
    assert item.published == (meant and datetime.fromisoformat(f"{meant}Z"))


@pytest.mark.parametrize("title", ["The <dialog> element", "R&D up 5% < plan", "Vec<T> in brief"])
def test_a_headline_about_markup_keeps_it(title):
    assert read(rss(entry(title)))[0].title == title


def test_entries_without_a_web_link_are_left_out():
    links = ["javascript:alert(1)", "data:text/html,x", "mailto:a@example.com", "/kept"]
    items = read(rss(*(entry("News", link=link) for link in links)))
    assert [item.url for item in items] == ["https://wire.example/kept"]


def test_an_aggregators_entries_are_listings():
    def discussed(*sites):
        forum = "<comments>https://forum.example/1</comments></item>"
        return rss(*(entry("News", link=site).replace("</item>", forum) for site in sites))

    assert read(discussed("https://a.example", "https://b.example"))[0].kind == "listing"
    assert read(discussed("https://go.example/1", "https://go.example/2"))[0].kind == "article"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("<!DOCTYPE html><html><body>Hello</body></html>", "a web page, not a feed"),
        ("", "empty"),
        (b"\x89PNG\x00\xff", "not a feed"),
        ('{"error": "no"}', "JSON, but not a feed"),
        ('<rss version="2.0"><chan', "damaged"),
        (f'<!DOCTYPE r [\n<!ENTITY a "{"x" * 9000}">]>' + rss(title="") + "&a;" * 9000, "entities"),
        ("<?xml " + 'encoding="a" ' * 9000, "not a feed"),
    ],
    ids=["page", "empty", "binary", "json", "cut", "entities", "declaration"],
)
def test_what_is_not_a_feed_is_named(body, reason):
    with pytest.raises(SourceError, match=reason):
        read(body)


@pytest.mark.parametrize("gap", ["", "\n" * 500_000], ids=["one line", "blank lines"])
def test_feeds_that_would_stall_the_library_are_read(gap):
    formulas = '<x encoding="tex"/>' * 3000
    document = f'<?xml version="1.0" encoding="gb2312"?>{gap}{rss(entry("芯片"), formulas)}'
    assert read(document.encode("gb2312"))[0].title == "芯片"


def test_a_parser_that_does_not_finish_is_left_behind():
    finished = threading.Event()
    with pytest.raises(SourceError, match="too long to parse"):
        asyncio.run(Fetcher(Fetch(), 0.01).parsed(finished.wait))
    finished.set()


def test_a_reply_is_never_taken_for_a_file_name(tmp_path):
    (tmp_path / "local.xml").write_text(rss(entry("Private")))
    with pytest.raises(SourceError, match="not a feed"):
        read("local.xml")


def test_html_becomes_the_text_that_a_browser_shows():
    markup = (
        "<style>p{}</style><figure><figcaption>Photo</figcaption></figure><p>One\n<b>bold</b>"
        "&nbsp;step&#8217;s\x00 end.<script>x()</script></p><ul><li>a &lt; b<li>c<br>d</ul>"
    )
    assert from_html(markup) == "One bold step’s end.\na < b\nc\nd"


def test_long_text_is_cut_between_words():
    assert one_line("It raised $1,250,000 today", 16) == "It raised…"


@given(st.text(st.characters() | st.sampled_from("<>&#;/p\n\ud800")))
def test_any_markup_gives_text_that_can_be_stored(markup):
    text = from_html(markup)
    assert len(text.encode().decode()) <= TEXT_LENGTH
    assert not any(character < " " for character in text.replace("\n", ""))


@pytest.mark.parametrize(
    ("link", "tidied"),
    [
        ("HTTPS://Wire.example:443/A?utm_medium=rss&id=3&fbclid=x", "https://wire.example/A?id=3"),
        ("https://wire.example/a?f=rss#xtor=RSS-1", "https://wire.example/a"),
        ("https://wire.example/a?ref=main&q=a%20b+c#v2", None),
        ("https://ann:pw@wire.example/a b<", "https://wire.example/a%20b%3C"),
        ("https://wire.example/新闻", None),
        ("ftp://wire.example/", ""),
        ("https://", ""),
        ("https://[oops", ""),
    ],
)
def test_links_are_tidied(link, tidied):
    assert tidy(link) == (link if tidied is None else tidied)


@given(st.text(st.sampled_from('a/?&=#:@[]. \n"%') | st.characters()))
def test_a_tidy_link_stays_as_it_is(rest):
    link = tidy(f"https://wire.example/{rest}")
    assert tidy(link) == link
    assert not set(link) & set(' \n"<>')


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" wire.example/feed?f=rss ", "https://wire.example/feed?f=rss"),
        ("wire.example:8443", "https://wire.example:8443"),
        ("feed://wire.example/rss", "https://wire.example/rss"),
        ("feed:http://wire.example/rss", "http://wire.example/rss"),
        ("file:///feed.xml", ""),
        ("http://wire.example:0/", ""),
        ("http://wire.example:99999/", ""),
    ],
)
def test_addresses_are_taken_as_people_type_them(typed, meant):
    assert as_typed(typed) == meant


def test_a_printable_address_has_no_credentials():
    address = "https://ann:p@ss@wire.example/feed?api_key=abc&token=def"
    assert printable(address) == ("https://wire.example/feed?api_key=***&token=***")


def test_captured_feeds_read_as_two_other_parsers_agree(shared):
    folder = shared / "data" / "feeds"
    for case in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        expected = case["fastfeedparser"]
        if case.get("disagree") or "error" in expected or case["bytes"] > 60_000:
            continue
        items = read((folder / case["file"]).read_bytes())
        assert expected["count"] - len(items) in (0, 1), case["file"]
        # A bare version gains its project's name, and Google News's headline loses its outlet's.
        title = " - ".join(filter(None, [items[0].title, items[0].outlet]))
        assert title.endswith(expected["title"] or ""), case["file"]
