"""What writers are shown, and which of their points may run."""

import re
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from reporter.records import Edition, Entry, Line
from reporter.stories.earlier import printed_before
from reporter.stories.evidence import can_run_in_full
from reporter.stories.outlets import link
from reporter.writing import padding, prompt_data
from reporter.writing.answers import NO_ANALYSIS, Analysis
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.prompts import Prompts
from reporter.writing.tasks import ModelTasks
from tests.support.material import GLOSSARY, briefing, item, material, story

NOW = datetime(2031, 3, 11, 8, tzinfo=UTC)
RECALL = item(
    "Voltara recalls vans",
    "Voltara recalled 3,000 vans in Norway after brakes failed. "
    "A court in Oslo will hear the owners' claim on Friday.",
)
PLANT = item("Tidewell opens a plant", "Tidewell opened a battery plant in Spain.")
MINE = item("Marrow sells a mine", "Marrow sold its lithium mine in Chile.")
MATERIAL = material(story(1, RECALL), story(2, PLANT), background=[story(3, MINE)]).but(cutoff=NOW)


def trimmed(**points):
    analysis = Analysis(**{"impacts": [], "trends": [], "actions": []} | points)
    return padding.trimmed(analysis, MATERIAL, ["s1", "s2"])


def roles(world):
    return {line.role for line in world.edition().pages["en"]}


def test_one_sentence_of_evidence_makes_a_brief():
    able = [can_run_in_full(one, MATERIAL.evidence_on(one.id)) for one in MATERIAL.stories]
    assert able == [True, False]


@pytest.mark.parametrize(("cites", "kept"), [([1, 6], 1), ([1, 4], 0), ([6], 0), ([6, 99], 0)])
def test_a_trend_needs_two_events_and_one_from_outside_the_top_stories(cites, kept):
    assert len(trimmed(trends=[{"text": "Makers retreat.", "cites": cites}]).trends) == kept


@pytest.mark.parametrize(
    ("day", "cite", "kept"),
    [
        ("2031-03-14", 3, 1),
        ("2031-03-07", 3, 0),
        ("2032-03-14", 3, 0),
        ("soon", 3, 0),
        ("2031-03-14", 2, 0),
    ],
)
def test_an_upcoming_event_is_ahead_near_and_dated_by_its_source(day, cite, kept):
    event = {"text": "A court hears the claim.", "cites": [cite], "date": day}
    assert len(trimmed(upcoming=[event]).upcoming) == kept


def test_writers_see_what_was_printed_on_the_same_affair_in_their_language():
    old = item("Voltara vans' brakes fail in Norway"), item("Quillon raises money")
    texts = {"en": ["Voltara brakes fail", "Quillon raises $4M"], "zh": ["刹车失灵", "融资"]}
    earlier = Edition(
        briefing="cars",
        titles={},
        date=date(2031, 3, 10),
        cutoff=NOW,
        timezone="UTC",
        stories=tuple(Entry(id=f"s{n}", links=(link(one),)) for n, one in enumerate(old)),
        pages={
            language: tuple(Line(role="brief", about=f"s{n}", text=t) for n, t in enumerate(page))
            for language, page in texts.items()
        },
    )
    told = MATERIAL.but(earlier=tuple(printed_before(MATERIAL.stories, [earlier], GLOSSARY)))
    for language, text in [("en", "Voltara brakes fail"), ("zh", "刹车失灵")]:
        rows = prompt_data.frame(told, ["s1"], NO_ANALYSIS, language).splitlines()
        assert rows[:2] == ["## s1, full", f"We printed on Mon 10 Mar: {text}"]
        assert sum("We printed" in row for row in rows) == 1
        assert "[2] Voltara recalled 3,000 vans in Norway after brakes failed." in rows


def test_a_why_runs_only_on_the_analysts_note_and_a_thin_story_runs_as_a_brief(world):
    def analyse(answer, asked):
        ids = [impact["story"] for impact in answer["impacts"]]
        return answer | {"impacts": answer["impacts"][:2], "thin": [ids[0], ids[-1]]}

    def write(answer, asked):
        for one in answer["stories"][1:]:
            one["why"] = one["headline"]
        return answer

    world.use_model()
    world.briefing["languages"] = ["en"]
    world.model.script |= {"analyse": analyse, "write_stories": write}
    world.run_flow()
    lead, *middle, last = world.model.asked_to("analyse")[0].sections("full")
    page = world.edition().pages["en"]
    assert [line.about for line in page if line.role == "headline"] == [lead, *middle]
    assert [(line.role, line.by) for line in page if line.about == last] == [("brief", "model")]
    assert [line.about for line in page if line.role == "why"] == [lead]
    assert "action" not in roles(world), "the analyst offered one, but there are no readers"


def test_a_users_own_prompt_for_actions_needs_no_readers(world, tmp_path):
    own = tmp_path / "own" / "config"
    own.mkdir(parents=True)
    (own / "tasks.yaml").write_text("parts: {actions: Up to two for a hospital's IT staff.}")
    world.config["overrides"] = str(own.parent)
    world.briefing["languages"] = ["en"]
    world.use_model()
    world.run_flow()
    assert {"action", "upcoming"} <= roles(world)


@pytest.mark.parametrize(
    ("language", "source", "wanted", "unwanted"),
    [
        ("de", "Voltara ruft tausende Lieferwagen zurück.", "Dezimalkomma", "Chinese|English|万"),
        ("en", "Voltara 周一在挪威召回三千辆货车。", "亿 is 100 million", "简体"),
        ("zh", "Voltara recalled its vans on Monday.", "65 characters", "Sentence case|智能体"),
        ("it", "Voltara richiama migliaia di furgoni.", "45 words", "Chinese|English|Banned"),
    ],
)
def test_a_writer_gets_the_notes_of_its_language_and_its_sources_only(
    language, source, wanted, unwanted
):
    prompts = Prompts(briefing(), None)
    gateway = SimpleNamespace(screen=SimpleNamespace(shown=str))
    tasks = ModelTasks(Agents(gateway, prompts), briefing(), GLOSSARY)
    text = prompts.fill(
        prompts.tasks["write_stories"]["description"], **tasks.style(language, source)
    )
    assert wanted in text
    assert not re.search(unwanted, text)
