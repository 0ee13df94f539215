"""What each edition told, for later ones to compare with.

The stories of all its revisions are stored. Which of them were told follows from the receipts.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, Column, Connection, ForeignKey, Table, func, select

from reporter.records import Edition, Record, Told
from reporter.store import receipts
from reporter.store.editions import EditionRow, editions, get, revisions
from reporter.store.schema import metadata, put
from reporter.store.urgent import judged

memories = Table(
    "memories",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True, autoincrement=False),
    Column("told", JSON, nullable=False),
)


class Recalled(Record):
    told: tuple[Told, ...] = ()
    watched: tuple[Told, ...] = ()


def keep(connection: Connection, row: EditionRow, told: Sequence[Told]) -> None:
    """Adds what its newest revision tells."""
    stored = connection.execute(select(memories).filter_by(edition_id=row.id)).first()
    entries = stored.told if stored else []
    known = [Told(**entry) for entry in entries]
    newest = connection.scalar(select(func.max(revisions.c.number)).filter_by(edition_id=row.id))
    entries += [t.model_dump(mode="json") | {"revision": newest} for t in told if t not in known]
    put(connection, memories, {"edition_id": row.id}, told=entries)


def recall(connection: Connection, briefing: str, since: date, before: date) -> Recalled:
    """Only published editions of earlier dates, so that a redo does not meet its own stories."""
    rows = connection.execute(
        select(memories)
        .join(editions)
        .where(editions.c.briefing == briefing, editions.c.published > 0)
        .where(editions.c.kind == "daily", editions.c.date >= since, editions.c.date < before)
        .where(~receipts.reached_nobody())
        .order_by(editions.c.date)
    ).all()
    entries = [
        entry
        for row in rows
        for entry in _among(row.told, receipts.told(connection, get(connection, row.edition_id)))
    ]
    return Recalled(
        told=tuple(entry for entry in entries if not entry.watched),
        watched=tuple(entry for entry in entries if entry.watched),
    )


def _among(stored: Sequence[dict[str, Any]], given: Mapping[int, Edition]) -> Iterator[Told]:
    stories = [entry for edition in given.values() for entry in edition.stories]
    printed = {link.url for entry in stories for link in entry.links}
    listed = {x.url for one in given.values() for event in one.watched for x in event.links}
    repos = {project.repo for edition in given.values() for project in edition.projects}
    repos |= {entry.project.repo for entry in stories if entry.project}
    for told in (Told(**entry) for entry in stored if (entry.get("revision") or 0) <= max(given)):
        urls = listed if told.watched else printed
        if told.repo in repos or any(item.url in urls for item in told.items):
            yield told


def prune(connection: Connection, before: datetime) -> None:
    old = select(editions.c.id).where(editions.c.cutoff < before)
    connection.execute(memories.delete().where(memories.c.edition_id.in_(old)))
    connection.execute(judged.delete().where(judged.c.at < before))
