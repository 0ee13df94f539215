"""The full-text index of what was printed and collected: SQLite's FTS5, or PostgreSQL's tsvector.

Terms arrive already split and folded, with no ASCII but letters and digits. So both databases find
the same texts in any language, and no term can be read as an operator.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVarTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Row,
    Select,
    Table,
    TableClause,
    bindparam,
    column,
    func,
    or_,
    select,
    table,
    text,
)

from reporter.store.editions import editions
from reporter.store.schema import metadata, put
from reporter.store.sources import items

Columns = TypeVarTuple("Columns")
Phrase = tuple[str, ...]


class Query(NamedTuple):
    words: Sequence[Collection[Phrase]]
    """Each as the phrases that count as it."""
    ranked: bool = False
    """Any word will do, and the best match comes first. Otherwise all must, and the newest does."""


indexed = Table(
    "indexed_editions",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
)
# Each database has its own kind of table for these, so only their migrations define them.
_printed = table("full_text", column("rowid", Integer), column("terms"), column("story"))
_collected = table("full_text_items", column("rowid", Integer), column("terms"))
_PLACES = 1000
"""An entry's rowid is its edition's id times this, plus its place on the page."""


def unindexed(connection: Connection, limit: int) -> Sequence[tuple[int, int]]:
    """The id and published revision of editions that are new or corrected."""
    query = select(editions.c.id, editions.c.published).outerjoin(indexed)
    changed = editions.c.published != func.coalesce(indexed.c.revision, 0)
    return connection.execute(query.where(changed).limit(limit)).all()


def index(
    connection: Connection, edition_id: int, revision: int, entries: Sequence[tuple[list[str], str]]
) -> None:
    """Each entry is its terms in order, and the text that a search returns for it."""
    first = edition_id * _PLACES
    connection.execute(
        _printed.delete().where(_printed.c.rowid.between(first, first + _PLACES - 1))
    )
    numbered = enumerate(entries[:_PLACES], first)
    _insert(connection, _printed, [{"rowid": n, "terms": t, "story": s} for n, (t, s) in numbered])
    put(connection, indexed, {"edition_id": edition_id}, revision=revision)


def unindexed_items(connection: Connection, limit: int) -> Sequence[Row[*tuple[Any, ...]]]:
    return connection.execute(select(items).filter_by(indexed=None).limit(limit)).all()


def index_items(connection: Connection, terms: Mapping[tuple[str, str], list[str]]) -> None:
    """By the items' primary keys."""
    last = connection.scalar(select(_collected.c.rowid).order_by(text("rowid DESC")).limit(1))
    numbered = dict(enumerate(terms, (last or 0) + 1))
    _insert(connection, _collected, [{"rowid": n, "terms": terms[k]} for n, k in numbered.items()])
    mark = items.update().filter_by(source_key=bindparam("s"), key=bindparam("k"))
    if marks := [{"s": s, "k": k, "indexed": n} for n, (s, k) in numbered.items()]:
        connection.execute(mark, marks)


def drop_stale(connection: Connection) -> None:
    """The terms of items that have since been changed or pruned."""
    in_use = select(items.c.indexed).where(items.c.indexed == _collected.c.rowid).exists()
    connection.execute(_collected.delete().where(~in_use))


def find(
    connection: Connection,
    query: Query,
    briefings: Collection[str],
    *,
    days: tuple[date, date],
    now: datetime,
    limit: int,
) -> list[tuple[str, str]]:
    """The briefing and text of entries, only from editions whose time to go out has come."""
    rowid, day = _printed.c.rowid, editions.c.date
    out = or_(editions.c.send_at.is_(None), editions.c.send_at <= now)
    wanted = editions.c.briefing.in_(briefings) & day.between(*days) & out
    recent = connection.scalar(
        select(day).where(wanted).order_by(day.desc()).offset(limit).limit(1)
    )
    # A common word fills the list from recent editions alone, and only ids need sorting.
    for since in [recent, days[0]] if recent and not query.ranked else [days[0]]:
        first = connection.scalar(select(func.min(editions.c.id)).where(day >= since)) or 0
        best = (
            _matching(connection, query, select(rowid, editions.c.briefing))
            .join_from(_printed, editions, editions.c.id == rowid // _PLACES)
            .where(wanted, day >= since, rowid >= first * _PLACES)
            .order_by(day.desc(), rowid)
        )
        if len(ids := dict(connection.execute(best.limit(limit)).all())) == limit:
            break
    texts = dict(connection.execute(select(rowid, _printed.c.story).where(rowid.in_(ids))).all())
    return [(briefing, texts[found]) for found, briefing in ids.items() if found in texts]


def find_items(
    connection: Connection,
    query: Query,
    sources: Collection[str],
    *,
    times: tuple[datetime, datetime],
    limit: int,
) -> list[Row[*tuple[Any, ...]]]:
    """The `source_key`, `url`, `title` and `time` of items."""
    time, rowid = func.coalesce(items.c.published, items.c.first_seen), _collected.c.rowid
    row: ColumnElement[int] = rowid
    source: ColumnElement[str] = items.c.source_key
    if connection.dialect.name == "sqlite":
        # Hidden from their indexes, lest it match again for each item. PostgreSQL needs them.
        row, source = row + 0, source.concat("")
    best = (
        _matching(connection, query, select(items.c.indexed))
        .join_from(_collected, items, items.c.indexed == row)
        .where(source.in_(sources), time.between(*times))
        .order_by(time.desc(), rowid)
    )
    places = {id: place for place, id in enumerate(connection.scalars(best.limit(limit)))}
    found = select(*items.c["indexed", "source_key", "url", "title"], time.label("time"))
    rows = connection.execute(found.where(items.c.indexed.in_(places)))
    return sorted((r for r in rows if r.source_key in sources), key=lambda r: places[r.indexed])


def _matching(connection: Connection, query: Query, rows: Select[*Columns]) -> Select[*Columns]:
    if connection.dialect.name == "sqlite":
        match, rank = "terms MATCH :query", text("rank")
        quote, then, either, both = '"', " + ", " OR ", " AND "
    else:
        match = "terms @@ CAST(:query AS tsquery)"
        rank = text("ts_rank(terms, CAST(:query AS tsquery)) DESC")
        quote, then, either, both = "'", " <-> ", " | ", " & "

    def one_of(phrases: Collection[Phrase]) -> str:
        spelled = (then.join(quote + term + quote for term in one) for one in sorted(phrases))
        return f"({either.join(spelled)})"

    asked = (either if query.ranked else both).join(map(one_of, query.words))
    return rows.where(text(match)).order_by(rank if query.ranked else None).params(query=asked)


def _insert(connection: Connection, into: TableClause, rows: Sequence[dict[str, Any]]) -> None:
    sqlite = connection.dialect.name == "sqlite"
    term = "{term}" if sqlite else "'{term}':{place}"
    for row in rows:
        row["terms"] = " ".join(term.format(term=t, place=n) for n, t in enumerate(row["terms"], 1))
    values = ", ".join(f":{name}" for name in into.c.keys())  # noqa: SIM118
    values = values if sqlite else values.replace(":terms", "CAST(:terms AS tsvector)")
    if rows:
        names = ", ".join(into.c.keys())
        connection.execute(text(f"INSERT INTO {into.name} ({names}) VALUES ({values})"), rows)
