"""What a run is asked to do."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from reporter.records import Record
from reporter.settings import Settings
from reporter.store.editions import EditionRow


class Job(Record):
    briefing: str
    date: date
    as_of: datetime
    redo: bool = False
    send_at: datetime | None = None
    folder: Path | None = None
    """Where the report goes, if not with the briefing's others."""
    sample: bool = False


@dataclass(frozen=True)
class Orders:
    """All that the child process knows. It comes down a pipe, since it holds secrets."""

    settings: Settings
    job: Job
    row: EditionRow
    scratch: Path
    deadline: float
    """When the parent will end it, on the monotonic clock, which processes share."""
    environment: dict[str, str]
    """The child may have been started before `.env` was read."""
