"""Trying each source of a briefing, without storing anything."""

from datetime import UTC, datetime, timedelta
from typing import Any

from reporter.errors import SourceError
from reporter.records import Record
from reporter.settings import Briefing, Settings
from reporter.settings.sources import printable
from reporter.sources.fetcher import Fetcher
from reporter.sources.registry import sources_for
from reporter.sources.responses import RefusedError
from reporter.sources.source import AdvisedError, Round, Source


class Probe(Record):
    source: str
    entries: int = 0
    error: str = ""
    """Empty if the source could be read."""
    fix: str = ""


def probe_sources(settings: Settings, briefing: Briefing) -> list[Probe]:
    now = datetime.now(UTC)
    sources = sources_for(briefing.sources, Round(settings, now - timedelta(days=1), now))
    fetcher = Fetcher(settings.fetch, settings.run_timeout / 3)
    return fetcher.run_all(_probe(fetcher, printable(s.key), sources[s]) for s in sources)


async def _probe(fetcher: Fetcher, name: str, source: Source[Any]) -> Probe:
    try:
        return Probe(source=name, entries=len(await source.fetch(fetcher)))
    except SourceError as error:
        return Probe(source=name, error=str(error), fix=_fix(error))


def _fix(error: SourceError) -> str:
    if isinstance(error, AdvisedError):
        return error.fix
    if not isinstance(error, RefusedError):
        return "Check the address, the network and any proxy variables."
    if error.reply.status in (404, 410, 400, 422):
        return "Correct this source in the settings, or remove it."
    if error.retry_at or error.reply.status not in (401, 403):
        return "Try again later."
    return "The site refuses this client: check the login, or choose another source."
