"""Keeps SQLite's main file up to date, in case the server is killed and only that is copied."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from hexfall.store import sqlite_files

SECONDS_BETWEEN_CHECKPOINTS = 2


@contextmanager
def checkpointing(url: sa.URL) -> Iterator[None]:
    """Checkpoints in a thread of its own until the block ends."""
    ended = threading.Event()

    def repeat() -> None:
        while url.get_backend_name() == "sqlite" and not ended.wait(SECONDS_BETWEEN_CHECKPOINTS):
            with suppress(sqlite3.Error):  # the log keeps the data until the next try
                sqlite_files.checkpoint(Path(str(url.database)))

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
