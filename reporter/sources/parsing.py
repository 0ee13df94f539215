"""Keeping a parser that meets junk from costing more than its own source."""

import asyncio
import logging
import re
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from reporter.errors import SourceError
from reporter.sources.responses import Reply

T = TypeVar("T")
log = logging.getLogger(__name__)

_LONG_BLANK = re.compile(rb"(?<!\s)\s{100,}")
_DECLARATION = re.compile(rb"\A.{0,200}?\?>")
_ENDLESS_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?<\?.{250}")
_ENTITY = re.compile(rb"<!ENTITY[^>]*")
_CHARSET = re.compile(rb"""(?:charset|encoding) ?= ?["']?([\w-]+)""", re.I)
_MOST_EXPANDED = 20_000_000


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


def mended(reply: Reply) -> bytes:
    """Without cut characters: for one of those, the parsers give up on the stated encoding."""
    body = reply.body
    stated = _CHARSET.search(reply.headers.get("content-type", "").encode() + b" " + body[:200])
    encoding = stated[1].decode().lower().replace("gb2312", "gb18030") if stated else "utf-8"
    try:
        readings = {name: body.decode(name, "replace") for name in ("utf-8", encoding)}
    except (LookupError, UnicodeError):
        return body
    encoding, text = min(readings.items(), key=lambda reading: reading[1].count("\ufffd"))
    cut = text.count("\ufffd")
    whole = len(text) - len(text.encode("ascii", "ignore")) - cut
    return text.encode(encoding, "replace") if 0 < cut <= whole and b"\0" not in body[:4] else body


def defused(xml: bytes) -> bytes:
    """Without what stalls feedparser's regular expressions, which no deadline can interrupt.

    They take minutes over a long run of blank lines, or a long first line full of `encoding=`.
    """
    xml = _DECLARATION.sub(b"\\g<0>\n", _LONG_BLANK.sub(b"\n\n", xml))
    if _ENDLESS_DECLARATION.match(xml):
        raise SourceError("the XML declaration is damaged")
    if max(map(len, _ENTITY.findall(xml)), default=0) * xml.count(b"&") > _MOST_EXPANDED:
        raise SourceError("the XML entities would expand to too much text")
    return xml
