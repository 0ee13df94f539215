"""Aggregators, posts, releases, local dates and markup that carries meaning."""

import json
from datetime import datetime
from html import escape

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import SourceError
from reporter.sources.dates import moment
from reporter.sources.feeds import parse_feed
from reporter.sources.fetcher import Reply
from reporter.sources.plain_text import from_html
from tests.support.web import entry, rss

GOOGLE = "https://news.google.com/rss/articles/"
THREAD = "https://old.reddit.com/r/boats/comments/1/x/"


def read(body, kind="application/xml"):
    body = body.encode() if isinstance(body, str) else body
    headers = httpx.Headers({"content-type": kind})
    return parse_feed(Reply("https://wire.example/feed", 200, headers, body))


def one(title="News", feed="Example Wire", **fields):
    (item,) = read(rss(entry(title, **fields), title=feed))
    return item


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>26</sup> and 10<sup><b>-3</b></sup> m<sup>2</sup>", "10²⁶ and 10⁻³ m²"),
        ("2<sup>1.5</sup>, e<sup>x</sup>, 2<sup>k+1</sup>", "2^1.5, e^x, 2^(k+1)"),
        ("CO<sub>2</sub> and PM<sub>2.5</sub>", "CO₂ and PM2.5"),
        ("the 21<sup>st</sup>, le 2<sup>e</sup>, Acme<sup>®</sup>", "the 21st, le 2e, Acme®"),
        ("In 2019<sup><a href='#n'>[4]</a></sup> it sank.", "In 2019 it sank."),
        ("<del>$7 billion</del> <ins>$70 million</ins>", "$70 million"),
        ("<s>€9</s><strike>€8</strike> €5", "€5"),
        ("<span style='text-decoration: line-through'>May</span> June", "June"),
    ],
)
def test_markup_keeps_its_meaning(markup, text):
    assert from_html(markup) == one(text=markup).summary == one(markup).title == text


@given(
    st.lists(st.sampled_from(["<sup>", "</sup>", "<del>", "</del>", "<p>", "</body>", "1", "a"]))
)
def test_any_nesting_of_such_markup_is_read(pieces):
    assert "<" not in from_html("".join(pieces))


@pytest.mark.parametrize("encoding", ["utf-8", "gb2312"])
@pytest.mark.parametrize("kind", ["text/xml", "application/rss+xml"])
def test_one_cut_character_spoils_nothing_else(encoding, kind):
    document = f'<?xml version="1.0" encoding="{encoding}"?>'
    document += rss(entry("新的芯片工厂"), entry("Old", text="港口"))
    last = "口".encode(encoding)
    new, old = read(document.encode(encoding).replace(last, last[:-1]), kind)
    assert (new.title, old.summary[0]) == ("新的芯片工厂", "港")


def test_latin_1_that_calls_itself_utf_8_is_still_read():
    document = f'<?xml version="1.0" encoding="utf-8"?>{rss(entry("Fähre für Köln"))}'
    assert read(document.encode("latin-1"))[0].title == "Fähre für Köln"


@pytest.mark.parametrize(
    ("written", "language", "meant"),
    [
        ("Do, 12 Feb 2026 09:00:00 +0100", "", "2026-02-12T08:00"),
        ("Montag, 2. März 2026, 9:30 Uhr", "", "2026-03-02T09:30"),
        ("mar., 14 juil. 2026 09:00:00 +0200", "", "2026-07-14T07:00"),
        ("mar, 09 dic 2025 09:00:00 GMT", "", "2025-12-09T09:00"),
        ("5 de agosto de 2025", "", "2025-08-05T00:00"),
        ("Пн, 06 окт 2025 12:00:00 +0300", "", "2025-10-06T09:00"),
        ("3 listopada 2025", "", "2025-11-03T00:00"),
        ("3 listopada 2025", "hr-HR", "2025-10-03T00:00"),
        ("10 marraskuuta 2025 09:00", "", "2025-11-10T09:00"),
        ("周二, 10 3月 2026 20:00:00 +0800", "", "2026-03-10T12:00"),
        ("2026년 3월 9일 12:00", "", "2026-03-09T12:00"),
        ("Okt 7, 2025 3:00 PM", "", "2025-10-07T15:00"),
        ("31 Februar 2026", "../", None),
    ],
)
def test_dates_are_read_in_the_feeds_language(written, language, meant):
    dated = entry("News").replace("</link>", f"</link><pubDate>{written}</pubDate>")
    (item,) = read(rss(f"<language>{language}</language>", dated))
    assert item.published == (meant and datetime.fromisoformat(f"{meant}Z"))


