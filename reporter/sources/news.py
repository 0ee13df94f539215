"""A briefing's news: into the store, and out of it."""

from datetime import datetime

from sqlalchemy import Connection

from reporter.records import Item
from reporter.settings import Briefing, Settings
from reporter.sources.polling import PollResult, poll
from reporter.sources.registry import sources_for
from reporter.sources.source import Round
from reporter.store import items
from reporter.store.database import Database


def refresh_news(
    db: Database, settings: Settings, briefing: Briefing, *, since: datetime, until: datetime
) -> PollResult:
    def keep(connection: Connection, name: str, listed: list[Item] | None) -> None:
        if listed is not None:
            items.save(connection, name, listed, until)

    sources = sources_for(briefing.news_sources, Round(settings, since, until))
    return poll(db, settings, sources, keep, until)


def stored_news(
    db: Database, briefing: Briefing, *, since: datetime, until: datetime, first: bool
) -> list[Item]:
    """What is new in the window, source by source. A `first` edition has nothing to catch up on."""
    with db.read() as connection:
        return [
            item.but(weight=source.weight, source=source.name or item.source)
            for source in briefing.news_sources
            for item in items.in_window(
                connection, source.key, since=since, until=until, first=first
            )
        ]
