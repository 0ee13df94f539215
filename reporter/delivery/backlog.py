"""The outbox as the operator sees it: what is owed, what failed, and owing that again."""

from collections.abc import Sequence
from itertools import product
from typing import Any, get_args

from reporter.records import Kind, Record
from reporter.settings import Settings
from reporter.store import channels, outbox, subscribers
from reporter.store.database import Database


class Backlog(Record):
    owed: dict[str, int]
    paused: dict[str, str]
    failed: list[dict[str, Any]]
    shelved: int
    """Messages whose briefing or channel is missing from the settings."""
    restored: int
    """Messages that were owed when this copy of the data was made."""


class Retry(Record):
    before: int
    left: int
    stopped: str | None


def backlog(db: Database, limit: int) -> Backlog:
    with db.read() as connection:
        return Backlog(
            owed=outbox.owed_by_channel(connection),
            paused=channels.paused(connection),
            failed=[row._asdict() for row in outbox.troubles(connection, limit)],
            shelved=outbox.count(connection, "shelved"),
            restored=outbox.count(connection, "restored"),
        )


def reopen(db: Database, settings: Settings, states: Sequence[str]) -> int:
    """Returns how many messages are then owed."""
    with db.write() as connection:
        if "restored" in states:
            outbox.owe_restored(connection)
        for state in states:
            for briefing, kind in product(settings.briefings, get_args(Kind)):
                outbox.reopen(connection, state, subscribers.receiving(briefing, kind))
        return outbox.owed(connection)
