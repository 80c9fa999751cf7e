"""Opens the database, and brings it up to this version's format."""

import secrets
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from hexfall.store import backups, drivers, full_disk, sqlite_files

FILE_NAME = "hexfall.sqlite3"
MIGRATIONS = Path(__file__).with_name("migrations")
FORMATS = ("1", "2", "3", "4")
"""Each is a migration's revision. The last is this version's."""

# Two processes may be starting at once, and only one must migrate.
_MIGRATION_LOCKS = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(hashtext('hexfall'))",
}


class CannotOpen(Exception):
    pass


def connect(folder: Path, url: str | None = None, pause: drivers.Pause = time.sleep) -> sa.Engine:
    """Connects to PostgreSQL at `url`, or to SQLite in the folder if there is no URL."""
    file = folder / FILE_NAME
    engine = _postgresql(url, pause) if url else drivers.sqlite(file, pause)
    name = display_name(engine)
    try:
        if not url:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Merely opening a file for writing may change it.
        read_only_engine = _read_only(file) if not url and file.exists() else engine
        with read_only_engine.connect() as connection:
            stored = _format_of(connection, name)
        if stored != FORMATS[-1]:
            try:
                _migrate(engine, folder)
            except (OSError, sa.exc.DBAPIError, sqlite3.Error) as error:
                if url or not stored or not full_disk.is_cause_of(error):
                    raise
                engine.dispose()
                return _upgraded_in_memory(file, pause)
    except OSError as error:
        raise CannotOpen(f"Cannot keep tables in {folder}: {error.strerror}.") from None
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        raise CannotOpen(f"Cannot open {name}: {error_cause(error)}.") from None
    return engine


def display_name(engine: sa.Engine) -> str:
    """Returns the database's name for messages, without any password."""
    url = engine.url
    if engine.name == "sqlite":
        return str(url.database)
    return str(url.set(drivername="postgresql", query={}))


def error_cause(error: Exception) -> str:
    """Returns the driver's error message, without the SQL statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def _postgresql(url: str, pause: drivers.Pause) -> sa.Engine:
    try:
        address = sa.make_url(url.strip())
    except (sa.exc.ArgumentError, ValueError):
        address = None
    if not address or address.get_backend_name().lower() not in ("postgresql", "postgres"):
        raise CannotOpen("A database's address looks like postgresql://USER:PASSWORD@HOST/NAME.")
    try:
        return drivers.postgresql(address, pause)
    except ImportError:
        raise CannotOpen('PostgreSQL needs its driver: pip install ".[postgresql]"') from None


def _read_only(file: Path) -> sa.Engine:
    return sa.create_engine(
        "sqlite://", creator=lambda: sqlite_files.connect(file, "ro"), poolclass=sa.NullPool
    )


def _format_of(connection: sa.Connection, name: str) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    stored: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if stored and stored not in FORMATS:
        raise CannotOpen(f"{name} is from a newer Hexfall. Upgrade to open it.")
    return stored


def _migrate(engine: sa.Engine, folder: Path) -> None:
    """Migrates in one transaction, so that a process that is killed leaves the old format."""
    with engine.begin() as connection:
        connection.exec_driver_sql(_MIGRATION_LOCKS[engine.name])
        stored = _format_of(connection, display_name(engine))
        if stored and stored != FORMATS[-1]:
            _back_up(connection, stored, folder)
        _upgrade(connection, FORMATS[-1])


def _upgraded_in_memory(file: Path, pause: drivers.Pause) -> sa.Engine:
    """Returns an engine that reads an upgraded copy, for a disk with no room for the upgrade."""
    uri = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
    copy = sqlite3.connect(uri, uri=True, check_same_thread=False)
    with closing(sqlite_files.connect(file, "ro")) as source:
        source.backup(copy)
    writer = sa.create_engine("sqlite://", creator=lambda: copy, poolclass=sa.StaticPool)
    with writer.begin() as connection:
        _upgrade(connection, FORMATS[-1])
    engine = drivers.sqlite(file, pause, in_memory=uri)
    sa.event.listen(engine, "engine_disposed", lambda _: writer.dispose())
    return engine


def _back_up(source: sa.Connection, stored: str, folder: Path) -> None:
    """Copies the database, in the format that it has, to an SQLite file in the data folder."""
    file = folder / FILE_NAME
    to = file.with_suffix(f".format-{stored}.backup")
    if source.engine.name == "sqlite":
        backups.copy(file, to)
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with backups.new_backup(to) as target:
        _upgrade(target, stored)
        old_schema = sa.MetaData()
        old_schema.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in old_schema.sorted_tables:
            backups.copy_rows(table, source, target)


def _upgrade(connection: sa.Connection, revision: str) -> None:
    from alembic import command  # imported here because it is large and seldom needed
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
