import json
import os
import sys
from datetime import UTC, date, datetime, timedelta

import anyio
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reporter.app import App
from reporter.errors import UsageError
from reporter.records import Entry, Line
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
        "nvidia OR orlen": [],
        '"nvidia* -chips': [nvidia],
        "'); --": [],
    }.items():
        assert site.found(query) == wanted, query
    assert site.found("nvidia", None, DAY) == [nvidia]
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
    assert printed and set(printed[0]) == {"briefing", "date", "headline", "urls"}
    arguments = ["-m", "reporter", "mcp", "--config", str(world.file)]
    program = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def ask():
        async with stdio_client(program, sys.__stderr__) as pipes, ClientSession(*pipes) as client:
            await client.initialize()
            tools = (await client.list_tools()).tools
            assert all(tool.annotations.readOnlyHint for tool in tools)
            given = {"search": {"query": "Tessarine"}}
            answers = {t.name: await client.call_tool(t.name, given.get(t.name)) for t in tools}
            return answers, await client.call_tool("edition", {"date": "2020-01-01"})

    answers, missing = anyio.run(ask)
    assert set(answers) == {"briefings", "edition", "search", "explain", "status"}
    assert not any(answer.isError for answer in answers.values())
    assert answers["search"].structuredContent["result"] == printed
    assert printed[0]["headline"] in str(answers["edition"].structuredContent["stories"])
    assert answers["status"].structuredContent["briefings"][0]["sources_failing"] == 1
    for private in ("@example.com", "hunter2", "hushhush"):
        assert private not in str(answers)
    assert missing.isError and "2020-01-01" in missing.content[0].text
