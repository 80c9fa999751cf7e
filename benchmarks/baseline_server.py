"""The baseline: Flask-SocketIO with no rules, which commits one row and tells the table.

It imports nothing of Hexfall's, so that its memory is the bare stack's.
"""

import json
import socket
import sqlite3
import sys
import warnings
from pathlib import Path
from typing import Any

from flask import Flask, request
from flask_socketio import SocketIO, join_room

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from eventlet import greenio, wsgi


def main(folder: Path) -> None:
    database = sqlite3.connect(folder / "relay.sqlite3", isolation_level=None)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE messages (seq INTEGER PRIMARY KEY, body TEXT)")
    site = Flask(__name__)
    io = SocketIO(site, async_mode="eventlet", async_handlers=False, manage_session=False)
    tables: dict[str, str] = {}

    def connect(auth: dict[str, str]) -> None:
        tables[request.sid] = auth["key"]  # type: ignore[attr-defined]
        join_room(auth["key"])

    def relay(message: Any) -> dict[str, Any]:
        row = database.execute("INSERT INTO messages (body) VALUES (?)", (json.dumps(message),))
        update = {"seq": row.lastrowid, "message": message}
        io.emit("update", update, to=tables[request.sid])  # type: ignore[attr-defined]
        return {"ok": True, "seq": row.lastrowid}

    io.on_event("connect", connect)
    io.on_event("command", relay)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    wsgi.server(greenio.GreenSocket(listener), site, log_output=False, max_size=4096)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
