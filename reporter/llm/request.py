"""What an agent asks."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ConfigDict

from reporter.records.base import LazyModel

Message = dict[str, Any]


class Answer(LazyModel):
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
