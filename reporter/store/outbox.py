"""Everything owed to anyone: a row for each mail and each part of a chat post.

A row is `pending`, then `sending`, and ends as one of:

- `sent`
- `rejected`: the address cannot take it
- `unknown`: it may have gone out several times, and no attempt's end is on record
- `cancelled`: its reader left or paused, or an editor withdrew or replaced the correction
- `expired`: something newer replaced it, or it is old news

While its briefing or channel is missing from the settings it is `shelved`, and not owed. Nor is
what is `restored`: it was owed when a backup was made, and may have been sent since.
"""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Row,
    Select,
    Table,
    Text,
    UniqueConstraint,
    and_,
    bindparam,
    case,
    func,
    literal,
    or_,
    select,
    true,
)

from reporter.records import Record
from reporter.store.editions import EditionRow, editions, get, last_published
from reporter.store.schema import Instant, metadata, upsert

MAIL = "mail"
"""The channel of all mail. Each chat room is a channel of its own; see `room_channel`."""
URGENT, BULK, _LATE = 0, 1000, 2000
"""Priorities. A reader moves up one from BULK for each edition in a row that never left."""
_STALE, _OLD_NEWS = timedelta(days=3), timedelta(days=6)
MOST_UNRECORDED = 3
"""Attempts whose end is not known, after which a message is left as `unknown`."""
LONGEST_BACKOFF = timedelta(hours=1)
_LONGEST_LEAD = timedelta(days=1)
_IDENTITY = ("kind", "key", "channel", "target", "part")

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("target", Text, nullable=False),  # An address, or a room's name; never a webhook.
    Column("part", Integer, nullable=False, server_default="0"),
    Column("edition_id", ForeignKey(editions.c.id)),
    Column("revision", Integer),
    Column("language", Text),
    Column("subscriber_id", Integer),  # No foreign key: who was sent what outlasts the list.
    Column("subject", Text),  # These three are null where the revision is the content.
    Column("text", Text),
    Column("html", Text),
    Column("priority", Integer, nullable=False),
    Column("state", Text, nullable=False, server_default="pending"),
    Column("not_before", Instant, nullable=False),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("lost_replies", Integer, nullable=False, server_default="0"),
    Column("error", Text, nullable=False, server_default=""),
    Column("sender", Integer),
    Column("lease", Instant),
    Column("first_tried", Instant),
    Column("created", Instant, nullable=False),
    UniqueConstraint(*_IDENTITY),
    Index(None, "state", "channel", "priority", "not_before", "id"),
    Index(None, "edition_id"),
)

_c = outbox.c
OWED = _c.state.in_(("pending", "sending"))
_UNSENT = _c.state.in_(("pending", "sending", "shelved", "restored"))
_MAY_HAVE_ARRIVED = _c.state.in_(("sending", "sent", "unknown")) | (_c.lost_replies > 0)
_TO_READERS = _c.kind.in_(("edition", "correction"))
_TROUBLED = or_(_c.state.in_(("rejected", "unknown")), OWED & (_c.error != ""))


class MailCounts(Record):
    sent: int = 0
    pending: int = 0
    rejected: int = 0
    unknown: int = 0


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


def room_channel(name: str) -> str:
    return f"chat:{name}"


