"""A room: a loaded table, with the browsers that are connected to it on this worker."""

import logging
import time
from collections import Counter
from typing import NamedTuple

import sqlalchemy as sa

from hexfall.live.audience import Viewpoint
from hexfall.live.live_table import LiveTable
from hexfall.store.database import error_cause
from hexfall.store.store import Store
from hexfall.web import runtime
from hexfall.web.origins import is_from_this_machine
from hexfall.web.sockets.autopilot_driver import AutopilotDriver
from hexfall.web.sockets.connections import Connection, Connections
from hexfall.web.sockets.peers import Peers, SeatsOnline, SignalSent, TableAdvanced
from hexfall_rules.engine.events import Refusal

MAX_PER_SEAT, MAX_PER_TABLE = 100, 300

log = logging.getLogger(__name__)


class RoomFull(Refusal):
    pass


class Session(NamedTuple):
    key: str
    seat: str | None
    """The seat that the key grants."""
    sees_as: str | None
    """The seat whose view is sent. It differs from `seat` when the GM views as a player."""


class Room:
    def __init__(self, store: Store, table_id: str, connections: Connections, peers: Peers) -> None:
        self.id, self._connections, self._peers = table_id, connections, peers
        self.sessions: dict[Connection, Session] = {}
        self.used = time.monotonic()
        self._browsers: Counter[str | None] = Counter()
        self._online: set[str | None] = set()
        self._trouble: str | None = None
        self._posting_problem: str | None = None
        self.live = LiveTable(
            store, table_id, connections.send, runtime.lock(), self._saved, lambda: self._online
        )
        self.autopilot = AutopilotDriver(self.live)

    @property
    def seats(self) -> list[str | None]:
        return list(self._browsers)

    def admit(self, connection: Connection, session: Session, map_id: str | None) -> None:
        if not is_from_this_machine(connection.request):
            if self._browsers[session.seat] >= MAX_PER_SEAT:
                raise RoomFull(f"This seat is open in {MAX_PER_SEAT} browsers, which is the most.")
            if len(self.sessions) >= MAX_PER_TABLE:
                raise RoomFull(
                    f"This table is open in {MAX_PER_TABLE} browsers, which is the most."
                )
        self.live.watch(connection, Viewpoint(session.sees_as, map_id))
        self.sessions[connection] = session
        self._browsers[session.seat] += 1
        self._connections.send([connection], "snapshot", self.live.snapshot(connection))
        if self._trouble and session.seat is None:
            self._connections.send([connection], "trouble", self._trouble)
        if self._posting_problem and session.seat is None:
            self._connections.send([connection], "posting_problem", self._posting_problem)
        if self._browsers[session.seat] == 1:
            self.announce_seats()
        if not self.broadcast_presence():
            self._connections.send([connection], "online", _in_order(self._online))

    def leave(self, connection: Connection) -> None:
        seat = self.sessions.pop(connection).seat
        self.live.audience.leave(connection)
        self.used = time.monotonic()
        self._browsers[seat] -= 1
        if not self._browsers[seat]:
            del self._browsers[seat]
            self.announce_seats()
            self.broadcast_presence()

    def announce_seats(self) -> None:
        """Tells the table's other workers which seats are online on this one."""
        self._peers.publish(SeatsOnline(self.id, self.seats))

    def broadcast_presence(self) -> bool:
        """Sends the list of online seats if it has changed, and returns whether it had."""
        were, self._online = self._online, {*self._browsers, *self._peers.seats_at(self.id)}
        if changed := were != self._online:
            self._connections.send(list(self.sessions), "online", _in_order(self._online))
        return changed

    def relay_signal(self, news: SignalSent) -> None:
        self._connections.send(self.live.audience.on_map(news.map_id), "signal", news.signal)

    def announce_notebook(self, seats: list[str]) -> None:
        told = {None, *seats}
        browsers = [each for each, session in self.sessions.items() if session.sees_as in told]
        self._connections.send(browsers, "notebook", None)

    def show_posting_problem(self, problem: str | None) -> None:
        if problem != self._posting_problem:
            self._posting_problem = problem
            self.tell_gms("posting_problem", problem)

    def tell_gms(self, event: str, text: str | None) -> None:
        gms = [connection for connection, session in self.sessions.items() if session.seat is None]
        self._connections.send(gms, event, text)

    def _saved(self, error: sa.exc.DBAPIError | None) -> None:
        trouble = None
        if error:
            trouble = f"The server cannot save this table: {error_cause(error)}. Tell its host."
        else:
            self._peers.publish(TableAdvanced(self.id, self.live.table.seq))
        if trouble != self._trouble:
            self._trouble = trouble
            if error:
                log.error("Table %s could not be saved: %s", self.id, error_cause(error))
            else:
                log.info("Table %s is being saved again.", self.id)
            self.tell_gms("trouble", trouble)


def _in_order(seats: set[str | None]) -> list[str | None]:
    return sorted(seats, key=lambda seat: seat or "")
