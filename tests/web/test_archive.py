import re
from datetime import UTC, date, datetime, timedelta
from urllib.parse import unquote
from xml.etree import ElementTree

import feedparser
import lxml.html
import pytest
import time_machine

from reporter.records import Line, Telling
from reporter.render.report import render_mail
from reporter.render.templates import Templates
from reporter.settings import Briefing
from reporter.web.archive import export_for_wechat, export_site
from tests.support.editions import corrected, edition
from tests.support.site import ODD_ID, renamed

DAY = date(2026, 3, 10)
PATHS = ["", "/feed.en.xml", f"/{DAY}.en.html", f"/{DAY}.zh.md"]


def statuses(site, paths=PATHS, briefing="ai"):
    return [site.client.get(f"/archive/{briefing}{path}").status_code for path in paths]


def test_the_archive_is_private_until_it_is_made_public(site):
    site.publish(edition(date=DAY))
    site.publish(edition(date=DAY, briefing="board"))
    assert statuses(site) == [404] * 4
    site.configure(public_archive="ai")
    assert statuses(site) == [200] * 4
    assert statuses(site, briefing="board") == [404] * 4


def test_the_link_in_a_mail_opens_that_edition_alone(site):
    for day in (DAY, DAY.replace(day=9)):
        site.publish(edition(date=day))
    link = site.links.edition("ai", DAY, "zh")
    page = site.client.get(link)
    assert 'lang="zh"' in page.text
    assert (page.headers["cache-control"], page.headers["x-robots-tag"]) == ("no-store", "noindex")
    assert site.client.get(link.replace(".zh.html", ".en.md")).text.startswith("# ")
    assert site.client.get(link.replace("/2026-03-10", "/2026-03-09")).status_code == 404


@pytest.mark.database
def test_the_addresses_of_a_renamed_briefing_open_what_they_did(site):
    site.publish(edition(date=DAY))
    links = []
    for old, new in (("ai", "tech"), ("tech", "news")):
        links.append(site.links.edition(old, DAY, "en"))
        site.rename(old, new)
    site.publish(edition(date=DAY.replace(day=11), briefing="news"))
    for link in links:
        page = lxml.html.fromstring(site.client.get(link).raise_for_status().text)
        chinese = page.xpath("//a[contains(@href, '.zh.html')]/@href")[0]
        assert site.client.get(site.origin + chinese).status_code == 200
        assert site.client.get(link.replace("/2026-03-10", "/2026-03-11")).status_code == 404
    assert statuses(site) == [404] * 4
    site.rename("news", "wire", public_archive="wire")
    assert statuses(site) == [200] * 4


@pytest.mark.database
def test_only_what_has_gone_out_is_shown(site):
    site.configure(public_archive=True)
    site.publish(edition(date=date(2026, 3, 8)), state="held")
    site.publish(edition(date=date(2026, 3, 9)), state="awaiting_approval")
    site.publish(edition(date=DAY), send_at=datetime.now(UTC) + timedelta(hours=1))
    assert statuses(site, [f"/2026-03-{day:02}.en.html" for day in (8, 9, 10)]) == [404] * 3
    assert "no editions" in site.client.get("/archive/ai").text
    assert feedparser.parse(site.client.get("/archive/ai/feed.en.xml").content).entries == []


def test_what_is_not_there_is_not_found(site):
    site.configure(public_archive=True)
    site.publish(edition(date=DAY))
    paths = [f"/{DAY}.fr.html", f"/{DAY}.en.pdf", "/2026-13-45.en.md", "/feed.fr.xml", "?before=x"]
    assert statuses(site, paths) == [404] * 5
    assert statuses(site, briefing="%00") == [404] * 4


def found(site, url, xpath):
    page = site.client.get(url if "://" in url else site.origin + url)
    return lxml.html.fromstring(page.text).xpath(xpath)


def test_the_index_pages_through_every_edition_and_back(site, monkeypatch):
    monkeypatch.setattr("reporter.web.archive.ON_A_PAGE", 2)
    site.configure(public_archive=True)
    days = [str(site.publish(edition(date=DAY - timedelta(n))).date) for n in range(7)]
    url = "/daily/archive/ai"
    for rel, starts in (("next", (0, 2, 4, 6)), ("prev", (6, 4, 2, 0))):
        for start in starts:
            assert found(site, url, "//@datetime") == days[start : start + 2]
            onward = found(site, url, f"//a[@rel='{rel}']/@href")
            assert bool(onward) == (start != starts[-1])
            url = next(iter(onward), url)


