"""The full text behind links, where the site allows it and it comes in time."""

import asyncio
import logging
import warnings
from collections.abc import Iterable

import httpx
from protego import Protego

from reporter.errors import SourceError
from reporter.settings.fetch import Fetch
from reporter.settings.sources import printable
from reporter.sources.fetcher import AGENT, Fetcher
from reporter.sources.parsing import parsed
from reporter.sources.plain_text import paragraphs
from reporter.sources.responses import RefusedError

log = logging.getLogger(__name__)
# Importing trafilatura warns about its own downloader, which is never used.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_PAGE_BYTES = 4_000_000
_ROBOTS_BYTES = 500 * 1024  # what RFC 9309 asks a crawler to read
_TEXT_LENGTH = 20_000
# Less is a consent wall, a paywall's teaser or a page that needs scripts.
_LEAST_BYTES = 300


def read_articles(urls: Iterable[str], fetch: Fetch) -> dict[str, str]:
    """Text by link, for those that could be read within `fetch.timeout`, all told."""
    pages = {url: url.partition("#")[0] for url in urls}
    if not pages:
        return {}
    limits = fetch.model_copy(update={"max_bytes": min(fetch.max_bytes, _PAGE_BYTES)})
    fetcher = Fetcher(limits, fetch.timeout)
    distinct = list(dict.fromkeys(pages.values()))
    texts = dict(zip(distinct, fetcher.run_all(map(_Reader(fetcher).read, distinct)), strict=True))
    return {url: texts[page] for url, page in pages.items() if texts[page]}


class _Reader:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._rules: dict[str, asyncio.Task[Protego]] = {}
        # One page at a time bounds the memory, and the work left running at the deadline.
        self._extracting = asyncio.Lock()

    async def read(self, url: str) -> str:
        try:
            reply = await self._fetcher.get(url, {"Accept": "text/html"}, permit=self._permit)
            if "html" not in reply.headers.get("content-type", "html").lower():
                raise SourceError("it is not a web page")
            async with asyncio.timeout_at(self._fetcher.ends), self._extracting:
                return await parsed(lambda: _extract(reply.body), self._fetcher.timeout)
        except (SourceError, TimeoutError) as error:
            log.info("Not reading %s: %s", printable(url), str(error) or "out of time")
            return ""

    async def _permit(self, url: httpx.URL) -> None:
        robots = str(url.join("/robots.txt"))
        if robots not in self._rules:
            self._rules[robots] = asyncio.create_task(self._robots(robots))
        if not (await asyncio.shield(self._rules[robots])).can_fetch(str(url), AGENT):
            raise SourceError("robots.txt forbids it")

    async def _robots(self, url: str) -> Protego:
        """A missing file allows everything; one that cannot be had just now allows nothing."""
        try:
            body = (await self._fetcher.get(url)).body
        except RefusedError as refusal:
            if refusal.reply.status >= 500 or refusal.reply.status == 429:
                raise
            body = b""
        rules = body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace")
        return await parsed(lambda: Protego.parse(rules), self._fetcher.timeout)


def _extract(page: bytes) -> str:
    import trafilatura

    # The second opinions of other extractors double the time, and most pages need none.
    for fast in (True, False):
        found = trafilatura.extract(page, fast=fast, include_comments=False, include_tables=False)
        text = paragraphs((found or "").replace("\n", "\n\n"), _TEXT_LENGTH)
        if len(text.encode()) >= _LEAST_BYTES:
            return text
    raise SourceError("the page holds no article")
