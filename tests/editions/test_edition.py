import threading
from datetime import timedelta

import pytest

from reporter.errors import StoreError
from reporter.render.templates import Templates
from reporter.render.view import view
from reporter.resources import CONFIG
from reporter.settings.sources import printable
from reporter.store.database import FILE_NAME
from tests.support.model import evidence_in, tokens
from tests.support.web import Page, entry, rss
from tests.support.world import AS_OF, NEXT_DAY


def roles(world, language="en"):
    return {line.role for line in world.edition().pages[language]}


def test_without_a_model_every_line_is_a_sources_own(world):
    steps = world.run_flow()
    edition = world.edition()
    assert (world.row().state, edition.written_by, edition.stand_ins) == (
        "published",
        "extraction",
        {},
    )
    assert len(edition.stories) == 10
    assert {line.by for page in edition.pages.values() for line in page} == {"source"}
    assert not roles(world) & {"why", "trend", "action", "summary"}
    assert (steps.count("merge"), steps.count("publish")) == (1, 1)


@pytest.mark.database
def test_the_crews_write_both_pages_in_a_handful_of_calls_and_never_see_a_link(world):
    world.use_model(agents={"reviewer": {"model": "careful", "temperature": 0.5}})
    world.briefing |= {"criteria": "Favour {chips} and {{ lawsuits }}", "readers": "Buyers"}
    world.run_flow()
    assert (world.edition().written_by, world.edition().stand_ins) == ("model", {})
    assert roles(world, "zh") >= {
        "subject",
        "summary",
        "headline",
        "why",
        "brief",
        "trend",
        "action",
    }
    assert len(world.model.questions) == 7
    assert not any("://" in asked.prompt for asked in world.model.questions)
    assert "Favour {chips} and {{ lawsuits }}" in world.model.asked_to("pick_news")[0].prompt
    tuning = {(a.body["model"], a.body["temperature"]) for a in world.model.asked_to("review")}
    assert tuning == {("careful", 0.5)}
    assert world.model.asked_to("analyse")[0].body["model"] == "scripted"


def test_every_agent_opens_with_the_same_reports_and_only_what_is_cited_is_stored(world):
    world.use_model()
    world.run_flow()
    analyst, *others = (a for t in ("analyse", "write", "review") for a in world.model.asked_to(t))
    reports = analyst.prompt.partition("\n</data>")[0]
    assert [asked.prompt.startswith(reports) for asked in others] == [True] * 4
    assert all(asked.body["messages"][0] == analyst.body["messages"][0] for asked in others)
    assert "Circuit Ledger, Mon 09 Mar 2026, " in reports
    assert "keep" not in analyst.prompt
    edition = world.edition()
    cited = {number for page in edition.pages.values() for line in page for number in line.cites}
    assert {one.id for one in edition.evidence} == cited < {n for n, _ in evidence_in(reports)}


@pytest.mark.parametrize("process", ["parallel", "hierarchical"])
def test_on_a_busy_day_the_analyst_reads_whole_articles_and_passes_on_late_lines(world, process):
    world.serve_long_articles(18)
    world.use_model(process=process)
    reader = "analyse" if process == "parallel" else "specialist"

    def read(asked):
        return "\n".join(message["content"] or "" for message in asked.body["messages"])

    def pick_news(_, asked):
        numbers = asked.numbers("Tessarine")
        return {"stories": [{"items": numbers[n::6], "read": numbers[n::6]} for n in range(6)]}

    def keep(answer, _):
        if not isinstance(answer, dict):
            return answer
        lines = evidence_in("\n".join(map(read, world.model.asked_to(reader))))
        return answer | {"keep": [n for n, text in lines if " 3-79 " in text]}

    world.model.script = {"pick_news": pick_news, "analyse": keep, "manage_analysis": keep}
    world.run_flow()
    analyst = max(world.model.asked_to(reader), key=lambda asked: len(read(asked)))
    [writer], [reviewer] = map(world.model.asked_to, ("write", "review"))
    assert all(f" {n}-79 " in read(analyst) for n in range(18))
    assert "- keep:" in read(analyst)
    for asked in (writer, reviewer):
        assert [n for n in range(18) if f" {n}-79 " in asked.prompt] == [3]
        assert all(f" {n}-20 " in asked.prompt for n in range(18))
        assert asked.prompt.count("\n…\n") == 1
    assert sum(tokens(asked.body) for asked in (analyst, writer, reviewer)) < 70_000


