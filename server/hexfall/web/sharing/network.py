"""Listens on one of this machine's network addresses, while the host wants it to."""

from ipaddress import ip_address

from flask import Flask

from hexfall.web import runtime
from hexfall.web.addresses import server_addresses
from hexfall_rules.engine.events import Refusal
from hexfall_rules.values import Value


class NetworkStatus(Value, frozen=True):
    addresses: list[str]
    """This machine's network addresses, the likeliest first."""
    address: str | None
    """The one that links use, or None if the server is closed to the network."""
    port: int
    is_fixed: bool
    """Whether `--host` opened the server, so that only a restart closes it."""


class Network:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._app, self._host, self._port = app, host, port
        self._is_fixed = not ip_address(host).is_loopback
        self._chosen: str | None = None
        self._server: runtime.ExtraServer | None = None

    def status(self) -> NetworkStatus:
        addresses = server_addresses(self._host, self._port).addresses
        address = self._chosen
        if self._is_fixed and address not in addresses:
            address = next(iter(addresses), None)
        return NetworkStatus(addresses, address, self._port, self._is_fixed)

    def link_address(self) -> str | None:
        if not (self._is_fixed or self._chosen):
            return None
        now = self.status()
        return f"http://{now.address}:{now.port}" if now.address in now.addresses else None

    def open(self, address: str) -> None:
        """Listens on this address alone, so that no VPN or public adapter is opened with it."""
        if address not in self.status().addresses:
            raise Refusal("That is not one of this computer's network addresses.")
        if not self._is_fixed and address != self._chosen:
            try:
                server = runtime.ExtraServer(address, self._port, self._app)
            except OSError as error:
                raise Refusal(runtime.explain_listen_error(error, address, self._port)) from None
            self.close()
            self._server = server
        self._chosen = address

    def close(self) -> None:
        server, self._server, self._chosen = self._server, None, None
        if server:
            server.close()
