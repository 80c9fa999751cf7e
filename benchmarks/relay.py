"""The baseline: Flask-SocketIO with no rules, which commits one row and tells everyone."""

import json
import sqlite3
import sys
from pathlib import Path
from typing import Any

from flask import Flask
from flask_socketio import SocketIO

from hexfall.web import runtime


def main(folder: Path) -> None:
    database = sqlite3.connect(folder / "relay.sqlite3", isolation_level=None)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE messages (seq INTEGER PRIMARY KEY, body TEXT)")
    site = Flask(__name__)
    io = SocketIO(site, async_mode=runtime.ASYNC_MODE, async_handlers=False, manage_session=False)

    def relay(message: Any) -> dict[str, Any]:
        row = database.execute("INSERT INTO messages (body) VALUES (?)", (json.dumps(message),))
        io.emit("update", {"seq": row.lastrowid, "message": message})
        return {"ok": True, "seq": row.lastrowid}

    io.on_event("command", relay)
    listener = runtime.listen("127.0.0.1", 0)
    print(runtime.address(listener), flush=True)
    runtime.serve(listener, site, lambda: None, lambda: None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
