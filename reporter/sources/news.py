"""A briefing's news: into the store, and out of it."""

from datetime import datetime

from sqlalchemy import Connection

from reporter.records import Item
from reporter.settings import Briefing, Settings
from reporter.settings.sources import source_names
from reporter.sources.arxiv import arxiv
from reporter.sources.feeds import feed
from reporter.sources.hacker_news import hacker_news
from reporter.sources.polling import PollResult, poll
from reporter.sources.source import Source
from reporter.store import items
from reporter.store.database import Database

__all__ = ["PollResult", "news_sources", "refresh_news", "stored_news"]


def news_sources(
    settings: Settings, briefing: Briefing, since: datetime, until: datetime
) -> list[Source[Item]]:
    sources = [feed(each.url) for each in briefing.feeds]
    if briefing.hacker_news:
        sources.append(hacker_news(settings.endpoints.hacker_news, since, until))
    if briefing.arxiv:
        sources.append(arxiv(settings.endpoints.arxiv, briefing.arxiv))
    return sources


def refresh_news(
    db: Database, settings: Settings, briefing: Briefing, *, since: datetime, until: datetime
) -> PollResult:
    def keep(connection: Connection, name: str, listed: list[Item] | None) -> None:
        if listed is not None:
            items.save(connection, name, listed, until)

    return poll(db, settings, news_sources(settings, briefing, since, until), keep, until)


def stored_news(
    db: Database, briefing: Briefing, *, since: datetime, until: datetime, first: bool
) -> list[Item]:
    """What is new in the window, source by source. A `first` edition has nothing to catch up on."""
    chosen = {
        each.url: {"weight": each.weight} | ({"source": each.name} if each.name else {})
        for each in briefing.feeds
    }
    with db.read() as connection:
        return [
            item.but(**chosen.get(name, {}))
            for name in source_names(briefing)
            for item in items.in_window(connection, name, since=since, until=until, first=first)
        ]
