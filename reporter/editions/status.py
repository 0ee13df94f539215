"""How the briefings stand, as the database tells it."""

from datetime import date, datetime
from typing import Any, Literal

from sqlalchemy import Connection

from reporter.editions.schedule import next_run
from reporter.monitoring import scrub
from reporter.records import Kind, Record, State, Usage
from reporter.settings import Settings
from reporter.store import checkpoints, editions, outbox, sources
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.outbox import MailCounts
from reporter.store.sources import SourceHealth


class Cost(Record):
    amount: float
    currency: str


class EditionStatus(Record):
    date: date
    state: State
    reason: str
    written_by: Literal["model", "extraction"] | None
    stand_ins: dict[str, str]
    items: int
    stories: int
    step_seconds: dict[str, float]
    llm: Usage
    cost: Cost | None
    """At today's `llm.prices`."""
    mail: MailCounts


class WeeklyStatus(Record):
    next_run: datetime | None
    """None where reviews are made only by hand."""
    last_published: datetime | None
    editions: list[EditionStatus]


class BriefingStatus(Record):
    briefing: str
    next_run: datetime
    last_published: datetime | None
    editions: list[EditionStatus]
    """Newest first."""
    sources: list[SourceHealth]
    weekly: WeeklyStatus | None = None


class Status(Record):
    briefings: list[BriefingStatus]
    owed: int
    """Mail and chat of every kind that has yet to leave."""


def read_status(db: Database, settings: Settings, now: datetime, *, limit: int = 7) -> Status:
    with db.read() as connection:
        briefings = [_briefing(connection, settings, key, now, limit) for key in settings.briefings]
        return Status(briefings=briefings, owed=outbox.owed(connection))


def _briefing(
    connection: Connection, settings: Settings, name: str, now: datetime, limit: int
) -> BriefingStatus:
    briefing = settings.briefings[name]

    def history(kind: Kind) -> dict[str, Any]:
        published = editions.last_published(connection, name, kind=kind)
        recent = editions.recent(connection, name, limit=limit, kind=kind)
        return {
            "next_run": next_run(briefing.timed_for(kind), now) if kind in briefing.kinds else None,
            "last_published": published.updated if published else None,
            "editions": [_edition(connection, settings, row) for row in recent],
        }

    weekly = WeeklyStatus(**history("weekly"))
    return BriefingStatus(
        briefing=name,
        weekly=weekly if weekly.next_run or weekly.editions else None,
        sources=sources.health(connection, briefing),
        **history("daily"),
    )


def _edition(connection: Connection, settings: Settings, row: EditionRow) -> EditionStatus:
    edition = editions.read(connection, row.id, row.revision) if row.revision else None
    usage = checkpoints.usage(connection, row.id)
    cost = None
    if prices := settings.llm and settings.llm.prices:
        amount = prices.cost(usage.input_tokens, usage.output_tokens)
        cost = Cost(amount=amount, currency=prices.currency)
    return EditionStatus(
        date=row.date,
        state=row.state,
        reason=scrub(row.reason, settings),
        written_by=edition.written_by if edition else None,
        stand_ins=edition.stand_ins if edition else {},
        items=row.items,
        stories=len(edition.stories) if edition else 0,
        step_seconds=checkpoints.step_times(connection, row),
        llm=usage,
        cost=cost,
        mail=outbox.tally(connection, row.id),
    )
