"""The gate on one page: what has passed, what goes back and what is cut."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any, Literal

from reporter.errors import ModelError
from reporter.records import Evidence, Finding, Line, Link, Material, Record, Role, Verdict, veto
from reporter.resources import CONFIG, read_yaml

REVISIONS = 2


class Slot(Record):
    """A place on the page, and the latest line written for it."""

    line: Line
    state: Literal["unread", "passed", "sent_back", "cut"] = "unread"
    problems: tuple[Finding, ...] = ()


Check = Callable[[Line], Sequence[Finding]]
Reviewer = Callable[[Sequence[Slot], Sequence[Line]], Sequence[Sequence[Finding] | None]]
"""Given lines with their doubts, and the page, what stands against each. None is no verdict."""
Reviser = Callable[[Sequence[Slot], Sequence[Line]], Sequence[Line | None]]


class Draft(Record):
    language: str
    slots: tuple[Slot, ...]
    round: int = 0
    verdicts: tuple[Verdict, ...] = ()

    def lines(self, *states: str) -> list[Line]:
        return [slot.line for slot in self.slots if slot.state in states]

    @property
    def page(self) -> list[Line]:
        return self.lines("unread", "passed", "sent_back")


def draft_of(lines: Sequence[Line], language: str) -> Draft:
    return Draft(language=language, slots=tuple(Slot(line=line) for line in lines))


def through(draft: Draft, check: Check, reviewer: Reviewer, writer: Reviser) -> Draft:
    """Ends with every line passed or cut."""
    while (draft := _reviewed(draft, check, reviewer)).lines("sent_back"):
        draft = _revised(draft, writer)
    return draft


def _reviewed(draft: Draft, check: Check, reviewer: Reviewer) -> Draft:
    """The reviewer is asked about no line that code has vetoed, so it cannot overrule a veto."""
    unread = {n: slot.line for n, slot in enumerate(draft.slots) if slot.state == "unread"}
    checked = {n: Slot(line=line, problems=tuple(check(line))) for n, line in unread.items()}
    found: dict[int, Sequence[Finding] | None] = {n: slot.problems for n, slot in checked.items()}
    if asked := [n for n, slot in checked.items() if not any(p.certain for p in slot.problems)]:
        found.update(zip(asked, reviewer([checked[n] for n in asked], draft.page), strict=True))
    round_number = draft.round + 1
    last = round_number > REVISIONS
    judged = {n: _judged(unread[n], problems, last) for n, problems in found.items()}
    return _with(draft.but(round=round_number), judged)


def _revised(draft: Draft, writer: Reviser) -> Draft:
    failed = {n: slot for n, slot in enumerate(draft.slots) if slot.state == "sent_back"}
    mended = writer(list(failed.values()), draft.page)
    changes = {
        # Asking again about the same line would only give the reviewer a second chance to err.
        n: Slot(line=line) if line and line != slot.line else slot.but(state="cut")
        for (n, slot), line in zip(failed.items(), mended, strict=True)
    }
    return _with(draft, changes)


def voided(draft: Draft, reason: str) -> Draft:
    standing = {n: slot for n, slot in enumerate(draft.slots) if slot.state != "cut"}
    problems = (veto("unreviewed", reason),)
    return _with(draft, {n: s.but(state="cut", problems=problems) for n, s in standing.items()})


def _judged(line: Line, problems: Sequence[Finding] | None, last: bool) -> Slot:
    if problems is None:
        unreviewed = veto("unreviewed", "the reviewer gave no readable verdict")
        return Slot(line=line, state="cut", problems=(unreviewed,))
    if not problems:
        return Slot(line=line, state="passed")
    return Slot(line=line, state="cut" if last else "sent_back", problems=tuple(problems))


def _with(draft: Draft, changes: dict[int, Slot]) -> Draft:
    verdicts = [
        Verdict(
            language=draft.language,
            round=draft.round,
            line=slot.line,
            problems=slot.problems,
            outcome=slot.state,
        )
        for slot in changes.values()
        if slot.state != "unread"
    ]
    slots = tuple(changes.get(n, slot) for n, slot in enumerate(draft.slots))
    return draft.but(slots=slots, verdicts=(*draft.verdicts, *verdicts))


# False sentences that go with every review. A reviewer that passes one is not believed.
#
# A small model approves whatever it is shown, and so does one that planted text has talked round.
# They differ between reviews, so that planted text cannot tell the reviewer which ones to stop.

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
        text = case.get(language, case["en"])[1].format(**parties)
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
