"""Opens an SQLite file outside the server's pool of connections."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote

Mode = Literal["ro", "rw"]

FULL_SYNC = "PRAGMA fullfsync = ON"
"""On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore this."""


def uri_of(file: PurePath, mode: Mode) -> str:
    """`as_uri` would make a network path's server the URI's authority, which SQLite refuses."""
    path = file.as_posix()
    root = "" if path.startswith("/") else "/"
    return f"file://{root}{quote(path, safe='/:', errors='surrogateescape')}?mode={mode}"


def connect(file: Path, mode: Mode) -> sqlite3.Connection:
    """It never creates the file."""
    connection = sqlite3.connect(uri_of(file.absolute(), mode), uri=True)
    connection.execute(FULL_SYNC)
    return connection


def checkpoint(file: Path) -> None:
    """Copies what it can of the write-ahead log into the file, without making a writer wait."""
    with closing(connect(file, "rw")) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
