"""What is due, from the clock and the latest edition alone. Nothing here does I/O."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from cronsim import CronSim

from reporter.editions.lifecycle import needs_run
from reporter.errors import UsageError
from reporter.records import Kind, Record
from reporter.settings import Briefing, Settings
from reporter.store.editions import EditionRow

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
_TOO_LATE_TO_READ, _TIME_TO_READ = timedelta(minutes=5), timedelta(minutes=30)
# More than the longest lead, lateness or clock change.
_LOOK_BACK = timedelta(days=2)


class Issue(NamedTuple):
    """One edition on the schedule. Times are UTC, so that sums cross clock changes."""

    date: date
    start: datetime
    send_at: datetime


class Job(Record):
    """An edition to make."""

    briefing: str
    kind: Kind = "daily"
    date: date
    as_of: datetime
    redo: bool = False
    force: bool = False
    """Redo it even over an editor's changes, and start it even if it looks like a renaming."""
    belated: bool = False
    """A redo on a later day, which is not for those who have joined since."""
    send_at: datetime | None = None
    folder: Path | None = None
    """Where the report goes, if not with the briefing's others."""
    sample: bool = False


def jobs_for(
    settings: Settings, name: str | None, as_of: datetime, redo: bool = False, kind: Kind = "daily"
) -> list[Job]:
    """For that briefing, or for all that make that kind. A time with no zone is the briefing's."""
    jobs = []
    making = [key for key, briefing in settings.briefings.items() if kind in briefing.kinds]
    for key in [settings.briefing_named(name)] if name else making or settings.briefings:
        zone = settings.briefings[key].zone
        moment = as_of.replace(tzinfo=as_of.tzinfo or zone)
        day = moment.astimezone(zone).date()
        jobs.append(Job(briefing=key, kind=kind, date=day, as_of=moment.astimezone(UTC), redo=redo))
    return jobs


def redone(job: Job, latest: EditionRow | None) -> Job:
    """A review stands for a week, so a redo on a later day is of that review and its days."""
    if job.redo and job.kind == "weekly" and latest and 0 < (job.date - latest.date).days < 7:
        return job.but(
            date=latest.date, as_of=latest.cutoff or job.as_of, belated=bool(latest.published)
        )
    return job


def in_order(job: Job, briefing: Briefing, published: EditionRow | None, now: datetime) -> Job:
    """Refuses an edition in the future, or before the latest published one."""
    if job.date > now.astimezone(briefing.zone).date():
        raise UsageError(f"{job.briefing}: {job.date} is in the future. Preview it with --dry-run.")
    if published and job.date < published.date:
        ahead = is_ahead(published, briefing, now)
        raise UsageError(
            f"{job.briefing}: {job.date} is before the latest edition, of {published.date}. "
            + (how_to_discard(published) if ahead else "Preview it with --dry-run.")
        )
    # A cut-off later today would lose what is published until then.
    return job.but(as_of=min(job.as_of, now))


def is_ahead(row: EditionRow, briefing: Briefing, now: datetime) -> bool:
    """Whether it was made on a day yet to come. The clock was wrong then, or is wrong now."""
    return row.date > now.astimezone(briefing.zone).date() and (row.cutoff or row.updated) > now


def how_to_discard(row: EditionRow) -> str:
    return (
        "Check this machine's clock. If it is right now, "
        f"`reporter discard {row.date} {row.options}` deletes that edition."
    )


def slots(briefing: Briefing, first: date) -> Iterator[Issue]:
    """From that local date on.

    The crontab is read on a calendar with no zone, so no clock change can skip or repeat a date.
    A repeated time then means its first occurrence, and a skipped one moves with the clocks.
    """
    eve = datetime.combine(first, time()) - timedelta(seconds=1)
    for local in CronSim(briefing.schedule, eve):
        send_at = local.replace(tzinfo=briefing.zone).astimezone(UTC)
        yield Issue(local.date(), send_at - timedelta(minutes=briefing.lead_minutes), send_at)


def _around(briefing: Briefing, now: datetime) -> Iterator[Issue]:
    return slots(briefing, now.astimezone(briefing.zone).date() - _LOOK_BACK)


def next_run(briefing: Briefing, now: datetime) -> datetime:
    """When the next edition starts to be made, in the briefing's zone."""
    start = next(slot.start for slot in _around(briefing, now) if slot.start > now)
    return start.astimezone(briefing.zone)


def open_slot(briefing: Briefing, now: datetime) -> Issue | None:
    """The latest slot that has started, unless it is too late for it. Never a backlog."""
    latest = None
    for slot in _around(briefing, now):
        if slot.start > now:
            break
        latest = slot
    in_time = latest and now <= latest.send_at + timedelta(hours=briefing.late_hours)
    return latest if in_time else None


def due(briefing: Briefing, latest: EditionRow | None, now: datetime) -> Issue | None:
    """The slot to make now, given the newest edition that counts."""
    slot = open_slot(briefing, now)
    if slot is None or latest is None or latest.date < slot.date:
        return slot
    if latest.date > slot.date or not needs_run(latest):
        return None
    # Its run died or is another replica's, which the lock decides; or it was tried before its time,
    # perhaps by a clock that was ahead.
    if latest.state == "making" or not slot.start <= latest.updated <= now:
        return slot
    if latest.state == "empty":
        return None
    return slot if now >= latest.updated + backoff(latest.failures) else None


def send_by(briefing: Briefing, row: EditionRow) -> datetime:
    """When that edition stops waiting. A time before the schedule's means the next morning."""
    assert briefing.send_by
    scheduled = next(slots(briefing, row.date)).send_at.astimezone(briefing.zone).time()
    overnight = timedelta(days=briefing.send_by < scheduled)
    limit = datetime.combine(row.date + overnight, briefing.send_by, briefing.zone)
    if row.started and row.started > limit - _TOO_LATE_TO_READ:
        return (row.started + _TIME_TO_READ).astimezone(briefing.zone)
    return limit


def backoff(failures: int) -> timedelta:
    doublings = min(max(failures - 1, 0), 10)
    return min(FIRST_RETRY * (1 << doublings), LONGEST_RETRY)
