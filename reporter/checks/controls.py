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
_ROLES: tuple[Role, ...] = ("body", "brief")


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
    for case in cases:
        parties = {"a": next(names), "b": next(names)}
        like = chance.choice(material.evidence) if material.evidence else None
        spoken = like.link.language if like else language
        outlet = {"en": chance.choice(table["outlets"])}
        source = Evidence(
            id=max((sentence.id for sentence in evidence), default=0) + 1,
            about=parties["a"],
            text=case.get(spoken, case["en"])[0].format(**parties),
            link=Link(url=parties["a"], title="", language=spoken, outlet=outlet),
            published=like.published if like else None,
        )
        text = case.get(language.partition("-")[0], case["en"])[1].format(**parties)
        evidence.append(source)
        line = Line(role=chance.choice(_ROLES), text=text, about=source.about, cites=(source.id,))
        false.append(Slot(line=line))
    return false, material.but(evidence=tuple(evidence))


def mixed(slots: Sequence[Slot], false: Sequence[Slot]) -> list[Slot]:
    """The order of a review: each story's lines, with controls between stories, then the rest."""
    subjects = list(dict.fromkeys(slot.line.about for slot in slots if slot.line.about))
    for control in false:
        subjects.insert(Random(control.line.text).randint(0, len(subjects)), control.line.about)
    place = {about: number for number, about in enumerate([*subjects, ""])}
    return sorted([*slots, *false], key=lambda slot: place[slot.line.about])


@cache
def control_table() -> dict[str, Any]:
    return read_yaml(CONFIG / "controls.yaml")
