"""An edition's states, and every change between them. Nothing here does I/O.

`decide` takes the edition's row, an event and the time, and returns what changes in the row and
what mail that owes. `transitions.apply` carries the decision out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from reporter.errors import EditError
from reporter.records import Cause, SourceFailure, State
from reporter.store.editions import EditionRow

Mail = Literal["edition", "new_text", "preview", "correction"]

WAITING: tuple[State, ...] = ("awaiting_approval", "held")
UNSETTLED: tuple[State, ...] = ("making", *WAITING)
STALE = timedelta(hours=6)
"""An interrupted run is resumed for this long; after that the news is collected again."""
_NAMED = 10
MANY_ITEMS = 20
"""With this many, a day with no story may be a fault in the settings."""


class Reason(NamedTuple):
    cause: Cause
    text: str
    """For people. Code looks only at the cause."""


class Collected(NamedTuple):
    items: int
    failed_sources: tuple[SourceFailure, ...]


@dataclass(frozen=True)
class Started:
    """A run begins. It goes on with the last attempt, unless there is a reason to start afresh."""

    last_cutoff: datetime | None = None
    last_concluded: bool = False
    redo: bool = False
    send_at: datetime | None = None
    loses_edits: bool = False
    """An editor has changed it, and nobody has said that a redo may write over that."""


@dataclass(frozen=True)
class Written:
    """A run has stored a revision."""

    revision: int
    cutoff: datetime
    collected: Collected
    needs_approval: bool = False
    hold: Reason | None = None


@dataclass(frozen=True)
class GaveUp:
    """A run has ended with no revision."""

    reason: Reason
    collected: Collected | None = None


@dataclass(frozen=True)
class Approved:
    seen: int
    """The revision that the editor read."""


@dataclass(frozen=True)
class SentBack:
    seen: int
    note: str


@dataclass(frozen=True)
class Edited:
    seen: int
    revision: int


@dataclass(frozen=True)
class Corrected:
    """The published revision is replaced, whether or not a redo waits beside it."""

    seen: int
    revision: int
    mail: bool = False


@dataclass(frozen=True)
class Waited:
    """Time has passed, for an edition that may go out unapproved after `send_by`."""

    send_by: datetime
    late: timedelta
    """For how long after that. Then it is old news, which only an editor may send."""


@dataclass(frozen=True)
class Outdated:
    """An edition that this review was written from has changed since."""

    name: str


@dataclass(frozen=True)
class Superseded:
    """A later edition of the same kind was made, so what is unsent of this one is old news."""


@dataclass(frozen=True)
class Offered:
    """Recipients or a mail server may have been set up since it was published."""


@dataclass(frozen=True)
class CameDue:
    """Time has passed, for an edition that was made ahead of its mail."""


@dataclass(frozen=True)
class Cleared:
    """In a dry run's copy of the database, so that the edition is made whatever became of it."""


Event = (
    Started | Written | GaveUp | Approved | SentBack | Edited | Waited | Superseded | Offered
) | (Corrected | Outdated | CameDue | Cleared)


@dataclass(frozen=True)
class Decision:
    changes: dict[str, Any] = field(default_factory=dict)
    mail: tuple[Mail, ...] = ()


_NO_REASON = {"cause": None, "reason": ""}


def decide(row: EditionRow, event: Event, now: datetime) -> Decision:  # noqa: C901
    """Raises EditError if an editor asks for what the edition's state does not allow."""
    match event:
        case Started():
            return _started(row, event, now)
        case Written():
            return _written(row, event)
        case GaveUp():
            return _gave_up(row, event)
        case Approved(seen):
            _require_waiting(row, seen)
            return _published(row, row.revision)
        case SentBack(seen, note):
            _require_waiting(row, seen)
            # Notes add up; the same words again would only find the stored reply.
            return Decision({"state": "making", "note": f"{row.note} {note}".strip()})
        case Edited(seen, revision):
            _require_waiting(row, seen)
            # It is the editor's now: no retry may write over it.
            return Decision({"revision": revision, "failures": 0})
        case Corrected():
            return _corrected(row, event)
        case Waited():
            return _waited(row, event, now)
        case Outdated(name):
            reason = Reason("outdated", f"the {name} was changed after this review was written")
            held = {"state": "held"} | _because(reason)
            return Decision(held if may_go_unapproved(row) else {})
        case Superseded():
            if row.state not in UNSETTLED:
                return Decision()
            return Decision(_standing(row) if row.published else {"state": "expired"})
        case Offered():
            return Decision(mail=("edition",) if row.state == "published" else ())
        case CameDue():
            # For those who joined meanwhile. Any change moves `updated`, so it happens once.
            early = row.state == "published" and row.send_at and row.updated < row.send_at <= now
            return Decision({"state": "published"}, ("edition",)) if early else Decision()
        case Cleared():
            afresh = {"revision": 0, "published": 0, "attempt": row.attempt + 1, "note": ""}
            return Decision({"state": "making"} | afresh)


