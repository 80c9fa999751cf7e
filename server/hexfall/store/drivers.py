"""Engines for SQLite and PostgreSQL that wait by calling `pause`, so other tables can play on."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import dialect as sqlite_dialect

from hexfall.store.group_commit import GroupCommitter, Row
from hexfall.store.sqlite_files import FULL_SYNC

Pause = Callable[[float], None]

LOCK_TIMEOUT_SECONDS = 2
MAX_POSTGRESQL_CONNECTIONS = 10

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


def sqlite(file: Path, pause: Pause) -> sa.Engine:
    def patiently(execute: Callable[..., Any], *arguments: Any) -> Any:
        """Retries while SQLite is busy, since its own timeout would block the process."""
        for seconds in _waits():
            try:
                return execute(*arguments)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
            pause(seconds)
        return execute(*arguments)

    class Cursor(sqlite3.Cursor):
        def execute(self, sql: str, parameters: Any = (), /) -> Self:
            patiently(super().execute, sql, parameters)
            return self

        def executemany(self, sql: str, rows: Any, /) -> Self:
            patiently(super().executemany, sql, list(rows))
            return self

    class Connection(sqlite3.Connection):
        def cursor(self, factory: Any = Cursor) -> Any:
            return super().cursor(factory)

    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        connect_args={"factory": Connection, "timeout": 0},
        max_overflow=-1,  # waiting for the pool would block the process
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _make_durable)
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
    kept: Any = engine.raw_connection()
    kept.detach()
    kept.dbapi_connection.isolation_level = None
    sa.event.listen(engine, "engine_disposed", lambda _: kept.close(), once=True)

    def commit(rows: list[Row]) -> None:
        try:
            if len(rows) == 1:
                kept.cursor().execute(sql, rows[0])
                return
            # Only this can wait, so no other green thread gets into the transaction.
            kept.cursor().execute("BEGIN IMMEDIATE")
            with kept.dbapi_connection as connection:
                connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise sa.exc.DBAPIError.instance(None, None, error, sqlite3.Error) from None

    return GroupCommitter(commit, pause).insert


def without_transactions(engine: sa.Engine) -> sa.Engine:
    """Returns an autocommit engine, which saves PostgreSQL two round trips per statement."""
    if engine.name == "sqlite":
        return engine
    return engine.execution_options(isolation_level="AUTOCOMMIT")


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    # With FULL, a commit has reached the disk by the time it returns.
    connection.cursor().execute(FULL_SYNC)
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