@given(st.text(st.sampled_from("0123 .,:+de") | st.characters()), st.text(max_size=3))
def test_any_date_is_read_or_left(written, language):
    when = moment(f"1 {written} 2026", language=language)
    assert when is None or when.utcoffset().total_seconds() == 0


def report(number, title, outlet):
    return f'<li><a href="{GOOGLE}{number}">{title}</a>&nbsp;<font>{outlet}</font></li>'


def test_google_news_gives_each_outlets_report():
    listed = report(1, "Ferry - a first", "Port - Daily") + report(2, "New ferry", "BBC")
    text = f'<ol>{listed}<li><a href="{GOOGLE}3">Cut sh'
    first, second = read(rss(entry("Ferry - a first - Port - Daily", link=f"{GOOGLE}1", text=text)))
    assert (first.title, first.outlet, first.summary) == ("Ferry - a first", "Port - Daily", "")
    assert (second.title, second.outlet, second.url) == ("New ferry", "BBC", f"{GOOGLE}2")
    assert first.cluster == second.cluster == first.url


def test_only_an_aggregators_headline_loses_its_ending():
    assert one("Ferry sails - Port Daily", link=f"{GOOGLE}1").outlet == "Port Daily"
    assert one("Ferry sails - at last").title == "Ferry sails - at last"


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("https://www.google.com/url?sa=t&url=https://a.example/%3Fp%3D1&usg=x", "https://a.example/?p=1"),
        ("http://www.bing.com/news/apiclick.aspx?url=https%3a%2f%2fa.example%2fb", "https://a.example/b"),
        ("https://www.google.com/url?url=javascript:x", None),
        ("https://a.example/url?url=https://b.example/", None),
    ],
)  # fmt: skip
def test_a_redirect_gives_way_to_its_target(link, meant):
    item = one(link=link)
    assert (item.url, item.kind) == ((meant, "listing") if meant else (link, "article"))


@pytest.mark.parametrize(
    ("posted", "url", "summary"),
    [
        ("https://a.example/ferry", "https://a.example/ferry", ""),
        ("https://i.redd.it/1.png", THREAD, "Seen today."),
        (THREAD, THREAD, "Seen today."),
    ],
)
def test_a_reddit_link_post_leads_to_its_article(posted, url, summary):
    text = (
        "<table><tr><td><p>Seen today.</p> submitted by <a href='/u'>/u/ann</a> to r/boats<br/>"
        f"<a href='{posted}'>[link]</a> <a href='{THREAD}'>[comments]</a></td></tr></table>"
    )
    item = one(link=THREAD, text=text)
    assert (item.url, item.summary) == (url, summary)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("<p>#ferry #port</p><p>The pier opens in May. It cost $2m.</p>", "The pier opens in May"),
        ("Big news! The #ferry is back. #port #sea", "Big news! The ferry is back"),
        ("Our C# client is out: https://a.example/x?y=1", "Our C# client is out"),
        ("<p>RE: https://a.example/x</p><p>The pier is shut a.example/y</p>", "The pier is shut"),
        ("#港口# 新码头将于五月启用。造价两百万元。", "港口 新码头将于五月启用"),
        ("https://a.example/x", "https://a.example/x"),
    ],
)  # fmt: skip
def test_a_post_gets_a_headline_that_says_what_it_says(text, title):
    assert one("", link="https://social.example/1", text=text).title == title


