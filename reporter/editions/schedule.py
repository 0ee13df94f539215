"""What is due, from the clock and the latest edition alone. Nothing here does I/O."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from cronsim import CronSim

from reporter.settings import Briefing
from reporter.store.editions import EditionRow

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
# More than the longest lead, lateness or clock change.
_LOOK_BACK = timedelta(days=2)


class Slot(NamedTuple):
    """One edition on the schedule. Times are UTC, so that sums cross clock changes."""

    date: date
    start: datetime
    send_at: datetime


def slots(briefing: Briefing, first: date) -> Iterator[Slot]:
    """From that local date on.

    The crontab is read on a calendar with no zone, so no clock change can skip or repeat a date.
    A repeated time then means its first occurrence, and a skipped one moves with the clocks.
    """
    eve = datetime.combine(first, time()) - timedelta(seconds=1)
    for local in CronSim(briefing.schedule, eve):
        send_at = local.replace(tzinfo=briefing.zone).astimezone(UTC)
        yield Slot(local.date(), send_at - timedelta(minutes=briefing.lead_minutes), send_at)


def _around(briefing: Briefing, now: datetime) -> Iterator[Slot]:
    return slots(briefing, now.astimezone(briefing.zone).date() - _LOOK_BACK)


def next_run(briefing: Briefing, now: datetime) -> datetime:
    """When the next edition starts to be made, in the briefing's zone."""
    start = next(slot.start for slot in _around(briefing, now) if slot.start > now)
    return start.astimezone(briefing.zone)


def open_slot(briefing: Briefing, now: datetime) -> Slot | None:
    """The latest slot that has started, unless it is too late for it. Never a backlog."""
    latest = None
    for slot in _around(briefing, now):
        if slot.start > now:
            break
        latest = slot
    in_time = latest and now <= latest.send_at + timedelta(hours=briefing.late_hours)
    return latest if in_time else None


def due(
    briefing: Briefing, latest: EditionRow | None, now: datetime, *, unfinished: bool
) -> Slot | None:
    """The slot to make now, given the newest edition and whether that one needs another run."""
    slot = open_slot(briefing, now)
    if slot is None or latest is None or latest.date < slot.date:
        return slot
    if latest.date > slot.date or not unfinished:
        return None
    # Its run died or is another replica's, which the lock decides; or it was tried before its time.
    if latest.state == "making" or latest.updated < slot.start:
        return slot
    if latest.state == "empty":
        return None
    return slot if now >= latest.updated + backoff(latest.failures) else None


def backoff(failures: int) -> timedelta:
    doublings = min(max(failures - 1, 0), 10)
    return min(FIRST_RETRY * (1 << doublings), LONGEST_RETRY)
