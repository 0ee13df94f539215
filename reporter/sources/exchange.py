"""One exchange with a server, by way of a proxy or of an address that was checked."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing

import httpx

from reporter import http_client
from reporter.sources.responses import RefusedError, Reply, read_body

Locate = Callable[[str], Awaitable[str]]
"""From a host name to an address that may be contacted; raises SourceError if there is none."""


async def send(request: httpx.Request, limit: int, locate: Locate | None) -> Reply:
    """Without `locate`, the host is trusted to be any address."""
    url = request.url
    proxy = http_client.proxy_for(url)
    if locate:
        address = await locate(url.raw_host.decode())
        # A proxy has to be given the name, and looks it up for itself.
        request = request if proxy else _pinned(request, address)
    # A connection of its own: a shared pool's queue is quadratic, and counts against the deadline.
    async with (
        http_client.transport(proxy) as transport,
        aclosing(await transport.handle_async_request(request)) as response,
    ):
        body = await read_body(response, limit)
    reply = Reply(str(url), response.status_code, response.headers, body)
    if response.is_success or response.has_redirect_location or reply.status == 304:
        return reply
    raise RefusedError(reply)


def _pinned(request: httpx.Request, address: str) -> httpx.Request:
    """To the address that was checked."""
    return httpx.Request(
        "GET",
        request.url.copy_with(host=address),
        headers=request.headers,
        extensions={"sni_hostname": request.url.raw_host.decode()},
    )
