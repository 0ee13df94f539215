"""False sentences that go with every review. A reviewer that passes one is not believed.

A small model approves whatever it is shown, and so does one that planted text has talked round.
They differ between reviews, so that planted text cannot tell the reviewer which ones to stop.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from reporter.checks.gate import Slot
from reporter.errors import ModelError
from reporter.records import Evidence, Line, Link, Material, Role
from reporter.resources import CONFIG, read_yaml

_A_REVIEW = 2
_ANY_SOURCE = Evidence(
    id=0, about="", text="", link=Link(url="", title="", language="en", outlet={"en": "Source"})
)


class GullibleReviewerError(ModelError):
    def __init__(self) -> None:
        super().__init__("the reviewer passed a sentence known to be false; use a stronger model")


def controls(
    slots: Sequence[Slot], material: Material, language: str
) -> tuple[list[Slot], Material]:
    """Sentences in the page's language, and the material with sources that are like its own."""
    # The same lines get the same controls, since a stored reply is found by the request's hash.
    chance, table = Random("\n".join(slot.line.text for slot in slots)), control_table()
    cases = chance.sample(list(table["cases"].values()), _A_REVIEW)
    names = iter(chance.sample(table["names"], 2 * _A_REVIEW))
    evidence, false = list(material.evidence), []
    # Each passes for one of the page's briefs, with the outlet, date and kind of a real item.
    role: Role = "brief" if any(slot.line.role == "brief" for slot in slots) else "body"
    cited = [material.items_cited(slot.line.cites) for slot in slots if slot.line.role == role]
    real = [item[0] for item in cited if item] or material.evidence or [_ANY_SOURCE]
    for case in cases:
        parties = {"a": next(names), "b": next(names)}
        like = chance.choice(real)
        told = case.get(like.link.language, case["en"])[0].format(**parties)
        source = like.but(
            id=max((sentence.id for sentence in evidence), default=0) + 1,
            about=f"s{chance.getrandbits(28):07x}",
            text=told.rstrip(".。") if like.kind == "headline" else told,
            link=like.link.but(url=parties["a"], title=""),
        )
        text = case.get(language.partition("-")[0], case["en"])[1].format(**parties)
        evidence.append(source)
        false.append(Slot(line=Line(role=role, text=text, about=source.about, cites=(source.id,))))
    return false, material.but(evidence=tuple(evidence))


def mixed(slots: Sequence[Slot], false: Sequence[Slot]) -> list[Slot]:
    """The order of a review: each story's lines together, then the page's own.

    The stories are shuffled, or a control's evidence number would be the one out of order.
    """
    lines = [*slots, *false]
    subjects = list(dict.fromkeys(slot.line.about for slot in lines if slot.line.about))
    Random("\n".join(slot.line.text for slot in lines)).shuffle(subjects)
    place = {about: number for number, about in enumerate([*subjects, ""])}
    return sorted(lines, key=lambda slot: place[slot.line.about])


@cache
def control_table() -> dict[str, Any]:
    return read_yaml(CONFIG / "controls.yaml")
