"""The one way to build an HTTP client, and to read `Retry-After`."""

import logging
import math
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx

# At INFO, httpx logs the address of every request, and a webhook's address is a secret.
logging.getLogger("httpx").setLevel(logging.WARNING)

# Loading the trusted certificates costs more than most requests do.
_tls = cache(httpx.create_ssl_context)
_LIMITS = httpx.Limits(max_connections=100)


class BadProxyError(httpx.ProxyError):
    """Its message is safe to show; the variable itself may hold a password."""


def client(url: httpx.URL | str, timeout: float | None) -> httpx.AsyncClient:
    """For requests to the host of `url`. Raises BadProxyError."""
    pool = transport(proxy_for(httpx.URL(url)))
    # httpx's own reading of the environment raises on an IPv6 range in NO_PROXY.
    return httpx.AsyncClient(transport=pool, timeout=timeout, trust_env=False)


def transport(proxy: str | None) -> httpx.AsyncHTTPTransport:
    """A bare pool of connections, which keeps no cookies. Raises BadProxyError."""
    try:
        return httpx.AsyncHTTPTransport(verify=_tls(), proxy=proxy, limits=_LIMITS)
    except (ValueError, httpx.InvalidURL):
        raise BadProxyError("a proxy variable is no http:// or socks5:// address") from None


def proxy_for(url: httpx.URL) -> str | None:
    """What HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY say of this address."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return None
    for entry in proxies.get("no", "").split(","):
        with suppress(ValueError):
            if ip_address(url.host) in ip_network(entry.strip(), strict=False):
                return None
    return proxy if "://" in proxy else f"http://{proxy}"


def retry_after(headers: httpx.Headers, now: datetime | None = None) -> float | None:
    """The seconds that a reply asks us to wait, never negative. None if it does not say."""
    value, seconds = headers.get("retry-after", ""), math.nan
    with suppress(ValueError):
        seconds = float(value)
    with suppress(ValueError, OverflowError):
        when = parsedate_to_datetime(value)
        seconds = when.replace(tzinfo=when.tzinfo or UTC).timestamp()
        seconds -= (now or datetime.now(UTC)).timestamp()
    return None if math.isnan(seconds) else max(seconds, 0)
