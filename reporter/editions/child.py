"""The process in which the flow runs. Ending it is the one limit that stops a hung step.

It reads its orders from standard input, and writes a JSON line for each event to standard output.
"""

import importlib
import json
import logging
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable

from reporter.editions.job import Orders
from reporter.editions.publishing import report_folder
from reporter.errors import ReporterError
from reporter.monitoring import configure_logging, report_error, scrub, start_sentry
from reporter.resources import use_overrides
from reporter.store.database import Database
from reporter.writing.crewai_adapter.loading import load_crewai

log = logging.getLogger(__name__)

_MOST_RESERVE = 60


def main() -> None:
    events = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # CrewAI prints panels

    def tell(*event: object) -> None:
        events.write(json.dumps(event) + "\n")

    # Whatever needs no CrewAI is loaded while the parent is still getting the orders ready.
    importlib.import_module("reporter.editions.gathering")
    try:
        orders: Orders = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return  # The parent was killed.
    os.environ.update(orders.environment)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    row = orders.row
    configure_logging(orders.settings, run_id=f"{row.briefing}-{row.date}-{row.attempt}")
    start_sentry(orders.settings)
    use_overrides(orders.settings.overrides)
    try:
        _work(orders, tell)
    except Exception as error:
        report_error(error)
        known = isinstance(error, ReporterError)
        if not known:
            log.exception("The run failed")
        reason = scrub(str(error) if known else repr(error), orders.settings)
        tell("error", reason, getattr(error, "exit_code", 1))
    # All is committed, and tearing CrewAI down takes most of a second.
    events.close()
    os._exit(0)


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def _work(orders: Orders, tell: Callable[..., None]) -> None:
    settings, job = orders.settings, orders.job
    load_crewai(orders.scratch)
    from reporter.editions.flow import EditionFlow
    from reporter.editions.steps import Run

    left = orders.deadline - time.monotonic()
    run = Run(
        Database.open(settings),
        settings,
        orders.row,
        cutoff=job.as_of,
        folder=job.folder or report_folder(settings, job.briefing),
        sample=job.sample,
        # The rest is kept for extraction to finish in.
        model_seconds=left - min(_MOST_RESERVE, max(left / 4, 5)),
        progress=lambda step, event: tell(event, step),
    )
    EditionFlow(run).kickoff()
