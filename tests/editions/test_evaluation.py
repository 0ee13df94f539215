import json

import pytest

from reporter.language.names import Glossary
from reporter.records import veto
from reporter.running.evaluation import cases, reviewer_marks
from reporter.writing.verifying import verified
from tests.support.model import Calls
from tests.support.web import Page

FALSE = {case.claim.claim for case in cases() if not case.is_true}


def use_model(world, tools):
    def probed(answer, asked):
        if "2 + 3" not in asked.prompt:
            return answer
        return tools if "tools" in asked.body and not asked.tool_results else {"total": 5}

    world.use_model(prices={"input": 1, "output": 4})
    world.briefing |= {"languages": ["en"], "schedule": "0 8 * * *"}
    world.model.script["*"] = probed


def test_a_model_that_knows_true_from_false_is_good_and_nothing_is_sent_or_stored(world, no_child):
    def review(_, asked):
        verdicts = {
            n: "added" if text in FALSE else "supported" for n, text in asked.sentences.items()
        }
        return {"rulings": [{"sentence": n, "verdict": one} for n, one in verdicts.items()]}

    use_model(world, Calls([("record_total", {"total": 5})]))
    world.model.script["review"] = review
    result = world.command("evaluate", "--json")
    marks = json.loads(result.stdout)
    assert (result.exit_code, marks["tools_failure"]) == (0, "")
    assert (marks["writer"]["grade"], marks["reviewer"]["grade"]) == ("good", "good")
    assert marks["writer"]["sentences"] > 20
    assert marks["reviewer"]["caught"] == marks["reviewer"]["faults"] == len(FALSE)
    day = marks["edition"]["input_tokens"] + 4 * marks["edition"]["output_tokens"]
    assert marks["month"]["cost"]["amount"] == pytest.approx(30 * day / 1e6)
    assert len(marks["pages"]) == 1
    assert not world.mail.received
    assert [path.name for path in world.settings.data_dir.iterdir()] == ["evaluation"]


def test_a_reviewer_that_approves_everything_fails_and_the_writer_is_not_blamed(world, no_child):
    use_model(world, Page("does not support tools", 400))
    world.model.is_fooled = lambda asked: True
    result = world.command("evaluate")
    assert result.exit_code == 1
    for line in ("Writer: good", "Reviewer: not good enough", "known to be false", "do not work"):
        assert line in result.stdout


def test_it_needs_a_model_that_answers(world):
    assert "Add an `llm` section" in str(world.command("evaluate").exception)
    world.use_model()
    world.model.script["*"] = lambda *_: Page("no such key", 401)
    assert "cannot be evaluated" in str(world.command("evaluate").exception)


def test_neither_passing_all_nor_stopping_all_is_good_enough():
    by_code = verified([case.claim for case in cases()], Glossary.load())
    passing = reviewer_marks(cases(), by_code)
    stopping = reviewer_marks(cases(), [[*found, veto("added", "no")] for found in by_code])
    assert passing.grade == stopping.grade == "not good enough"
    assert passing.caught < passing.faults / 4
    assert not any(
        one.certain
        for case, found in zip(cases(), by_code, strict=True)
        if case.is_true
        for one in found
    )
