"""The ways in which the host has opened this server, and the address that links use."""

from hexfall.store.store import Store


class Sharing:
    def __init__(self, store: Store) -> None:
        self._settings = store.host_settings

    def link_address(self) -> str | None:
        """Returns the origin at which players reach the server, or None if none is known."""
        return self._settings.get("lasting_address")
