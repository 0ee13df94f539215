import re
from datetime import UTC, date, datetime, timedelta
from xml.etree import ElementTree

import feedparser
import pytest

from reporter.records import Line
from tests.support.editions import corrected, edition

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


def test_the_index_pages_through_every_edition(site):
    site.configure(public_archive=True)
    days = [DAY - timedelta(days) for days in range(31)]
    for day in days:
        site.publish(edition(date=day))
    first = site.client.get("/archive/ai").text
    second = site.client.get(site.origin + re.search(r'href="([^"&]+)[^"]*" rel="next"', first)[1])
    assert re.findall(r'datetime="(.+?)"', first + second.text) == list(map(str, days))
    assert 'rel="next"' not in second.text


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
