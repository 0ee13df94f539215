"""Each channel's rate limits and pause, kept here to hold across restarts and replicas.

Times are seconds since the epoch.
"""

import time
from typing import NamedTuple

from sqlalchemy import Column, Connection, Double, Integer, Table, Text, bindparam, func, select

from reporter.store.schema import metadata, upsert

HOUR, DAY = 3600, 86400
# A turn missed by this little can be made up, or no rate above the clock's grain could be met.
_SLACK = 0.02

channels = Table(
    "channels",
    metadata,
    Column("name", Text, primary_key=True),
    Column("next_turn", Double, nullable=False, server_default="0"),
    Column("paused_until", Double, nullable=False, server_default="0"),
    Column("reason", Text, nullable=False, server_default=""),
)

channel_counts = Table(
    "channel_counts",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("minute", Integer, primary_key=True, autoincrement=False),
    Column("messages", Integer, nullable=False),
)

_THIS = channels.c.name == bindparam("channel")
_READ = select(channels.c.next_turn, channels.c.paused_until, channels.c.reason).where(_THIS)
_HOLD = _READ.with_for_update()
_CHANGE = channels.update().where(_THIS)


class Limits(NamedTuple):
    per_second: float
    per_hour: int | None = None
    per_day: int | None = None


class Turn(NamedTuple):
    """When a channel may next send."""

    at: float
    reason: str = ""
    """The pause or cap that it waits for; empty if it only keeps its pace."""


def register(connection: Connection, channel: str, now: float) -> None:
    connection.execute(upsert(connection, channels).on_conflict_do_nothing(), {"name": channel})
    connection.execute(channel_counts.delete().where(channel_counts.c.minute < (now - DAY) // 60))


def next_turn(
    connection: Connection, channel: str, limits: Limits, now: float, *, hold: bool = False
) -> Turn:
    """With `hold`, other senders wait for this transaction, so that a turn is taken only once."""
    query = _HOLD if hold else _READ
    pace, paused_until, reason = connection.execute(query, {"channel": channel}).one()
    if pace > now + 60 + 1 / limits.per_second:  # The clock was set back.
        pace = now
    # No pause is longer than an hour, so a clock that was ahead set this one.
    waits = [Turn(paused_until if paused_until <= now + HOUR + 60 else 0, reason)]
    for cap, span, setting in ((limits.per_hour, HOUR, "hour"), (limits.per_day, DAY, "day")):
        if cap:
            why = f"The limit of {cap} messages in one {setting} is reached (smtp.per_{setting})."
            waits.append(Turn(_frees_at(connection, channel, cap, span, now), why))
    return max(waits) if max(waits).at > now else Turn(pace)


def take_turn(connection: Connection, channel: str, limits: Limits, turn: Turn, now: float) -> None:
    following = max(turn.at, now - _SLACK) + 1 / limits.per_second
    connection.execute(_CHANGE, {"channel": channel, "next_turn": following})
    if limits.per_hour or limits.per_day:
        count = upsert(connection, channel_counts).on_conflict_do_update(
            index_elements=["channel", "minute"], set_={"messages": channel_counts.c.messages + 1}
        )
        connection.execute(count, {"channel": channel, "minute": int(now // 60), "messages": 1})


def pause(connection: Connection, channel: str, until: float, reason: str) -> None:
    connection.execute(_CHANGE, {"channel": channel, "paused_until": until, "reason": reason})


def paused(connection: Connection) -> dict[str, str]:
    """The reason, by channel."""
    query = select(channels.c.name, channels.c.reason).where(channels.c.paused_until > time.time())
    return dict(connection.execute(query).all())


def holds_back(connection: Connection, channel: str, limits: Limits) -> bool:
    """Whether it is paused or has reached a cap."""
    known = connection.execute(_READ, {"channel": channel}).first()
    return bool(known and next_turn(connection, channel, limits, time.time()).reason)


def resume(connection: Connection) -> None:
    connection.execute(channels.update().values(paused_until=0, reason=""))


def _frees_at(connection: Connection, channel: str, cap: int, span: int, now: float) -> float:
    """Providers count over a rolling window. A minute leaves ours when all of it has passed."""
    c = channel_counts.c
    query = select(func.sum(c.messages), func.min(c.minute)).filter_by(channel=channel)
    within = c.minute.between(int(now - span) // 60, int(now + span) // 60)
    sent, oldest = connection.execute(query.where(within)).one()
    return float((oldest + 1) * 60 + span) if (sent or 0) >= cap else 0
