import json
import os
import sys
from datetime import UTC, date, datetime, timedelta

import anyio
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import SecretStr

from reporter.app import App
from reporter.errors import UsageError
from reporter.records import Entry, Evidence, Item, Line, Project, Watched
from reporter.store import items, sources
from reporter.store.database import copy_database
from tests.support.editions import LEDGER, edition, link
from tests.support.site import serving

DAY = date(2026, 3, 10)


def one_story(day, headline, language="en", **changes):
    pages = {language: (Line(role="brief", about="s1", text=headline),)}
    stories = (Entry(id="s1", links=(link(LEDGER, f"{day:%j}"),)),)
    titles = {language: "Daily"}
    return edition(date=day, pages=pages, titles=titles, stories=stories, **changes)


@pytest.fixture
def site(db):
    with serving(db) as site:
        site.found = lambda *args: [hit.headline for hit in App(site.settings, db).search(*args)]
        yield site


@pytest.mark.database
def test_a_story_is_found_under_any_spelling_and_form_of_its_words(site):
    told = {
        "Nvidia's chips sell out": "en",
        "英伟达发布新芯片": "zh",
        "Intelligence companies adopt GPT-5": "en",
        "Zażółć: Orlen kupuje rafinerię": "pl",
        "台积电扩建 5 座 GPT 工厂": "zh",
    }
    for number, (headline, language) in enumerate(told.items()):
        site.publish(one_story(DAY - timedelta(number), headline, language))
    nvidia, chinese, spies, polish, tsmc = told
    for query, wanted in {
        "nvidia": [nvidia, chinese],
        "英偉達": [nvidia, chinese],
        "英伟达芯片": [chinese],
        "NVIDIA chip": [nvidia],
        "company": [spies],
        "Intel": [],
        "gpt-5": [spies],
        "zazolc ＯＲＬＥＮ": [polish],
        "taiwan semiconductor": [tsmc],
        "片芯": [],
        "芯片发布": [chinese],
        "工厂扩建GPT": [tsmc],
        "芯片工厂": [],
        "nvidia OR orlen": [],
        '"nvidia* -chips': [nvidia],
        "'); --": [],
    }.items():
        assert site.found(query) == wanted, query
    assert site.found("nvidia", None, DAY) == [nvidia]
    assert (site.found("nvidia", None, None, 1), site.found("tsmc", None, None, 1)) == (
        [nvidia],
        [tsmc],
    )
    with pytest.raises(UsageError, match="at most 200"):
        site.found("a" * 201)


@pytest.mark.database
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text(st.sampled_from("\"'\\:*&|!()<>-^+{}\0\ud800 a芯é́%_"), max_size=12))
def test_a_query_is_only_ever_text(site, junk):
    site.publish(one_story(DAY, "Quillon a é 芯 aa"))
    assert site.found(f"{junk} Hallowmere") == []
    assert site.found(f"{junk} Quillon") in ([], ["Quillon a é 芯 aa"])


@pytest.mark.database
def test_only_the_revision_that_readers_have_is_found(site):
    site.publish(one_story(DAY, "Quillon wins"))
    assert site.found("wins") == ["Quillon wins"]
    site.publish(one_story(DAY, "Quillon loses"))
    site.publish(one_story(DAY, "Quillon appeals"), state="awaiting_approval")
    later = datetime.now(UTC) + timedelta(hours=1)
    site.publish(one_story(DAY + timedelta(1), "Quillon settles"), send_at=later)
    assert site.found("quillon") == ["Quillon loses"]


@pytest.mark.database
def test_every_printed_line_is_found_and_a_story_only_once(site):
    source = link(LEDGER, "memory").but(title="Orrery ships memory")
    made = one_story(
        DAY,
        "Quillon wins",
        watched=(Watched(id="w1", name="Orrery", spellings={"en": "Orrery"}, links=(source,)),),
        projects=(Project(repo="acme/loom", url="https://github.example/acme/loom"),),
    )
    more = (
        Line(role="subject", text="Quillon has won"),
        Line(role="project", about="acme/loom", text="Weaves agents"),
        Line(role="upcoming", text="Friday: the appeal is heard"),
    )
    site.publish(made.but(pages={"en": (*more, *made.pages["en"])}))
    site.publish(one_story(DAY, "A week of lawsuits", kind="weekly"))
    for query, wanted in {
        "quillon": "Quillon wins",
        "orrery memory": "Orrery ships memory",
        "loom weaves": "acme/loom: Weaves agents",
        "appeal": "Quillon has won",
        "lawsuit": "A week of lawsuits",
    }.items():
        assert site.found(query) == [wanted]
    site.configure(public_archive="ai")
    assert f"{DAY}-weekly.en.html" in site.client.get("/archive/ai/search?q=lawsuit").text


@pytest.mark.database
def test_stored_items_and_their_articles_are_found_only_when_asked_for(site, db):
    def found(query):
        hits = App(site.settings, db).search(query, "ai", items=True)
        return [(hit.kind, hit.headline) for hit in hits]

    def listed(*titles, feed=site.settings.briefings["ai"].news_sources[0].key):
        now = datetime.now(UTC)
        entries = [Item(source="Ledger", title=t, url=u) for t, u in zip(titles, urls, strict=True)]
        with db.write() as connection:
            sources.want(connection, feed, now)
            items.save(connection, feed, entries, now)

    site.publish(printed := one_story(DAY, "Quillon wins"))
    urls = [printed.stories[0].links[0].url, "https://ledger.example/hires"]
    listed("Quillon is the winner", "Quillon hires")
    listed("Quillon elsewhere", "Quillon too", feed="https://another.example/feed")
    assert found("quillon") == [("item", "Quillon hires"), ("daily", "Quillon wins")]
    listed("Quillon is the winner", "Quillon recruits")
    assert (found("hires"), found("recruit")) == ([], [("item", "Quillon recruits")])
    with db.write() as connection:
        items.keep_articles(connection, {urls[1]: "Forty engineers are joining."})
    assert found("engineer") == [("item", "Quillon recruits")]
    index = App(site.settings, db).index("ai")
    ranked = index.collected(index.query("the engineers of Quillon abroad", ranked=True), 5)
    assert [hit.headline for hit in ranked] == ["Quillon recruits", "Quillon is the winner"]
    site.configure(public_archive="ai")
    assert site.found("recruits") == []
    assert "Quillon" not in site.client.get("/archive/ai/search?q=recruits").text


