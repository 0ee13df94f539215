"""What was asked of a model, and what it cost."""

from collections.abc import Sequence
from typing import Any, Self

from reporter.records.base import Record


class Call(Record):
    """One request, whether or not it was answered."""

    key: str
    """A hash of what was asked."""
    agent: str
    messages: list[dict[str, Any]]
    reply: dict[str, Any]
    """The assistant's message, or `{"error": ...}`."""
    usable: bool = False
    input_tokens: int = 0
    output_tokens: int = 0


class Usage(Record):
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @classmethod
    def of(cls, calls: Sequence[Call]) -> Self:
        return cls(
            requests=len(calls),
            input_tokens=sum(call.input_tokens for call in calls),
            output_tokens=sum(call.output_tokens for call in calls),
        )

    def __sub__(self, earlier: Self) -> Self:
        return self.but(**{name: total - getattr(earlier, name) for name, total in self})
