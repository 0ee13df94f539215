"""Editions and their immutable revisions."""

from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    Date,
    ForeignKey,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    func,
    select,
)

from reporter.records import Cause, Edition, Kind, Record, SourceFailure, State, slug
from reporter.store.schema import Instant, metadata, upsert

editions = Table(
    "editions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("briefing", Text, nullable=False),
    Column("date", Date, nullable=False),
    Column("state", Text, nullable=False, default="making"),
    Column("reason", Text, nullable=False, default=""),
    Column("revision", Integer, nullable=False, default=0),
    Column("published", Integer, nullable=False, default=0),
    Column("attempt", Integer, nullable=False, default=1),
    Column("failures", Integer, nullable=False, default=0),
    Column("note", Text, nullable=False, default=""),
    Column("items", Integer, nullable=False, default=0),
    Column("failed_sources", JSON, nullable=False, default=[]),
    Column("cutoff", Instant),
    Column("send_at", Instant),
    Column("updated", Instant, nullable=False),
    Column("kind", Text, nullable=False, server_default="daily"),
    Column("cause", Text),
    Column("started", Instant),
    Column("former_keys", Text, nullable=False, server_default=""),
    UniqueConstraint("briefing", "kind", "date"),
)

revisions = Table(
    "revisions",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("attempt", Integer, nullable=False),
    Column("content", Text, nullable=False),
    Column("created", Instant, nullable=False),
)


class EditionRow(Record):
    """Where the edition of one briefing, kind and local date stands."""

    id: int
    briefing: str
    kind: Kind = "daily"
    date: date
    state: State
    cause: Cause | None = None
    reason: str
    """The cause in words."""
    revision: int
    """The current one; 0 until something was written."""
    published: int = 0
    """The last revision that was released to readers, if any."""
    attempt: int
    """Finished steps and model replies are kept under this; starting afresh raises it."""
    failures: int
    """Runs that failed in a row."""
    note: str
    """What the editor asked the writer to change."""
    items: int
    failed_sources: tuple[SourceFailure, ...]
    cutoff: datetime | None
    """Once it is published, the time up to which its readers were told the news."""
    started: datetime | None = None
    """When its last run began."""
    send_at: datetime | None
    """Mail does not leave before this."""
    updated: datetime
    former_keys: str = ""
    """Its briefing's keys before each renaming, each between spaces."""

    @property
    def known_keys(self) -> list[str]:
        """Links that were mailed may name any of these."""
        return [self.briefing, *self.former_keys.split()]

    @property
    def slug(self) -> str:
        return slug(self.date, self.kind)

    @property
    def name(self) -> str:
        """For messages: "ai edition of 2026-03-10"."""
        what = "edition" if self.kind == "daily" else "weekly review"
        return f"{self.briefing} {what} of {self.date}"

    @property
    def options(self) -> str:
        """What a command needs to mean the latest edition of its briefing and kind."""
        return f"--briefing {self.briefing}" + " --weekly" * (self.kind == "weekly")

    @property
    def as_published(self) -> "EditionRow":
        """With the revision that readers have, though a redo may wait beside it."""
        return self.but(revision=self.published)

    def is_out(self, now: datetime) -> bool:
        """Whether readers may see it. One that was made early shows when its mail leaves."""
        return self.published > 0 and not (self.send_at and self.send_at > now)


def begin(connection: Connection, briefing: str, day: date, kind: Kind = "daily") -> EditionRow:
    """The edition of that date, created if there is none."""
    new = {"briefing": briefing, "kind": kind, "date": day, "updated": datetime.now(UTC)}
    connection.execute(upsert(connection, editions).on_conflict_do_nothing(), new)
    return _rows(connection, _of(briefing, kind), editions.c.date == day)[0]


def get(connection: Connection, edition_id: int) -> EditionRow:
    return _rows(connection, editions.c.id == edition_id)[0]


def with_id(connection: Connection, edition_id: int) -> EditionRow | None:
    """For an id from outside, which a restored backup may not have."""
    return next(iter(_rows(connection, editions.c.id == edition_id)), None)


def find(
    connection: Connection, briefing: str, day: date, kind: Kind = "daily"
) -> EditionRow | None:
    return next(iter(_rows(connection, _of(briefing, kind), editions.c.date == day)), None)


def once_under(connection: Connection, key: str, **same: date | str) -> EditionRow | None:
    """The latest edition that had this key before a renaming."""
    had = editions.c.former_keys.contains(f" {key} ", autoescape=True)
    conditions = (editions.c[name] == value for name, value in same.items())
    return next(iter(_rows(connection, had, *conditions)), None)


def recent(
    connection: Connection,
    briefing: str,
    *states: State,
    before: date | None = None,
    limit: int | None = 1,
    kind: Kind = "daily",
) -> list[EditionRow]:
    """Newest first."""
    conditions = [_of(briefing, kind)]
    if states:
        conditions.append(editions.c.state.in_(states))
    if before:
        conditions.append(editions.c.date < before)
    return _rows(connection, *conditions, limit=limit)