@pytest.mark.database
def test_the_site_does_not_find_the_sentences_that_it_withholds(site):
    source = link(LEDGER, "letter").but(private=True)
    evidence = (Evidence(id=1, about="s1", text="The price is secret.", link=source),)
    made = one_story(DAY, "Quillon is for sale", evidence=evidence)
    quoted = Line(role="body", about="s1", text=evidence[0].text, cites=(1,), by="source")
    site.publish(made.but(pages={"en": (*made.pages["en"], quoted)}))
    site.configure(public_archive="ai")

    def is_shown(query):
        return "for sale" in site.client.get("/archive/ai/search", params={"q": query}).text

    assert site.found("quillon secret") == ["Quillon is for sale"]
    assert is_shown("quillon")
    assert not any(map(is_shown, ("secret", "§secret", "quillon price")))
    site.configure(public_archive="ai", quote_sources=True)
    assert is_shown("secret")


def test_the_search_page_shows_its_own_public_archive_alone(site):
    site.publish(edition())
    site.publish(one_story(DAY, "Quillon is for sale", briefing="board"))
    assert site.client.get("/archive/ai/search?q=quillon").status_code == 404
    site.configure(public_archive="ai")
    assert 'action="/archive/ai/search"' in site.client.get("/archive/ai").text
    page = site.client.get("/archive/ai/search", params={"q": "<quillon>", "lang": "zh"}).text
    assert "Quillon Labs 起诉 Hallowmere Cloud" in page
    assert f"/archive/ai/{DAY}.zh.html#s1" in page
    assert "for sale" not in page and "<quillon>" not in page
    assert site.client.get("/archive/board/search?q=quillon").status_code == 404


def test_an_edition_as_json_has_each_lines_citations(site):
    site.publish(edition())
    assert site.client.get(f"/archive/ai/{DAY}.en.json").status_code == 404
    found = site.client.get(site.links.edition("ai", DAY, "en").replace(".html", ".json")).json()
    [headline] = [x for x in found["lines"] if (x["role"], x["about"]) == ("headline", "s1")]
    assert headline["text"] == found["stories"][0]["headline"]
    [cited] = headline["citations"]
    assert cited["text"] == "Quillon Labs sued Hallowmere Cloud on Monday."
    assert (cited["outlet"], cited["url"]) == (
        "Circuit Ledger",
        found["stories"][0]["links"][0]["url"],
    )


def test_an_assistant_reads_and_searches_and_learns_no_address_or_secret(world):
    from mcp import ClientSession, StdioServerParameters
    from mcp.client.stdio import stdio_client

    world.briefing["feeds"].append(f"{world.web.url}/hushhush/feed?token=hunter2")
    world.run_flow()
    printed = json.loads(world.command("search", "Tessarine", "--json").stdout)
    assert printed and set(printed[0]) == {"briefing", "date", "kind", "headline", "urls"}
    arguments = ["-m", "reporter", "mcp", "--config", str(world.file)]
    program = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def ask():
        async with stdio_client(program, sys.__stderr__) as pipes, ClientSession(*pipes) as client:
            await client.initialize()
            tools = (await client.list_tools()).tools
            assert all(tool.annotations.readOnlyHint for tool in tools)
            given = {"search": {"query": "Tessarine"}, "item": {"url": printed[0]["urls"][0]}}
            answers = {t.name: await client.call_tool(t.name, given.get(t.name)) for t in tools}
            return answers, await client.call_tool("edition", {"date": "2020-01-01"})

    answers, missing = anyio.run(ask)
    assert set(answers) == {"briefings", "edition", "search", "item", "explain", "status"}
    assert "Tessarine" in answers["item"].structuredContent["result"][0]["text"]
    assert not any(answer.isError for answer in answers.values())
    assert answers["search"].structuredContent["result"] == printed
    assert printed[0]["headline"] in str(answers["edition"].structuredContent["stories"])
    assert answers["status"].structuredContent["briefings"][0]["sources_failing"] == 1
    for private in ("@example.com", "hunter2", "hushhush"):
        assert private not in str(answers)
    assert missing.isError and "2020-01-01" in missing.content[0].text


@pytest.mark.database
def test_a_dry_runs_copy_of_the_database_finds_the_same(site, database_url, tmp_path):
    site.publish(one_story(DAY, "Wafer prices fall"))
    feed, now = site.settings.briefings["ai"].news_sources[0].key, datetime.now(UTC)
    with site.db.write() as connection:
        sources.want(connection, feed, now)
        item = Item(source="Wire", title="Wafer plant opens", url="https://wire.example/plant")
        items.save(connection, feed, [item], now)
    found = App(site.settings, site.db).search("wafer", items=True)
    assert len(found) == 2
    where = {"data_dir": site.db.folder, "database_url": database_url and SecretStr(database_url)}
    copy = copy_database(site.settings.model_copy(update=where), tmp_path)
    with App(site.settings, copy) as app:
        assert app.search("wafer", items=True) == found
