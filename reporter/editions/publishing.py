"""Saving a revision, and releasing it to readers or holding it for the editor."""

from pathlib import Path

from sqlalchemy import Connection

from reporter.checks.gate import GATE_CUT
from reporter.delivery import enqueue
from reporter.records import Edition
from reporter.settings import Briefing, Settings
from reporter.store import editions, subscribers
from reporter.store.editions import EditionRow

NOTHING_NEW = "nothing new"
_MODEL_FAILED = "the model failed"


def report_folder(settings: Settings, briefing: str) -> Path:
    return settings.data_dir / "reports" / briefing


def reason_to_hold(edition: Edition, chosen: int, briefing: Briefing) -> str | None:
    if edition.stand_ins and briefing.on_model_failure == "hold":
        step, why = next(iter(edition.stand_ins.items()))
        return why if why.startswith(GATE_CUT) else f"{_MODEL_FAILED} at {step}: {why}"
    for language, page in edition.pages.items():
        left = sum(line.role in ("headline", "brief") for line in page)
        if left * 2 < chosen:
            return f"the gate left {left} of {chosen} stories on the {language} page"
    return None


def submit(
    connection: Connection, settings: Settings, row: EditionRow, hold: str | None
) -> EditionRow:
    """Sends a new revision on its way, in the transaction that saved it."""
    editions.expire_before(connection, row.briefing, row.date)
    if not hold and not settings.briefings[row.briefing].approval:
        return release(connection, settings, row)
    state = "held" if hold else "awaiting_approval"
    # Counting a model's failure has it tried again; what the gate cut would only be cut again.
    failures = row.failures + 1 if hold and hold.startswith(_MODEL_FAILED) else 0
    row = editions.update(connection, row.id, state=state, reason=hold or "", failures=failures)
    if not hold:
        enqueue.owe_previews(connection, settings, row)
    return row


def release(connection: Connection, settings: Settings, row: EditionRow) -> EditionRow:
    row = editions.update(
        connection, row.id, state="published", published=row.revision, reason="", failures=0
    )
    owe(connection, settings, row)
    return row


def owe(connection: Connection, settings: Settings, row: EditionRow) -> None:
    """To everyone who has not had it, including recipients added to the settings since."""
    recipients = settings.briefings[row.briefing].recipients
    subscribers.sync_recipients(connection, row.briefing, recipients)
    enqueue.owe_edition(connection, settings, row)


def give_up(connection: Connection, row: EditionRow, state: str, reason: str) -> EditionRow:
    """A redo that comes to nothing leaves the published edition standing."""
    row = editions.get(connection, row.id)
    if row.published:
        standing = {"state": "published", "revision": row.published, "note": ""}
        return editions.update(connection, row.id, reason=reason, **standing)
    failures = row.failures + (state == "failed")
    return editions.update(connection, row.id, state=state, reason=reason, failures=failures)
