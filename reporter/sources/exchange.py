"""One exchange with a server, by way of a proxy or of an address that was checked."""

import ssl
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx

from reporter.errors import SourceError
from reporter.settings.fetch import Fetch
from reporter.sources.responses import RefusedError, Reply, read_body

Locate = Callable[[str], Awaitable[str]]
"""From a host name to an address that may be contacted; raises SourceError if there is none."""

# Loading the trusted certificates costs more than most requests do.
_tls: Callable[[], ssl.SSLContext] = cache(httpx.create_ssl_context)


class Wire:
    def __init__(self, fetch: Fetch, locate: Locate) -> None:
        self._fetch, self._locate = fetch, locate
        self._proxies = getproxies()
        self._transports: dict[str | None, httpx.AsyncHTTPTransport] = {}

    async def send(self, request: httpx.Request, trusted: bool) -> Reply:
        url = request.url
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        proxy = None if not proxy or proxy_bypass(url.netloc.decode()) else proxy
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
            try:
                self._transports[proxy] = httpx.AsyncHTTPTransport(
                    verify=_tls(),
                    proxy=f"http://{proxy}" if proxy and "://" not in proxy else proxy,
                    limits=httpx.Limits(max_connections=200),
                )
            except (ValueError, httpx.InvalidURL):
                raise SourceError("the proxy variable is no http:// or socks5:// address") from None
        return self._transports[proxy]


def _pinned(request: httpx.Request, address: str) -> httpx.Request:
    """To the address that was checked, on a connection that no other name will share."""
    return httpx.Request(
        "GET",
        request.url.copy_with(host=address),
        headers=[*request.headers.raw, (b"Connection", b"close")],
        extensions={"sni_hostname": request.url.raw_host.decode()},
    )
