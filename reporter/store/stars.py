"""What each GitHub source last listed, and our own daily counts of stars."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import JSON, Column, Connection, Date, ForeignKey, Integer, Table, Text, select

from reporter.records import Project, Record
from reporter.store.schema import Instant, metadata, put, upsert
from reporter.store.sources import WEEK, digest, note, sources

_DAY = timedelta(days=1)
# A count from a few hours ago would pass for a day's gain.
_NEARLY_A_DAY = timedelta(hours=18)

listings = Table(
    "listings",
    metadata,
    Column("source_key", ForeignKey(sources.c.key, ondelete="CASCADE"), primary_key=True),
    Column("projects", JSON, nullable=False),
    Column("seen", Instant, nullable=False),
    Column("news_from", Instant, nullable=False),
)

stars = Table(
    "stars",
    metadata,
    Column("day", Date, primary_key=True),
    Column("repo", Text, primary_key=True),
    Column("stars", Integer, nullable=False),
    Column("seen", Instant, nullable=False),
)


class Listing(Record):
    projects: tuple[Project, ...]
    seen: datetime
    news_from: datetime
    """Its last answer before this edition's window: no edition has seen a later release."""


def listing(connection: Connection, name: str) -> Listing | None:
    query = select(listings).filter_by(source_key=digest(name))
    row = connection.execute(query).mappings().first()
    return Listing(**row) if row else None


def save(
    connection: Connection,
    name: str,
    projects: Sequence[Project] | None,
    *,
    since: datetime,
    now: datetime,
) -> None:
    """None means that the source says that its list still stands."""
    last = listing(connection, name) or Listing(projects=(), seen=since, news_from=since)
    projects = last.projects if projects is None else projects
    values = {
        "projects": [project.model_dump(mode="json") for project in projects],
        "seen": now,
        "news_from": last.seen if last.seen <= since else last.news_from,
    }
    put(connection, listings, {"source_key": digest(name)}, **values)
    note(connection, name, listed=now, entries=len(projects))
    _count(connection, projects, now)


def _count(connection: Connection, projects: Sequence[Project], now: datetime) -> None:
    day = now.astimezone(UTC).date()
    counts = {each.repo.lower(): each.stars for each in projects if each.stars is not None}
    # Sorted, so that two writers take their row locks in one order.
    rows = [
        {"day": day, "repo": repo, "stars": counts[repo], "seen": now} for repo in sorted(counts)
    ]
    if rows:
        connection.execute(upsert(connection, stars).on_conflict_do_nothing(), rows)


def prune(connection: Connection, now: datetime) -> None:
    """Gains reach back a week, so older counts have no use."""
    connection.execute(stars.delete().where(stars.c.day < (now - 2 * WEEK).date()))


def with_gain(connection: Connection, project: Project, now: datetime) -> Project:
    """Where GitHub gave no gain: the one since our latest count that is a day to a week old."""
    if project.stars is None or project.stars_gained is not None:
        return project
    earlier = (stars.c.day >= (now - WEEK - _DAY).date()) & (stars.c.seen <= now - _NEARLY_A_DAY)
    query = select(stars).filter_by(repo=project.repo.lower()).where(earlier)
    last = connection.execute(query.order_by(stars.c.day.desc())).first()
    if last is None or last.stars > project.stars:
        return project
    days = round((now - last.seen) / _DAY)
    return project.but(stars_gained=project.stars - last.stars, gain_days=days)
