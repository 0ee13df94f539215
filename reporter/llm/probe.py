"""The small questions of `doctor` and `init`. Each raises ModelError if it gets no answer."""

from dataclasses import replace

from reporter.errors import ModelError
from reporter.llm.gateway import Gateway, MemoryLedger
from reporter.llm.request import Answer, Request
from reporter.settings import Llm

_PATIENCE = 10
"""Seconds. Someone is watching, and would rather be told of a rate limit."""


class Sum(Answer):
    total: int


class Keywords(Answer):
    keywords: list[str]


def _gateway(llm: Llm) -> Gateway:
    return Gateway(llm, MemoryLedger(), seconds=llm.timeout * 2, patience=_PATIENCE)


def _question(llm: Llm, model: str, text: str) -> Request:
    return Request("doctor", model, 0, 1000, llm.timeout, [{"role": "user", "content": text}])


def ask_for_json(llm: Llm, model: str) -> str:
    question = _question(llm, model, 'What is 2 + 3? Reply in JSON only: {"total": ...}')
    _gateway(llm).ask(replace(question, shape=Sum))
    return "gave a structured answer"


def ask_for_keywords(llm: Llm, topic: str, languages: list[str]) -> list[str]:
    text = (
        "List up to 20 words or names that mark a headline as news on the topic below. Include "
        "every name that it gives, and no word that is common in other news. Give them in the "
        f"topic's language and in: {', '.join(languages)}. "
        f'Reply in JSON only: {{"keywords": [...]}}\n\nTopic: {topic}'
    )
    answer = _gateway(llm).ask(replace(_question(llm, llm.model, text), shape=Keywords))
    assert isinstance(answer, Keywords)
    return answer.keywords


def ask_with_tool(llm: Llm, model: str) -> str:
    """There and back, since some providers object only when they are given the tool's result."""
    question = _question(llm, model, "Call record_total with 2 + 3, then say that it is done.")
    function = {"name": "record_total", "parameters": Sum.model_json_schema()}
    question = replace(question, tools=[{"type": "function", "function": function}])
    gateway = _gateway(llm)
    try:
        calls = gateway.ask(replace(question, must_use_tools=True))
        assert isinstance(calls, list)
        results = [{"role": "tool", "tool_call_id": call["id"], "content": "ok"} for call in calls]
        called = {"role": "assistant", "content": None, "tool_calls": calls}
        gateway.ask(replace(question, messages=[*question.messages, called, *results]))
    except ModelError as error:
        fix = "deep_dive and the hierarchical process need a model that calls tools"
        raise ModelError(f"{error}; {fix}") from None
    return "called a tool and took its result"
