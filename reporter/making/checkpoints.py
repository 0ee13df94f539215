"""What the steps of a run hand on, and keep for a rerun and for `reporter explain`."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar

from pydantic import Field

from reporter.making.child import Progress
from reporter.records import (
    Addition,
    Call,
    Edition,
    Mark,
    Picks,
    Project,
    Ranking,
    Record,
    SourceFailure,
)
from reporter.store import actions, checkpoints, editions
from reporter.store.actions import Action
from reporter.store.database import Database
from reporter.store.editions import EditionRow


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


# An edition's finished work. Running the flow again finds it here instead of redoing it.

R = TypeVar("R", bound=Record)


class Checkpoints:
    """Also the gateway's ledger."""

    def __init__(self, db: Database, row: EditionRow, progress: Progress | None = None) -> None:
        self._db, self._row = db, row
        self._progress = progress or (lambda *_: None)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        self._progress(name, "started")
        began = time.monotonic()
        yield
        with self._db.write() as connection:
            checkpoints.time_step(connection, self._row, name, time.monotonic() - began)
        self._progress(name, "done")

    def kept(self, name: str, shape: type[R], inputs: object, make: Callable[[], R]) -> R:
        """What came from the outside world, made once, so that a rerun's prompts are the same."""
        digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
        with self._db.read() as connection:
            stored = checkpoints.result(connection, self._row, name, digest)
        if stored is not None:
            return shape.model_validate_json(stored)
        made = make()
        self.keep(name, made, digest)
        return made

    def keep(self, name: str, result: Record, digest: str = "") -> None:
        with self._db.write() as connection:
            checkpoints.keep_result(connection, self._row, name, digest, result.model_dump_json())

    def read(self, name: str, shape: type[R]) -> R | None:
        with self._db.read() as connection:
            stored = checkpoints.result(connection, self._row, name)
        return None if stored is None else shape.model_validate_json(stored)

    def find(self, key: str) -> Call | None:
        with self._db.read() as connection:
            return checkpoints.find_call(connection, self._row, key)

    def add(self, call: Call) -> None:
        with self._db.write() as connection:
            checkpoints.add_call(connection, self._row, call)


class Explanation(Record):
    """An edition's current revision, and what is still stored of the run that made it."""

    row: EditionRow
    edition: Edition | None
    news: News | None
    picks: Picks
    calls: list[Call]
    actions: list[Action]
    dry_run: bool = False


def explanation(db: Database, row: EditionRow) -> Explanation:
    with db.read() as connection:
        written = editions.as_written(connection, row)
        edition = editions.read(connection, row.id, row.revision) if row.revision else None
        calls = checkpoints.calls_of(connection, written)
        done = actions.of(connection, row.id)
    kept = Checkpoints(db, written)
    news, picks = kept.read("news", News), kept.read("picks", Picks) or Picks()
    return Explanation(row=row, edition=edition, news=news, picks=picks, calls=calls, actions=done)