def test_the_analyst_orders_the_full_stories_and_decides_which_get_a_why(world):
    def analyse(answer, asked):
        first, _, third, *_ = asked.full
        brief = next(id for id in asked.sections("story") if id not in asked.full)
        full = [third, "s0000000", brief, third, first]
        late = answer["upcoming"][0] | {"date": "2031-01-01"}
        return answer | {"impacts": answer["impacts"][:1], "full": full, "upcoming": [late]}

    world.use_model()
    world.briefing["languages"] = ["en"]
    world.model.script["analyse"] = analyse
    world.run_flow()
    [asked], edition = world.model.asked_to("analyse"), world.edition()
    first, second, third, *_ = asked.full
    others = [id for id in asked.sections("story") if id not in asked.full]
    page = edition.pages["en"]
    assert [line.about for line in page if line.role == "headline"] == [third, others[0], first]
    assert [story.id for story in edition.stories][:4] == [third, others[0], first, second]
    assert [(line.role, line.by) for line in page if line.about == second] == [("brief", "model")]
    assert [line.about for line in page if line.role == "why"] == [first]
    assert not roles(world) & {"upcoming", "action"}


def test_a_writer_gets_the_notes_of_its_language_and_of_its_sources(world):
    world.use_model()
    world.briefing["languages"] = ["de", "zh"]
    world.run_flow()
    prompts = {asked.language: asked.prompt for asked in world.model.asked_to("write")}
    german, chinese = prompts["en"], prompts["zh"]
    assert "Dezimalkomma" in german and "亿 is 100 million" in german and "简体" not in german
    assert "1,080 characters" in chinese and "Sentence case" not in chinese


def test_the_two_branches_run_at_once(world):
    both = threading.Barrier(2, timeout=30)
    world.use_model()
    for task in ("pick_news", "pick_projects"):
        world.model.script[task] = lambda answer, asked: (both.wait(), answer)[1]
    world.run_flow()
    assert not both.broken
    assert world.edition().stand_ins == {}


@pytest.mark.parametrize(
    ("task", "step"),
    [("pick_news", "pick_news"), ("pick_projects", "pick_projects"), ("analyse", "analyse")],
)
def test_extraction_stands_in_for_the_failed_step_alone(world, task, step):
    world.use_model()
    world.model.script[task] = lambda *_: Page("overloaded", 503, {"Retry-After": "0.01"})
    world.run_flow()
    edition = world.edition()
    assert (list(edition.stand_ins), edition.written_by, len(edition.stories)) == (
        [step],
        "model",
        10,
    )
    assert len(world.model.asked_to(task)) == 3
    assert ("trend" in roles(world)) == (task != "analyse")


def test_a_model_that_talks_junk_costs_few_requests_and_no_word_of_it_is_published(world):
    world.use_model()
    world.model.script["*"] = lambda *_: "Sure! Revenue hit $987 billion"
    world.run_flow()
    assert (world.row().state, world.edition().written_by) == ("published", "extraction")
    assert len(world.model.questions) < 30
    assert "987" not in world.published_text()


def test_a_setting_holds_the_edition_when_the_model_fails(world):
    world.use_model(token_budget=10)
    world.briefing["on_model_failure"] = "hold"
    world.run_flow()
    assert world.row().state == "held"
    assert "token budget" in world.row().reason
    assert world.model.questions == []


def test_running_again_finds_every_reply_and_fetches_nothing(world):
    world.use_model()
    world.run_flow()
    first, paid, fetched = world.edition(), len(world.model.questions), len(world.web.requests)
    world.run_flow()
    assert (len(world.model.questions), len(world.web.requests)) == (paid, fetched)
    assert world.edition() == first


