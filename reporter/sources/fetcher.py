"""The one way out to the web: deadlines, retries, redirects and a limit for each host."""

import asyncio
from base64 import b64encode
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

import httpx
from protego import Protego

from reporter import __version__
from reporter.errors import SourceError
from reporter.settings.fetch import Fetch
from reporter.sources.exchange import Locate, Wire
from reporter.sources.parsing import parsed
from reporter.sources.private_addresses import public_address
from reporter.sources.responses import RefusedError, Reply, check_size, explain
from reporter.sources.urls import is_web

T = TypeVar("T")

AGENT = "reporter"
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {AGENT}/{__version__}; self-hosted news briefing)",
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
}
_REDIRECTS = 8
_PAUSE = 0.2
_ROBOTS_BYTES = 500 * 1024  # what RFC 9309 asks a crawler to read


@dataclass(frozen=True)
class _Errand:
    """What stays the same through a request's redirects."""

    headers: Mapping[str, str]
    home: httpx.URL
    quota: str
    obey_robots: bool
    clock: asyncio.Timeout


class Fetcher:
    """Serves one batch of requests, all of which end within `budget` seconds."""

    def __init__(self, fetch: Fetch, budget: float, locate: Locate = public_address) -> None:
        self._fetch, self._budget, self._wire = fetch, budget, Wire(fetch, locate)
        self.timeout = min(fetch.timeout, budget)
        # How long a request may hold up others, or wait to be tried again.
        self._patience = self.timeout / 4
        self._places: dict[tuple[str, int | None], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(fetch.per_host)
        )
        self._spent: dict[str, RefusedError] = {}
        self._rules: dict[str, asyncio.Task[Protego]] = {}

    def run_all(self, jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
        """Unlike `asyncio.run`, this does not wait for a name look-up that was given up."""
        with closing(asyncio.new_event_loop()) as loop:
            loop.set_default_executor(ThreadPoolExecutor(32))
            self.ends = loop.time() + self._budget
            try:
                return [loop.run_until_complete(job) for job in list(map(loop.create_task, jobs))]
            finally:
                loop.run_until_complete(self._close())

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[asyncio.Timeout]:
        """The time that one source has."""
        clock = asyncio.timeout(self._fetch.timeout)
        try:
            async with asyncio.timeout_at(self.ends), clock:
                yield clock
        except TimeoutError:
            seconds = self._fetch.timeout if clock.expired() else self._budget
            raise SourceError(f"timed out after {seconds:.3g} s") from None

    def check_size(self, size: int) -> None:
        check_size(size, self._fetch.max_bytes)

    async def get(
        self,
        url: str,
        headers: Mapping[str, str] = {},
        *,
        home: str = "",
        quota: str = "",
        obey_robots: bool = False,
    ) -> Reply:
        """`home` is the address that the operator gave for this source, if there is one.

        Only its host may be private, and only its origin is sent a login or a token.
        Once a request on some `quota` is told to wait, the others on it are not sent.
        """
        try:
            async with self.deadline() as clock:
                errand = _Errand(headers, httpx.URL(home), quota, obey_robots, clock)
                return await self._follow(httpx.URL(url), errand)
        except (httpx.TransportError, OSError) as error:
            raise SourceError(explain(error)) from None
        except (httpx.InvalidURL, ValueError):
            raise SourceError("the address or a header is not valid") from None

    async def _follow(self, url: httpx.URL, errand: _Errand) -> Reply:
        permanent = True
        for hop in range(_REDIRECTS + 1):
            if not is_web(url.scheme, url.netloc.decode().lower()):
                raise SourceError("it leads to something that is not an http(s) address")
            url = url.copy_with(userinfo=b"", fragment=None)
            if errand.obey_robots:
                await self._permit(url, errand.home)
            async with self._place(url, errand.clock):
                reply = await self._within_quota(url, errand)
            if reply.status < 300 or reply.status == 304:
                return replace(reply, moved=permanent and hop > 0)
            permanent &= reply.status in (301, 308)
            url = url.join(reply.headers["location"])
        raise SourceError("too many redirects")

    async def _permit(self, url: httpx.URL, home: httpx.URL) -> None:
        robots = str(url.join("/robots.txt"))
        if robots not in self._rules:
            self._rules[robots] = asyncio.create_task(self._robots(robots, home))
        if not (await asyncio.shield(self._rules[robots])).can_fetch(str(url), AGENT):
            raise SourceError("robots.txt forbids it")

    async def _robots(self, url: str, home: httpx.URL) -> Protego:
        """A missing file allows everything; one that cannot be had just now allows nothing."""
        try:
            body = (await self.get(url, home=str(home))).body
        except RefusedError as refusal:
            if refusal.reply.status >= 500 or refusal.reply.status == 429:
                raise
            body = b""
        rules = body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace")
        return await parsed(lambda: Protego.parse(rules), self.timeout)

    async def _within_quota(self, url: httpx.URL, errand: _Errand) -> Reply:
        if errand.quota in self._spent:
            raise self._spent[errand.quota]
        request = httpx.Request("GET", url, headers=_headers(url, errand.home, errand.headers))
        try:
            return await self._try_twice(request, trusted=url.host == errand.home.host)
        except RefusedError as refusal:
            if errand.quota and refusal.reply.status in (403, 429) and refusal.retry_at:
                self._spent[errand.quota] = refusal
            raise

    @asynccontextmanager
    async def _place(self, url: httpx.URL, clock: asyncio.Timeout) -> AsyncIterator[None]:
        """Queueing stops the source's clock, and a request that hangs gives up its place."""
        loop, places = asyncio.get_running_loop(), self._places[url.host, url.port]
        left = (clock.when() or 0) - loop.time()
        clock.reschedule(None)
        await places.acquire()
        clock.reschedule(loop.time() + left)
        release = cache(places.release)  # whichever comes first, and once
        overdue = loop.call_later(self._patience, release)
        try:
            yield
        finally:
            overdue.cancel()
            release()

    async def _try_twice(self, request: httpx.Request, trusted: bool) -> Reply:
        try:
            return await self._wire.send(request, trusted)
        except RefusedError as refusal:
            pause = refusal.pause(_PAUSE)
            if pause is None or pause > self._patience:
                raise
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            pause = _PAUSE
        await asyncio.sleep(pause)
        return await self._wire.send(request, trusted)

    async def _close(self) -> None:
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
        await self._wire.close()
        await asyncio.get_running_loop().shutdown_asyncgens()


def _headers(url: httpx.URL, home: httpx.URL, given: Mapping[str, str]) -> dict[str, str]:
    headers = {**_HEADERS, **given}
    if home.userinfo:
        login = b64encode(f"{home.username}:{home.password}".encode()).decode()
        headers.setdefault("Authorization", f"Basic {login}")
    if (url.host, url.port) != (home.host, home.port) or url.scheme not in (home.scheme, "https"):
        headers.pop("Authorization", None)
    return headers
