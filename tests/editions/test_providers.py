"""Whole runs against models that behave as particular providers do."""

import json
from uuid import uuid4

from tests.support.model import Calls, completion
from tests.support.web import Page
from tests.support.world import AS_OF


def test_a_content_filter_costs_the_model_one_story_and_the_reader_none(world):
    def censor(answer, asked):
        risk = Page({"error": {"message": "Content Exists Risk"}}, 400)
        return risk if "Tessarine" in json.dumps(asked.body) else answer

    world.briefing["languages"] = ["en"]
    world.use_model()
    world.model.script["*"] = censor
    world.run_flow()
    edition = world.edition()
    assert (edition.written_by, edition.stand_ins) == ("model", {})
    assert any("Tessarine" in line.text for line in edition.pages["en"] if line.role == "headline")
    assert len(world.model.questions) < 25


def test_a_sentence_that_a_filter_keeps_from_the_reviewer_is_not_published(world):
    def write(answer, asked):
        answer["stories"][0]["why"]["text"] = "Buyers may find the matter taboo."
        return answer

    def censor(answer, asked):
        return Page({"error": {"code": "content_filter"}}, 400) if "taboo" in asked.data else answer

    world.briefing |= {"languages": ["en"], "stories": 3}
    world.use_model()
    world.model.script |= {"write": write, "*": censor}
    world.run_flow()
    edition = world.edition()
    assert edition.stand_ins == {}
    assert any(line.role == "why" for line in edition.pages["en"])
    assert "taboo" not in world.published_text()


def test_thoughts_go_back_with_the_tool_call_that_they_led_to(world):
    given, returned = {}, []

    def sign(answer, asked):
        turns = [turn for turn in asked.body["messages"] if turn.get("tool_calls")]
        for turn in turns:
            signature = turn["tool_calls"][0].get("extra_content", {}).get("google")
            returned.append(given.get(turn.get("reasoning_content")) == (signature, asked.prompt))
        if not isinstance(answer, Calls):
            return answer
        thought, calls = uuid4().hex, answer.message()
        calls[0]["extra_content"] = {"google": {"thought_signature": thought}}
        given[thought] = {"thought_signature": thought}, asked.prompt
        return Page(completion(None, tool_calls=calls, reasoning_content=thought))

    world.run_flow()
    world.use_model()
    world.model.script["investigate"] = sign
    result = world.command("research", "What is Tessarine doing?", "--as-of", AS_OF.isoformat())
    assert result.exit_code == 0
    assert returned == [True] * 9
