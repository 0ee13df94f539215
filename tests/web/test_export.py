import json
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import feedparser
import lxml.html
import pytest
from typer.testing import CliRunner

from reporter.cli import app
from reporter.delivery.enqueue import owe_edition
from reporter.delivery.sending import send_owed
from reporter.errors import UsageError
from reporter.records import Line
from reporter.web.archive import export_site
from tests.support.editions import edition
from tests.support.site import BRIEFINGS
from tests.support.smtp import MailServer
from tests.support.world import AS_OF

DAY = date(2026, 3, 10)
HOSTED = "https://pages.example/daily"
SERVERLESS = {"public_url": None, "signup": False, "public_archive": "ai"}


def exported(site):
    export_site(site.db, site.settings, Path("out"))
    return {path for path in Path("out").resolve().rglob("*") if path.is_file()}


def test_relative_links_reach_every_page_and_nothing_private_is_there(site, monkeypatch):
    monkeypatch.setattr("reporter.web.archive.ON_A_PAGE", 2)
    site.configure(**SERVERLESS)
    site.add("ana@example.com")
    for days in range(3):
        site.publish(edition(date=DAY - timedelta(days)))
    site.publish(edition(date=DAY, briefing="board"))
    site.publish(edition(date=date(2026, 3, 11)), state="awaiting_approval")
    site.publish(edition(date=date(2026, 3, 12)), send_at=datetime.now(UTC) + timedelta(hours=1))
    files, reached, waiting = exported(site), set(), [Path("out/index.html").resolve()]
    while waiting:
        reached.add(path := waiting.pop())
        if path.suffix == ".html":
            links = lxml.html.parse(path).xpath("//@href[not(contains(., ':'))] | //@action")
            pages = {link.partition("#")[0] for link in links} - {""}
            named = {(path.parent / page).resolve() for page in pages}
            waiting += named - reached
    assert reached <= files
    unlinked = {path.name for path in files - reached if path.suffix != ".json"}
    assert unlinked == {".exported", "index.html"}
    assert sum(path.name.startswith("2026") for path in files) == 3 * 2 * 3
    everything = "".join(path.read_text("utf-8") for path in files)
    for private in ("ana@", "board", "Board", "key=", "2026-03-11", "2026-03-12", "<form"):
        assert private not in everything
    [entry, *_] = feedparser.parse("out/archive/ai/feed.zh.xml").entries
    assert entry.id.startswith("urn:uuid:")
    assert (Path("out/archive/ai") / entry.link).is_file()


def test_feeds_and_mail_lead_to_where_the_export_is_hosted(site):
    with MailServer() as server:
        site.configure(smtp=server.settings(), export_url=HOSTED, **SERVERLESS)
        site.add("ana@example.com")
        row = site.publish(edition(date=DAY))
        with site.db.write() as connection:
            owe_edition(connection, site.settings, row)
        send_owed(site.db, site.settings, patience=0)
    exported(site)
    [entry] = feedparser.parse("out/archive/ai/feed.en.xml").entries
    assert entry.link == f"{HOSTED}/archive/ai/{DAY}.en.html"
    assert f'href="{entry.link}"' in server.received[0].html
    assert server.received[0].message["List-Unsubscribe"].startswith("<mailto:")


def test_what_is_made_private_leaves_the_folder_and_the_users_own_files_stay(site):
    site.configure(public_archive=True)
    site.publish(edition(date=DAY, briefing="board"))
    exported(site)
    Path("out/CNAME").write_text("daily.example")
    site.configure(public_archive="ai")
    exported(site)
    assert [path.name for path in Path("out/archive").iterdir()] == ["ai"]
    site.configure(public_archive=False)
    with pytest.raises(UsageError, match="public_archive"):
        exported(site)
    assert {path.name for path in Path("out").rglob("*.*")} == {".exported"}
    assert Path("out/CNAME").exists()

    Path("out/index.html").write_text("Mine")
    site.configure(public_archive=True)
    with pytest.raises(UsageError, match="not from an export"):
        exported(site)
    assert Path("out/index.html").read_text() == "Mine"


def test_an_edition_for_wechat_has_inline_styles_and_footnotes(site):
    note = Line(role="note", text="<script>R&D", by="editor")
    site.publish(edition(date=DAY, pages={"zh": (note, *edition().pages["zh"])}))
    Path("s.yaml").write_text(json.dumps({"briefings": BRIEFINGS, "data_dir": "data"}))
    command = ["export", "out", "--wechat", "--briefing", "ai", "--config", "s.yaml"]
    [name] = CliRunner().invoke(app, command, catch_exceptions=False).stdout.split()
    page = lxml.html.parse(name)
    assert page.xpath("//a | //style | //script | //table | //@class") == []
    assert len(page.xpath("//h3[@style]")) == 3
    text = page.getroot().text_content()
    assert "<script>R&D" in text
    assert "Circuit Ledger[2]" in text
    assert "[2] Circuit Ledger: https://circuitledger.example/quillon-sues" in text


def test_a_real_run_publishes_no_sentence_of_a_feed_with_a_login(world, no_child):
    world.briefing["feeds"] = [url.replace("://", "://ana:pw@") for url in world.briefing["feeds"]]
    world.config |= {"web": {"public_archive": True}}
    del world.config["smtp"], world.config["operator"]
    assert world.command("once", "--as-of", AS_OF.isoformat()).exit_code == 0
    made = world.edition()
    texts = {one.text for one in made.evidence if one.link.private and one.kind == "text"}
    assert texts & {line.text for line in made.pages["en"]}
    world.command("export", "out")
    public = "".join(path.read_text("utf-8") for path in Path("out").rglob("*.*"))
    assert made.stories[0].links[0].url in public
    assert [text for text in texts if text in public] == []


def test_a_renamed_briefing_keeps_the_files_that_mail_and_feed_readers_ask_for(site):
    site.configure(**SERVERLESS)
    site.publish(edition(date=DAY))
    before = exported(site)
    site.rename("ai", "tech", public_archive="tech")
    assert before < exported(site)
