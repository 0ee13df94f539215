"""Who gets which briefing. Only `admit` and `confirm` bring back someone who left."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Integer,
    Select,
    Table,
    Text,
    UniqueConstraint,
    case,
    func,
    select,
)

from reporter.records import Kind
from reporter.store.keys import digest, signing_key
from reporter.store.schema import Instant, metadata, upsert

State = Literal["pending", "active", "unsubscribed", "bounced"]
Receives = Literal["daily", "weekly", "both"]
Merged = Literal["added", "known", "left", "kept_out", "pending"]
LEFT = ("unsubscribed", "bounced")
# Taken out of `recipients`. The row stays, unseen, so that links in old mail keep their meaning.
_DROPPED = "dropped"
_BATCH = 500

subscribers = Table(
    "subscribers",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("briefing", Text, nullable=False),
    Column("email", Text, nullable=False),
    # Lower-cased here, since the two databases disagree on letters beyond ASCII.
    Column("folded", Text, nullable=False),
    Column("language", Text),
    Column("state", Text, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("from_settings", Boolean, nullable=False),
    Column("changed", Instant, nullable=False),
    # When a confirmation link was last mailed.
    Column("invited", Instant),
    Column("receives", Text),
    # What that link asks for. Anyone may ask, so it stays apart from what the reader chose.
    Column("asked_language", Text),
    Column("asked_receives", Text),
    UniqueConstraint("folded", "briefing"),
    # Links name an id, so an id is never given out twice.
    sqlite_autoincrement=True,
)
_c = subscribers.c

# Keyed digests: enough to keep an erased address out of the next import, and no more.
erased = Table("erased_addresses", metadata, Column("digest", Text, primary_key=True))


class Subscriber(NamedTuple):
    email: str
    briefing: str
    language: str | None = None
    """None: the briefing's default."""
    state: State = "active"
    paused: bool = False
    receives: Receives | None = None
    """None: nobody has chosen, so the daily alone."""


class Preferences(NamedTuple):
    """What a sign-up asks for."""

    language: str | None = None
    """None: the briefing's default."""
    receives: Receives | None = None
    """None: as before."""


def reachable(briefing: str) -> Select[int, str, str | None]:
    """The id, address and language of those who take mail, whichever editions they have chosen."""
    active = select(_c.id, _c.email, _c.language).filter_by(briefing=briefing, state="active")
    return active.where(~_c.paused)


def receiving(briefing: str, kind: Kind = "daily") -> Select[int, str, str | None]:
    """Those of them who get that kind of edition."""
    return reachable(briefing).where(func.coalesce(_c.receives, "daily").in_((kind, "both")))


def get(connection: Connection, subscriber_id: int) -> Subscriber | None:
    row = connection.execute(_fields().where(_c.id == subscriber_id)).first()
    return Subscriber(*row) if row else None


def listed(
    connection: Connection,
    *,
    briefing: str | None = None,
    state: str | None = None,
    email: str | None = None,
) -> Iterator[Subscriber]:
    """Oldest first, without holding the list in memory."""
    wanted = {"briefing": briefing, "state": state, "folded": email and email.lower()}
    query = _fields().filter_by(**{name: value for name, value in wanted.items() if value})
    query = query.where(_c.state != _DROPPED).order_by(_c.id)
    return map(Subscriber._make, connection.execute(query.execution_options(yield_per=_BATCH)))


def merge(
    connection: Connection, people: Iterable[Subscriber], *, from_settings: bool = False
) -> Counter[Merged]:
    """Adds people and records departures. Each address comes once for each briefing."""
    outcomes: Counter[Merged] = Counter()
    remaining = iter(people)
    while batch := list(islice(remaining, _BATCH)):
        outcomes.update(_merge_batch(connection, batch, from_settings))
    return outcomes


def sync_recipients(
    connection: Connection, briefing: str, addresses: Sequence[str], *, weekly: bool = False
) -> None:
    """Adds the settings' recipients, and drops those that only the settings had added.

    With `weekly`, those who are new to the list get both kinds of edition.
    """
    receives: Receives | None = "both" if weekly else None
    wanted = {one.lower(): Subscriber(one, briefing, receives=receives) for one in addresses}
    merge(connection, wanted.values(), from_settings=True)
    theirs = select(_c.id, _c.folded).filter_by(briefing=briefing, state="active")
    for subscriber_id, folded in connection.execute(theirs.where(_c.from_settings)).all():
        if folded not in wanted:
            _move(connection, _DROPPED, _c.id == subscriber_id, _c.state == "active")


def admit(connection: Connection, person: Subscriber) -> None:
    """The operator's word that this person asked to come back."""
    _forgive(connection, person.email)
    merge(connection, [person])
    _move(connection, "active", *_is(person.email, person.briefing), paused=False)


def invite(connection: Connection, email: str, briefing: str, wish: Preferences) -> int:
    """The id that a confirmation names. An address that is on the list keeps its state."""
    new = _values(Subscriber(email, briefing, state="pending"), from_settings=False)
    connection.execute(upsert(connection, subscribers).on_conflict_do_nothing(), new)
    _move(connection, "pending", *_is(email, briefing), _c.state == "pending")
    invited = subscribers.update().where(*_is(email, briefing))
    invited = invited.values(
        invited=datetime.now(UTC), asked_language=wish.language, asked_receives=wish.receives
    )
    return int(connection.execute(invited.returning(_c.id)).scalar_one())


