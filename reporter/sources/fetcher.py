"""The one way out to the web: deadlines, retries, redirects, sizes and private addresses."""

import asyncio
import logging
import socket
import ssl
import zlib
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, closing
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from threading import Thread
from typing import Any, TypeVar

import httpx
from protego import Protego

from reporter import __version__, http_client
from reporter.errors import SourceError
from reporter.http_client import BadProxyError, retry_after
from reporter.settings.sections import Fetch
from reporter.sources.plain_text import decoded
from reporter.sources.urls import is_web

T = TypeVar("T")
log = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(days=7)
_TRANSIENT = (408, 500, 502, 503, 504)

_NAT64 = ip_network("64:ff9b::/96")
_UNICAST = ip_network("2000::/3")
# Python's own list lacks these in some of its releases, or altogether (Azure's host agent).
_ALSO_LOCAL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))

AGENT = "reporter"
_HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {AGENT}/{__version__}; self-hosted news briefing)",
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
}
_PACKED = ("gzip", "x-gzip", "deflate")
_REDIRECTS = 8
_PAUSE = 0.2
# Sources that hang stop counting, so up to four times as many connections may be open.
_SOURCES_AT_ONCE = 50
_ROBOTS_BYTES = 500 * 1024  # what RFC 9309 asks a crawler to read


@dataclass(frozen=True)
class Errand:
    """How to ask, which stays the same through a request's redirects."""

    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    home: str = field(default="", repr=False)
    """The operator's address for the source: its host alone may be private, or be sent a login."""
    quota: str = ""
    """Requests on one quota go one at a time, and all stop when one of them is told to wait."""
    spacing: float = 0
    """Seconds between the requests on that quota."""
    obeys_robots: bool = False


@dataclass(frozen=True)
class Reply:
    url: str
    """Where it came from in the end, without any login."""
    status: int
    headers: httpx.Headers
    body: bytes
    moved: bool = False
    """Only permanent redirects led to `url`."""

    @property
    def text(self) -> str:
        return decoded(self.body, self.headers.get("content-type"))


class RefusedError(SourceError):
    """The server answered with an error."""

    def __init__(self, reply: Reply, reason: str = "") -> None:
        super().__init__(reason or f"HTTP {reply.status}")
        self.reply = reply
        self.retry_at = _retry_at(reply, datetime.now(UTC))

    def pause(self, usual: float) -> float | None:
        """Seconds until another try makes sense; None if it makes none."""
        if self.retry_at:
            return (self.retry_at - datetime.now(UTC)).total_seconds()
        return usual if self.reply.status in _TRANSIENT else None


