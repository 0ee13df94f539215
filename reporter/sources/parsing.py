"""Keeping a parser that meets junk from costing more than its own source."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from reporter.errors import SourceError

T = TypeVar("T")
log = logging.getLogger(__name__)


async def parsed(parse: Callable[[], T], seconds: float) -> T:
    """In a thread of its own, which nothing waits for once its time is up."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(parse())
        except SourceError as error:
            outcome.set_exception(error)
        except Exception:
            log.debug("A reply could not be parsed", exc_info=True)
            outcome.set_exception(SourceError("the reply is not in the expected format"))

    Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), seconds)
    except TimeoutError:
        raise SourceError("the reply took too long to parse") from None
