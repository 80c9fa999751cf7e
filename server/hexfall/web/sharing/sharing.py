"""The ways in which the host has opened this server, and the address that links use."""

from flask import Flask

from hexfall.store.store import Store
from hexfall.web.sharing.network import Network
from hexfall.web.sharing.tunnel import Tunnel


class Sharing:
    def __init__(
        self, app: Flask, store: Store, listening: tuple[str, int], has_peers: bool
    ) -> None:
        self.network, self.tunnel = Network(app, *listening), Tunnel(app)
        self.listening = listening
        self.can_open = not has_peers
        """One of several workers cannot open for them all."""
        self._settings = store.host_settings

    def public_address(self) -> str | None:
        """Returns the lasting address, or else the tunnel's."""
        return self._settings.get("lasting_address") or self.tunnel.status.address

    def link_address(self) -> str | None:
        """Returns the origin at which players reach the server, or None if none is known."""
        return self.public_address() or self.network.link_address()

    def close(self) -> None:
        self.tunnel.stop()
        self.network.close()
