"""The one way out to the web: deadlines, retries, redirects and a limit for each host."""

import asyncio
from base64 import b64encode
from collections.abc import AsyncIterator, Coroutine, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

import httpx
from protego import Protego

from reporter import __version__
from reporter.errors import SourceError
from reporter.settings.fetch import Fetch
from reporter.sources.exchange import Locate, send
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
# Sources that hang stop counting, so up to four times as many connections may be open.
_SOURCES_AT_ONCE = 50
_ROBOTS_BYTES = 500 * 1024  # what RFC 9309 asks a crawler to read


@dataclass(frozen=True)
class _Errand:
    """What stays the same through a request's redirects."""

    headers: Mapping[str, str]
    home: httpx.URL
    quota: str
    spacing: float
    obey_robots: bool
    clock: asyncio.Timeout
    cookies: httpx.Cookies = field(default_factory=httpx.Cookies)
    """Some sites redirect to the same address until the cookie that they set comes back."""


class Fetcher:
    """Serves one batch of requests, all of which end within `budget` seconds."""

    def __init__(self, fetch: Fetch, budget: float, locate: Locate = public_address) -> None:
        self._fetch, self._budget, self._locate = fetch, budget, locate
        self.timeout = min(fetch.timeout, budget)
        # How long a request may hold up others, or wait to be tried again.
        self._patience = self.timeout / 4
        # Parsers share one processor anyway, and taking turns bounds their memory.
        self.parsing = asyncio.Semaphore(2)
        self._turns = asyncio.Semaphore(_SOURCES_AT_ONCE)
        self._places: dict[tuple[str, int | None, str], asyncio.Semaphore] = {}
        self._not_before: dict[str, float] = {}
        self._spent: dict[str, RefusedError] = {}
        self._rules: dict[str, asyncio.Task[Protego]] = {}

    def run_all(self, jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
        """Unlike `asyncio.run`, this does not wait for a name look-up that was given up."""
        with closing(asyncio.new_event_loop()) as loop:
            loop.set_default_executor(ThreadPoolExecutor(5 * _SOURCES_AT_ONCE))
            self.ends = loop.time() + self._budget
            try:
                return [loop.run_until_complete(job) for job in list(map(loop.create_task, jobs))]
            finally:
                loop.run_until_complete(self._close())

    def turn(self) -> AbstractAsyncContextManager[asyncio.TimerHandle]:
        """One source's place among those in hand, which bounds open connections and memory."""
        return self._holding(self._turns)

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
        spacing: float = 0,
        obey_robots: bool = False,
    ) -> Reply:
        """`home` is the address that the operator gave for this source, if there is one.

        Only its host may be private, and only its origin is sent a login or a token.
        Requests on one `quota` go one at a time, `spacing` seconds apart, and once one of them is
        told to wait the others are not sent.
        """
        try:
            async with self.deadline() as clock:
                errand = _Errand(headers, httpx.URL(home), quota, spacing, obey_robots, clock)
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
            async with self._place(url, errand):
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
        except SourceError as error:
            status = error.reply.status if isinstance(error, RefusedError) else 500
            if status >= 500 or status == 429:
                raise SourceError(f"robots.txt could not be read: {error}") from None
            body = b""
        # Whole lines only: the start of a path would allow or forbid more than the path does.
        kept = body if len(body) <= _ROBOTS_BYTES else body[:_ROBOTS_BYTES].rpartition(b"\n")[0]
        rules = kept.decode("utf-8-sig", "replace")
        return await parsed(lambda: Protego.parse(rules), self.timeout)

    async def _within_quota(self, url: httpx.URL, errand: _Errand) -> Reply:
        if errand.quota in self._spent:
            raise self._spent[errand.quota]
        headers = _headers(url, errand.home, errand.headers)
        request = httpx.Request("GET", url, headers=headers, cookies=errand.cookies)
        try:
            reply = await self._try_twice(request, errand)
        except RefusedError as refusal:
            if errand.quota and refusal.reply.status in (403, 429) and refusal.retry_at:
                self._spent[errand.quota] = refusal
            raise
        if "set-cookie" in reply.headers:
            errand.cookies.extract_cookies(
                httpx.Response(302, headers=reply.headers, request=request)
            )
        return reply

    @asynccontextmanager
    async def _place(self, url: httpx.URL, errand: _Errand) -> AsyncIterator[None]:
        """Queueing for a host stops the source's clock."""
        room = asyncio.Semaphore(1 if errand.quota else self._fetch.per_host)
        places = self._places.setdefault((url.host, url.port, errand.quota), room)
        loop, clock = asyncio.get_running_loop(), errand.clock
        left = (clock.when() or 0) - loop.time()
        clock.reschedule(None)
        async with self._holding(places):
            clock.reschedule(loop.time() + left)
            yield

    @asynccontextmanager
    async def _holding(self, places: asyncio.Semaphore) -> AsyncIterator[asyncio.TimerHandle]:
        """What hangs gives up its place, unless it cancels the timer."""
        await places.acquire()
        release = cache(places.release)  # whichever comes first, and once
        overdue = asyncio.get_running_loop().call_later(self._patience, release)
        try:
            yield overdue
        finally:
            overdue.cancel()
            release()

    async def _try_twice(self, request: httpx.Request, errand: _Errand) -> Reply:
        try:
            return await self._send(request, errand)
        except RefusedError as refusal:
            pause = refusal.pause(_PAUSE)
            if pause is None or max(pause, errand.spacing) > self._patience:
                raise
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            pause = _PAUSE
        await asyncio.sleep(pause)
        return await self._send(request, errand)

    async def _send(self, request: httpx.Request, errand: _Errand) -> Reply:
        trusted = self._fetch.allow_private or request.url.host == errand.home.host
        now = asyncio.get_running_loop().time
        await asyncio.sleep(self._not_before.get(errand.quota, 0) - now())
        try:
            return await send(request, self._fetch.max_bytes, None if trusted else self._locate)
        finally:
            self._not_before[errand.quota] = now() + errand.spacing

    async def _close(self) -> None:
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
        await asyncio.get_running_loop().shutdown_asyncgens()


def _headers(url: httpx.URL, home: httpx.URL, given: Mapping[str, str]) -> dict[str, str]:
    headers = {**_HEADERS, **given}
    if home.userinfo:
        login = b64encode(f"{home.username}:{home.password}".encode()).decode()
        headers.setdefault("Authorization", f"Basic {login}")
    if (url.host, url.port) != (home.host, home.port) or url.scheme not in (home.scheme, "https"):
        headers.pop("Authorization", None)
    return headers
