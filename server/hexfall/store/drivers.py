"""Engines for SQLite and PostgreSQL that wait by calling `pause`, so other tables can play on."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import dialect as sqlite_dialect

from hexfall.store import sqlite_files
from hexfall.store.group_commit import GroupCommitter, Row

Pause = Callable[[float], None]

LOCK_TIMEOUT_SECONDS = 2
MAX_POSTGRESQL_CONNECTIONS = 10
NO_ROOM_TO_UPGRADE = "the disk is full, so the database is not upgraded. Make room, and restart"

_POSTGRESQL_SETTINGS = {
    "application_name": "hexfall",
    "connect_timeout": "3",
    "options": f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s",
    # A server that has vanished is noticed within about 10 seconds.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "10000",
}

logging.getLogger(__name__).setLevel(logging.WARNING)  # SQLAlchemy logs our pool under this name


def _waits() -> Iterator[float]:
    deadline, seconds = time.monotonic() + LOCK_TIMEOUT_SECONDS, 0.001
    while time.monotonic() < deadline:
        yield seconds
        seconds = min(2 * seconds, 0.025)


def sqlite(file: Path, pause: Pause, in_memory: str | None = None) -> sa.Engine:
    """`in_memory` is the URI of a copy to read in place of a file that cannot be upgraded."""

    def retry_while_busy(cursor: Any, execute: Callable[..., Any], *arguments: Any) -> None:
        """Retries while SQLite is busy, since its own timeout would block the process."""
        waits = None
        while True:
            try:
                execute(*arguments)
                return
            except sqlite3.OperationalError as error:
                code, waits = error.sqlite_errorcode & 0xFF, waits or _waits()
                if code == sqlite3.SQLITE_READONLY and (cause := cursor.connection.full_disk):
                    error.args, error.sqlite_errorcode = (cause,), sqlite3.SQLITE_FULL
                if code != sqlite3.SQLITE_BUSY or (seconds := next(waits, None)) is None:
                    raise
            pause(seconds)

    class Cursor(sqlite3.Cursor):
        def execute(self, sql: str, parameters: Any = (), /) -> Self:
            retry_while_busy(self, super().execute, sql, parameters)
            return self

        def executemany(self, sql: str, rows: Any, /) -> Self:
            retry_while_busy(self, super().executemany, sql, list(rows))
            return self

    class Connection(sqlite_files.Connection):
        def cursor(self, factory: Any = Cursor) -> Any:
            return super().cursor(factory)

    def connect() -> Connection:
        if not in_memory:
            options = {"timeout": 0, "check_same_thread": False}
            return sqlite_files.connect_as(Connection, file, "rwc", **options)
        connection = Connection(in_memory, uri=True, check_same_thread=False)
        connection.execute("PRAGMA query_only = ON")
        connection.full_disk = NO_ROOM_TO_UPGRADE
        return connection

    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        creator=connect,
        max_overflow=-1,  # waiting for the pool would block the process
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _make_durable)
    sa.event.listen(engine, "checkin", _close_if_read_only)
    return engine


def inserter(engine: sa.Engine, table: sa.Table, pause: Pause) -> Callable[[Row], None]:
    """Returns a function that commits one row.

    It has little overhead, since every move waits for it.
    """
    if engine.name == "postgresql":  # PostgreSQL groups its own commits
        statement, single = table.insert(), without_transactions(engine)

        def insert(row: Row) -> None:
            with single.connect() as connection:
                connection.execute(statement, row)

        return insert

    sql = str(table.insert().compile(dialect=sqlite_dialect(paramstyle="named")))
    kept: list[Any] = []

    @sa.event.listens_for(engine, "engine_disposed")
    def close_kept(_: sa.Engine) -> None:
        for connection in kept:
            connection.close()

    def connect() -> Any:
        """Takes a connection out of the pool for good, once there is one that can write."""
        pooled: Any = engine.raw_connection()
        connection = pooled.dbapi_connection
        if connection.full_disk:
            pooled.close()
            raise sqlite3.OperationalError(connection.full_disk)
        pooled.detach()
        connection.isolation_level = None
        kept.append(pooled)
        return connection

    def commit(rows: list[Row]) -> None:
        try:
            connection = kept[0].dbapi_connection if kept else connect()
            if len(rows) == 1:
                connection.cursor().execute(sql, rows[0])
                return
            # Only this can wait, so no other green thread gets into the transaction.
            connection.cursor().execute("BEGIN IMMEDIATE")
            with connection:
                connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise sa.exc.DBAPIError.instance(None, None, error, sqlite3.Error) from None

    return GroupCommitter(commit, pause).insert


def without_transactions(engine: sa.Engine) -> sa.Engine:
    """Returns an autocommit engine, which saves PostgreSQL two round trips per statement."""
    if engine.name == "sqlite":
        return engine
    return engine.execution_options(isolation_level="AUTOCOMMIT")


def _close_if_read_only(connection: sqlite_files.Connection | None, record: Any) -> None:
    """Keeps no connection that cannot write, so that saving resumes when the disk has room."""
    if connection and connection.full_disk:
        record.invalidate()


def _make_durable(connection: sqlite_files.Connection, _: object) -> None:
    if connection.full_disk:
        return
    if connection.cursor().execute("PRAGMA page_count").fetchall() == [(0,)]:
        connection.cursor().execute(sqlite_files.SHRINKABLE)
    # With FULL, a commit has reached the disk by the time it returns.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.cursor().execute(f"PRAGMA {pragma}")


def postgresql(url: sa.URL, pause: Pause) -> sa.Engine:
    waiting: list[object] = []

    class Pool(sa.QueuePool):
        def connect(self) -> sa.PoolProxiedConnection:
            """Waits for a connection in order of arrival.

            SQLAlchemy's own wait would block the process.
            """
            waiting.append(ticket := object())
            deadline = time.monotonic() + 2 * LOCK_TIMEOUT_SECONDS
            try:
                while (place := waiting.index(ticket)) + self.checkedout() >= self.size():
                    if time.monotonic() > deadline:
                        raise sa.exc.OperationalError(None, None, TimeoutError("it is too busy"))
                    pause((1 + place) / 2000)
            finally:
                waiting.remove(ticket)
            return super().connect()

    settings = {**_POSTGRESQL_SETTINGS, **url.query}
    return sa.create_engine(
        url.set(drivername="postgresql+psycopg", query=settings),
        poolclass=Pool,
        pool_size=MAX_POSTGRESQL_CONNECTIONS,
        max_overflow=-1,
        pool_pre_ping=True,  # the server may have restarted since a connection was last used
        hide_parameters=True,
    )
