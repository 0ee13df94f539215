"""One exchange with a server, by way of a proxy or of an address that was checked."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

import httpx

from reporter import http_client
from reporter.settings.fetch import Fetch
from reporter.sources.responses import RefusedError, Reply, read_body

Locate = Callable[[str], Awaitable[str]]
"""From a host name to an address that may be contacted; raises SourceError if there is none."""


class Wire:
    def __init__(self, fetch: Fetch, locate: Locate) -> None:
        self._fetch, self._locate = fetch, locate
        self._transports: dict[str | None, httpx.AsyncHTTPTransport] = {}

    async def send(self, request: httpx.Request, trusted: bool) -> Reply:
        url = request.url
        proxy = http_client.proxy_for(url)
        if not (trusted or self._fetch.allow_private):
            address = await self._locate(url.raw_host.decode())
            # A proxy has to be given the name, and looks it up for itself.
            request = request if proxy else _pinned(request, address)
        async with aclosing(await self._transport(proxy).handle_async_request(request)) as response:
            body = await read_body(response, self._fetch.max_bytes)
        reply = Reply(str(url), response.status_code, response.headers, body)
        if response.is_success or response.has_redirect_location or reply.status == 304:
            return reply
        raise RefusedError(reply)

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    def _transport(self, proxy: str | None) -> httpx.AsyncHTTPTransport:
        """A bare transport keeps no cookies, reads no .netrc and logs no addresses."""
        if proxy not in self._transports:
            limits = httpx.Limits(max_connections=200)
            self._transports[proxy] = http_client.transport(proxy, limits)
        return self._transports[proxy]


def _pinned(request: httpx.Request, address: str) -> httpx.Request:
    """To the address that was checked, on a connection that no other name will share."""
    return httpx.Request(
        "GET",
        request.url.copy_with(host=address),
        headers=[*request.headers.raw, (b"Connection", b"close")],
        extensions={"sni_hostname": request.url.raw_host.decode()},
    )