def may_go_unapproved(row: EditionRow) -> bool:
    """Not if an editor has sent it back, nor a redo, which would replace a page unseen."""
    return row.state == "awaiting_approval" and not row.note and not row.published


def needs_run(row: EditionRow | None) -> bool:
    if row is None or row.state in ("making", "failed", "empty"):
        return True
    return row.state == "held" and row.failures > 0


def why_nothing(answered: int, failures: Sequence[SourceFailure], items: int = 0) -> Reason:
    """A day is quiet only if at least half of the sources could say so."""
    if answered and answered >= len(failures):
        unkept = f"{items} items came, and none was both new and on the topic"
        return Reason("nothing_new", unkept if items >= MANY_ITEMS else "nothing new")
    causes = [f"{failure.source}: {failure.reason}" for failure in failures[:_NAMED]]
    if len(failures) > _NAMED:
        causes.append(f"and {len(failures) - _NAMED} more")
    few = f"only {answered} of {answered + len(failures)} sources answered, with nothing new"
    return Reason("outage", f"{few if answered else 'no source answered'}: {'; '.join(causes)}")


def _started(row: EditionRow, event: Started, now: datetime) -> Decision:
    if event.redo and event.loses_edits:
        raise EditError(
            "edited",
            f"An editor has corrected the {row.name}, and a redo would "
            "undo that. To make it again all the same, add --force; its notices will stay.",
        )
    cutoff = event.last_cutoff or now
    spent = event.last_concluded and (event.redo or row.state in ("empty", "failed"))
    # The editor's note is about these very stories, however old they are.
    stale = abs(now - cutoff) > STALE and not row.note
    changes: dict[str, Any] = {"send_at": event.send_at or row.send_at, **_NO_REASON}
    changes["started"] = now
    if spent or stale:
        changes, cutoff = changes | {"attempt": row.attempt + 1, "note": ""}, now
    if row.state != "published":
        changes |= {"state": "making", "cutoff": row.cutoff if row.published else cutoff}
    return Decision(changes)


def _written(row: EditionRow, event: Written) -> Decision:
    if event.hold and row.published:
        return _gave_up(row, GaveUp(event.hold))
    changes = {"revision": event.revision, **event.collected._asdict()}
    if not row.published:  # A redo moves it only if readers are given that redo.
        changes["cutoff"] = event.cutoff
    if hold := event.hold:
        # Counting a model's failure has it tried again; what the gate cut would be cut again.
        failures = row.failures + 1 if hold.cause == "model_failed" else 0
        return Decision(changes | _because(hold) | {"state": "held", "failures": failures})
    if event.needs_approval:
        waiting = {"state": "awaiting_approval", "failures": 0, **_NO_REASON}
        return Decision(changes | waiting, ("preview",))
    published = _published(row, event.revision)
    return Decision(changes | published.changes, published.mail)


def _gave_up(row: EditionRow, event: GaveUp) -> Decision:
    changes = _because(event.reason)
    if row.published:
        return Decision(changes | _standing(row) | {"note": ""})
    if row.note and row.revision:  # What was sent back can still be changed and approved.
        return Decision(changes | {"state": "held", "failures": row.failures + 1})
    if event.collected:
        changes |= event.collected._asdict()
    if event.reason.cause == "nothing_new":
        return Decision(changes | {"state": "empty"})
    return Decision(changes | {"state": "failed", "failures": row.failures + 1})


def _waited(row: EditionRow, event: Waited, now: datetime) -> Decision:
    if not may_go_unapproved(row) or now < event.send_by:
        return Decision()
    if now <= event.send_by + event.late:
        return _published(row, row.revision)
    reason = Reason("outdated", "nobody approved it, and it is too old to go out unread")
    return Decision({"state": "held"} | _because(reason))


def _corrected(row: EditionRow, event: Corrected) -> Decision:
    if not row.published or row.published != event.seen:
        raise EditError("stale", "The published edition was changed while you were editing it.")
    current = event.revision if row.revision == row.published else row.revision
    mail: tuple[Mail, ...] = ("new_text", "correction") if event.mail else ("new_text",)
    return Decision({"published": event.revision, "revision": current}, mail)


def _require_waiting(row: EditionRow, seen: int) -> None:
    if row.state not in WAITING:
        message = f"The {row.name} is {row.state}, not waiting."
        raise EditError("not_waiting", message)
    if row.revision != seen:
        message = f"Revision {row.revision} has just been made. Read it, and decide again."
        raise EditError("stale", message)


def _published(row: EditionRow, revision: int) -> Decision:
    changes = {"state": "published", "revision": revision, "published": revision, "failures": 0}
    return Decision(changes | _NO_REASON, ("new_text" if row.published else "edition",))


def _standing(row: EditionRow) -> dict[str, Any]:
    """A later revision came to nothing, so the one that readers got stands."""
    return {"state": "published", "revision": row.published}


def _because(reason: Reason) -> dict[str, Any]:
    return {"cause": reason.cause, "reason": reason.text}
