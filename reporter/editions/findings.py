"""What the steps of a run hand on, and keep for a rerun and for `reporter explain`."""

from datetime import datetime

from pydantic import Field

from reporter.records import Addition, Mark, Project, Ranking, Record, SourceFailure


class Cutoff(Record):
    at: datetime


class Answered(Record):
    answered: int = 0
    failures: tuple[SourceFailure, ...] = ()


class News(Answered, Ranking):
    items: int = 0
    marks: tuple[Mark, ...] = ()
    """Those in force, newest first."""
    added: tuple[Addition, ...] = ()


class Projects(Answered):
    found: tuple[Project, ...] = ()
    candidates: tuple[Project, ...] = ()


class Articles(Record):
    texts: dict[str, str] = Field(default_factory=dict)
