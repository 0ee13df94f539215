"""Finding the answer in what a model said. Every function raises ValueError, with advice."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from reporter.llm.request import Answer, Message, Request

ToolCalls = list[dict[str, Any]]
Reply = Answer | ToolCalls | str

_OPENING = re.compile(r'\{\s*"')
_MOST_FALSE_STARTS = 20
_THOUGHT = "(?:think|thinking|thought|reasoning)"


def read(message: Message, request: Request) -> Reply:
    text = without_thoughts(message.get("content"))
    if request.tools and (calls := _tool_calls(message, text)):
        return calls
    if request.must_use_tools:
        raise ValueError("no tool was called; use your tools before you answer")
    if not text:
        raise ValueError("the reply was empty")
    if request.shape is None:
        return text
    answer = _shaped(text, request.shape)
    if request.check:
        request.check(answer)
    return answer


def without_thoughts(content: Any) -> str:
    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
    text = str(content or "").strip()
    if text.startswith("{"):
        return text
    # Some servers leave out the opening tag, and a cut-off thought has no closing one.
    return re.split(f"<{_THOUGHT}>", re.split(f"</{_THOUGHT}>", text)[-1])[0].strip()


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """The JSON objects among prose and code fences."""
    position = false_starts = 0
    while false_starts < _MOST_FALSE_STARTS and (opening := _OPENING.search(text, position)):
        try:
            found, position = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            position, false_starts = opening.end(), false_starts + 1
        else:
            yield found


def _shaped(text: str, shape: type[Answer]) -> Answer:
    problem, answers = "it held no JSON object", []
    for found in _objects(text):
        try:
            answers.append(shape.model_validate_json(json.dumps(found)))
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    if not answers:
        raise ValueError(problem)
    # One of them may be a quotation from a feed, and nothing tells which.
    if any(answer != answers[0] for answer in answers):
        raise ValueError("it held more than one answer")
    return answers[0]


def _tool_calls(message: Message, text: str) -> ToolCalls:
    """Native calls, or those that a local server passed on as text."""
    native = message.get("tool_calls")
    if not (native and isinstance(native, list)):
        written = [found for found in _objects(text) if {"name", "arguments"} <= found.keys()]
        native = [{"function": found} for found in written]
    return [_tool_call(number, call) for number, call in enumerate(native)]


def _tool_call(number: int, call: Any) -> dict[str, Any]:
    match call:
        case {"function": {"name": str(name), "arguments": arguments}}:
            encoded = arguments if isinstance(arguments, str) else json.dumps(arguments)
            function = {"name": name, "arguments": encoded}
            id = call.get("id") or f"call{number}"
            # Gemini's thought signature is in there.
            extra = {"extra_content": call["extra_content"]} if "extra_content" in call else {}
            return {"id": id, "type": "function", "function": function} | extra
    raise ValueError("a tool call needs a name and arguments")
