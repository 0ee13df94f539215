from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from reporter.cli.sources import app
from reporter.errors import SourceError, UsageError
from reporter.settings import Settings, load_settings
from reporter.settings.loading import validated
from reporter.sources.fetcher import Reply
from reporter.sources.news import each_stored, refresh_news
from reporter.sources.pages import parse_page
from tests.sources.layouts import CARD, CHINESE, LAYOUTS, NEWS, framed, listed
from tests.support.web import Page

URL = "https://acme.example/press"
NOW = datetime(2026, 3, 20, 8, tzinfo=UTC)


def parse(page, select=None, kind="text/html"):
    body = page.encode() if isinstance(page, str) else page
    return parse_page(Reply(URL, 200, httpx.Headers({"content-type": kind}), body), select)


@pytest.mark.parametrize("name", LAYOUTS)
def test_it_finds_the_entries_and_nothing_else(name):
    page, news, link, dated = LAYOUTS[name]
    found = [(i.title, i.url, i.published and i.published.day) for i in parse(page)]
    assert found == [
        (title, urljoin(URL, link.format(n=n)), 19 - n if dated else None)
        for n, (title, _) in enumerate(news)
    ]


def test_an_entry_has_its_own_text_and_its_publishers_name():
    first = parse(LAYOUTS["cards"][0])[0]
    assert (first.source, first.summary) == ("Acme", NEWS[0][1])
    assert "1.0K" not in parse(LAYOUTS["Telegram"][0])[0].summary
    assert NEWS[1][1] not in parse(LAYOUTS["changelog of versions"][0])[0].summary


def test_a_stated_encoding_is_followed():
    page = LAYOUTS["Chinese company"][0].encode("gbk")
    assert parse(page, kind="text/html; charset=gb2312")[0].title == CHINESE[0][0]


def test_a_date_that_could_be_two_days_is_not_guessed():
    page = listed('<p>03/0{n}/2026 <a href="/{n}">{t}</a></p>')
    assert [item.published for item in parse(page)] == [None] * 4


def test_a_selector_chooses_the_list():
    page = listed(
        CARD, '{}<aside><a class="x" href="/a">Short</a><a class="x" href="/b">Too</a></aside>'
    )
    assert [item.url[-2:] for item in parse(page, "aside a.x")] == ["/a", "/b"]
    assert [item.title for item in parse(page, ".card h3 a")] == [title for title, _ in NEWS]
    assert parse(page, ".card") == parse(page)
    with pytest.raises(SourceError, match="matches no entry"):
        parse(page, ".gone")
    with pytest.raises(UsageError, match="CSS selector"):
        validated({"briefings": {"a": {"topic": "a", "pages": {"url": URL, "select": "a["}}}}, "")


@pytest.mark.parametrize(
    "body",
    [
        "",
        '<div id="root"></div><script>start()</script>',
        "<main><h1>Maintenance</h1><p>We will be back on 3 March 2026, with a new site.</p></main>",
        "<article><h1>A story</h1><time datetime='2026-03-01'>1 March</time>"
        + "".join(f'<p>{s} {s} See <a href="/{len(t)}">{t}</a>.</p>' for t, s in NEWS),
    ],
)
def test_menus_and_prose_are_no_entries(body):
    with pytest.raises(SourceError, match="lists no entries"):
        parse(framed(body))


PIECES = [
    "<li>",
    "<h2>",
    "</h2>",
    "<dt>",
    '<a href="/a">',
    '<a href="//[">',
    "</a>",
    "<div>",
    "v1.2",
]
PIECES += ["</div>", "<time datetime=x>", "2026-03-09", "31/31/2026", NEWS[0][0], "<o:p>", "\0"]


@given(st.lists(st.sampled_from(PIECES), max_size=60), st.sampled_from([None, "*"]))
def test_any_markup_gives_entries_or_a_cause(pieces, select):
    try:
        assert all(i.title and i.url.startswith("https://") for i in parse("".join(pieces), select))
    except SourceError as error:
        assert "no entr" in str(error)


def test_only_what_is_new_is_told_and_an_emptied_page_fails(db, web):
    row = '<li><a href="/news/{t:.12}">{t}</a></li>'
    pages = listed(row, news=NEWS[1:]), listed(row), listed(row), listed("")
    url = web.serve("/press", *map(Page, pages))
    settings = Settings(briefings={"ai": {"topic": "Chips", "pages": url}})
    told = []
    for day in range(4):
        window = {"since": NOW + timedelta(days=day - 1), "until": NOW + timedelta(days=day)}
        polled = refresh_news(db, settings, settings.briefings["ai"], **window)
        told.append(len(list(each_stored(db, settings.briefings["ai"], **window, first=not day))))
    assert told == [3, 1, 0, 0]
    assert [failure.reason for failure in polled.failures] == ["the page lists no entries"]


def test_robots_txt_is_obeyed(db, web):
    web.serve("/robots.txt", Page("User-agent: *\nDisallow: /press"))
    url = web.serve("/press", Page(listed(CARD)))
    settings = Settings(briefings={"ai": {"topic": "Chips", "pages": url}})
    polled = refresh_news(db, settings, settings.briefings["ai"], since=NOW, until=NOW)
    assert polled.failures[0].reason == "robots.txt forbids it"
    assert not web.asked("/press")


def test_sources_add_offers_a_page_and_shows_what_it_found(web):
    config = Path("config/reporter.yaml")
    config.parent.mkdir()
    config.write_text("briefings:\n  ai:\n    topic: Chips\n")
    url = web.serve("/press", Page(listed(CARD)))

    def add(*options):
        return CliRunner().invoke(app, ["sources", "add", url, *options], catch_exceptions=False)

    assert f"2026-03-19  {NEWS[0][0]}" in add().stdout
    assert "already" in add().stdout
    first, url = url, web.serve("/other", Page(listed(CARD)))
    assert "Added" in add("--select", "h3").stdout
    pages = load_settings().briefings["ai"].pages
    assert [(page.url, page.select) for page in pages] == [(first, None), (url, "h3")]


@pytest.mark.parametrize("select", [None, "h3"])
@pytest.mark.parametrize("opening", ["<div class=entry>", "<font size=2>"])
def test_tags_that_are_never_closed_cost_no_entry(opening, select):
    row = opening + '<h3><a href="/news/{0}">The port opens berth {0}</a></h3><p>It is deep.</p>'
    assert len(parse("".join(map(row.format, range(300))), select)) == 300
    with pytest.raises(SourceError, match="nested"):
        parse(opening * 3000, select)


@pytest.mark.parametrize(("encoding", "stated"), [("utf-8", "iso-8859-1"), ("gbk", "utf-8")])
def test_a_wrong_label_spoils_no_text(encoding, stated):
    page = LAYOUTS["Chinese company"][0].encode(encoding)
    assert parse(page, kind=f"text/html; charset={stated}")[0].title == CHINESE[0][0]
