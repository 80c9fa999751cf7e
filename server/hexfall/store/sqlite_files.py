"""Opens an SQLite file, even on a full disk."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Any, Literal, TypeVar
from urllib.parse import quote
from weakref import WeakKeyDictionary

from hexfall.store import full_disk

Mode = Literal["ro", "rw", "rwc"]
"""Only the last creates the file."""

FULL_SYNC = "PRAGMA fullfsync = ON"
"""On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore this."""
SHRINKABLE = "PRAGMA auto_vacuum = INCREMENTAL"
"""Lets a file give back its free pages without being rewritten. An old file needs one VACUUM."""


def uri_of(file: PurePath, mode: Mode) -> str:
    """Returns a file's URI. SQLite refuses what `as_uri` makes of a network path."""
    path = file.as_posix()
    root = "" if path.startswith("/") else "/"
    return f"file://{root}{quote(path, safe='/:', errors='surrogateescape')}?mode={mode}"


class Connection(sqlite3.Connection):
    full_disk: str | None = None
    """If a full disk allows it only to read, the error that a write should give."""

    def close(self) -> None:
        super().close()
        _readers.pop(self, None)


C = TypeVar("C", bound=Connection)

_readers: WeakKeyDictionary[Connection, Path] = WeakKeyDictionary()
"""The open connections that a full disk has made read-only."""
_opening = threading.Lock()


def connect(file: Path, mode: Mode) -> Connection:
    return connect_as(Connection, file, mode)


def connect_as(kind: type[C], file: Path, mode: Mode, **options: Any) -> C:
    """Opens a file, or on a full disk opens it only for reading.

    Even a reader of a database in WAL mode needs room on the disk for the log's index, unless it
    keeps the index in memory. A process has one index, so all of its connections must agree.
    """
    file = file.absolute()
    with _opening:
        if file not in _readers.values():
            connection = _open(kind, uri_of(file, mode), options)
            if _has_room(connection):
                return connection
            connection.close()
        for suffix in ("-wal", "-shm"):  # they must exist, but may be empty
            with suppress(FileExistsError):
                file.with_name(file.name + suffix).touch(0o600, exist_ok=False)
        connection = _open(kind, uri_of(file, "ro") + "&readonly_shm=1", options)
        connection.full_disk, _readers[connection] = full_disk.MESSAGE, file
        return connection


def _open(kind: type[C], uri: str, options: dict[str, Any]) -> C:
    connection = kind(uri, uri=True, **options)
    sqlite3.Cursor(connection).execute(FULL_SYNC)
    return connection


def _has_room(connection: Connection) -> bool:
    try:
        sqlite3.Cursor(connection).execute("PRAGMA schema_version").fetchall()
    except sqlite3.Error as error:  # any other fault shows again when the connection is used
        return not full_disk.is_cause_of(error)
    return True


def checkpoint(file: Path) -> None:
    """Copies what it can of the write-ahead log into the file, without making a writer wait."""
    with closing(connect(file, "rw")) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
