"""Killing `reporter once` at a chosen moment, and checking what running it again comes to."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress

from sqlalchemy import func, select

from reporter.store import checkpoints, editions
from reporter.store.database import Database

READERS = [f"reader{n}@example.com" for n in range(12)]
CONNECTIONS = 2


def prepare(world):
    world.use_model()
    world.briefing["recipients"] = READERS
    world.config["smtp"] = world.mail.settings(connections=CONNECTIONS, per_second=40)


def kill_when(world, due, *, delay=0.0, parent_only=False):
    """Whether it was still running when `due()` came true."""
    command = [sys.executable, "-m", "reporter", *world.once_arguments()]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        while process.poll() is None and not due():
            time.sleep(0.002)
        time.sleep(delay)
        with suppress(ProcessLookupError):
            (os.kill if parent_only else os.killpg)(process.pid, signal.SIGKILL)
    return process.returncode == -signal.SIGKILL


def finished_calls(world):
    with closing(Database.open(world.settings)) as db, db.read() as connection:
        rows = editions.recent(connection, "ai")
        return [
            call for row in rows for call in checkpoints.calls_of(connection, row) if call.usable
        ]


def check_recovery(world, kills=1):
    """Returns how many readers got the mail twice."""
    finished = {json.dumps(call.messages) for call in finished_calls(world)}
    before = len(world.model.questions)
    done = subprocess.run(
        [sys.executable, "-m", "reporter", *world.once_arguments()], capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()

    again = {json.dumps(asked.body["messages"]) for asked in world.model.questions[before:]}
    assert not finished & again, "a finished model call was repeated"
    agents = Counter(call.agent for call in finished_calls(world))
    assert (agents["news_researcher"], agents["analyst"], agents["writer"]) == (1, 1, 2), agents
    with closing(Database.open(world.settings)) as db, db.read() as connection:
        assert connection.scalar(select(func.count()).select_from(editions.revisions)) == 1
    assert set(world.mail.recipients) == set(READERS), "somebody was skipped"
    doubled = len(world.mail.received) - len(READERS)
    assert doubled <= CONNECTIONS * kills
    assert len({mail.message["Message-ID"] for mail in world.mail.received}) == len(READERS)
    return doubled
