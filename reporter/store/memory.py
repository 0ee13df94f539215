"""What each edition told and counted, for later ones to compare with."""

from collections.abc import Mapping, Sequence, Set
from datetime import date, datetime

from sqlalchemy import JSON, Column, Connection, ForeignKey, Table, select

from reporter.records import Record, Told
from reporter.store.editions import EditionRow, editions
from reporter.store.schema import metadata, put

memories = Table(
    "memories",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True, autoincrement=False),
    Column("told", JSON, nullable=False),
    Column("themes", JSON, nullable=False),
)


class Memory(Record):
    told: tuple[Told, ...] = ()
    watched: tuple[Told, ...] = ()
    themes: tuple[dict[str, int], ...] = ()
    """Stories by theme, for each earlier edition, oldest first."""


def keep(
    connection: Connection, row: EditionRow, told: Sequence[Told], themes: Mapping[str, int]
) -> None:
    entries = [entry.model_dump(mode="json") for entry in told]
    if row.published:
        # Readers have had the earlier revision's stories, whatever this one says.
        earlier = connection.scalar(select(memories.c.told).filter_by(edition_id=row.id)) or []
        entries += [entry for entry in earlier if entry not in entries]
    put(connection, memories, {"edition_id": row.id}, told=entries, themes=themes)


def amend(connection: Connection, row: EditionRow, gone: Set[str], told: Sequence[Told]) -> None:
    """Forgets the stories with these links and the projects of these names, and adds `told`."""
    stored = connection.execute(select(memories).filter_by(edition_id=row.id)).first()
    earlier = (Told(**entry) for entry in (stored.told if stored else ()))
    kept = [t for t in earlier if gone.isdisjoint((t.repo, *(item.url for item in t.items)))]
    entries = [entry.model_dump(mode="json") for entry in (*kept, *told)]
    themes = stored.themes if stored else {}
    put(connection, memories, {"edition_id": row.id}, told=entries, themes=themes)


def recall(connection: Connection, briefing: str, since: date, before: date) -> Memory:
    """Only published editions of earlier dates, so that a redo does not meet its own stories."""
    rows = connection.execute(
        select(memories)
        .join(editions)
        .where(editions.c.briefing == briefing, editions.c.published > 0)
        .where(editions.c.kind == "daily", editions.c.date >= since, editions.c.date < before)
        .order_by(editions.c.date)
    ).all()
    entries = [Told(**entry) for row in rows for entry in row.told]
    return Memory(
        told=tuple(entry for entry in entries if not entry.watched),
        watched=tuple(entry for entry in entries if entry.watched),
        themes=tuple(row.themes for row in rows),
    )


def prune(connection: Connection, before: datetime) -> None:
    old = select(editions.c.id).where(editions.c.cutoff < before)
    connection.execute(memories.delete().where(memories.c.edition_id.in_(old)))
