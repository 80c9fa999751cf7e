"""Holds outgoing events briefly, so that a command's sender is answered before others are told."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from hexfall.web import runtime

P = TypeVar("P")


class Outbox(Generic[P]):
    """Keeps each connection's packets in order. None waits past a switch of green threads."""

    def __init__(
        self,
        write: Callable[[str, P], None],
        soon: Callable[[Callable[[], None]], None] = runtime.call_soon,
    ) -> None:
        self._write, self._soon = write, soon
        self._held: dict[str, list[P]] = {}

    def send_soon(self, connection_ids: Iterable[str], packet: P) -> None:
        if not self._held:
            self._soon(self.flush_all)
        for connection_id in connection_ids:
            self._held.setdefault(connection_id, []).append(packet)

    def send_now(self, connection_id: str, packet: P) -> None:
        self.flush(connection_id)
        self._write(connection_id, packet)

    def flush(self, connection_id: str) -> None:
        for packet in self._held.pop(connection_id, ()):
            self._write(connection_id, packet)

    def flush_all(self) -> None:
        # A write can drop a connection, which adds a packet for the others at its table.
        while self._held:
            self.flush(next(iter(self._held)))