def update(connection: Connection, edition_id: int, **changes: Any) -> EditionRow:
    """For `editions.transitions` alone, so that the lifecycle decides every change."""
    if "failed_sources" in changes:
        changes["failed_sources"] = [failure.model_dump() for failure in changes["failed_sources"]]
    this = editions.update().where(editions.c.id == edition_id)
    connection.execute(this.values(updated=datetime.now(UTC), **changes))
    return get(connection, edition_id)


def add_revision(connection: Connection, row: EditionRow, edition: Edition) -> int:
    """Returns its number. It is not the current one until the lifecycle says so."""
    last = select(func.max(revisions.c.number)).filter_by(edition_id=row.id)
    number: int = (connection.scalar(last) or 0) + 1
    connection.execute(
        revisions.insert().values(
            edition_id=row.id,
            number=number,
            attempt=row.attempt,
            content=edition.model_dump_json(),
            created=datetime.now(UTC),
        )
    )
    return number


def read(connection: Connection, edition_id: int, revision: int) -> Edition:
    this = select(revisions.c.content).filter_by(edition_id=edition_id, number=revision)
    return Edition.model_validate_json(connection.execute(this).scalar_one())


def rename(connection: Connection, old: str, new: str) -> None:
    """A revision names its briefing, for its addresses and files. Nothing else in it changes."""
    moved = editions.update().filter_by(briefing=old)
    connection.execute(moved.values(briefing=new, former_keys=editions.c.former_keys + f" {old} "))
    keys = select(revisions.c.edition_id, revisions.c.number).join(editions)
    for edition_id, number in connection.execute(keys.filter_by(briefing=new)).all():
        content = read(connection, edition_id, number).but(briefing=new).model_dump_json()
        this = revisions.update().filter_by(edition_id=edition_id, number=number)
        connection.execute(this.values(content=content))


def history(connection: Connection, edition_id: int, until: int) -> list[tuple[datetime, Edition]]:
    """The revisions up to that one, oldest first, each with the time at which it was saved."""
    query = select(revisions.c.created, revisions.c.content).filter_by(edition_id=edition_id)
    found = connection.execute(query.where(revisions.c.number <= until).order_by("number"))
    return [(created, Edition.model_validate_json(content)) for created, content in found]


def unedited(connection: Connection, row: EditionRow) -> Edition:
    """The current revision as its run wrote it. Those of other attempts may lie between the two."""
    own = select(revisions.c.content).where(revisions.c.number <= row.revision)
    own = own.filter_by(edition_id=row.id, attempt=as_written(connection, row).attempt)
    found = [Edition.model_validate_json(one) for one in connection.scalars(own.order_by("number"))]
    return next((one for one in reversed(found) if not one.edited), found[0])


def as_written(connection: Connection, row: EditionRow) -> EditionRow:
    """The row with the attempt that made its current revision, since a later one may fail."""
    this = select(revisions.c.attempt).filter_by(edition_id=row.id, number=row.revision)
    return row.but(attempt=connection.scalar(this) or row.attempt)


def last_published(
    connection: Connection, briefing: str, before: date = date.max, kind: Kind = "daily"
) -> EditionRow | None:
    return next(iter(released(connection, briefing, before, 1, kind)), None)


def released(
    connection: Connection, briefing: str, before: date | None, limit: int, kind: Kind = "daily"
) -> list[EditionRow]:
    """Those that readers got, newest first, even if a later revision awaits approval."""
    conditions = (editions.c.published > 0, editions.c.date < (before or date.max))
    return _rows(connection, _of(briefing, kind), *conditions, limit=limit)


def released_since(
    connection: Connection, briefing: str, first: date, limit: int, kind: Kind = "daily"
) -> list[EditionRow]:
    """As `released`, but from that date on, and oldest first."""
    conditions = (_of(briefing, kind), editions.c.published > 0, editions.c.date >= first)
    query = select(editions).where(*conditions).order_by(editions.c.date).limit(limit)
    return [EditionRow(**row) for row in connection.execute(query).mappings()]


def between(connection: Connection, briefing: str, first: date, last: date) -> list[EditionRow]:
    """Of both kinds and in any state, newest first."""
    dated = editions.c.date.between(first, last)
    return _rows(connection, editions.c.briefing == briefing, dated, limit=None)


def _of(briefing: str, kind: Kind) -> ColumnElement[bool]:
    return (editions.c.briefing == briefing) & (editions.c.kind == kind)


def _rows(connection: Connection, *conditions: Any, limit: int | None = 1) -> list[EditionRow]:
    query = select(editions).where(*conditions).order_by(editions.c.date.desc()).limit(limit)
    return [EditionRow(**row) for row in connection.execute(query).mappings()]