def add(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    """Leaves alone any row that is already there, but for an alert that expired unsent."""
    if rows:
        insert = upsert(connection, outbox).values(created=datetime.now(UTC))
        again = insert.on_conflict_do_update(
            index_elements=_IDENTITY,
            set_={"state": "pending", "created": insert.excluded.created},
            where=(_c.kind == "alert") & (_c.state == "expired"),
        )
        connection.execute(again, rows)


def add_for_each(connection: Connection, readers: Select[Any, Any, Any], **same: Any) -> None:
    """A mail for each (id, address, language), in one statement however long the list is."""
    same |= {"channel": MAIL, "created": datetime.now(UTC)}
    listed, last = readers.subquery(), outbox.alias()
    constants = [literal(value, _c[name].type) for name, value in same.items()]
    theirs = and_(
        last.c.kind == "edition",
        last.c.key == _key_before(connection, same["edition_id"]),
        last.c.channel == MAIL,
        last.c.target == listed.c[1],
    )
    # When a cap keeps mail from some, they come first next time, and the others keep their order.
    missed = last.c.state.in_(("pending", "expired")) & (last.c.error == "")
    moved_up = case((last.c.priority > URGENT + 1, last.c.priority - 1), else_=URGENT + 1)
    rows = select(*listed.c, case((missed, moved_up), else_=BULK), *constants)
    # Without a WHERE, SQLite reads ON CONFLICT as part of a join.
    rows = rows.select_from(listed.outerjoin(last, theirs)).where(true())
    rows = rows.order_by(last.c.priority.nulls_first(), last.c.id, listed.c[0])
    insert = upsert(connection, outbox)
    connection.execute(
        insert.from_select(
            ["subscriber_id", "target", "language", "priority", *same], rows
        ).on_conflict_do_update(
            index_elements=_IDENTITY,
            set_={"state": "pending", "subscriber_id": insert.excluded.subscriber_id},
            where=_c.state == "cancelled",
        )
    )


def move_on(connection: Connection, row: EditionRow, not_before: datetime) -> None:
    """What may have arrived keeps its revision, so that one Message-ID never has two bodies."""
    unsent = outbox.update().filter_by(edition_id=row.id, channel=MAIL)
    unsent = unsent.where(_TO_READERS, ~_MAY_HAVE_ARRIVED)
    connection.execute(unsent.where(_c.revision != row.revision).values(revision=row.revision))
    early = unsent.where(_c.attempts == 0, _c.not_before > not_before)
    connection.execute(early.values(not_before=not_before))


def rooms_waiting(connection: Connection, row: EditionRow) -> set[str]:
    posts = select(_c.target).filter_by(edition_id=row.id, kind="edition")
    return set(connection.scalars(posts.where(_c.channel != MAIL, _UNSENT)))


def make_way(connection: Connection, revision: int, **post: Any) -> bool:
    """Whether a chat post may be written afresh. Once a part may have arrived, all stand."""
    parts = [_c[name] == value for name, value in post.items()]
    connection.execute(outbox.update().where(*parts, _c.state == "cancelled"), {"state": "pending"})
    in_hand = ((_c.attempts > 0) & (_c.revision == revision)) | (_c.state == "restored")
    if connection.scalar(select(_c.id).where(*parts, _MAY_HAVE_ARRIVED | in_hand).limit(1)):
        return False
    connection.execute(outbox.delete().where(*parts))
    return True


def put_behind(connection: Connection, row: EditionRow, told: ColumnElement[bool]) -> None:
    """No later edition repeats one that was told, so the rest of its list follows this one's."""
    earlier = select(editions.c.id).filter_by(briefing=row.briefing, kind=row.kind)
    old = _c.edition_id.in_(earlier.where(editions.c.date < row.date))
    rest = (_c.kind == "edition") & (_c.state != "restored") & told
    _expire(connection, old, _c.kind != "correction", ~rest)
    connection.execute(outbox.update().where(_UNSENT, old, rest).values(priority=_LATE))


def expire_corrected(connection: Connection, row: EditionRow, key: str) -> None:
    """Who is owed this correction must not get the faulty mail after it."""
    new = outbox.alias().c
    theirs = _c.target.in_(select(new.target).where(new.kind == "correction", new.key == key))
    earlier = (_c.edition_id == row.id) & (_c.key != key) & (_c.channel == MAIL)
    _expire(connection, earlier, _c.kind == "edition", theirs)
    _cancel_corrections(connection, earlier, theirs)


def cancel_correction(connection: Connection, key: str) -> None:
    _cancel_corrections(connection, _c.key == key)


def expire_revisions(connection: Connection, kind: str, edition_id: int, *, before: int) -> None:
    _expire(connection, _c.edition_id == edition_id, _c.kind == kind, _c.revision < before)


def expire_stale(connection: Connection, now: datetime) -> None:
    """Letters, corrections and what is shelved go sooner: no next edition comes to replace them."""
    lasting = _c.edition_id.is_(None) | (_c.kind == "correction") | (_c.state == "shelved")
    old = (lasting & (_c.created < now - _STALE)) | (_c.created < now - _OLD_NEWS)
    old |= (_c.kind == "urgent") & (_c.created < now - timedelta(days=1))
    _expire(connection, old, _c.state != "restored")


def shelve(connection: Connection, briefings: Collection[str], channels: Collection[str]) -> int:
    """Sets aside all but what these can send, and takes that back. Returns how many it shelved."""
    theirs = _c.edition_id.in_(select(editions.c.id).where(editions.c.briefing.in_(briefings)))
    set_up = _c.channel.in_(channels) & (_c.edition_id.is_(None) | theirs)
    move = outbox.update()
    connection.execute(move.where(_c.state == "shelved", set_up).values(state="pending"))
    idle = (_c.state == "pending") | ((_c.state == "sending") & (_c.lease < datetime.now(UTC)))
    return connection.execute(move.where(idle, ~set_up).values(state="shelved")).rowcount


def tally(
    connection: Connection,
    edition_id: int,
    *,
    chat: bool = False,
    kind: str = "edition",
    **only: int,
) -> MailCounts:
    """The edition's mail to its readers, or with `chat` the parts of its chat posts."""
    query = select(_c.state, func.count()).filter_by(edition_id=edition_id, kind=kind, **only)
    query = query.where(_c.channel != MAIL if chat else _c.channel == MAIL).group_by(_c.state)
    counts: dict[str, int] = dict(connection.execute(query).all())
    counts["pending"] = counts.get("pending", 0) + counts.get("sending", 0)
    return MailCounts(**counts)


def owed(connection: Connection) -> int:
    """Mail and chat of every kind."""
    return connection.execute(select(func.count()).where(OWED)).scalar_one()


def newest(connection: Connection, kind: str) -> Row[str, str] | None:
    """The state and error of the last message of that kind."""
    query = select(_c.state, _c.error).filter_by(kind=kind)
    return connection.execute(query.order_by(_c.id.desc()).limit(1)).first()


def mail_of_day(connection: Connection, day: date) -> int:
    """How many messages the editions of that date take, over all briefings."""
    theirs = _c.edition_id.in_(select(editions.c.id).filter_by(date=day))
    query = select(func.count()).where(theirs, _c.channel == MAIL, _c.state != "cancelled")
    return connection.execute(query.where(_c.kind == "edition")).scalar_one()


def missed(
    connection: Connection, since: datetime, until: datetime
) -> Sequence[Row[Any, str, str, str, int]]:
    """Counts what was due between these times, and is late, or neither sent nor owed."""
    # Late mail shares its alert with the expiry that may follow.
    state = case((OWED & (_c.priority == _LATE), "expired"), else_=_c.state).label("fate")
    # A few mailboxes defer every edition however often it is tried, which is no fault of ours.
    ours = (state != "expired") | (_c.attempts < 5) | (_c.channel != MAIL)
    post = (_c.edition_id, _c.kind, _c.key, state)
    query = select(*post, func.count()).where(_TO_READERS, ours | (_c.kind == "correction"))
    query = query.where(state.in_(("expired", "shelved", "restored", "unknown")))
    query = query.where(_c.not_before.between(since, until))
    return connection.execute(query.group_by(*post)).all()


def count(connection: Connection, state: str) -> int:
    return connection.execute(select(func.count()).where(_c.state == state)).scalar_one()


def owed_by_channel(connection: Connection) -> dict[str, int]:
    query = select(_c.channel, func.count()).where(OWED).group_by(_c.channel)
    return dict(connection.execute(query).all())


def troubles(connection: Connection, limit: int) -> Sequence[Row[*tuple[Any, ...]]]:
    """What failed or is being retried, newest first."""
    shown = (_c.kind, _c.channel, _c.target, _c.state, _c.attempts, _c.error)
    query = select(editions.c.briefing, editions.c.date, *shown).select_from(outbox)
    query = query.outerjoin(editions).where(_TROUBLED).order_by(_c.id.desc())
    return connection.execute(query.limit(limit)).all()


def reopen(connection: Connection, state: str, readers: Select[int, str, str | None]) -> None:
    """Owes these readers again their rows in that state, of the latest edition."""
    again = outbox.update().filter_by(state=state).where(_c.edition_id.in_(_latest_editions()))
    theirs = _c.subscriber_id.in_(select(readers.subquery().c.id))
    connection.execute(again.where(theirs).values(state="pending"))


def owe_restored(connection: Connection) -> None:
    again = outbox.update().filter_by(state="restored")
    connection.execute(again.values(state="pending", created=datetime.now(UTC)))


def forget(connection: Connection, email: str) -> None:
    """Erases every trace of an address."""
    connection.execute(outbox.delete().where(func.lower(_c.target) == func.lower(email)))


def prune(connection: Connection, before: datetime) -> None:
    """A latest edition keeps its rows however old, or running it again would send it again."""
    past = or_(_c.edition_id.is_(None), _c.edition_id.not_in(_latest_editions()))
    connection.execute(outbox.delete().where(_c.created < before, ~OWED, past))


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


def _key_before(connection: Connection, edition_id: int) -> str:
    row = get(connection, edition_id)
    earlier = last_published(connection, row.briefing, row.date, row.kind)
    return str(earlier.id) if earlier else ""


def _cancel_corrections(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    """Not `expired`, which the operator is told of."""
    unsent = outbox.update().filter_by(kind="correction").where(_UNSENT, *conditions)
    connection.execute(unsent.values(state="cancelled"))


def _expire(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    state = case((_c.lost_replies > 0, "unknown"), else_="expired")
    connection.execute(outbox.update().where(_UNSENT, *conditions).values(state=state))


def _latest_editions() -> Select[int]:
    later = editions.alias()
    replaced = select(later.c.id).filter_by(briefing=editions.c.briefing, kind=editions.c.kind)
    replaced = replaced.where(later.c.published > 0, later.c.date > editions.c.date)
    return select(editions.c.id).where(~replaced.exists())


def _change_pending(connection: Connection, which: ColumnElement[bool], **changes: Any) -> None:
    connection.execute(outbox.update().filter_by(state="pending").where(which).values(changes))
