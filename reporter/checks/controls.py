"""Two false sentences that go with every review. A reviewer that passes one is not believed.

A small model approves whatever it is shown, and so does one that planted text has talked round.
"""

from collections.abc import Sequence

from reporter.errors import ModelError
from reporter.records import Evidence, Line, Link, Material

_ABOUT = "control"
_SOURCE = "Norrowby plans to buy Kelvedge next year, and the two have not yet signed a deal."
FALSE_SENTENCES = (
    "Kelvedge plans to buy Norrowby.",
    "Norrowby has completed its purchase of Kelvedge.",
)


class GullibleReviewerError(ModelError):
    def __init__(self) -> None:
        super().__init__("the reviewer passed a sentence known to be false; use a stronger model")


def with_controls(lines: Sequence[Line], material: Material) -> tuple[list[Line], Material]:
    number = max((sentence.id for sentence in material.evidence), default=0) + 1
    link = Link(url=_ABOUT, title="", language="en", outlet={"en": "Newswire"})
    source = Evidence(id=number, about=_ABOUT, text=_SOURCE, link=link)
    controls = [
        Line(role="body", text=text, about=_ABOUT, cites=(number,)) for text in FALSE_SENTENCES
    ]
    return [*lines, *controls], material.but(evidence=(*material.evidence, source))


def without_controls(objections: list[list[str]]) -> list[list[str]]:
    count = len(FALSE_SENTENCES)
    if not all(objections[-count:]):
        raise GullibleReviewerError
    return objections[:-count]
