"""Which items have been judged for urgency, and what was sent because of them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import JSON, Column, ColumnElement, Connection, Table, Text, func, select

from reporter.records import Item, Told
from reporter.settings import Briefing
from reporter.store import receipts, restoring
from reporter.store.items import credited, with_links_counted
from reporter.store.schema import Instant, metadata, put
from reporter.store.sources import digest, items, sources

_FRESH, _RECALLED = timedelta(days=1), timedelta(days=14)

judged = Table(
    "judged",
    metadata,
    Column("briefing", Text, primary_key=True),
    Column("report", Text, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("told", JSON(none_as_null=True)),  # On the first item of each story that was sent.
)


def unjudged(connection: Connection, name: str, briefing: Briefing, now: datetime) -> list[Item]:
    """What came after its source's first fetch and after the last edition, and is still news."""
    stale = max(now - _FRESH, restoring.restored_at(connection))
    since = max(receipts.window(connection, name, date.max, now).since, stale)
    named = {digest(source.key): source for source in briefing.news_sources}
    query = with_links_counted(items.c.source_key.in_(named)).join_from(items, sources)
    query = query.where(
        ~items.c.backlog & items.c.first_seen.is_distinct_from(sources.c.first_listed),
        (items.c.first_seen > since) | (items.c.published > since),
        func.coalesce(items.c.published, items.c.first_seen) > stale,
    )
    done = set(connection.scalars(select(judged.c.report).where(_lately(name))))
    rows = connection.execute(query).mappings()
    found = (credited(Item(**row), named[row["source_key"]]) for row in rows)
    return [item for item in found if _report(item) not in done]


def sent(connection: Connection, name: str) -> list[Told]:
    """Oldest first."""
    query = select(judged.c.told).where(_lately(name), judged.c.told.is_not(None))
    return [Told(**told) for told in connection.scalars(query.order_by(judged.c.at))]


def settle(
    connection: Connection, name: str, seen: Iterable[Item], told: Iterable[Told], now: datetime
) -> None:
    """Belongs in the transaction that owes the mail."""
    for item in seen:
        put(connection, judged, {"briefing": name, "report": _report(item)}, at=now)
    for story in told:
        key = {"briefing": name, "report": _report(story.items[0])}
        put(connection, judged, key, at=now, told=story.model_dump(mode="json"))


def _lately(name: str) -> ColumnElement[bool]:
    return (judged.c.briefing == name) & (judged.c.at >= datetime.now(UTC) - _RECALLED)


def _report(item: Item) -> str:
    """Feeds may give one link to entry after entry."""
    return digest(f"{item.url} {item.guid} {item.published}")
