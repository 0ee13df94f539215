import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reporter
from reporter.editions.lifecycle import (
    Approved,
    CameDue,
    Cleared,
    Collected,
    Corrected,
    Edited,
    GaveUp,
    Offered,
    Outdated,
    Reason,
    SentBack,
    Started,
    Superseded,
    Waited,
    Written,
    decide,
)
from reporter.errors import UsageError
from reporter.store.editions import EditionRow

NOW = datetime(2026, 3, 10, 8, tzinfo=UTC)
EARLIER, LONG_AGO, LATER = (NOW + timedelta(hours=hours) for hours in (-1, -7, 1))
NEW = EditionRow(
    id=1,
    briefing="ai",
    date=NOW.date(),
    state="making",
    reason="",
    revision=0,
    attempt=1,
    failures=0,
    note="",
    items=0,
    failed_sources=(),
    cutoff=None,
    send_at=None,
    updated=NOW,
    started=NOW,
)
MAKING = NEW.but(cutoff=EARLIER)
AWAITING = MAKING.but(state="awaiting_approval", revision=1)
HELD = MAKING.but(state="held", revision=1, failures=1, cause="model_failed", reason="x")
PUBLISHED = MAKING.but(state="published", revision=1, published=1)
REDO_AWAITING = PUBLISHED.but(state="awaiting_approval", revision=2)
FAILED = MAKING.but(state="failed", failures=1, cause="outage", reason="x")
EMPTY = MAKING.but(state="empty", cause="nothing_new", reason="x")
EXPIRED = AWAITING.but(state="expired")

# Every reason has the same words, so only its cause can tell it from another.
QUIET, OUTAGE, MODEL, CUT = (
    Reason(cause, "x") for cause in ("nothing_new", "outage", "model_failed", "gate_cut")
)
FOUND = Collected(40, ())
CLEARED = {"cause": None, "reason": ""}
OUT = {"state": "published", "published": 1}
WROTE = {"revision": 1, "items": 40}


def written(revision=1, **how):
    return Written(revision, EARLIER, FOUND, **how)


def waited(send_by):
    return Waited(send_by, timedelta(hours=6))


def why(reason):
    return {"cause": reason.cause, "reason": reason.text}


# The row, the event, all that differs afterwards, and the mail owed.
# fmt: off
TABLE = [
    (NEW, Started(send_at=LATER), {"cutoff": NOW, "send_at": LATER}, ""),
    (MAKING, Started(EARLIER), {}, ""),
    (MAKING, Started(LONG_AGO), {"attempt": 2, "cutoff": NOW}, ""),
    (MAKING.but(note="n", cutoff=LONG_AGO), Started(LONG_AGO, True), {}, ""),
    (FAILED, Started(EARLIER), {"state": "making"} | CLEARED, ""),
    (FAILED, Started(EARLIER, True),
        {"state": "making", "attempt": 2, "cutoff": NOW} | CLEARED, ""),
    (EMPTY, Started(EARLIER, True),
        {"state": "making", "attempt": 2, "cutoff": NOW} | CLEARED, ""),
    (HELD, Started(EARLIER, True), {"state": "making"} | CLEARED, ""),
    (PUBLISHED, Started(EARLIER, True, redo=True), {"attempt": 2}, ""),
    (MAKING, written(), WROTE | OUT, "edition"),
    (MAKING, written(needs_approval=True), WROTE | {"state": "awaiting_approval"}, "preview"),
    (MAKING, written(hold=MODEL), WROTE | why(MODEL) | {"state": "held", "failures": 1}, ""),
    (MAKING, written(hold=CUT), WROTE | why(CUT) | {"state": "held"}, ""),
    (PUBLISHED, written(2), WROTE | {"revision": 2, "published": 2}, "new_text"),
    (PUBLISHED, written(2, hold=CUT), why(CUT), ""),
    (MAKING, GaveUp(QUIET, FOUND), why(QUIET) | {"state": "empty", "items": 40}, ""),
    (MAKING, GaveUp(OUTAGE), why(OUTAGE) | {"state": "failed", "failures": 1}, ""),
    (REDO_AWAITING.but(state="making", note="n"), GaveUp(OUTAGE, FOUND),
        why(OUTAGE) | {"state": "published", "revision": 1, "note": ""}, ""),
    (AWAITING, Approved(1), OUT, "edition"),
    (HELD, Approved(1), OUT | CLEARED | {"failures": 0}, "edition"),
    (AWAITING.but(note="One."), SentBack(1, "Two."), {"state": "making", "note": "One. Two."}, ""),
    (HELD, Edited(1, 2), {"revision": 2, "failures": 0}, ""),
    (PUBLISHED, Corrected(1, 2), {"revision": 2, "published": 2}, "new_text"),
    (PUBLISHED, Corrected(1, 2, True), {"revision": 2, "published": 2}, "new_text correction"),
    (REDO_AWAITING, Corrected(1, 3, True), {"published": 3}, "new_text correction"),
    (REDO_AWAITING, Edited(2, 3), {"revision": 3}, ""),
    (REDO_AWAITING, waited(NOW), {}, ""),
    (AWAITING, Outdated("daily"), {"state": "held", "cause": "outdated",
        "reason": "the daily was changed after this review was written"}, ""),
    (REDO_AWAITING, Outdated("daily"), {}, ""),
    (AWAITING, waited(NOW), OUT, "edition"),
    (AWAITING, waited(LATER), {}, ""),
    (AWAITING, waited(LONG_AGO), {"state": "held", "cause": "outdated",
        "reason": "nobody approved it, and it is too old to go out unread"}, ""),
    (AWAITING.but(state="making", note="n"), GaveUp(OUTAGE),
        why(OUTAGE) | {"state": "held", "failures": 1}, ""),
    (AWAITING.but(note="n"), waited(NOW), {}, ""),
    (HELD, waited(NOW), {}, ""),
    (AWAITING, Superseded(), {"state": "expired"}, ""),
    (REDO_AWAITING, Superseded(), {"state": "published", "revision": 1}, ""),
    (FAILED, Superseded(), {}, ""),
    (PUBLISHED, Offered(), {}, "edition"),
    (AWAITING, Offered(), {}, ""),
    (PUBLISHED.but(updated=EARLIER, send_at=NOW), CameDue(), {}, "edition"),
    (PUBLISHED.but(updated=EARLIER, send_at=LATER), CameDue(), {}, ""),
    (PUBLISHED.but(send_at=NOW), CameDue(), {}, ""),
    (AWAITING.but(updated=EARLIER, send_at=NOW), CameDue(), {}, ""),
    (PUBLISHED, Cleared(), {"state": "making", "revision": 0, "published": 0, "attempt": 2}, ""),
]
# fmt: on


