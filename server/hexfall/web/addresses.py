"""Finds the addresses at which other machines can reach this server, for the Invite dialog."""

from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr

from hexfall_rules.values import Value

# Adapters of containers and virtual machines, which players' devices cannot reach.
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "podman",
    "hyper-v",
    "virtualbox",
)
_LIKELIEST = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class ServerAddresses(Value, frozen=True):
    is_open: bool
    """Whether the server accepts connections from other machines."""
    port: int | None = None
    addresses: list[str] = []
    """This machine's network addresses, the likeliest first."""


def server_addresses(host: str, port: int) -> ServerAddresses:
    bound = ip_address(host)
    if bound.is_loopback or bound.is_unspecified:
        return ServerAddresses(
            not bound.is_loopback, port, network_addresses(ifaddr.get_adapters())
        )
    return ServerAddresses(True, port, [f"[{host}]" if bound.version == 6 else host])


def network_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    found = (
        IPv4Address(each.ip)
        for adapter in adapters
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if each.is_IPv4
    )
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: [each not in network for network in _LIKELIEST])
    return [str(each) for each in usable]