@pytest.mark.parametrize(
    ("title", "link", "meant"),
    [
        ("Spring cleaning", "https://git.example/ann/moor/releases/tag/v2", "moor Spring cleaning"),
        ("v1.2", "https://git.example/a/b/moor/-/tags/v1.2", "moor v1.2"),
        ("Moor 1.2", "https://github.com/ann/moor/releases/tag/v1.2", "Moor 1.2"),
        ("1.2.0-rc1", "https://a.example/1", "Keel 1.2.0-rc1"),
        ("Version 3.1 (beta)", "https://a.example/1", "Keel Version 3.1 (beta)"),
        ("3.5 million boats sold", "https://a.example/1", "3.5 million boats sold"),
    ],
)
def test_a_release_names_its_project(title, link, meant):
    assert one(title, "Keel release notes", link=link).title == meant


def test_character_references_in_a_json_feed_are_read():
    entries = [{"id": "1", "url": "/1", "title": "Ann&#8217;s <dialog> &amp; R&D"}]
    (item,) = read(json.dumps({"title": escape("Oar & Sail"), "items": entries}))
    assert (item.source, item.title) == ("Oar & Sail", "Ann’s <dialog> & R&D")


@pytest.mark.parametrize(
    ("language", "other", "month"),
    [
        ("en-us", "28/10/2026", 11),
        ("en-gb", "10/28/2026", 5),
        ("en-gb", "", 11),
        ("fr", "", 11),
        ("en-US", "", 5),
        ("en", "", None),
        ("", "", None),
    ],
)
def test_a_date_in_figures_is_read_as_the_feed_writes_its_others(language, other, month):
    dated = (
        entry(f"News {date}").replace("</link>", f"</link><pubDate>{date}</pubDate>")
        for date in ("05/11/2026 09:30:00", other)
    )
    published = read(rss(f"<language>{language}</language>", *dated))[0].published
    assert (published and published.month) == month


def with_media(media, text):
    item = entry("The quay shuts", text=text).replace("<item>", f"<item>{media}")
    return read(rss(item).replace("<rss", '<rss xmlns:media="http://search.yahoo.com/mrss/"'))[0]


@pytest.mark.parametrize("text", ["", "It is cracked."])
def test_a_pictures_caption_is_not_the_story(text):
    caption = "Crowds filled the quay for the regatta of last summer."
    own = f'<media:title>Crowds</media:title><media:description type="plain">{caption}'
    media = f'<media:content url="/1" medium="image">{own}</media:description></media:content>'
    item = with_media(media, text)
    assert (item.title, item.summary) == ("The quay shuts", text)
    assert with_media(media.replace("image", "video"), text).summary == (text or caption)
    assert one(text=f'<p class="wp-caption-text">{caption}</p>{text}').summary == text


def test_a_pointer_to_another_story_is_not_the_story():
    pointer = '<p><b>Lire aussi :</b> <a href="/old">The council rejects the barrier</a></p>'
    own = '<p>It <a href="/vote">voted for the tidal barrier</a>.</p>'
    assert one(text=own + pointer).summary == "It voted for the tidal barrier."


def test_markup_that_was_escaped_twice_is_still_markup():
    text = escape("<p>The <b>growers&rsquo;</b> vault.</p><p>It opens.</p>")
    assert one(text=text).summary == "The growers’ vault.\nIt opens."
    assert one(text="<p>Write &lt;b>x&lt;/b>.</p>").summary == "Write <b>x</b>."


def test_a_bridges_error_is_a_failure_and_no_story():
    link = "https://wire.example/?action=display&bridge=Css"
    with pytest.raises(SourceError, match="error 500"):
        one("Bridge returned error 500! (1)", link=link)
    assert one("Bridge returned error, says engineer").url
