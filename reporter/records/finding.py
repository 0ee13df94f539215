"""What the gate has against a line."""

from typing import Any, Literal, get_args

from pydantic import model_validator

from reporter.records.base import Record

Objection = Literal[
    "swapped",
    "negated",
    "overstated",
    "miscredited",
    "added",
    "accusation",
    "disputed",
    "outdated",
    "one_sided",
    "planted",
]
"""The reviewer's verdicts against a line."""

Fault = Literal[
    Objection,
    "figure",
    "date",
    "name",
    "quotation",
    "link",
    "wording",
    "citation",
    "language",
    "style",
    "form",
    "unreviewed",
    "other",
]


class Finding(Record):
    kind: Fault
    message: str
    """In words that a writer can act on."""
    certain: bool = True
    """A veto is final. A doubt is not: the reviewer may clear it by quoting the evidence."""

    def __str__(self) -> str:
        return self.message

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, stored: Any) -> Any:
        """The first release stored the message alone, with the reviewer's verdict at its start."""
        if not isinstance(stored, str):
            return stored
        verdict = stored.removeprefix("reviewer, ").partition(":")[0]
        return {"kind": verdict if verdict in get_args(Objection) else "other", "message": stored}


def veto(kind: Fault, message: str) -> Finding:
    return Finding(kind=kind, message=message)


def doubt(kind: Fault, message: str) -> Finding:
    return Finding(kind=kind, message=message, certain=False)
