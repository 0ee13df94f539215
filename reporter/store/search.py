"""The full-text index of published stories: SQLite's FTS5, or PostgreSQL's tsvector.

Terms arrive already split and folded, as letters and digits alone. So both databases find the same
stories in any language, and no term can be read as an operator.
"""

from collections.abc import Collection, Sequence
from datetime import date, datetime

from sqlalchemy import (
    Column,
    Connection,
    ForeignKey,
    Integer,
    Table,
    column,
    func,
    or_,
    select,
    table,
    text,
)

from reporter.store.editions import editions
from reporter.store.schema import metadata, put

Phrase = tuple[str, ...]
Query = Sequence[Collection[Phrase]]
"""A story must have one phrase of each collection."""

indexed = Table(
    "indexed_editions",
    metadata,
    Column("edition_id", ForeignKey(editions.c.id), primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
)
# Each database has its own kind of table for this, so only its migration defines it.
_full_text = table("full_text", column("rowid", Integer), column("terms"), column("story"))
_PLACES = 1000
"""A story's rowid is its edition's id times this, plus its place on the page."""


def unindexed(connection: Connection, limit: int) -> Sequence[tuple[int, int]]:
    """The id and published revision of editions that are new or corrected."""
    query = select(editions.c.id, editions.c.published).outerjoin(indexed)
    changed = editions.c.published != func.coalesce(indexed.c.revision, 0)
    return connection.execute(query.where(changed, editions.c.kind == "daily").limit(limit)).all()


def index(
    connection: Connection, edition_id: int, revision: int, stories: Sequence[tuple[list[str], str]]
) -> None:
    """Each story is its terms in order, and the text that a search returns for it."""
    first = edition_id * _PLACES
    connection.execute(
        _full_text.delete().where(_full_text.c.rowid.between(first, first + _PLACES - 1))
    )
    sqlite = connection.dialect.name == "sqlite"
    term = "{term}" if sqlite else "'{term}':{place}"
    rows = [
        {
            "rowid": first + number,
            "terms": " ".join(term.format(term=t, place=n) for n, t in enumerate(terms, 1)),
            "story": story,
        }
        for number, (terms, story) in enumerate(stories[:_PLACES])
    ]
    if rows:
        terms = ":terms" if sqlite else "CAST(:terms AS tsvector)"
        insert = f"INSERT INTO full_text (rowid, terms, story) VALUES (:rowid, {terms}, :story)"
        connection.execute(text(insert), rows)
    put(connection, indexed, {"edition_id": edition_id}, revision=revision)


def find(
    connection: Connection,
    query: Query,
    briefings: Collection[str],
    *,
    since: date,
    now: datetime,
    limit: int,
) -> list[str]:
    """Newest first, and only from editions whose time to go out has come."""
    if connection.dialect.name == "sqlite":
        match, quote, then, either, both = "terms MATCH :query", '"', " + ", " OR ", " AND "
    else:
        match = "terms @@ CAST(:query AS tsquery)"
        quote, then, either, both = "'", " <-> ", " | ", " & "

    def one_of(phrases: Collection[Phrase]) -> str:
        spelled = (then.join(quote + term + quote for term in phrase) for phrase in phrases)
        return f"({either.join(spelled)})"

    rowid = _full_text.c.rowid
    newest = (
        select(rowid)
        .join_from(_full_text, editions, editions.c.id == rowid // _PLACES)
        .where(text(match).bindparams(query=both.join(map(one_of, query))))
        .where(editions.c.briefing.in_(briefings), editions.c.date >= since)
        .where(or_(editions.c.send_at.is_(None), editions.c.send_at <= now))
        .order_by(editions.c.date.desc(), rowid)
        .limit(limit)
    )
    # Sorting ids alone spares reading every story that has a common word.
    ids = connection.scalars(newest).all()
    stories = select(rowid, _full_text.c.story).where(rowid.in_(ids))
    by_id = dict(connection.execute(stories).all())
    return [by_id[found] for found in ids if found in by_id]
