"""Opens the SQLite database, and brings it up to this version's format."""

import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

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
            _back_up(file, file.with_suffix(f".format-{stored}.backup"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _back_up(file: Path, copy: Path) -> None:
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
