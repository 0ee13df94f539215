"""The full text behind links, where the site allows it and it comes in time."""

import asyncio
import logging
import warnings
from collections.abc import Iterable

from reporter.errors import SourceError
from reporter.settings.fetch import Fetch
from reporter.settings.sources import printable
from reporter.sources.fetcher import Fetcher
from reporter.sources.parsing import parsed
from reporter.sources.plain_text import paragraphs

log = logging.getLogger(__name__)
# Importing trafilatura warns about its own downloader, which is never used.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_PAGE_BYTES = 4_000_000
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
        # One page at a time bounds the memory, and the work left running at the deadline.
        self._extracting = asyncio.Lock()

    async def read(self, url: str) -> str:
        try:
            reply = await self._fetcher.get(url, {"Accept": "text/html"}, obey_robots=True)
            if "html" not in reply.headers.get("content-type", "html").lower():
                raise SourceError("it is not a web page")
            async with asyncio.timeout_at(self._fetcher.ends), self._extracting:
                return await parsed(lambda: _extract(reply.body), self._fetcher.timeout)
        except (SourceError, TimeoutError) as error:
            log.info("Not reading %s: %s", printable(url), str(error) or "out of time")
            return ""


def _extract(page: bytes) -> str:
    import trafilatura

    # The second opinions of other extractors double the time, and most pages need none.
    for fast in (True, False):
        found = trafilatura.extract(page, fast=fast, include_comments=False, include_tables=False)
        text = paragraphs((found or "").replace("\n", "\n\n"), _TEXT_LENGTH)
        if len(text.encode()) >= _LEAST_BYTES:
            return text
    raise SourceError("the page holds no article")
