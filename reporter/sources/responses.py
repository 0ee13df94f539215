"""What a server's answer, or the lack of one, means."""

import socket
import ssl
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import httpx

from reporter.errors import SourceError
from reporter.http_client import BadProxyError, retry_after
from reporter.sources.plain_text import decoded

_LONGEST_WAIT = timedelta(days=7)
_TRANSIENT = (408, 500, 502, 503, 504)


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


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise SourceError(f"the reply is larger than {limit:,} bytes (fetch.max_bytes)")


async def read_body(response: httpx.Response, limit: int) -> bytes:
    """Unpacked here, since httpx would inflate a whole chunk before its size could be checked."""
    packed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    body = bytearray()
    async for chunk in response.aiter_raw():
        try:
            body += unpacker.decompress(chunk, limit + 1 - len(body)) if packed else chunk
        except zlib.error:
            raise SourceError("the compressed reply is damaged") from None
        check_size(max(len(body), response.num_bytes_downloaded), limit)
    return bytes(body)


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
