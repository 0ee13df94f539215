"""Who did what to an edition. Kept for good, as its revisions are."""

from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Column, Connection, ForeignKey, Index, Integer, Table, Text, select

from reporter.records import Record
from reporter.store.editions import EditionRow, editions
from reporter.store.schema import Instant, metadata

Deed = Literal[
    "reworded",
    "deleted",
    "set_aside",
    "restored",
    "removed_sources",
    "went_back",
    "noted",
    "reordered",
    "dropped",
    "brought_in",
    "approved",
    "sent_back",
    "published_notice",
    "mailed_notice",
    "withdrew_notice",
]

actions = Table(
    "actions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("edition_id", ForeignKey(editions.c.id), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("at", Instant, nullable=False),
    Column("editor", Text, nullable=False),
    Column("deed", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("error", Text, nullable=False),
    Index(None, "edition_id"),
)


class Action(Record):
    id: int
    revision: int
    at: datetime
    editor: str
    deed: Deed
    detail: str
    state: Literal["working", "done", "failed"]
    """Bringing a story in takes a while, and may fail."""
    error: str


def add(
    connection: Connection,
    row: EditionRow,
    editor: str,
    deed: Deed,
    detail: str = "",
    state: str = "done",
) -> int:
    where = {"edition_id": row.id, "revision": row.revision, "at": datetime.now(UTC)}
    what = {"editor": editor, "deed": deed, "detail": detail, "state": state, "error": ""}
    added = actions.insert().values(where | what).returning(actions.c.id)
    number: int = connection.execute(added).scalar_one()
    return number


def fail(connection: Connection, number: int, error: str) -> None:
    working = actions.update().filter_by(id=number, state="working")
    connection.execute(working.values(state="failed", error=error))


def remove(connection: Connection, number: int) -> None:
    connection.execute(actions.delete().filter_by(id=number))


def of(connection: Connection, edition_id: int) -> list[Action]:
    """Oldest first."""
    query = select(actions).filter_by(edition_id=edition_id).order_by(actions.c.id)
    return [Action(**action) for action in connection.execute(query).mappings()]
