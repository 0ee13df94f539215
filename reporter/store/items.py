"""Storing what a news source lists, and finding what is new in a window."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, case, select

from reporter.records import Item
from reporter.store.schema import upsert
from reporter.store.sources import WEEK, digest, items, note_list, sources

_HANDFUL = 5
# A date further ahead than any time zone can explain is a mistake, and tells nothing.
_AHEAD = timedelta(days=1)
_REVISABLE = ("source", "title", "summary", "kind", "points", "last_seen")


def save(connection: Connection, name: str, listed: Sequence[Item], now: datetime) -> None:
    """`now` is the edition's clock."""
    key = digest(name)
    first_fetch = connection.scalar(select(sources.c.listed).filter_by(key=key)) is None
    rows = _rows(listed, latest=max(now, datetime.now(UTC)) + _AHEAD)
    newest_undated = [row["key"] for row in rows if row["published"] is None][:_HANDFUL]
    for row in rows:
        backlog = first_fetch and row["key"] not in newest_undated
        row.update(source_key=key, first_seen=now, last_seen=now, backlog=backlog)
    insert = upsert(connection, items)
    changes: dict[str, Any] = {column: insert.excluded[column] for column in _REVISABLE}
    # A new date alone is a touch-up, but with a new headline it is news at an old address.
    retitled = (items.c.title != insert.excluded.title) & insert.excluded.published.is_not(None)
    changes["published"] = case((retitled, insert.excluded.published), else_=items.c.published)
    if rows:
        merge = insert.on_conflict_do_update(index_elements=items.primary_key, set_=changes)
        connection.execute(merge, rows)
    note_list(connection, name, now)


def _rows(listed: Sequence[Item], latest: datetime) -> list[dict[str, Any]]:
    """An item is known by its link, and by its title too where several share one link."""
    distinct: dict[tuple[str, str], Item] = {}
    for item in listed:
        distinct.setdefault((item.url, item.title), item)
    uses = Counter(url for url, _ in distinct)
    return [
        item.model_dump(exclude={"weight", "shares_link"})
        | {
            "key": digest(url if uses[url] == 1 else f"{url} {title}"),
            "published": item.published if item.published and item.published <= latest else None,
        }
        for (url, title), item in distinct.items()
    ]


def in_window(
    connection: Connection, name: str, *, since: datetime, until: datetime, first: bool
) -> list[Item]:
    """Newest first, and the undated last."""
    published, first_seen = items.c.published, items.c.first_seen
    newly_seen = (first_seen > since) & (first_seen <= until) & ~items.c.backlog
    counts = (published > since) & (published <= until) | newly_seen & published.is_(None)
    if not first:
        counts |= newly_seen & (published > since - WEEK) & (published <= since)
    query = select(items).where(items.c.source_key == digest(name), counts)
    ordered = query.order_by(published.desc().nulls_last(), items.c.key)
    return [Item(**row) for row in connection.execute(ordered).mappings()]
