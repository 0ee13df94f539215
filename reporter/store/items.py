"""Storing what a news source lists, and finding what is new in a window."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, case, func, select

from reporter.records import Item
from reporter.store.identity import OPENING, Entry, distinct, recognise
from reporter.store.schema import upsert
from reporter.store.sources import WEEK, digest, items, note_list, sources

_HANDFUL = 5
# A date further ahead than any time zone can explain is a mistake, and tells nothing.
_AHEAD = timedelta(days=1)
_STATED = {"source", "title", "url", "summary", "kind", "points", "guid", "outlet", "cluster"}


def save(connection: Connection, name: str, listed: Sequence[Item] | None, now: datetime) -> None:
    """`now` is the edition's clock. None means that the source's list still stands."""
    if listed is None:
        return
    source_key = digest(name)
    last_listed = connection.scalar(select(sources.c.listed).filter_by(key=source_key))
    latest = max(now, datetime.now(UTC)) + _AHEAD
    listed = distinct(i.but(published=None) if (i.published or now) > latest else i for i in listed)
    entries = [Entry.of(item) for item in listed]
    known = recognise(entries, _stored(connection, source_key))
    newest_undated = [n for n, item in enumerate(listed) if item.published is None][:_HANDFUL]
    # One more report on an aggregator's old entry does not make that entry new.
    old = {listed[n].url for n in known}
    rows = [
        item.model_dump(include={*_STATED, "published"})
        | {
            "source_key": source_key,
            "key": known.get(n) or digest(" ".join(map(str, entries[n]))),
            "first_seen": now,
            "last_seen": now,
            "backlog": (last_listed is None and n not in newest_undated) or item.cluster in old,
        }
        for n, item in enumerate(listed)
    ]
    insert = upsert(connection, items)
    changes: dict[str, Any] = {name: insert.excluded[name] for name in (*_STATED, "last_seen")}
    # A new date alone is a touch-up, but with a new headline it is news at an old address.
    retitled = (items.c.title != insert.excluded.title) & (
        insert.excluded.published > items.c.published
    )
    changes["published"] = case((retitled, insert.excluded.published), else_=items.c.published)
    if rows:
        merge = insert.on_conflict_do_update(index_elements=items.primary_key, set_=changes)
        connection.execute(merge, rows)
    noted: dict[str, Any] = {}
    if len(titles := {item.source for item in listed}) == 1 and not listed[0].outlet:
        noted["title"] = titles.pop()
    if last_listed and not known and _may_have_gap(connection, source_key, listed, last_listed):
        noted["overflowed"] = now
    note_list(connection, name, now, **noted)


def _stored(connection: Connection, source_key: str) -> dict[str, Entry]:
    opening = func.substr(items.c.summary, 1, OPENING)
    query = select(items.c.key, *items.c["guid", "url", "title", "published"], opening)
    rows = connection.execute(query.filter_by(source_key=source_key).order_by(items.c.last_seen))
    return {key: Entry(*entry) for key, *entry in rows}


def _may_have_gap(
    connection: Connection, source_key: str, listed: Sequence[Item], last_listed: datetime
) -> bool:
    """An all-new list has lost nothing if the last was empty, or if it reaches back to that."""
    before = (
        select(func.count())
        .select_from(items)
        .filter_by(source_key=source_key, last_seen=last_listed)
    )
    reaches_back = any(item.published and item.published <= last_listed for item in listed)
    return bool(listed and connection.scalar(before) and not reaches_back)


def in_window(
    connection: Connection, name: str, *, since: datetime, until: datetime, first: bool
) -> list[Item]:
    """Newest first, and the undated last."""
    published, first_seen = items.c.published, items.c.first_seen
    newly_seen = (first_seen > since) & (first_seen <= until) & ~items.c.backlog
    counts = (published > since) & (published <= until) | newly_seen & published.is_(None)
    if not first:
        counts |= newly_seen & (published > since - WEEK) & (published <= since)
    own = items.c.source_key == digest(name)
    shared = select(items.c.url).where(own).group_by(items.c.url).having(func.count() > 1)
    # Two listings with one link are two pointers to one report.
    shares_link = items.c.url.in_(shared.correlate(None)) & (items.c.kind == "article")
    query = select(items, shares_link.label("shares_link")).where(own, counts)
    ordered = query.order_by(published.desc().nulls_last(), items.c.key)
    return [Item(**row) for row in connection.execute(ordered).mappings()]
