"""The socket: a key picks a table and a seat, commands come in, and updates go out."""

import logging
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import sqlalchemy as sa
from flask import Flask
from socketio.exceptions import ConnectionRefusedError

from hexfall.live.live_table import DamagedTable, LiveTable, refusal_answer
from hexfall.store.database import error_cause
from hexfall.store.store import Store
from hexfall.table.state import AnyTable
from hexfall.web import runtime
from hexfall.web.rate_limit import WINDOW_SECONDS, RateLimiter
from hexfall.web.sockets import autopilot_driver, packets
from hexfall.web.sockets.connections import Connection, Connections
from hexfall.web.sockets.peers import (
    KeysRevoked,
    NotebookChanged,
    PeerMessage,
    Peers,
    SeatRequestsChanged,
    SeatsOnline,
    SignalSent,
    TableAdvanced,
    TableFollowed,
)
from hexfall.web.sockets.rooms import Room, RoomFull, Session
from hexfall.web.sockets.signals import signal_from
from hexfall_rules.engine.events import Refusal

PLAYER_RATE, GM_RATE = 3000, 50_000
SIGNAL_RATE, RESYNC_RATE = 600, 50
MAX_BROWSERS = 4000
POLL_INTERVAL_SECONDS = 2
IDLE_TABLE_SECONDS = 30

Handler = Callable[[Room, Connection, Any], Any]

log = logging.getLogger(__name__)


