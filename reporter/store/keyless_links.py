"""The first release mailed the links of a public archive with no key. These keep them working."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import Boolean, Column, Connection, Date, Table, Text, select

from reporter.store.schema import metadata

keyless_links = Table(
    "keyless_links",
    metadata,
    Column("briefing", Text, primary_key=True),
    # The last edition before the upgrade.
    Column("until", Date, nullable=False),
    # Null until the pages are first served, since only the settings can tell.
    Column("was_public", Boolean),
)
_c = keyless_links.c


def note_public(connection: Connection, briefings: Collection[str]) -> None:
    """Only the first call counts."""
    undecided = keyless_links.update().where(_c.was_public.is_(None))
    connection.execute(undecided.values(was_public=_c.briefing.in_(briefings)))


def were_mailed(connection: Connection, briefing: str, day: date) -> bool:
    query = select(_c.was_public).where(_c.briefing == briefing, _c.until >= day)
    return bool(connection.scalar(query))
