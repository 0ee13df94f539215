"""Keeping other people's links away from private and local addresses."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from reporter.errors import SourceError

_NAT64 = ip_network("64:ff9b::/96")
_UNICAST = ip_network("2000::/3")
# Python's own list lacks these in some of its releases, or altogether (Azure's host agent).
_ALSO_LOCAL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        carried = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        return is_public(str(carried)) if carried else ip in _UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _ALSO_LOCAL)


async def public_address(host: str) -> str:
    """The address to connect to. Looking the name up again could give another."""
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in found]
    if not all(map(is_public, addresses)):
        raise SourceError(f"{host} is a private or local address; fetch.allow_private permits it")
    return addresses[0]