def test_failed_sources_are_named_and_the_edition_goes_out(world):
    world.briefing["feeds"].append(world.web.serve("/junk", Page("<html>Hello</html>")))
    world.run_flow()
    assert world.row().state == "published"
    assert [f.source for f in world.edition().failed_sources] == [
        printable(f"{world.web.url}/junk")
    ]


def test_it_fails_with_the_causes_when_no_source_answers(world):
    world.briefing |= {"feeds": [f"{world.web.url}/gone"], "github": {}}
    assert world.run_flow()[-1] == "stand_down"
    assert world.row().state == "failed"
    assert "404" in world.row().reason


def test_a_day_with_nothing_new_is_empty(world):
    world.start_with_edition()
    world.run_flow(NEXT_DAY)
    assert world.row().state == "empty"


def test_monday_covers_the_weekend_and_repeats_nothing(world):
    world.start_with_edition()
    told = {link.url for story in world.edition().stories for link in story.links}
    text = "The AI agent maker will use the money to open a second laboratory next spring."
    saturday = entry("Marrowgate raises $80 million for AI agents", NEXT_DAY, text=text)
    world.briefing["feeds"].append(world.web.serve("/more", Page(rss(saturday))))
    world.run_flow(AS_OF + timedelta(days=3))
    assert "Marrowgate" in world.published_text()
    assert not told & {link.url for story in world.edition().stories for link in story.links}


def test_a_prompt_can_be_overridden_without_copying_the_rest(world, tmp_path):
    (tmp_path / "mine/config").mkdir(parents=True)
    (tmp_path / "mine/config/tasks.yaml").write_text(
        "parts: {briefing: 'For {{ briefing.timezone }}.'}"
    )
    world.use_model()
    world.config["overrides"] = str(tmp_path / "mine")
    world.run_flow()
    assert "For Asia/Shanghai." in world.model.asked_to("analyse")[0].prompt


def test_the_manager_delegates_the_analysis(world):
    world.use_model(process="hierarchical")
    world.run_flow()
    asked = world.model.asked_to
    assert [len(asked(task)) for task in ("manage_analysis", "specialist", "analyse")] == [2, 2, 0]
    assert "trend" in roles(world)


@pytest.mark.parametrize("limit", [{"steps": 2}, {"tokens": 100}, {"seconds": 1e-6}])
def test_the_plain_analysis_takes_over_at_a_managers_limit(world, limit):
    world.use_model(process="hierarchical", manager=limit)
    world.run_flow()
    assert len(world.model.asked_to("manage_analysis") + world.model.asked_to("specialist")) <= 2
    assert (len(world.model.asked_to("analyse")), world.edition().stand_ins) == (1, {})


def test_the_manual_shows_the_flows_own_diagram():
    from reporter.making.flow import EditionFlow
    from reporter.writing.crewai_adapter.flows import mermaid

    diagram = mermaid(EditionFlow.flow_definition())
    assert "merge -->|news| analyse" in diagram
    assert diagram in (CONFIG.parent / "docs/architecture.md").read_text(encoding="utf-8")


def test_a_dry_run_on_a_damaged_database_names_it(world):
    (world.folder / "data").mkdir(exist_ok=True)
    (world.folder / "data" / FILE_NAME).write_text("not a database" * 100)
    assert isinstance(world.command("once", "--dry-run").exception, StoreError)


def test_a_thin_day_leads_with_its_own_news_and_dates_the_leftovers(world):
    world.briefing["stories"] = 4
    world.run_flow()
    later = AS_OF + timedelta(days=2)
    text = "The AI agent maker will use the money to open a second laboratory next spring."
    news = entry(
        "Marrowgate raises $8 million for AI agents", later - timedelta(hours=1), text=text
    )
    world.briefing["feeds"].append(world.web.serve("/more", Page(rss(news))))
    world.run_flow(later)
    shown = view(world.edition(), "en", Templates())
    (lead,), briefs = shown.stories, shown.briefs
    assert lead.headline.text.startswith("Marrowgate")
    assert [brief.headline.text.endswith(" March)") for brief in briefs] == [True] * 3
