"""Address ranges: reading them, and the arithmetic that rules share."""

import functools
import ipaddress
from collections.abc import Iterable
from typing import Annotated

from .values import Reads, Refused, trimmed

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

PRIVATE_RANGES = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
"""RFC 1918."""
SHARED_RANGE = "100.64.0.0/10"
"""RFC 6598."""


def _interface(value: object, expected: str) -> ipaddress.IPv4Interface | ipaddress.IPv6Interface:
    if isinstance(value, str) and len(value) < 100 and "%" not in value:
        try:
            return ipaddress.ip_interface(trimmed(value))
        except ValueError:
            pass
    raise Refused(expected)


def _source_range(value: object, expected: str = "an address or a range such as 192.0.2.0/24") -> str:
    interface = _interface(value, expected)
    if interface.ip != interface.network.network_address:
        alone = f"{interface.ip}/{interface.max_prefixlen}"
        raise Refused("a range that starts at its first address", f"Did you mean {interface.network} or {alone}?")
    return str(interface.network)


def _cidr(value: object, version: int | None = None) -> str:
    expected = "an IPv6 range such as fd00::/64" if version == 6 else "a range such as 10.0.0.0/16"
    if not isinstance(value, str) or "/" not in value:
        raise Refused(expected)
    result = _source_range(value, expected)
    if version not in (None, network(result).version):
        raise Refused(f"an IPv{version} range")
    return result


def _ipv4_address(value: object) -> str:
    expected = "an IPv4 address such as 10.0.0.10"
    interface = _interface(value, expected)
    if interface.version != 4 or "/" in str(value):
        raise Refused(expected)
    return str(interface.ip)


Cidr = Annotated[str, Reads(_cidr, "CIDR")]
Ipv4Cidr = Annotated[str, Reads(functools.partial(_cidr, version=4), "IPv4 CIDR")]
Ipv6Cidr = Annotated[str, Reads(functools.partial(_cidr, version=6), "IPv6 CIDR")]
Ipv4Address = Annotated[str, Reads(_ipv4_address, "IPv4 address")]
SourceRange = Annotated[str, Reads(_source_range, "address or CIDR")]
"""An entry of an allow-list, where a bare address stands for itself."""


@functools.lru_cache(maxsize=1024)
def network(cidr: str) -> Network:
    """A range that the parser has accepted, as an object."""
    return ipaddress.ip_network(cidr)


def overlapping(cidr: str, others: Iterable[str]) -> str | None:
    """The first of `others` that shares an address with `cidr`."""
    ours = network(cidr)
    return next((it for it in others if network(it).version == ours.version and ours.overlaps(network(it))), None)


def within(cidr: str, others: Iterable[str]) -> bool:
    """Whether `cidr` lies wholly inside one of `others`."""
    return any(overlapping(cidr, [it]) and network(it).prefixlen <= network(cidr).prefixlen for it in others)


def prefix_holding(addresses: int) -> int:
    """The longest IPv4 prefix with at least this many addresses; 0 if even that is too small."""
    return max(0, 32 - max(0, addresses - 1).bit_length())
