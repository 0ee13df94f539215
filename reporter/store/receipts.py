"""Which revision, in which language, each reader or room was given, and so what counts as told.

A receipt is written before its message leaves, and taken back if that surely did not arrive. So
it stands after a crash or a lost reply. Receipts are kept for as long as editions are.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    bindparam,
    func,
    select,
    text,
    tuple_,
)

from reporter.records import Edition
from reporter.store.editions import EditionRow, editions, read
from reporter.store.outbox import Message, outbox
from reporter.store.schema import metadata
from reporter.store.subscribers import reachable, subscribers

_FIRST_WINDOW, LONGEST_WINDOW = timedelta(days=1), timedelta(days=7)

receipts = Table(
    "receipts",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("reader", Integer, primary_key=True),  # A subscriber's id, or 0 for a room.
    Column("room", Text, primary_key=True),
    Column("language", Text, nullable=False),  # Empty for the default.
    sqlite_with_rowid=False,
)
_c, _person = receipts.c, subscribers.c
# It runs for every message, and is the same in both databases.
_GIVE = text(
    "INSERT INTO receipts VALUES (:edition_id, :revision, :reader, :room, :language) "
    "ON CONFLICT (edition_id, revision, reader, room) DO UPDATE SET language = :language"
)
_TAKE_BACK = receipts.delete().where(*(key == bindparam(key.name) for key in receipts.primary_key))
ANYONE_HAS_IT = select(_c.revision).where(_c.edition_id == outbox.c.edition_id).exists()
"""Of a row of `outbox`, and its edition."""


def give(connection: Connection, message: Message) -> None:
    if message.kind in ("edition", "correction"):
        connection.execute(_GIVE, _key(message) | {"language": message.language or ""})


def take_back(connection: Connection, message: Message) -> None:
    """Unless an earlier attempt may have arrived, or an earlier part of a post has."""
    if message.kind in ("edition", "correction") and not (message.lost_replies or message.part):
        connection.execute(_TAKE_BACK, _key(message))


def _key(message: Message) -> dict[str, Any]:
    reader = message.subscriber_id or 0
    whose = {"reader": reader, "room": "" if reader else message.target}
    return whose | {"edition_id": message.edition_id, "revision": message.revision}


def readers(row: EditionRow, until: int) -> Select[int, str, str]:
    """The reachable who were given a revision up to that one, with the language they had it in."""
    given = reachable(row.briefing).with_only_columns(_person.id, _person.email, _c.language)
    return given.where(_c.reader == _person.id, _c.edition_id == row.id, _c.revision <= until)


def rooms(connection: Connection, row: EditionRow, until: int) -> dict[str, str]:
    """Likewise, with the language by the room's name."""
    given = select(_c.room, _c.language).filter_by(edition_id=row.id, reader=0)
    return dict(connection.execute(given.where(_c.revision <= until)).all())


def reached_nobody() -> ColumnElement[bool]:
    """Of a row of `editions`: its mail or posts were due, and not one has left."""
    mail = outbox.c
    unsent = select(mail.id).where(mail.edition_id == editions.c.id, mail.kind == "edition")
    unsent = unsent.where(mail.state.in_(("pending", "shelved", "expired")))
    given = select(_c.revision).where(_c.edition_id == editions.c.id)
    return unsent.where(mail.not_before <= datetime.now(UTC)).exists() & ~given.exists()


def reached_anyone(connection: Connection, row: EditionRow) -> bool:
    return bool(connection.scalar(select(~reached_nobody()).where(editions.c.id == row.id)))


class Window(NamedTuple):
    since: datetime
    first: bool
    """No edition was told before, so there is nothing to catch up on."""


def window(connection: Connection, briefing: str, day: date, until: datetime) -> Window:
    """That date's news begins at the cut-off of the last daily before it which was told."""
    e = editions.c
    earlier = select(e.cutoff).filter_by(briefing=briefing, kind="daily")
    earlier = earlier.where(e.published > 0, e.date < day).limit(1)
    last = connection.scalar(earlier.where(~reached_nobody()).order_by(e.date.desc()))
    since = last or (connection.scalar(earlier.order_by(e.date)) or until) - _FIRST_WINDOW
    return Window(max(since, until - LONGEST_WINDOW), first=last is None)


def told(connection: Connection, row: EditionRow) -> dict[int, Edition]:
    """The first revision that anyone was given, and each that all of those were given too.

    One that only latecomers got does not count, or the others would never hear its news. Where
    nobody was given any, the published one is all that there is to read.
    """
    own = select(_c.revision).filter_by(edition_id=row.id).limit(1)
    first = connection.scalar(own.order_by(_c.revision)) or row.published
    numbers = [first]
    if connection.scalar(own.where(_c.revision > first)):
        still_here = _c.reader.in_(reachable(row.briefing).with_only_columns(_person.id))
        had_it = select(_c.reader, _c.room).filter_by(edition_id=row.id, revision=first)
        had_it = had_it.where((_c.reader == 0) | still_here).correlate(None)
        theirs = select(_c.revision, func.count()).filter_by(edition_id=row.id)
        theirs = theirs.where(tuple_(_c.reader, _c.room).in_(had_it)).group_by(_c.revision)
        counts = dict(connection.execute(theirs).all())
        numbers = sorted(n for n in counts if counts[n] == counts[first]) or numbers
    return {number: read(connection, row.id, number) for number in numbers}


def as_told(connection: Connection, row: EditionRow) -> Edition:
    """The published revision, with only the stories that were told: what may be referred to."""
    return _with_only(read(connection, row.id, row.published), told(connection, row).values())


def as_given(connection: Connection, row: EditionRow) -> Edition:
    """Likewise, but not in the words of a redo whose later news its readers never had."""
    given = [*told(connection, row).values()]
    edition, last = _with_only(read(connection, row.id, row.published), given), given[-1]
    return edition.but(pages=last.pages) if last.cutoff < edition.cutoff else edition


def _with_only(public: Edition, given: Iterable[Edition]) -> Edition:
    had = [entry for edition in given for entry in edition.stories]
    urls = {link.url for entry in had for link in entry.links}
    stories = (e for e in public.stories if e in had or any(x.url in urls for x in e.links))
    return public.but(stories=tuple(stories))


def forget(connection: Connection, email: str) -> None:
    """Before the address leaves the list, which alone knows its ids."""
    ids = select(_person.id).filter_by(folded=email.lower())
    connection.execute(receipts.delete().where(_c.reader.in_(ids)))
