"""Finds the addresses at which other machines can reach this server, for the Invite dialog."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr

from hexfall_rules.values import Value

# Linux and macOS name an adapter by a prefix. Windows describes it in words.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d{3}|veth|virbr|vmnet|vmenet|vnic|vbox|podman|cni|lx[cd]br|incusbr)"
    r"|virtual|hyper-v|vmware|parallels|wsl",
    re.IGNORECASE,
)
"""Adapters of containers and virtual machines, which players' devices can seldom reach."""
_VPN = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec)|vpn|tunnel|tailscale|zerotier|wireguard|hamachi|nordlynx",
    re.IGNORECASE,
)
_LIKELIEST = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class ServerAddresses(Value, frozen=True):
    is_open: bool
    """Whether the server accepts connections from other machines."""
    port: int | None = None
    addresses: list[str] = []
    """This machine's network addresses, the likeliest first."""
    link_address: str | None = None
    """The origin that links use, if it is not just the page's own."""


def server_addresses(host: str, port: int) -> ServerAddresses:
    bound = ip_address(host)
    if bound.is_loopback or bound.is_unspecified:
        return ServerAddresses(
            not bound.is_loopback, port, network_addresses(ifaddr.get_adapters())
        )
    return ServerAddresses(True, port, [f"[{host}]" if bound.version == 6 else host])


def network_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Returns real adapters' addresses, then VPNs', then virtual machines'."""
    ranked = []
    for adapter in adapters:
        kind = [bool(pattern.search(adapter.nice_name)) for pattern in (_VIRTUAL, _VPN)]
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append(([*kind, *(address not in each for each in _LIKELIEST)], address))
    return [str(address) for _, address in sorted(ranked, key=lambda each: each[0])]
