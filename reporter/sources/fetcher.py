"""The one way out to the web: deadlines, retries, redirects and a limit for each host."""

import asyncio
from base64 import b64encode
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

import httpx

from reporter import __version__
from reporter.errors import SourceError
from reporter.settings.fetch import Fetch
from reporter.sources.exchange import Locate, Wire
from reporter.sources.private_addresses import public_address
from reporter.sources.responses import RefusedError, Reply, explain
from reporter.sources.urls import is_web

T = TypeVar("T")
Permit = Callable[[httpx.URL], Awaitable[None]]
"""Raises SourceError for an address that must not be asked for."""

AGENT = "reporter"
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {AGENT}/{__version__}; self-hosted news briefing)",
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
}
_REDIRECTS = 8
_PAUSE = 0.2


@dataclass(frozen=True)
class _Errand:
    """What stays the same through a request's redirects."""

    headers: Mapping[str, str]
    home: httpx.URL
    quota: str
    permit: Permit | None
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

    def run_all(self, jobs: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
        """Unlike `asyncio.run`, this does not wait for a name look-up that was given up."""
        with closing(asyncio.new_event_loop()) as loop:
            loop.set_default_executor(ThreadPoolExecutor(32))
            self.ends = loop.time() + self._budget
            try:
                return [loop.run_until_complete(job) for job in list(map(loop.create_task, jobs))]
            finally:
                loop.run_until_complete(self._close())

    async def get(
        self,
        url: str,
        headers: Mapping[str, str] = {},
        *,
        home: str = "",
        quota: str = "",
        permit: Permit | None = None,
    ) -> Reply:
        """`home` is the address that the operator gave for this source, if there is one.

        Only its host may be private, and only its origin is sent a login or a token.
        Once a request on some `quota` is told to wait, the others on it are not sent.
        """
        clock = asyncio.timeout(self._fetch.timeout)
        try:
            async with asyncio.timeout_at(self.ends), clock:
                errand = _Errand(headers, httpx.URL(home), quota, permit, clock)
                return await self._follow(httpx.URL(url), errand)
        except TimeoutError:
            seconds = self._fetch.timeout if clock.expired() else self._budget
            raise SourceError(f"timed out after {seconds:.3g} s") from None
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
            if errand.permit:
                await errand.permit(url)
            async with self._place(url, errand.clock):
                reply = await self._within_quota(url, errand)
            if reply.status < 300 or reply.status == 304:
                return replace(reply, moved=permanent and hop > 0)
            permanent &= reply.status in (301, 308)
            url = url.join(reply.headers["location"])
        raise SourceError("too many redirects")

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