class SocketServer:
    """Serves the tables in play. Each is loaded on demand, and unloaded when idle."""

    def __init__(self, app: Flask, store: Store, message_queue: str | None = None) -> None:
        self._store = store
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[Connection, Room] = {}
        self._rates = RateLimiter()
        self._revocation_count = 0
        self._peers = Peers(message_queue, self._on_peer_message)
        self._connections = connections = Connections(app, self._leave)
        connections.on("connect", self._connect)
        connections.on("disconnect", self._leave)
        connections.on("command", partial(self._handle, self._command))
        connections.on("resync", partial(self._handle, self._resync))
        connections.on("earlier", partial(self._handle, self._earlier))
        connections.on("signal", partial(self._handle, self._signal))
        app.register_error_handler(sa.exc.DBAPIError, self._unavailable)
        app.register_error_handler(DamagedTable, lambda error: ({"error": str(error)}, 500))
        runtime.spawn(self._run_periodic, self._announce_presence, connections.drop_expired)
        runtime.spawn(self._run_periodic, self._check_keys, self._check_tables)
        runtime.spawn(self._run_autopilots)

    def table(self, table_id: str) -> LiveTable[Connection]:
        return self._room(table_id).live

    def read_table(self, table_id: str) -> AnyTable:
        """Returns a table's state, without making this worker keep the table."""
        if table_id in self._rooms or not self._peers.are_possible:
            return self.table(table_id).table
        self._latest_seq(table_id)
        return LiveTable[Connection](self._store, table_id, self._connections.send).table

    def kept_elsewhere(self, table_ids: Collection[str]) -> set[str]:
        """Returns those of these tables that only other workers have loaded."""
        return self._peers.followed_elsewhere(table_ids)

    def online(self, table_id: str) -> set[str | None]:
        """Returns the seats that have the table open on any worker, if this one has it loaded."""
        room = self._rooms.get(table_id)
        return self._peers.seats_at(table_id).union(room.seats if room else ())

    def show_posting_problem(self, table_id: str, problem: str | None) -> None:
        if room := self._rooms.get(table_id):
            room.show_posting_problem(problem)

    def disconnect_revoked(self) -> None:
        """Disconnects every socket whose key has been revoked, on every worker."""
        self._peers.publish(KeysRevoked())
        self._check_keys()

    def announce_seat_requests(self, table_id: str) -> None:
        """Tells a table's GMs, on every worker, to read its requests to come back again."""
        self._peers.publish(news := SeatRequestsChanged(table_id))
        self._on_peer_message(news)

    def announce_notebook(self, table_id: str, seats: list[str]) -> None:
        """Tells a table's GMs and these seats, on every worker, to read its notebook again."""
        self._peers.publish(news := NotebookChanged(table_id, seats))
        self._on_peer_message(news)

    def close(self) -> None:
        """Closes all connections. Browsers then reconnect, to another worker or after a restart."""
        self._connections.close_all()
        runtime.pause(0.1)  # lets the close frames be sent

    def _latest_seq(self, table_id: str) -> int:
        if (seq := self._store.progress([table_id]).get(table_id)) is None:
            raise Refusal("This table has been deleted.")
        return seq

    def _room(self, table_id: str) -> Room:
        seq = self._latest_seq(table_id)
        if not (room := self._rooms.get(table_id)):
            loaded = Room(self._store, table_id, self._connections, self._peers)
            if (room := self._rooms.setdefault(table_id, loaded)) is loaded:
                self._peers.follow(table_id)
                log.info("Table %s is open, at step %d.", table_id, room.live.table.seq)
        room.used = time.monotonic()
        room.live.catch_up(seq)
        return room

    def _unavailable(self, error: sa.exc.DBAPIError) -> tuple[dict[str, str], int]:
        if isinstance(error, sa.exc.DataError):
            return {"error": "That holds a character that cannot be stored."}, 400
        self._connections.warn("The database failed: %s", error_cause(error))
        return {"error": f"The server cannot use its database just now: {error_cause(error)}."}, 503

    def _connect(
        self, connection: Connection, _: object = None, auth: object = None, *__: object
    ) -> None:
        """Authenticates a new connection. A refusal not caused by the key says whether to retry."""
        why: tuple[object, ...]
        try:
            if connection not in self._room_of:
                self._admit(connection, auth if isinstance(auth, dict) else {})
            return
        except sa.exc.DBAPIError as error:
            why = (self._unavailable(error)[0]["error"], {"retry": True})
        except (RoomFull, DamagedTable) as refusal:
            why = (str(refusal), {"retry": isinstance(refusal, RoomFull)})
        except Refusal as refusal:
            why = (str(refusal),)
        except Exception:
            log.exception("A browser could not be seated at table %s", connection.table_id)
            why = ("Hexfall has a fault with this table. Its log has more.", {"retry": False})
        self._leave(connection)
        raise ConnectionRefusedError(*why)

    def _admit(self, connection: Connection, auth: dict[str, Any]) -> None:
        revocation_count, access = self._revocation_count, self._store.keys.find(auth.get("key"))
        if not access or not access.table_id or access.role not in ("gm", "player"):
            raise Refusal("This link's key does not open a seat at any table.")
        sees_as, map_id = auth.get("as"), auth.get("map")
        if access.seat is not None and (sees_as, map_id) != (None, None):
            raise Refusal("Only the GM may look from another seat, or at another map.")
        if not isinstance(sees_as, str | None) or not isinstance(map_id, str | None):
            raise Refusal('"as" names a seat, and "map" a map.')
        if sees_as is not None and map_id is not None:
            raise Refusal('Players see only the map in play, so give "as" or "map", not both.')
        if len(self._room_of) >= MAX_BROWSERS:
            raise RoomFull(f"This server has {MAX_BROWSERS} browsers, which is the most.")
        self._connections.mark_authenticated(
            connection, (access.table_id, access.seat), access.table_id
        )
        self._connections.scheduler.begin(connection.sender, connection.table_id)
        room = self._room(access.table_id)
        if sees_as is not None:
            room.live.table.require_seat(sees_as)
        if self._connections.is_open(connection):
            self._room_of[connection] = room
            room.admit(
                connection, Session(auth["key"], access.seat, sees_as or access.seat), map_id
            )
        if revocation_count != self._revocation_count:
            # A key was revoked while this waited for the database.
            runtime.spawn(self._check_keys)

    def _leave(self, connection: Connection, *_: object) -> None:
        self._connections.mark_unauthenticated(connection)
        if (room := self._room_of.pop(connection, None)) and connection in room.sessions:
            room.leave(connection)

    def _handle(
        self, handler: Handler, connection: Connection, payload: object = None, *_: object
    ) -> Any:
        try:
            if not (room := self._room_of.get(connection)):
                raise Refusal("This browser has left its table.")
            return handler(room, connection, payload)
        except Refusal as refusal:
            return refusal_answer(str(refusal))
        except sa.exc.DBAPIError as error:
            return refusal_answer(self._unavailable(error)[0]["error"])
        except Exception:
            log.exception("A message failed at table %s", connection.table_id)
            return refusal_answer("Hexfall has a fault with that. The server's log has more.")

    def _limit(self, sender: object, most: int, what: str, who: str = "seat") -> None:
        if not self._rates.allows((sender, what), most):
            raise Refusal(
                f"That is too fast: a {who} may send {most} {what} in {WINDOW_SECONDS} s."
            )

    def _command(self, room: Room, connection: Connection, written: object) -> Any:
        _, seat, sees_as = room.sessions[connection]
        self._limit(connection.sender, PLAYER_RATE if seat else GM_RATE, "commands")
        if written is packets.UNREADABLE:
            raise Refusal("That command is not JSON, is nested too deeply, or has a vast number.")
        return room.live.command(sees_as, written, is_read_only=sees_as != seat)

    def _resync(self, room: Room, connection: Connection, _: object) -> None:
        self._limit(connection.id, RESYNC_RATE, "resyncs", who="browser")
        self._connections.send([connection], "snapshot", room.live.snapshot(connection))

    def _earlier(self, room: Room, connection: Connection, seq: object) -> Any:
        self._limit(
            connection.sender,
            PLAYER_RATE if room.sessions[connection].seat else GM_RATE,
            "commands",
        )
        for page in room.live.pages_before(connection, seq if isinstance(seq, int) else 0):
            if page:
                return list(page)
            # So that other senders can run during a long search.
            self._connections.scheduler.end(connection.sender)
            self._connections.scheduler.begin(connection.sender, connection.table_id)
        return []

    def _signal(self, room: Room, connection: Connection, written: object) -> Any:
        _, seat, sees_as = room.sessions[connection]
        self._limit(connection.sender, SIGNAL_RATE, "signals")
        if sees_as != seat:
            raise Refusal("You are seeing the table as a player does. Go back to point.")
        map_id = room.live.audience.watcher(connection).view.map_id
        news = SignalSent(room.id, map_id, signal_from(room.live.table, seat, written))
        room.relay_signal(news)
        self._peers.publish(news)
        return {"ok": True}

    def _on_peer_message(self, news: PeerMessage) -> None:
        match news:
            case TableAdvanced() if room := self._rooms.get(news.table_id):
                self._attempt(room.live.catch_up, news.seq)
            case SignalSent() if room := self._rooms.get(news.table_id):
                room.relay_signal(news)
            case NotebookChanged() if room := self._rooms.get(news.table_id):
                room.announce_notebook(news.seats)
            case SeatRequestsChanged() if room := self._rooms.get(news.table_id):
                room.tell_gms("seat_requests", None)
            case SeatsOnline() if room := self._rooms.get(news.table_id):
                room.broadcast_presence()
            case TableFollowed() if room := self._rooms.get(news.table_id):
                room.announce_seats()
                self._attempt(lambda: room.live.catch_up(self._store.last_seq(room.id)))
            case KeysRevoked():
                self._attempt(self._check_keys)

    def _run_periodic(self, *checks: Callable[[], None]) -> None:
        """Polls the database for changes that no worker announced, such as the command line's."""
        while True:
            runtime.pause(POLL_INTERVAL_SECONDS)
            for check in checks:
                self._attempt(check)

    def _run_autopilots(self) -> None:
        while True:
            runtime.pause(autopilot_driver.TICK_SECONDS)
            for room in [room for room in self._rooms.values() if room.live.table.autopilot.orders]:
                self._attempt(self._start_due_step, room)

    def _start_due_step(self, room: Room) -> None:
        if room.autopilot.is_due(room.seats):
            runtime.spawn(self._attempt, self._play_step, room)

    def _play_step(self, room: Room) -> None:
        self._connections.scheduler.begin(room.autopilot, room.id)
        try:
            room.autopilot.play()
        finally:
            self._connections.scheduler.end(room.autopilot)

    def _announce_presence(self) -> None:
        self._peers.wake_listener()
        for room in [room for room in self._rooms.values() if room.sessions]:
            room.announce_seats()
            room.broadcast_presence()

    def _attempt(self, work: Callable[..., None], *arguments: object) -> None:
        """Runs one periodic check, and survives its failure: the next poll tries again."""
        try:
            work(*arguments)
        except sa.exc.DBAPIError as error:
            self._unavailable(error)
        except Refusal:
            pass
        except Exception:
            log.exception("A periodic check failed")

    def _check_keys(self) -> None:
        self._revocation_count += 1
        keys = {
            connection: room.sessions[connection].key for connection, room in self._room_of.items()
        }
        working = self._store.keys.working(set(keys.values())) if keys else set()
        for connection, key in keys.items():
            if key not in working:
                self._connections.disconnect(connection)

    def _check_tables(self) -> None:
        long_ago = time.monotonic() - IDLE_TABLE_SECONDS
        for room in list(self._rooms.values()):
            if not room.sessions and room.used < long_ago:
                del self._rooms[room.id]
                self._peers.unfollow(room.id)
                log.info("Table %s is put away.", room.id)
        for table_id, seq in self._store.progress(self._rooms).items() if self._rooms else ():
            if table_id in self._rooms and seq > self._rooms[table_id].live.table.seq:
                runtime.spawn(self._on_peer_message, TableAdvanced(table_id, seq))