class Fetcher:
    """Serves one batch of requests, all of which end within `budget` seconds."""

    def __init__(self, fetch: Fetch, budget: float) -> None:
        self._fetch, self._budget = fetch, budget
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
        if size > (limit := self._fetch.max_bytes):
            raise SourceError(f"the reply is larger than {limit:,} bytes (fetch.max_bytes)")

    async def parsed(self, parse: Callable[[], T]) -> T:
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
            return await asyncio.wait_for(asyncio.wrap_future(outcome), self.timeout)
        except TimeoutError:
            raise SourceError("the reply took too long to parse") from None

    async def get(self, url: str, errand: Errand) -> Reply:
        try:
            async with self.deadline() as clock:
                return await self._follow(httpx.URL(url), errand, clock)
        except (httpx.TransportError, OSError) as error:
            raise SourceError(explain(error)) from None
        except (httpx.InvalidURL, ValueError):
            raise SourceError("the address or a header is not valid") from None

    async def _follow(self, url: httpx.URL, errand: Errand, clock: asyncio.Timeout) -> Reply:
        # Some sites redirect to the same address until the cookie that they set comes back.
        cookies, permanent = httpx.Cookies(), True
        for hop in range(_REDIRECTS + 1):
            if not is_web(url.scheme, url.netloc.decode().lower()):
                raise SourceError("it leads to something that is not an http(s) address")
            url = url.copy_with(userinfo=b"", fragment=None)
            if errand.obeys_robots:
                await self._permit(url, errand.home)
            request = httpx.Request("GET", url, headers=_headers(url, errand), cookies=cookies)
            async with self._place(url, errand.quota, clock):
                reply = await self._within_quota(request, errand)
            if reply.status < 300 or reply.status == 304:
                return replace(reply, moved=permanent and hop > 0)
            cookies.extract_cookies(httpx.Response(302, headers=reply.headers, request=request))
            permanent &= reply.status in (301, 308)
            url = url.join(reply.headers["location"])
        raise SourceError("too many redirects")

    async def _permit(self, url: httpx.URL, home: str) -> None:
        robots = str(url.join("/robots.txt"))
        if robots not in self._rules:
            self._rules[robots] = asyncio.create_task(self._robots(robots, home))
        if not (await asyncio.shield(self._rules[robots])).can_fetch(str(url), AGENT):
            raise SourceError("robots.txt forbids it")

    async def _robots(self, url: str, home: str) -> Protego:
        """A missing file allows everything; one that cannot be had just now allows nothing."""
        try:
            body = (await self.get(url, Errand(home=home))).body
        except SourceError as error:
            status = error.reply.status if isinstance(error, RefusedError) else 500
            if status >= 500 or status == 429:
                raise SourceError(f"robots.txt could not be read: {error}") from None
            body = b""
        # Whole lines only: the start of a path would allow or forbid more than the path does.
        kept = body if len(body) <= _ROBOTS_BYTES else body[:_ROBOTS_BYTES].rpartition(b"\n")[0]
        rules = kept.decode("utf-8-sig", "replace")
        return await self.parsed(lambda: Protego.parse(rules))

    async def _within_quota(self, request: httpx.Request, errand: Errand) -> Reply:
        if errand.quota in self._spent:
            raise self._spent[errand.quota]
        try:
            return await self._try_twice(request, errand)
        except RefusedError as refusal:
            if errand.quota and refusal.reply.status in (403, 429) and refusal.retry_at:
                self._spent[errand.quota] = refusal
            raise

    @asynccontextmanager
    async def _place(
        self, url: httpx.URL, quota: str, clock: asyncio.Timeout
    ) -> AsyncIterator[None]:
        """Queueing for a host stops the source's clock."""
        room = asyncio.Semaphore(1 if quota else self._fetch.per_host)
        places = self._places.setdefault((url.host, url.port, quota), room)
        loop = asyncio.get_running_loop()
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

    async def _try_twice(self, request: httpx.Request, errand: Errand) -> Reply:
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

    async def _send(self, request: httpx.Request, errand: Errand) -> Reply:
        now = asyncio.get_running_loop().time
        await asyncio.sleep(self._not_before.get(errand.quota, 0) - now())
        try:
            return await self._exchange(request, errand.home)
        finally:
            self._not_before[errand.quota] = now() + errand.spacing

    async def _exchange(self, request: httpx.Request, home: str) -> Reply:
        url, name = request.url, request.url.raw_host.decode()
        proxy = http_client.proxy_for(url)
        if not (self._fetch.allow_private or url.host == httpx.URL(home).host):
            checked = url.copy_with(host=await public_address(name))
            if not proxy:  # A proxy has to be given the name, and looks it up for itself.
                tls = {"sni_hostname": name}
                request = httpx.Request("GET", checked, headers=request.headers, extensions=tls)
        # Its own connection: a shared pool's queue is quadratic, and counts against the deadline.
        async with (
            http_client.transport(proxy) as transport,
            aclosing(await transport.handle_async_request(request)) as response,
        ):
            body = await self._body(response)
        reply = Reply(str(url), response.status_code, response.headers, body)
        if response.is_success or response.has_redirect_location or reply.status == 304:
            return reply
        raise RefusedError(reply)

    async def _body(self, response: httpx.Response) -> bytes:
        """Unpacked here, since httpx would inflate a whole chunk before its size is checked."""
        packed = response.headers.get("content-encoding", "").lower() in _PACKED
        unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
        body, limit = bytearray(), self._fetch.max_bytes
        async for chunk in response.aiter_raw():
            try:
                body += unpacker.decompress(chunk, limit + 1 - len(body)) if packed else chunk
            except zlib.error:
                raise SourceError("the compressed reply is damaged") from None
            self.check_size(max(len(body), response.num_bytes_downloaded))
        return bytes(body)

    async def _close(self) -> None:
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)
        await asyncio.get_running_loop().shutdown_asyncgens()


def explain(error: BaseException) -> str:
    """In our own words, because the libraries' may quote a header or an address."""
    cause: BaseException | None = error
    while cause:
        match cause:
            case socket.gaierror():
                return "the host name was not found"
            case ssl.SSLCertVerificationError():
                return f"the TLS certificate is not trusted: {cause.verify_message}"
            case ssl.SSLError(reason=str(reason)):
                return f"TLS failed: {reason.lower().replace('_', ' ')}"
        cause = cause.__cause__ or cause.__context__
    match error:
        case BadProxyError():
            return str(error)
        case httpx.ProxyError():
            return "the proxy refused the connection"
        case httpx.ConnectError():
            return "could not connect"
        case httpx.LocalProtocolError():
            return "the request holds characters that HTTP does not allow"
    return "the connection broke before the reply was complete"


async def public_address(host: str) -> str:
    """The address to connect to. Looking the name up again could give another."""
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found]
    if not all(map(is_public, addresses)):
        raise SourceError(f"{host} is a private or local address; fetch.allow_private permits it")
    return addresses[0]


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        carried = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(carried)) if carried else ip in _UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _ALSO_LOCAL)


def _retry_at(reply: Reply, now: datetime) -> datetime | None:
    if reply.status == 410:
        return now + _LONGEST_WAIT
    if reply.status not in (403, 429, 503):
        return None
    seconds = _asked_wait(reply.headers, now)
    if seconds is None:
        limited = reply.status == 429 or b"rate limit" in reply.body[:500].lower()
        return now + timedelta(minutes=1) if limited else None
    return now + timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT.total_seconds()))


def _asked_wait(headers: httpx.Headers, now: datetime) -> float | None:
    seconds, reset = retry_after(headers, now), headers.get("x-ratelimit-reset", "")
    if seconds is None and headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return float(reset) - now.timestamp()
    return seconds


def _headers(url: httpx.URL, errand: Errand) -> dict[str, str]:
    headers, home = {**_HEADERS, **errand.headers}, httpx.URL(errand.home)
    if home.userinfo:
        login = b64encode(f"{home.username}:{home.password}".encode()).decode()
        headers.setdefault("Authorization", f"Basic {login}")
    if (url.host, url.port) != (home.host, home.port) or url.scheme not in (home.scheme, "https"):
        headers.pop("Authorization", None)
    return headers
