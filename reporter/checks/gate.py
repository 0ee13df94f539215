"""The reviewer gate on one page: what has passed, what goes back, and what is cut."""

from collections.abc import Callable, Sequence
from typing import Literal

from reporter.records import Line, Record, Verdict

REVISIONS = 2
GATE_CUT = "the gate cut"

Check = Callable[[Line], Sequence[str]]
Reviewer = Callable[[Sequence[Line]], Sequence[Sequence[str] | None]]
"""The objections to each line; None where there is no readable verdict."""
Reviser = Callable[[Sequence[Line], Sequence[str]], Sequence[Line | None]]


class Slot(Record):
    """A place on the page, and the latest line written for it."""

    line: Line
    state: Literal["unread", "passed", "sent_back", "cut"] = "unread"
    problems: tuple[str, ...] = ()


class Draft(Record):
    language: str
    slots: tuple[Slot, ...]
    round: int = 0
    verdicts: tuple[Verdict, ...] = ()

    @property
    def needs_revision(self) -> bool:
        return any(slot.state == "sent_back" for slot in self.slots)

    def lines(self, state: str) -> list[Line]:
        return [slot.line for slot in self.slots if slot.state == state]


def draft_of(lines: Sequence[Line], language: str) -> Draft:
    return Draft(language=language, slots=tuple(Slot(line=line) for line in lines))


def reviewed(draft: Draft, check: Check, reviewer: Reviewer) -> Draft:
    """The reviewer sees only what code has passed, so it cannot overrule a failed check."""
    unread = {n: slot.line for n, slot in enumerate(draft.slots) if slot.state == "unread"}
    found: dict[int, Sequence[str] | None] = {n: check(line) for n, line in unread.items()}
    if clean := [n for n in unread if not found[n]]:
        found.update(zip(clean, reviewer([unread[n] for n in clean]), strict=True))
    round_number = draft.round + 1
    last = round_number > REVISIONS
    judged = {n: _judged(unread[n], problems, last) for n, problems in found.items()}
    return _with(draft.but(round=round_number), judged)


def revised(draft: Draft, writer: Reviser) -> Draft:
    failed = {n: slot for n, slot in enumerate(draft.slots) if slot.state == "sent_back"}
    if not failed:
        return draft
    slots = failed.values()
    mended = writer([slot.line for slot in slots], ["; ".join(slot.problems) for slot in slots])
    changes = {
        # Asking again about the same line would only give the reviewer a second chance to err.
        n: Slot(line=line) if line and line != slot.line else slot.but(state="cut")
        for (n, slot), line in zip(failed.items(), mended, strict=True)
    }
    return _with(draft, changes)


def voided(draft: Draft, reason: str) -> Draft:
    standing = {n: slot for n, slot in enumerate(draft.slots) if slot.state != "cut"}
    return _with(draft, {n: s.but(state="cut", problems=(reason,)) for n, s in standing.items()})


def _judged(line: Line, problems: Sequence[str] | None, last: bool) -> Slot:
    if problems is None:
        return Slot(line=line, state="cut", problems=("the reviewer gave no readable verdict",))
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
