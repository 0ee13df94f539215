import json
import re

import pytest

from tests.support.model import Calls, tokens
from tests.support.world import AS_OF

QUESTION = "What is Tessarine doing in inference chips?"


@pytest.fixture
def research(world):
    world.start_with_edition()
    world.use_model()
    return lambda *more: world.command("research", QUESTION, "--as-of", AS_OF.isoformat(), *more)


def worker(asked):
    return asked.body["messages"][0]["content"].split('"')[1]


def test_workers_search_and_read_and_the_cited_brief_is_mailed(world, research):
    result = research("--to", "board@example.com")
    assert result.exit_code == 0
    assert "https://inferencepost.example/tessarine-series-d" in result.stdout
    assert {worker(a) for a in world.model.asked_to("investigate")} == {"Money", "Rivals", "Buyers"}
    assert "## Rivals" in result.stdout
    assert len(world.model.asked_to("review")) == 1
    assert "Tessarine" in world.mail_to("board")[0].text


def test_a_thin_part_goes_back_twice_and_is_then_unknown(world, research):
    def unread(answer, asked):
        if worker(asked) == "Buyers" and asked.tool_results:
            return {"findings": [{"text": "Everyone uses it.", "cites": [n]} for n in (10, 11)]}
        return answer

    world.model.script["investigate"] = unread
    assert research().exit_code == 0
    openings = [a for a in world.model.asked_to("investigate") if not a.tool_results]
    assert sorted(map(worker, openings)) == ["Buyers", "Buyers", "Buyers", "Money", "Rivals"]
    assert "## Part 3: Buyers\nunknown" in world.model.asked_to("synthesise")[0].data


def test_a_finding_is_held_to_the_sources_words_and_not_to_the_prompts(world, research):
    def quote_the_number(answer, asked):
        for finding in answer["findings"] if asked.tool_results[1:] else ():
            finding["text"] = f'The company said "{finding["cites"][0]}".'
        return answer

    world.model.script["investigate"] = quote_the_number
    research()
    assert world.model.asked_to("investigate")
    assert not world.model.asked_to("synthesise")


def test_tool_errors_reach_the_agent_as_advice(world, research):
    mistakes = [
        ("read_item", {"number": 99999}),
        ("search_news", {"query": "zzzz"}),
        ("read_item", {}),
    ]
    world.model.script["investigate"] = lambda answer, asked: (
        answer if asked.tool_results else Calls(mistakes)
    )
    assert research().exit_code == 0
    advice = world.model.asked_to("investigate")[-1].tool_results
    assert "Use a number that search_news listed" in advice[0]
    assert "Nothing found. Try" in advice[1]
    assert "number" in advice[2]
    assert "Traceback" not in advice[2]


def test_the_brief_passes_the_gate(world, research):
    def invent(answer, asked):
        answer["parts"][0]["sentences"][0]["text"] = "The market is worth $987 billion."
        return answer

    world.model.script["synthesise"] = invent
    assert "987" not in research().stdout
    assert len(world.model.asked_to("revise")) == 1


def test_a_heading_with_a_figure_of_its_own_is_refused(world, research):
    def invent(answer, asked):
        answer["parts"][0]["name"] = "The $9 billion fraud"
        return answer

    world.model.script["plan_research"] = invent
    result = research()
    assert result.exit_code == 1
    assert "fraud" not in result.stdout


def test_the_editions_failures_are_not_the_deep_dives(world):
    world.use_model()
    world.briefing["deep_dive"] = True
    world.model.script["pick_projects"] = lambda *_: "No."
    world.run_flow()
    (brief,) = world.folder.glob("data/research/ai/*.md")
    assert "pick_projects" in world.edition().stand_ins
    assert "could not" not in brief.read_text()


def test_a_setting_adds_a_deep_dive_into_the_lead_story_whose_failure_costs_nothing(world):
    world.use_model()
    world.briefing["deep_dive"] = True
    world.model.script["plan_research"] = lambda *_: "No."
    world.run_flow()
    assert (world.row().state, world.edition().stand_ins) == ("published", {})
    world.model.script.clear()
    world.run_flow()
    (brief,) = world.folder.glob("data/research/ai/*.md")
    lead = next(line for line in world.edition().pages["en"] if line.role == "headline")
    assert lead.text == world.model.asked_to("plan_research")[0].data
    assert "## Money" in brief.read_text()


def test_a_sentence_that_leans_on_a_cut_one_goes_with_it(world, research):
    def lean(answer, asked):
        first = answer["parts"][0]["sentences"][0]
        texts = ("The market is worth $987 billion.", "It also gave further details.")
        answer["parts"][0]["sentences"] = [first | {"text": text} for text in texts]
        return answer

    world.model.script |= {"synthesise": lean, "revise": lambda *_: {"sentences": []}}
    brief = research().stdout
    assert "Tessarine" in brief
    assert "It also gave" not in brief


def test_a_held_edition_gets_no_deep_dive(world):
    world.use_model()
    world.briefing |= {"deep_dive": True, "on_model_failure": "hold"}
    world.model.script["analyse"] = lambda *_: "No."
    world.run_flow()
    assert (world.row().state, world.model.asked_to("plan_research")) == ("held", [])


@pytest.fixture
def long_reports(world, no_child):
    """Twelve items on Tessarine, of which only the articles say anything."""
    world.serve_long_articles(12)
    world.briefing["read_articles"] = False
    world.run_flow()

    def read_all(answer, asked):
        if len(asked.tool_results) != 1:
            return answer
        listed = re.findall(r"^item (\d+)", asked.tool_results[0], re.M)
        return Calls([("read_item", {"number": int(number)}) for number in listed])

    world.model.script["investigate"] = read_all
    return lambda: world.command("research", QUESTION, "--as-of", AS_OF.isoformat())


def test_researchers_read_our_stories_and_fetch_articles_only_if_allowed(world, long_reports):
    def read():
        return "\n".join(world.model.asked_to("investigate")[-1].tool_results)

    world.use_model()
    assert "Only headlines and excerpts" in long_reports().stdout
    assert "We printed" in read()
    assert "plant number" not in read()
    world.briefing["read_articles"] = True
    assert "Only headlines and excerpts" not in long_reports().stdout
    assert re.search(r"^\[\d+\] Tessarine opened its plant number \d+-60 ", read(), re.M)
    found = json.loads(world.command("search", "week", "--all", "--json").stdout)
    assert {hit["kind"] for hit in found} == {"item"}


@pytest.mark.parametrize("limit", [{"context": 8000}, {"token_budget": 60_000}])
def test_greedy_researchers_stay_within_the_window_and_the_budget(world, long_reports, limit):
    world.use_model(**limit)
    world.briefing["read_articles"] = True
    assert "plant number" in long_reports().stdout
    assert max(tokens(asked.body) for asked in world.model.questions) < 6000
    assert world.model.input_tokens < 60_000
