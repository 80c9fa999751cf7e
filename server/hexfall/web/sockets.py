"""The socket: a key picks a table and a seat, commands come in, and updates go out."""

import json
from functools import partial
from typing import Any

import msgspec
from flask import Flask, request
from flask_socketio import SocketIO, emit, join_room
from socketio.exceptions import ConnectionRefusedError

from hexfall.live import LiveTable, refused
from hexfall.store.store import Store
from hexfall.table.views import Snapshot, Update
from hexfall.web.rates import SECONDS, Rates
from hexfall.web.runtime import ASYNC_MODE

LARGEST_MESSAGE = 500_000
PLAYER_RATE, GM_RATE = 3000, 50_000
_UNREADABLE = object()


class _Json:
    """Lets Socket.IO send our values as they are. It reads with the standard library."""

    @staticmethod
    def loads(text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            # Socket.IO would log a traceback, and leave the sender waiting for an answer.
            if text.startswith('["command",'):
                return ["command", _UNREADABLE]
            raise

    @staticmethod
    def dumps(value: Any, **_: Any) -> str:
        return msgspec.json.encode(value).decode()


def _room(table_id: str, seat: str | None) -> str:
    return f"{table_id}/{seat or ''}"


class Hall:
    """The tables that are in play, each loaded when somebody first asks for it."""

    def __init__(self, site: Flask, store: Store) -> None:
        self._store = store
        self._tables: dict[str, LiveTable] = {}
        self._rates = Rates()
        self._sitting: dict[str, tuple[LiveTable, str | None]] = {}
        self._io = io = SocketIO(
            site,
            async_mode=ASYNC_MODE,
            async_handlers=False,  # so that a browser's commands are decided in order
            manage_session=False,
            max_http_buffer_size=LARGEST_MESSAGE,
            ping_interval=10,
            json=_Json,
        )
        io.on_event("connect", self._connect)
        io.on_event("disconnect", self._disconnect)
        # A command needs no Flask request, and making one would slow every move.
        io.server.on("command", self._command)  # type: ignore[attr-defined]
        io.on_event("resync", self._resync)
        io.on_event("earlier", self._earlier)

    def table(self, table_id: str) -> LiveTable:
        if table_id not in self._tables:
            self._tables[table_id] = LiveTable(self._store, table_id, partial(self._send, table_id))
        self._tables[table_id].catch_up()
        return self._tables[table_id]

    def show_out(self, table_id: str, seat: str | None) -> None:
        """Closes the socket of every browser in a seat."""
        place = (self._tables.get(table_id), seat)
        for sid in [sid for sid, sitting in self._sitting.items() if sitting == place]:
            self._io.server.disconnect(sid)  # type: ignore[attr-defined]

    def _send(self, table_id: str, seats: list[str | None], message: Snapshot | Update) -> None:
        event = "update" if isinstance(message, Update) else "snapshot"
        rooms = [_room(table_id, seat) for seat in seats]
        self._io.emit(event, message, to=rooms)  # type: ignore[arg-type]  # the stubs lack lists

    def _connect(self, auth: object = None) -> None:
        access = self._store.keys.find(auth.get("key") if isinstance(auth, dict) else None)
        if not access or not access.table_id or access.role not in ("gm", "player"):
            raise ConnectionRefusedError("This link's key does not open a seat at any table.")
        table = self.table(access.table_id)
        table.watch(access.seat)
        self._sitting[_sid()] = (table, access.seat)
        join_room(_room(access.table_id, access.seat))
        self._resync()

    def _disconnect(self, *_: object) -> None:
        if sitting := self._sitting.pop(_sid(), None):
            table, seat = sitting
            table.leave(seat)

    def _command(self, sid: str, written: object = None, *_: object) -> Any:
        if written is _UNREADABLE:
            return refused("That command is not JSON, is nested too deeply, or has a vast number.")
        table, seat = self._sitting[sid]
        if not self._rates.allows((table, seat), most := PLAYER_RATE if seat else GM_RATE):
            answer = refused(f"That is too fast: a seat may send {most} commands in {SECONDS} s.")
        else:
            answer = table.command(seat, written)
        self._io.sleep(0)  # a socket that always has more to read would hold up every other
        return answer

    def _resync(self, *_: object) -> None:
        table, seat = self._sitting[_sid()]
        emit("snapshot", table.snapshot(seat))

    def _earlier(self, seq: object = None, *_: object) -> Any:
        table, seat = self._sitting[_sid()]
        return list(table.log_before(seat, seq)) if isinstance(seq, int) else []


def _sid() -> str:
    sid: str = request.sid  # type: ignore[attr-defined]
    return sid
