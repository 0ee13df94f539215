"""What editors have told a briefing: their marks, and the pages that they added."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime

from sqlalchemy import JSON, Boolean, Column, Connection, Integer, Table, Text, select

from reporter.records import Addition, Item, Mark
from reporter.store.editions import EditionRow, editions
from reporter.store.receipts import reached_nobody
from reporter.store.schema import Instant, metadata, put
from reporter.store.sources import items

marks = Table(
    "marks",
    metadata,
    Column("briefing", Text, primary_key=True),
    Column("url", Text, primary_key=True),
    # A mark outlives the stored items, so it keeps its own.
    Column("reports", JSON, nullable=False),
    Column("more", Boolean, nullable=False),
    Column("at", Instant, nullable=False),
    Column("editor", Text, nullable=False),
)

additions = Table(
    "additions",
    metadata,
    Column("briefing", Text, primary_key=True),
    Column("url", Text, primary_key=True),
    Column("item", JSON, nullable=False),
    Column("pinned", Boolean, nullable=False),
    Column("at", Instant, nullable=False),
    # The last edition that had it as a candidate. It waits until that one is published.
    Column("offered_to", Integer),
)


def marks_of(connection: Connection, briefing: str) -> list[Mark]:
    """Newest first."""
    query = select(marks).filter_by(briefing=briefing).order_by(marks.c.at.desc(), marks.c.url)
    return [
        Mark(items=row.reports, more=row.more, at=row.at, by=row.editor)
        for row in connection.execute(query)
    ]


def mark(connection: Connection, briefing: str, new: Mark) -> None:
    """A story has one mark, whichever of its links was given."""
    unmark(connection, briefing, {item.url for item in new.items})
    reports = [item.model_dump(mode="json", exclude_defaults=True) for item in new.items]
    key = {"briefing": briefing, "url": new.items[0].url}
    put(connection, marks, key, reports=reports, more=new.more, at=new.at, editor=new.by)


def unmark(connection: Connection, briefing: str, urls: Collection[str]) -> list[Mark]:
    """Returns the marks that had one of these links."""
    gone = [m for m in marks_of(connection, briefing) if any(i.url in urls for i in m.items)]
    keys = [one.items[0].url for one in gone]
    connection.execute(marks.delete().filter_by(briefing=briefing).where(marks.c.url.in_(keys)))
    return gone


def items_at(connection: Connection, urls: Collection[str]) -> dict[str, Item]:
    """What any source listed or anyone added under these links, each with its longest text."""
    listed = connection.execute(select(items).where(items.c.url.in_(urls))).mappings()
    added = connection.scalars(select(additions.c.item).where(additions.c.url.in_(urls)))
    found = (Item(**row) for row in (*listed, *added))
    return {item.url: item for item in sorted(found, key=lambda item: len(item.summary))}


def add(connection: Connection, briefing: str, addition: Addition) -> None:
    key = {"briefing": briefing, "url": addition.item.url}
    item, now = addition.item.model_dump(mode="json"), datetime.now(UTC)
    put(connection, additions, key, item=item, pinned=addition.pinned, at=now, offered_to=None)


def withdraw(connection: Connection, briefing: str, urls: Collection[str]) -> bool:
    own = additions.delete().filter_by(briefing=briefing).where(additions.c.url.in_(urls))
    return bool(connection.execute(own).rowcount)


def waiting(connection: Connection, row: EditionRow) -> list[Addition]:
    """Oldest first. A redo gets those of its own edition again."""
    done = select(editions.c.id).where(editions.c.published > 0, editions.c.id != row.id)
    done = done.where(~reached_nobody())
    offered = additions.c.offered_to
    query = select(additions).filter_by(briefing=row.briefing).order_by(additions.c.at)
    found = connection.execute(query.where(offered.is_(None) | offered.not_in(done)))
    return [Addition(item=one.item, pinned=one.pinned) for one in found]


def offered(connection: Connection, row: EditionRow, added: Sequence[Addition]) -> None:
    own = additions.update().filter_by(briefing=row.briefing).values(offered_to=row.id)
    connection.execute(own.where(additions.c.url.in_([one.item.url for one in added])))