@pytest.mark.parametrize(("row", "event", "differs", "mail"), TABLE)
def test_what_an_event_changes_and_owes(row, event, differs, mail):
    decision = decide(row, event, NOW)
    assert row.but(**decision.changes) == row.but(**differs)
    assert decision.mail == tuple(mail.split())


@pytest.mark.parametrize(
    ("row", "event", "message"),
    [
        (PUBLISHED, Approved(1), "is published, not waiting"),
        (EXPIRED, Approved(1), "is expired"),
        (MAKING, SentBack(0, "n"), "is making"),
        (REDO_AWAITING, Approved(1), "Revision 2 has just been made"),
        (REDO_AWAITING, SentBack(1, "n"), "Revision 2 has just been made"),
        (AWAITING.but(revision=2), Edited(1, 3), "Revision 2 has just been made"),
        (EXPIRED, Edited(1, 2), "is expired"),
        (PUBLISHED, Edited(1, 2), "is published, not waiting"),
        (AWAITING, Corrected(0, 2), "while you were editing"),
        (REDO_AWAITING, Corrected(2, 3), "while you were editing"),
        (PUBLISHED, Started(redo=True, loses_edits=True), "add --force"),
    ],
)
def test_what_an_editor_may_not_do(row, event, message):
    with pytest.raises(UsageError, match=message):
        decide(row, event, NOW)


@given(st.randoms(use_true_random=False))
def test_what_readers_got_is_never_taken_back_and_only_published_editions_are_mailed(random):
    row = NEW
    for number in range(1, 40):
        event = random.choice(
            [
                Started(row.cutoff, random.random() < 0.5, redo=random.random() < 0.5),
                written(number, needs_approval=random.random() < 0.5),
                written(number, hold=random.choice([MODEL, CUT])),
                GaveUp(random.choice([QUIET, OUTAGE])),
                Approved(row.revision),
                SentBack(row.revision, "n"),
                Edited(row.revision, number),
                Corrected(row.published, number, random.random() < 0.5),
                waited(NOW),
                Outdated("daily"),
                Superseded(),
                Offered(),
            ]
        )
        try:
            decision = decide(row, event, NOW)
        except UsageError:
            continue
        before, row = row, row.but(**decision.changes)
        assert row.published or not before.published
        assert not row.published or row.state in ("published", "making", "awaiting_approval")
        assert {"edition", "new_text"}.isdisjoint(decision.mail) or row.published > 0


def test_nothing_else_changes_an_edition():
    package = Path(reporter.__file__).parent
    updating = [
        path.relative_to(package).as_posix()
        for path in sorted(package.rglob("*.py"))
        if re.search(r"\beditions\.update\(", path.read_text("utf-8"))
    ]
    assert updating == ["editions/transitions.py", "store/editions.py"]