def test_a_private_page_links_only_to_what_its_key_opens(site):
    for day in (9, 10, 11):
        site.publish(edition(date=DAY.replace(day=day)))
    link = site.links.edition("ai", DAY, "en")
    ours = found(site, link, "//@href[starts-with(., '/') or contains(., '127.0.0.1')]")
    [own] = {url.partition("#")[0] for url in ours}
    assert site.origin + own == link.replace(".en.", ".zh.")
    assert "not complete" in site.client.get(link[:-4]).text


def test_a_public_page_has_preview_tags_and_passes_on_no_key(site):
    site.configure(public_archive="ai")
    site.publish(edition(date=DAY))
    link = site.links.edition("ai", DAY, "en")
    tags = {tag.get("property"): tag.get("content") for tag in found(site, link, "//meta")}
    assert tags["og:url"] == link.partition("?")[0]
    assert tags["og:title"].startswith("Quillon sues")
    assert tags["og:description"].startswith("Yanzhou opens")
    assert "key=" not in site.client.get(link).text
    site.configure(public_archive=False)
    assert site.client.get(link).status_code == 200
    assert statuses(site) == [404] * 4


def test_a_mail_links_to_the_web_first_and_to_each_story(site):
    site.publish(edition(date=DAY))
    link = site.links.edition("ai", DAY, "zh")
    mail = render_mail(edition(), "zh", Templates(), links={"web": link})
    first, *others = lxml.html.fromstring(mail.html).xpath("//a/@href")
    stories = [f"{link}#{id}" for id in found(site, link.replace(".zh.", ".en."), "//@id")]
    assert first == link
    assert [url for url in others if "#" in url] == stories == re.findall(r"\S+#s\d", mail.text)
    assert len(stories) == 5
    assert "<details" not in mail.html


def test_only_cited_sentences_unfold_and_a_setting_withholds_them(site):
    made = edition(date=DAY)
    site.publish(made.but(evidence=tuple(e.but(text=f"<b>said {e.id}") for e in made.evidence)))
    link = site.links.edition("ai", DAY, "en")
    assert found(site, link, "//blockquote/text()") == [
        f"<b>said {n}" for n in (1, 2, 3, 4, 6, 7, 8)
    ]
    assert found(site, link, "//figcaption/a/text()")[:2] == ["Circuit Ledger", "Gradient Wire"]
    assert "said 1" in site.client.get(link.replace(".html", ".json")).text
    site.configure(quote_sources=False)
    for suffix in (".html", ".json", ".md"):
        assert "said 1" not in site.client.get(link.replace(".html", suffix)).text


@pytest.mark.database
def test_a_feed_entry_is_updated_only_when_its_own_text_changes(site):
    def entry(language):
        return feedparser.parse(
            site.client.get(f"/archive/ai/feed.{language}.xml").content
        ).entries[0]

    site.configure(public_archive="ai")
    made = edition(date=DAY)
    shorter = made.but(pages=made.pages | {"zh": made.pages["zh"][:-1]})
    for hour, revision in enumerate((made, made, shorter), 1):
        with time_machine.travel(datetime(2026, 3, 10, hour, tzinfo=UTC), tick=False):
            site.publish(revision)
    assert entry("en").title.endswith("Tuesday 10 March 2026")
    assert entry("en").published == entry("zh").published == "2026-03-10T00:00:00+00:00"
    assert [entry(language).updated_parsed.tm_hour for language in ("en", "zh")] == [1, 3]
    site.publish(made.but(corrections=corrected("The sum was wrong.")))
    assert "The sum was wrong." in entry("en").content[0].value
    assert "The sum was wrong." in site.client.get(entry("en").link).text


def test_the_pages_speak_each_of_a_briefings_languages(site):
    words = {"languages": ["en", "ko"], "description": {"en": "AI in brief", "ko": "AI 소식"}}
    site.configure(public_archive="ai", ai=words)
    site.publish(edition(date=DAY, pages=dict.fromkeys(("en", "ko"), edition().pages["en"])))
    for path in ("/", "/archive/ai", "/archive/ai/feed.ko.xml"):
        assert "AI 소식" in site.client.get(path, params={"lang": "ko"}).text
    assert f"{DAY}.ko.html" in site.client.get("/archive/ai?lang=ko").text
    assert "AI in brief" in site.client.get("/?lang=fr").text


