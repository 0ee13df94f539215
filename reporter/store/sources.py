"""Each source's validators and health, and the items that it has listed."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from statistics import median_low
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    case,
    func,
    select,
)

from reporter.records import Record
from reporter.settings import Briefing, Settings
from reporter.settings.sections import Fetch
from reporter.settings.sources import Mailbox, SourceSetting, printable
from reporter.store.schema import Instant, metadata, upsert

WEEK = timedelta(days=7)
# Long enough that a source of a paused briefing is not taken for a removed one.
_ABANDONED = timedelta(days=90)
_LONGEST_REST = timedelta(hours=12)

sources = Table(
    "sources",
    metadata,
    # A digest of the name, since a feed's address may hold a password.
    Column("key", Text, primary_key=True),
    Column("request", Text, nullable=False, default=""),
    Column("etag", Text, nullable=False, default=""),
    Column("modified", Text, nullable=False, default=""),
    Column("moved_to", Text, nullable=False, default=""),
    Column("error", Text, nullable=False, default=""),
    Column("title", Text, nullable=False, server_default=""),
    # By the real clock:
    Column("retry_at", Instant),
    Column("last_success", Instant),
    Column("failing_since", Instant),
    Column("next_poll", Instant),
    Column("overflowed", Instant),
    # By the editions' clock: when a run last wanted it, and when it first and last sent a list.
    Column("wanted", Instant, nullable=False),
    Column("first_listed", Instant),
    Column("listed", Instant),
    Column("entries", Integer, nullable=False, default=0),
)

items = Table(
    "items",
    metadata,
    Column("source_key", ForeignKey(sources.c.key, ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("source", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("published", Instant),
    Column("summary", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("points", Integer),
    Column("guid", Text, nullable=False, server_default=""),
    Column("outlet", Text, nullable=False, server_default=""),
    Column("cluster", Text, nullable=False, server_default=""),
    Column("first_seen", Instant, nullable=False),
    Column("last_seen", Instant, nullable=False),
    # It was there at the source's first fetch, so being seen does not make it new.
    Column("backlog", Boolean, nullable=False),
    Column("article", Text, nullable=False, server_default=""),
    # Its row in the full-text index, if its present text is there.
    Column("indexed", Integer),
    # All that a search filters and sorts by, so that it reads no text.
    Index("ix_items_indexed", "indexed", "source_key", "published", "first_seen"),
)


class Validators(Record):
    """What makes the next request cheap."""

    request: str = ""
    """A digest of the address that the rest is true of."""
    etag: str = ""
    modified: str = ""
    moved_to: str = ""


class SourceState(Validators):
    title: str = ""
    error: str = ""
    retry_at: datetime | None = None


class SourceHealth(Record):
    source: str
    name: str = ""
    last_success: datetime | None = None
    failing_since: datetime | None = None
    error: str = ""
    items: int = 0
    """News of the week before its last fetch; for GitHub, the length of its last list."""
    overflowed: datetime | None = None
    """When, in that week, it last listed nothing that it had listed the time before."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def want(connection: Connection, name: str, now: datetime) -> SourceState:
    """Where a source stands. Being wanted keeps it from being pruned."""
    insert = upsert(connection, sources).values(key=digest(name), wanted=now)
    kept = insert.on_conflict_do_update(index_elements=sources.primary_key, set_={"wanted": now})
    return SourceState(**connection.execute(kept.returning(sources)).mappings().one())


def succeeded(connection: Connection, name: str, validators: Validators) -> None:
    """Belongs in the transaction that stores what the source sent."""
    healthy = {"error": "", "retry_at": None, "failing_since": None}
    note(connection, name, **validators.model_dump(), **healthy, last_success=datetime.now(UTC))


def failed(connection: Connection, name: str, reason: str, retry_at: datetime | None) -> None:
    """Also forgets a move, so that a mistaken redirect does not last for ever."""
    note(connection, name, error=reason, retry_at=retry_at, moved_to="")
    newly = sources.update().filter_by(key=digest(name), failing_since=None)
    connection.execute(newly.values(failing_since=datetime.now(UTC)))


def note(connection: Connection, name: str, **values: Any) -> None:
    connection.execute(sources.update().filter_by(key=digest(name)).values(**values))


def plan_next_poll(connection: Connection, name: str, fetch: Fetch) -> None:
    """About four polls while an entry stays listed, and ever fewer while the source fails."""
    now = datetime.now(UTC)
    source = connection.execute(select(sources).filter_by(key=digest(name))).one()
    # What was there at the first fetch tells its age only by its date.
    dated = items.c.backlog & items.c.published.is_not(None)
    arrived = select(case((dated, items.c.published), else_=items.c.first_seen))
    times = connection.scalars(arrived.filter_by(source_key=source.key, last_seen=source.listed))
    rest = (now - (source.failing_since or median_low(times.all() or [now - WEEK]))) / 2
    rest = min(max(rest, timedelta(minutes=fetch.poll_minutes)), _LONGEST_REST)
    note(connection, name, next_poll=now + rest)


def due(
    connection: Connection, settings: Settings, named: Iterable[SourceSetting], now: datetime
) -> list[SourceSetting]:
    """Those to poll between editions. A rest beyond the longest was planned by a wrong clock."""
    planned = sources.c.next_poll.between(now, now + _LONGEST_REST)
    # However slow a source is, its next entry may be the urgent one.
    urgent = [digest(s.key) for b in settings.briefings.values() if b.urgent for s in b.sources]
    rested = sources.c.last_success <= now - timedelta(minutes=settings.fetch.poll_minutes)
    pressing = sources.c.key.in_(urgent) & sources.c.failing_since.is_(None) & rested
    waiting = (planned & ~pressing) | sources.c.retry_at.between(now, now + WEEK)
    resting = set(connection.scalars(select(sources.c.key).where(waiting)))
    return [source for source in named if source.turns_over and digest(source.key) not in resting]


def health(connection: Connection, briefing: Briefing) -> list[SourceHealth]:
    """Of each source of the briefing, in the order of the settings."""
    return [_health(connection, source) for source in briefing.sources]


def _health(connection: Connection, source: SourceSetting) -> SourceHealth:
    row = connection.execute(select(sources).filter_by(key=digest(source.key))).mappings().first()
    if row is None:
        return SourceHealth(source=printable(source.key), name=source.known_as(""))
    start, overflowed = row["wanted"] - WEEK, row["overflowed"]
    can_overflow = source.turns_over and not isinstance(source, Mailbox)
    recent = func.coalesce(items.c.published, items.c.first_seen) > start
    count = connection.scalar(select(func.count()).where(items.c.source_key == row["key"], recent))
    overflowed = overflowed if can_overflow and overflowed and overflowed > start else None
    return SourceHealth(
        **{**row, "overflowed": overflowed},
        source=printable(source.key),
        name=source.known_as(row["title"]),
        items=count or row["entries"],
    )


def prune(connection: Connection, before: datetime) -> None:
    """An item stays while its source lists it, or it would come back as new."""
    connection.execute(sources.delete().where(sources.c.wanted < before - _ABANDONED))
    listed = select(sources.c.listed).where(sources.c.key == items.c.source_key).scalar_subquery()
    dropped = (items.c.last_seen < before) & (items.c.last_seen < listed)
    connection.execute(items.delete().where(dropped))
