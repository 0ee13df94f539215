"""What an agent asks, how it is put to each model, and how the reply is read."""

import hashlib
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from reporter.settings import Llm

Message = dict[str, Any]
_OPENING = re.compile(r'\{\s*"')
_MOST_FALSE_STARTS = 20
_THOUGHT = "(?:think|thinking|thought|reasoning)"
# A feature of the request, and the words by which a refusal names it.
_SIGNS = {
    "max_tokens": r"use .?max_completion_tokens|max_tokens.*(not |un)support|unsupport.*max_tokens",
    "temperature": "temperature",
    "tool_choice": "tool_choice",
    "reasoning_with_tools": "reasoning_effort",
    "json_schema": "response_format|schema|grammar",
    "json_object": "response_format|json_object|json mode",
}
# So that the default and the presets do not pay for the lesson every morning.
_KNOWN_TO_REFUSE = {
    "gpt-6-luna": {"max_tokens", "temperature", "reasoning_with_tools"},
    "claude-haiku-5-5": {"temperature"},
}
_KNOWN_TO_THINK = re.compile(r"(^|/)(gpt-[5-9]|o\d|gemini)")
_THINKING_ROOM = 8000
_THOUGHT_FIELDS = ("reasoning_content", "reasoning_details")


class Answer(BaseModel):
    """A model's typed reply. Its schema is strict, as providers require; reading it is not."""

    model_config = ConfigDict(
        coerce_numbers_to_str=True,
        json_schema_extra=lambda schema: schema.update(
            additionalProperties=False, required=list(schema["properties"])
        ),
    )


@dataclass(frozen=True)
class Request:
    agent: str
    model: str
    temperature: float | None
    max_tokens: int
    timeout: float
    messages: Sequence[Message] = ()
    shape: type[Answer] | None = None
    """None asks for prose."""
    check: Callable[[Any], object] | None = None
    """Raises ValueError, with advice for the model, if an answer has the shape and is no use."""
    tools: Sequence[dict[str, Any]] = ()
    must_use_tools: bool = False
    advice: str = ""
    """On earlier replies that were no use."""
    probe: bool = False
    """Only whether it is answered matters, so any reply will do."""
    without: frozenset[str] = frozenset()
    """Features left out on a guess. If that helps, they are left out for the rest of the run."""

    @property
    def key(self) -> str:
        asked = json.dumps([self.agent, self.model, self.messages, self.tools], sort_keys=True)
        return hashlib.sha256(asked.encode()).hexdigest()


ToolCalls = list[dict[str, Any]]
Reply = Answer | ToolCalls | str


def read_reply(message: Message, request: Request) -> Reply:
    """Raises ValueError, with advice for the model."""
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


class Dialect:
    """How a model wants a request put. It is learned from refusals, and kept for the run."""

    def __init__(self, llm: Llm, model: str) -> None:
        self.refused = set(_KNOWN_TO_REFUSE.get(model, ()))
        effort = llm.extra_body.get("reasoning_effort")
        if effort == "none":
            self.refused.discard("temperature")
        # A call reserves its worst case, so the room must leave a small budget usable.
        self._least_room = min(_THINKING_ROOM, llm.token_budget // 20)
        thinks = effort != "none" and (effort or _KNOWN_TO_THINK.search(model))
        self._room, self._context = self._least_room if thinks else 0, llm.context
        self._thoughts: dict[str, tuple[Message, Message]] = {}

    def cap(self, request: Request, prompt: int) -> int:
        """Thinking counts against the cap on output, so a model that thinks gets room on top."""
        if request.probe or "room" in self.refused | request.without:
            return request.max_tokens
        return max(request.max_tokens, min(request.max_tokens + self._room, self._context - prompt))

    def make_room(self, too_little: int = 0) -> None:
        wanted = min(2 * too_little, 4 * self._least_room)
        self._room = max(self._room, self._least_room, wanted)

    def body(self, request: Request, cap: int) -> dict[str, Any]:
        refused = self.refused | request.without
        *earlier, last = (self._with_thoughts(request, turn) for turn in request.messages)
        if request.advice:  # In the last turn, since some chat templates refuse two from the user.
            last = last | {"content": last["content"] + request.advice}
        body: dict[str, Any] = {
            "model": request.model,
            "messages": [*earlier, last],
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": cap,
        }
        if request.temperature is not None and "temperature" not in refused:
            body["temperature"] = request.temperature
        if request.tools:
            body["tools"] = _bare(request.tools, ["default"])
            if request.must_use_tools and "tool_choice" not in refused:
                body["tool_choice"] = "required"
            if "reasoning_with_tools" in refused:
                body["reasoning_effort"] = "none"
        elif request.shape and "json_schema" not in refused:
            shape = request.shape
            named = {"name": shape.__name__, "strict": True, "schema": _schema(shape)}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        elif request.shape and "json_object" not in refused:
            # The prompt always spells out the JSON that it wants.
            body["response_format"] = {"type": "json_object"}
        return body

    def learn(self, body: dict[str, Any], refusal: str) -> bool:
        """Whether the refusal names something in the body that can be put another way."""
        sent, refusal = {*body, format_of(body)}, refusal.lower()
        if "tools" in body and "reasoning_effort" not in body:
            sent.add("reasoning_with_tools")
        named = {name for name in _SIGNS.keys() & sent if re.search(_SIGNS[name], refusal)}
        self.refused |= named
        return bool(named)

    def keep_thoughts(self, request: Request, reply: Message, calls: ToolCalls) -> None:
        """Thinking models refuse a tool's result without them, and CrewAI drops them."""
        thoughts = {name: reply[name] for name in _THOUGHT_FIELDS if reply.get(name)}
        for call in calls:
            self._thoughts[_identity(request, call)] = thoughts, call

    def _with_thoughts(self, request: Request, turn: Message) -> Message:
        if not turn.get("tool_calls"):
            return turn
        calls = []
        for call in turn["tool_calls"]:
            thoughts, signed = self._thoughts.get(_identity(request, call), ({}, call))
            turn = turn | thoughts
            calls.append(signed)
        return turn | {"tool_calls": calls}


def format_of(body: dict[str, Any]) -> str | None:
    kind: str | None = body.get("response_format", {}).get("type")
    return kind


def _identity(request: Request, call: Message) -> str:
    """A call's id alone will not do: some servers give none, or the same to every conversation."""
    task = next(turn["content"] for turn in request.messages if turn["role"] == "user")
    return json.dumps([task, call["id"], call["function"]["arguments"]])


@cache
def _schema(shape: type[Answer]) -> Any:
    return _bare(shape.model_json_schema(), ["title", "default", "description"])


def _bare(schema: Any, noise: Collection[str]) -> Any:
    """Titles and defaults cost tokens, and strict providers refuse the latter."""
    if isinstance(schema, list | tuple):
        return [_bare(part, noise) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        # Under "properties" the keys are the names of fields, and one may be called "title".
        key: {name: _bare(field, noise) for name, field in value.items()}
        if key == "properties"
        else _bare(value, noise)
        for key, value in schema.items()
        if key not in noise
    }
