"""A briefing's news: how each kind of source is read, into the store and out of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection

from reporter.records import Item
from reporter.settings import Briefing, Settings
from reporter.settings import sources as kinds
from reporter.sources import commands, feeds, mailbox, pages, projects
from reporter.sources.polling import PollResult, Round, Source, poll
from reporter.store import items, receipts
from reporter.store import sources as store
from reporter.store.database import Database

# To add a kind, give it a setting, a `Source` and a line here. Polling, health and `doctor` follow.
KINDS: dict[type[kinds.SourceSetting], Callable[[Any, Round], Source[Any]]] = {
    kinds.Feed: lambda setting, _: feeds.feed(setting.url),
    kinds.WebPage: lambda setting, _: pages.page(setting),
    kinds.Mailbox: mailbox.Folder,
    kinds.Command: lambda setting, _: commands.Program(setting),
    kinds.HackerNews: feeds.hacker_news,
    kinds.Arxiv: feeds.arxiv,
    **projects.GITHUB,
}


def sources_for(
    named: Iterable[kinds.SourceSetting], round_: Round
) -> dict[kinds.SourceSetting, Source[Any]]:
    return {setting: KINDS[type(setting)](setting, round_) for setting in named}


def refresh_news(
    db: Database, settings: Settings, briefing: Briefing, *, since: datetime, until: datetime
) -> PollResult:
    sources = sources_for(briefing.news_sources, Round(settings, since, until, db))
    return poll(
        db, settings, sources, partial(items.save, now=until, named=_named(settings)), until
    )


def collect(db: Database, settings: Settings, names: Sequence[str], *, due: bool) -> PollResult:
    """One round between editions: of every source of these briefings, or of those that are due."""
    now = datetime.now(UTC)
    briefings = [settings.briefings[name] for name in names]
    with db.read() as connection:
        starts = [receipts.window(connection, name, date.max, now).since for name in names]
        named = {source.key: source for each in briefings for source in each.news_sources}
        wanted = store.due(connection, settings, named.values(), now) if due else named.values()

    every = _named(settings)

    def keep(connection: Connection, key: str, listed: list[Item] | None) -> None:
        # The time of storing, lest an edition that began meanwhile close its window over these.
        items.save(connection, key, listed, datetime.now(UTC), every)

    sources = sources_for(wanted, Round(settings, min(starts), now, db))
    results = [poll(db, settings, sources, keep, now)]
    for briefing, since in zip(briefings, starts, strict=True):
        if briefing.github.wanted and not due:
            _, polled = projects.gather_projects(db, settings, briefing, since=since, until=now)
            results.append(polled)
    return PollResult(
        answered=sum(result.answered for result in results),
        failures=tuple(failure for result in results for failure in result.failures),
    )


def each_stored(
    db: Database, briefing: Briefing, *, since: datetime, until: datetime, first: bool
) -> Iterator[Item]:
    """What is new in the window, source by source and newest first, with one source in memory.

    A `first` edition has nothing to catch up on.
    """
    with db.read() as connection:
        for source in briefing.news_sources:
            found = items.in_window(connection, source.key, since=since, until=until, first=first)
            yield from (items.credited(item, source) for item in found)


def _named(settings: Settings) -> set[str]:
    return {store.digest(one.key) for each in settings.briefings.values() for one in each.sources}