def awaited(connection: Connection, email: str, since: datetime) -> dict[str, Preferences]:
    """By briefing, what was asked for in a link mailed since then that has yet to be used."""
    unused = (_c.state != "active", _c.invited >= _c.changed, _c.invited >= since)
    asked = select(_c.briefing, _c.asked_language, _c.asked_receives).where(*_is(email), *unused)
    return {briefing: Preferences(*wish) for briefing, *wish in connection.execute(asked)}


def left_at(connection: Connection, email: str) -> datetime | None:
    """When this address last left a briefing."""
    last = select(func.max(_c.changed)).where(*_is(email), _c.state.in_(LEFT))
    return connection.execute(last).scalar()


def confirm(connection: Connection, subscriber_id: int, wish: Preferences, asked: datetime) -> None:
    """A link undoes no choice made since it was asked for.

    Its own choices date from then too, so of two links the later one wins, in either order.
    """
    this = _c.id == subscriber_id
    stands = _c.state.not_in(("active", *LEFT)) | (_c.changed <= asked)
    chosen = {"language": wish.language, "receives": func.coalesce(wish.receives, _c.receives)}
    joined = subscribers.update().values(state="active", paused=False, changed=asked, **chosen)
    connection.execute(joined.where(this, stands))
    # An import or the settings may have added the address meanwhile, and chosen nothing.
    unchosen = {name: func.coalesce(_c[name], value) for name, value in wish._asdict().items()}
    own = subscribers.update().where(this, _c.state == "active")
    own = own.values(from_settings=False, **unchosen)
    if email := connection.scalar(own.returning(_c.email)):
        _forgive(connection, email)


def forget_pending(connection: Connection, before: datetime) -> None:
    connection.execute(subscribers.delete().where(_c.state == "pending", _c.changed < before))


def choose(connection: Connection, email: str, briefing: str, **choices: str | bool) -> None:
    """Sets `language`, `paused` or `receives`."""
    chosen = subscribers.update().values(changed=datetime.now(UTC), **choices)
    connection.execute(chosen.where(*_is(email, briefing)))


def unsubscribe(connection: Connection, email: str, briefing: str | None = None) -> int:
    """From one briefing, or from all. Returns how many the address was known to."""
    return _move(connection, "unsubscribed", *_is(email, briefing))


def retire(connection: Connection, email: str) -> None:
    """There is no such mailbox, so no briefing mails it again."""
    _move(connection, "bounced", *_is(email), _c.state == "active")


def erase(connection: Connection, email: str) -> set[str]:
    """Deletes an address and keeps it out of imports. Returns the spellings that were stored."""
    mark = {"digest": digest(signing_key(connection), email)}
    connection.execute(upsert(connection, erased).on_conflict_do_nothing(), mark)
    return set(connection.scalars(subscribers.delete().where(*_is(email)).returning(_c.email)))


def _merge_batch(
    connection: Connection, batch: list[Subscriber], from_settings: bool
) -> list[Merged]:
    key = signing_key(connection)
    digests = [digest(key, person.email) for person in batch]
    gone = set(connection.scalars(select(erased).where(erased.c.digest.in_(digests))))
    known = select(_c.folded, _c.briefing, _c.state)
    known = known.where(_c.folded.in_([person.email.lower() for person in batch]))
    states = {(folded, briefing): state for folded, briefing, state in connection.execute(known)}
    outcomes: list[Merged] = []
    rows = []
    for person, mark in zip(batch, digests, strict=True):
        before = states.get((person.email.lower(), person.briefing))
        outcome = "kept_out" if mark in gone else _outcome(before, person.state)
        outcomes.append(outcome)
        if outcome != "kept_out" and not (before == "active" and person.state == "pending"):
            rows.append(_values(person, from_settings))
    if rows:
        connection.execute(_upsert(connection), rows)
    return outcomes


def _outcome(before: str | None, given: State) -> Merged:
    if given in LEFT:
        return "left"
    if before in LEFT:
        return "kept_out"
    if before == "active":
        return "known"
    return "added" if given == "active" else "pending"


def _upsert(connection: Connection) -> Any:
    insert = upsert(connection, subscribers)
    new = insert.excluded
    return insert.on_conflict_do_update(
        index_elements=[_c.folded, _c.briefing],
        set_={
            "state": new.state,
            "changed": case((_c.state == new.state, _c.changed), else_=new.changed),
            # A language that the reader chose outlasts any import.
            "language": func.coalesce(_c.language, new.language),
            # So does their choice of editions, and the settings choose only for newcomers.
            "receives": func.coalesce(_c.receives, case((~new.from_settings, new.receives))),
            "from_settings": new.from_settings & (_c.from_settings | (_c.state != "active")),
        },
        # Checked again here, for someone who leaves while an import runs.
        where=(_c.state != "unsubscribed") & (_c.state != "bounced"),
    )


def _values(person: Subscriber, from_settings: bool) -> dict[str, Any]:
    derived = {"folded": person.email.lower(), "changed": datetime.now(UTC)}
    return person._asdict() | derived | {"from_settings": from_settings}


def _fields() -> Select[*tuple[Any, ...]]:
    return select(*_c[Subscriber._fields])


def _is(email: str, briefing: str | None = None) -> list[Any]:
    return [_c.folded == email.lower(), *([_c.briefing == briefing] if briefing else [])]


def _move(connection: Connection, state: str, *conditions: Any, **also: Any) -> int:
    change = subscribers.update().values(state=state, changed=datetime.now(UTC), **also)
    return connection.execute(change.where(*conditions)).rowcount


def _forgive(connection: Connection, email: str) -> None:
    mark = digest(signing_key(connection), email)
    connection.execute(erased.delete().where(erased.c.digest == mark))
