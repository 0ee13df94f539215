"""Counting attempts, in the database so that replicas and restarts share one limit."""

from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, Integer, Table, Text

from reporter.store.keys import digest, signing_key
from reporter.store.schema import Instant, metadata, upsert

throttles = Table(
    "throttles",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Column("until", Instant, nullable=False, index=True),
)


def allows(connection: Connection, who: str, *, times: int, per: timedelta, now: datetime) -> bool:
    """Counts one attempt. The period starts with the first, and `who` is kept only as a digest."""
    connection.execute(throttles.delete().where(throttles.c.until <= now))
    first = upsert(connection, throttles).values(
        digest=digest(signing_key(connection), who), attempts=1, until=now + per
    )
    counted = first.on_conflict_do_update(
        index_elements=[throttles.c.digest], set_={"attempts": throttles.c.attempts + 1}
    )
    return bool(connection.execute(counted.returning(throttles.c.attempts)).scalar_one() <= times)


def forget(connection: Connection, who: str) -> None:
    connection.execute(throttles.delete().filter_by(digest=digest(signing_key(connection), who)))
