"""Taking rows of the outbox to send them, and recording what became of them."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, or_, select

from reporter.store.outbox import MAIL, URGENT, outbox
from reporter.store.schema import Instant

MOST_UNRECORDED = 3
"""Attempts whose end is not known, after which a message is left as `unknown`."""
LONGEST_BACKOFF = timedelta(hours=1)
_LONGEST_LEAD = timedelta(days=1)


class Message(NamedTuple):
    """A claimed row."""

    id: int
    kind: str
    key: str
    target: str
    part: int
    edition_id: int | None
    revision: int
    language: str
    subscriber_id: int | None
    subject: str
    text: str
    html: str | None
    not_before: datetime
    attempts: int
    lost_replies: int
    first_tried: datetime


# These two run for every message, and building a statement costs more than running it.
_c = outbox.c
_CLAIM = (
    outbox.update()
    .where(
        _c.id
        == select(_c.id)
        .filter_by(state="pending", channel=bindparam("on"))
        .where(_c.not_before <= bindparam("due_by"))
        .order_by(_c.priority, _c.not_before, _c.id)
        .limit(1)
        .with_for_update(skip_locked=True)
        .correlate(None)
        .scalar_subquery()
    )
    .values(
        state="sending",
        attempts=_c.attempts + 1,
        first_tried=func.coalesce(_c.first_tried, bindparam("now", type_=Instant)),
        sender=bindparam("by"),
        lease=bindparam("until"),
    )
    .returning(*(_c[name] for name in Message._fields))
)
_ROW = outbox.update().where(_c.id == bindparam("row"))
# Every claim raises `attempts`, so the count tells whether the row has been claimed again since.
_SETTLE = _ROW.where(_c.attempts == bindparam("attempt"), _c.state == "sending")


def claim(
    connection: Connection,
    channel: str,
    *,
    sender: int,
    now: datetime,
    due_by: datetime,
    lease: datetime,
) -> Message | None:
    values = {"on": channel, "by": sender, "now": now, "due_by": due_by, "until": lease}
    row = connection.execute(_CLAIM, values).first()
    return Message(*row) if row else None


def settle(connection: Connection, message: Message, **changes: Any) -> bool:
    """False if the row has expired or been taken over meanwhile. What was sent is always sent."""
    if changes["state"] == "sent":
        return bool(connection.execute(_ROW, {"row": message.id, **changes}).rowcount)
    values = {"row": message.id, "attempt": message.attempts, **changes}
    return bool(connection.execute(_SETTLE, values).rowcount)


def next_due(connection: Connection, channel: str) -> datetime | None:
    # Asked for each priority, it is a step into the index and not a walk along it.
    heads = select(_c.priority, _c.not_before).filter_by(state="pending", channel=channel)
    heads = heads.order_by(_c.priority, _c.not_before).limit(1)
    times, level = [], URGENT - 1
    while head := connection.execute(heads.where(_c.priority > level)).first():
        level = head.priority
        times.append(head.not_before)
    return min(times, default=None)


def senders(connection: Connection, channel: str) -> dict[int, datetime]:
    """Who has messages in flight, and when the first of their leases ends."""
    query = select(_c.sender, func.min(_c.lease)).filter_by(state="sending", channel=channel)
    return dict(connection.execute(query.group_by(_c.sender)).all())


def release(connection: Connection, sender: int, *, leased_before: datetime | None = None) -> None:
    """Owes again what a sender had in flight. Each may have arrived, and will arrive twice."""
    held = outbox.update().filter_by(state="sending", sender=sender)
    if leased_before:
        held = held.where(_c.lease < leased_before)
    lost = _c.lost_replies + 1
    state = case((lost >= MOST_UNRECORDED, "unknown"), else_="pending")
    why = "Its sender stopped before the reply was recorded."
    connection.execute(held.values(state=state, sender=None, lost_replies=lost, error=why))


def last_error(connection: Connection, channel: str) -> str | None:
    failed = select(_c.error).filter_by(state="pending", channel=channel).where(_c.error != "")
    error: str | None = connection.scalar(failed.limit(1))
    return error


def postpone(connection: Connection, domains: Collection[str], until: datetime, why: str) -> None:
    there = or_(*(_c.target.endswith(f"@{domain}", autoescape=True) for domain in domains))
    _change_pending(
        connection,
        (_c.channel == MAIL) & (_c.priority > URGENT) & (_c.not_before < until) & there,
        not_before=until,
        error=why,
    )


def end_backoff(connection: Connection, now: datetime) -> None:
    """Rows that wait for their edition's time have no error, and go on waiting."""
    _change_pending(connection, (_c.error != "") & (_c.not_before > now), not_before=now)


def end_impossible_waits(connection: Connection, now: datetime) -> None:
    """Only a clock that was ahead can have set these."""
    beyond = or_(
        (_c.not_before > now) & (_c.not_before <= _c.created),  # It was due at once.
        (_c.not_before > now + LONGEST_BACKOFF) & (_c.error != ""),
        _c.not_before > now + _LONGEST_LEAD,
    )
    _change_pending(connection, beyond, not_before=now)


def _change_pending(connection: Connection, which: ColumnElement[bool], **changes: Any) -> None:
    connection.execute(outbox.update().filter_by(state="pending").where(which).values(changes))
