"""Opens the SQLite database, and brings it up to this version's format."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from hexfall.store import backups

FILE_NAME = "hexfall.sqlite3"
MIGRATIONS = Path(__file__).with_name("migrations")


class CannotOpen(Exception):
    pass


def connect(folder: Path) -> sa.Engine:
    file = folder / FILE_NAME
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)))
    sa.event.listen(engine, "connect", _make_durable)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _migrate(engine, file)
    except OSError as error:
        raise CannotOpen(f"Cannot keep tables in {folder}: {error.strerror}.") from None
    except sa.exc.DBAPIError as error:
        raise CannotOpen(f"Cannot open {file}: {error.orig}.") from None
    return engine


def _make_durable(connection: sqlite3.Connection, _: object) -> None:
    # With FULL, a commit has reached the disk by the time it returns.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: sa.Engine, file: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with engine.begin() as connection:
        # The driver begins no transaction for DDL, and two processes may be starting at once.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        stored = MigrationContext.configure(connection).get_current_revision()
        if stored == scripts.get_current_head():
            return
        if stored is not None:
            if stored not in {script.revision for script in scripts.walk_revisions()}:
                raise CannotOpen(f"{file} is from a newer Hexfall. Upgrade to open it.")
            backups.copy(file, file.with_suffix(f".format-{stored}.backup"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def duplicate(file: Path, to: Path) -> None:
    """For a backup or a restore. It overwrites nothing."""
    if not file.is_file():
        raise CannotOpen(f"There is no file {file}.")
    # SQLite would play another database's leftover log into the copy.
    for taken in filter(Path.exists, (to, to.with_name(f"{to.name}-wal"))):
        raise CannotOpen(f"{taken} already exists. Choose another place, so that it is not lost.")
    try:
        to.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        backups.copy(file, to)
    except OSError as error:
        raise CannotOpen(f"Cannot write {to}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot copy {file} as Hexfall's data: {error}.") from None
