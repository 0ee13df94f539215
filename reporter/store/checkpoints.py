"""An edition's finished steps and model calls, so that resuming is running again."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Float,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    func,
    select,
)

from reporter.records import Call, Usage
from reporter.store.editions import EditionRow, editions
from reporter.store.schema import Instant, metadata, put

steps = Table(
    "steps",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True),
    Column("attempt", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    Column("seconds", Float, nullable=False),
    Column("finished", Instant, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True),
    Column("attempt", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    Column("inputs", Text, nullable=False),
    Column("content", Text, nullable=False),
)

calls = Table(
    "calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("edition_id", ForeignKey(editions.c.id), nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("key", Text, nullable=False),
    Column("agent", Text, nullable=False),
    Column("messages", JSON, nullable=False),
    Column("reply", JSON, nullable=False),
    Column("usable", Boolean, nullable=False),
    Column("input_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Index(None, "edition_id", "attempt", "key"),
)


def _of(row: EditionRow) -> dict[str, Any]:
    return {"edition_id": row.id, "attempt": row.attempt}


def time_step(connection: Connection, row: EditionRow, name: str, seconds: float) -> None:
    put(connection, steps, _of(row) | {"name": name}, seconds=seconds, finished=datetime.now(UTC))


def keep_result(
    connection: Connection, row: EditionRow, name: str, inputs: str, content: str
) -> None:
    put(connection, results, _of(row) | {"name": name}, inputs=inputs, content=content)


def result(
    connection: Connection, row: EditionRow, name: str, inputs: str | None = None
) -> str | None:
    """With `inputs`, only a result that was made from the same ones."""
    query = select(results.c.content).filter_by(**_of(row), name=name)
    content: str | None = connection.scalar(query.filter_by(inputs=inputs) if inputs else query)
    return content


def conclude(connection: Connection, row: EditionRow) -> None:
    """Marks an attempt that reached its end, as against one that was killed or timed out."""
    keep_result(connection, row, "concluded", "", "")


def reopen(connection: Connection, row: EditionRow) -> None:
    connection.execute(results.delete().filter_by(**_of(row), name="concluded"))


def is_concluded(connection: Connection, row: EditionRow) -> bool:
    return result(connection, row, "concluded") is not None


def step_times(connection: Connection, row: EditionRow) -> dict[str, float]:
    """Seconds by step, in the order they finished."""
    query = select(steps.c.name, steps.c.seconds).filter_by(**_of(row)).order_by(steps.c.finished)
    return {step.name: step.seconds for step in connection.execute(query)}


def add_call(connection: Connection, row: EditionRow, call: Call) -> None:
    connection.execute(calls.insert().values(**_of(row), **call.model_dump()))


def find_call(connection: Connection, row: EditionRow, key: str) -> Call | None:
    query = select(calls).filter_by(**_of(row), key=key, usable=True)
    found = connection.execute(query).mappings().first()
    return Call(**found) if found else None


def calls_of(connection: Connection, row: EditionRow) -> list[Call]:
    query = select(calls).filter_by(**_of(row)).order_by(calls.c.id)
    return [Call(**call) for call in connection.execute(query).mappings()]


def usage(connection: Connection, edition_id: int) -> Usage:
    """Everything the edition has cost, over all its attempts."""
    totals = select(func.count(), func.sum(calls.c.input_tokens), func.sum(calls.c.output_tokens))
    requests, sent, received = connection.execute(totals.filter_by(edition_id=edition_id)).one()
    return Usage(requests=requests, input_tokens=sent or 0, output_tokens=received or 0)


def prune(connection: Connection, before: datetime) -> None:
    """Drops the bulk of old work, and keeps its times and counts."""
    old = select(editions.c.id).where(editions.c.cutoff < before)
    connection.execute(results.delete().where(results.c.edition_id.in_(old)))
    whole = calls.c.edition_id.in_(old) & (calls.c.key != "")
    connection.execute(calls.update().where(whole).values(key="", messages=[], reply={}))