def test_the_feed_is_valid_and_keeps_news_as_text(site):
    site.configure(public_archive=True)
    news = "R&D <script>alert(1)</script>\x08 ]]>"
    lines = tuple(Line(role=role, text=news, about="s1") for role in ("subject", "headline"))
    site.publish(edition(date=DAY, pages={"en": lines}))
    answer = site.client.get("/archive/ai/feed.zh.xml")
    entry = ElementTree.fromstring(answer.content).find("{*}entry")
    assert entry.find("{*}title").text.startswith("R&D <script>")
    assert "&lt;script&gt;" in entry.find("{*}content").text
    assert site.client.get(entry.find("{*}link").get("href")).status_code == 200
    assert "<script>" not in site.client.get("/archive/ai").text

    unchanged = {"If-None-Match": answer.headers["etag"]}
    assert site.client.get("/archive/ai/feed.zh.xml", headers=unchanged).status_code == 304
    site.publish(edition(date=DAY))
    assert "起诉" in site.client.get("/archive/ai/feed.zh.xml", headers=unchanged).text


def test_what_readers_got_stays_up_while_a_new_revision_awaits_approval(site):
    site.configure(public_archive="ai")
    site.publish(edition(date=DAY))
    site.publish(edition(date=DAY, corrections=corrected("Not yet approved")), "awaiting_approval")
    assert statuses(site) == [200] * 4
    assert "Not yet approved" not in site.client.get(f"/archive/ai/{DAY}.en.md").text


def test_the_feed_leads_to_our_own_earlier_story_whatever_its_id(site):
    site.configure(public_archive="ai")
    made, told = (
        edition(date=DAY),
        Telling(date=DAY - timedelta(1), story=ODD_ID, url="https://a.b/"),
    )
    site.publish(renamed(made, "s2", ODD_ID).but(date=told.date))
    site.publish(made.but(stories=(made.stories[0].but(earlier=(told,)), *made.stories[1:])))
    entry = feedparser.parse(site.client.get("/archive/ai/feed.en.xml").content).entries[0]
    [link] = lxml.html.fromstring(entry.content[0].value).xpath("//a[.='9 March']/@href")
    page, _, story = link.partition("#")
    assert page == f"{site.url}/archive/ai/2026-03-09.en.html"
    assert unquote(story) == ODD_ID
    assert ODD_ID in found(site, page, "//h3/@id")


@pytest.mark.parametrize("recorded", [True, False])
def test_a_private_source_is_not_quoted_in_public_unless_asked(site, tmp_path, recorded):
    made = edition(date=DAY)
    evidence = tuple(
        one.but(
            text="Paid words." if one.about == "s1" else "Free words.",
            link=one.link.but(private=one.about == "s1" if recorded else None),
        )
        for one in made.evidence
    )
    lines = (
        Line(role="headline", about="s1", cites=(1,), by="source", text="Quillon sues"),
        Line(role="body", about="s1", cites=(2,), by="source", text="Paid words."),
        *(line for line in made.pages["en"] if line.about == "s2"),
    )
    site.publish(made.but(evidence=evidence, pages={"en": lines}))
    paid = {"feeds": ["https://ana:secret@paid.example/feed"]}

    def shown(**web):
        site.configure(public_archive="ai", ai=paid, **web)
        export_site(site.db, site.settings, tmp_path / "site")
        export_for_wechat(made.but(evidence=evidence, pages={"en": lines}), site.settings, tmp_path)
        paths = ["feed.en.xml", *(f"{DAY}.en.{suffix}" for suffix in ("html", "json", "md"))]
        served = [site.client.get(f"/archive/ai/{path}").text for path in paths]
        files = [*(tmp_path / "site/archive/ai" / path for path in paths), *tmp_path.glob("*.html")]
        return served + [file.read_text(encoding="utf-8") for file in files]

    pages = shown()
    assert all("Quillon sues" in page and "Paid words" not in page for page in pages)
    assert ("Free words" in pages[1]) == ("Free words" in pages[2]) == recorded
    assert all("Paid words" in page for page in shown(quote_sources=True))


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ({"feeds": "https://example.com/news/2026/feed.xml?q=chips"}, False),
        ({"feeds": "https://ana:secret@example.com/feed"}, True),
        ({"feeds": "https://example.com/feed?token=abc"}, True),
        ({"feeds": "https://example.com/feed/u8Kq2mZx71LpWc40TbRn"}, True),
        ({"feeds": {"url": "https://example.com/feed", "private": True}}, True),
        ({"feeds": {"url": "https://example.com/feed?key=open", "private": False}}, False),
        ({"mailbox": {"host": "example.com", "username": "ana", "folder": "News"}}, True),
    ],
)
def test_newsletters_and_what_needs_a_login_are_private(source, private):
    assert [one.is_private for one in Briefing(topic="AI", **source).sources] == [private]
