"""The socket: a key picks a table and a seat, commands come in, and updates go out."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import sqlalchemy as sa
from flask import Flask
from socketio.exceptions import ConnectionRefusedError

from hexfall.live import Damaged, LiveTable, refused
from hexfall.store.database import cause
from hexfall.store.store import Store
from hexfall.web import packets, runtime
from hexfall.web.lines import Line, Lines
from hexfall.web.peers import KeysStopped, Moved, News, Peers, Present, Signalled
from hexfall.web.rates import SECONDS, Rates
from hexfall.web.rooms import Full, Room, Visitor
from hexfall.web.signals import signal_from
from hexfall_rules.play.events import Refusal

PLAYER_RATE, GM_RATE = 3000, 50_000
SIGNAL_RATE, RESYNC_RATE = 600, 50
MOST_BROWSERS = 4000
SECONDS_BETWEEN_ROUNDS = 2
SECONDS_KEPT_IDLE = 30

Handler = Callable[[Room, Line, Any], Any]

log = logging.getLogger(__name__)


class Hall:
    """The tables in play. Each is loaded when somebody asks for it, and put away once idle."""

    def __init__(self, site: Flask, store: Store, message_queue: str | None = None) -> None:
        self._store = store
        self._rooms: dict[str, Room] = {}
        self._sitting: dict[Line, Room] = {}
        self._rates = Rates()
        self._stoppings = 0
        self._peers = Peers(message_queue, self._hear)
        self._lines = lines = Lines(site, self._leave)
        lines.on("connect", self._connect)
        lines.on("disconnect", self._leave)
        lines.on("command", partial(self._handle, self._command))
        lines.on("resync", partial(self._handle, self._resync))
        lines.on("earlier", partial(self._handle, self._earlier))
        lines.on("signal", partial(self._handle, self._signal))
        site.register_error_handler(sa.exc.DBAPIError, self._unavailable)
        site.register_error_handler(Damaged, lambda error: ({"error": str(error)}, 500))
        site.extensions["hall"] = self
        runtime.spawn(self._keep_making_rounds, self._greet_peers, lines.tidy)
        runtime.spawn(self._keep_making_rounds, self._check_keys, self._check_tables)

    def table(self, table_id: str) -> LiveTable[Line]:
        return self._room(table_id).live

    def show_out_stopped(self) -> None:
        """Closes each socket whose key no longer works, on every worker."""
        self._peers.tell(KeysStopped())
        self._check_keys()

    def close(self) -> None:
        """Browsers will try again, and find another worker or this one restarted."""
        self._lines.close_all()
        runtime.pause(0.1)  # for the goodbyes to go out

    def _room(self, table_id: str) -> Room:
        if (seq := self._store.progress([table_id]).get(table_id)) is None:
            raise Refusal("This table has been deleted.")
        if not (room := self._rooms.get(table_id)):
            loaded = Room(self._store, table_id, self._lines, self._peers)
            if (room := self._rooms.setdefault(table_id, loaded)) is loaded:
                log.info("Table %s is open, at step %d.", table_id, room.live.table.seq)
        room.used = time.monotonic()
        room.live.catch_up(seq)
        return room

    def _unavailable(self, error: sa.exc.DBAPIError) -> tuple[dict[str, str], int]:
        if isinstance(error, sa.exc.DataError):
            return {"error": "That holds a character that cannot be stored."}, 400
        self._lines.warn("The database failed: %s", cause(error))
        return {"error": f"The server cannot use its database just now: {cause(error)}."}, 503

    def _connect(self, line: Line, _: object = None, auth: object = None, *__: object) -> None:
        """A refusal that is no fault of the key's says whether trying again may help."""
        why: tuple[object, ...]
        try:
            if line not in self._sitting:
                self._admit(line, auth if isinstance(auth, dict) else {})
            return
        except sa.exc.DBAPIError as error:
            why = (self._unavailable(error)[0]["error"], {"retry": True})
        except (Full, Damaged) as refusal:
            why = (str(refusal), {"retry": isinstance(refusal, Full)})
        except Refusal as refusal:
            why = (str(refusal),)
        except Exception:
            log.exception("A browser could not be seated at table %s", line.table_id)
            why = ("Hexfall has a fault with this table. Its log has more.", {"retry": False})
        self._leave(line)
        raise ConnectionRefusedError(*why)

    def _admit(self, line: Line, auth: dict[str, Any]) -> None:
        stoppings, access = self._stoppings, self._store.keys.find(auth.get("key"))
        if not access or not access.table_id or access.role not in ("gm", "player"):
            raise Refusal("This link's key does not open a seat at any table.")
        sees_as, map_id = auth.get("as"), auth.get("map")
        if access.seat is not None and (sees_as, map_id) != (None, None):
            raise Refusal("Only the GM may look from another seat, or at another map.")
        if not isinstance(sees_as, str | None) or not isinstance(map_id, str | None):
            raise Refusal('"as" names a seat, and "map" a map.')
        if sees_as is not None and map_id is not None:
            raise Refusal('Players see only the map in play, so give "as" or "map", not both.')
        if len(self._sitting) >= MOST_BROWSERS:
            raise Full(f"This server has {MOST_BROWSERS} browsers, which is the most.")
        self._lines.recognise(line, (access.table_id, access.seat), access.table_id)
        self._lines.turns.begin(line.sender, line.table_id)
        room = self._room(access.table_id)
        if sees_as is not None:
            room.live.table.require_seat(sees_as)
        if self._lines.is_open(line):
            self._sitting[line] = room
            room.admit(line, Visitor(auth["key"], access.seat, sees_as or access.seat), map_id)
        if stoppings != self._stoppings:  # while this waited for the database
            runtime.spawn(self._check_keys)

    def _leave(self, line: Line, *_: object) -> None:
        self._lines.disown(line)
        if (room := self._sitting.pop(line, None)) and line in room.visitors:
            room.leave(line)

    def _handle(self, handler: Handler, line: Line, payload: object = None, *_: object) -> Any:
        try:
            if not (room := self._sitting.get(line)):
                raise Refusal("This browser has left its table.")
            return handler(room, line, payload)
        except Refusal as refusal:
            return refused(str(refusal))
        except sa.exc.DBAPIError as error:
            return refused(self._unavailable(error)[0]["error"])
        except Exception:
            log.exception("A message failed at table %s", line.table_id)
            return refused("Hexfall has a fault with that. The server's log has more.")

    def _limit(self, sender: object, most: int, what: str, who: str = "seat") -> None:
        if not self._rates.allows((sender, what), most):
            raise Refusal(f"That is too fast: a {who} may send {most} {what} in {SECONDS} s.")

    def _command(self, room: Room, line: Line, written: object) -> Any:
        _, seat, sees_as = room.visitors[line]
        self._limit(line.sender, PLAYER_RATE if seat else GM_RATE, "commands")
        if written is packets.UNREADABLE:
            raise Refusal("That command is not JSON, is nested too deeply, or has a vast number.")
        return room.live.command(sees_as, written, only_looks=sees_as != seat)

    def _resync(self, room: Room, line: Line, _: object) -> None:
        self._limit(line.id, RESYNC_RATE, "resyncs", who="browser")
        self._lines.send([line], "snapshot", room.live.snapshot(line))

    def _earlier(self, room: Room, line: Line, seq: object) -> Any:
        self._limit(line.sender, PLAYER_RATE if room.visitors[line].seat else GM_RATE, "commands")
        for page in room.live.pages_before(line, seq if isinstance(seq, int) else 0):
            if page:
                return list(page)
            self._lines.turns.end(line.sender)  # so that a long search lets others in
            self._lines.turns.begin(line.sender, line.table_id)
        return []

    def _signal(self, room: Room, line: Line, written: object) -> Any:
        _, seat, sees_as = room.visitors[line]
        self._limit(line.sender, SIGNAL_RATE, "signals")
        if sees_as != seat:
            raise Refusal("You are seeing the table as a player does. Go back to point.")
        map_id = room.live.audience.watcher(line).view.map_id
        news = Signalled(room.id, map_id, signal_from(room.live.table, seat, written))
        room.pass_on(news)
        self._peers.tell(news)
        return {"ok": True}

    def _hear(self, news: News) -> None:
        match news:
            case Moved() if room := self._rooms.get(news.table_id):
                self._attempt(room.live.catch_up, news.seq)
            case Signalled() if room := self._rooms.get(news.table_id):
                room.pass_on(news)
            case Present():
                for room in filter(None, map(self._rooms.get, news.seats)):
                    room.show_who_is_online()
            case KeysStopped():
                self._attempt(self._check_keys)

    def _keep_making_rounds(self, *chores: Callable[[], None]) -> None:
        """They find what no news told of: the command line's doings, and any news that was lost."""
        while True:
            runtime.pause(SECONDS_BETWEEN_ROUNDS)
            for chore in chores:
                self._attempt(chore)

    def _greet_peers(self) -> None:
        watched = [room for room in self._rooms.values() if room.visitors]
        self._peers.tell(Present({room.id: room.seats for room in watched}, is_everyone=True))
        for room in watched:
            room.show_who_is_online()

    def _attempt(self, work: Callable[..., None], *arguments: object) -> None:
        """The next round will try again."""
        try:
            work(*arguments)
        except sa.exc.DBAPIError as error:
            self._unavailable(error)
        except Refusal:
            pass
        except Exception:
            log.exception("A round of the tables failed")

    def _check_keys(self) -> None:
        self._stoppings += 1
        keys = {line: room.visitors[line].key for line, room in self._sitting.items()}
        working = self._store.keys.working(set(keys.values())) if keys else set()
        for line, key in keys.items():
            if key not in working:
                self._lines.show_out(line)

    def _check_tables(self) -> None:
        long_ago = time.monotonic() - SECONDS_KEPT_IDLE
        for room in list(self._rooms.values()):
            if not room.visitors and room.used < long_ago:
                del self._rooms[room.id]
                log.info("Table %s is put away.", room.id)
        for table_id, seq in self._store.progress(self._rooms).items() if self._rooms else ():
            if table_id in self._rooms and seq > self._rooms[table_id].live.table.seq:
                runtime.spawn(self._hear, Moved(table_id, seq))
