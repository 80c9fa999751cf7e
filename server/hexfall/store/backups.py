"""Backs up the whole database, even while a fight goes on.

A backup is one SQLite file, whichever database it was taken from.
"""

import errno
import logging
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa

from hexfall.store import sqlite_files
from hexfall.store.backup_pruning import daily_backups, prune
from hexfall.store.schema import (
    host_settings,
    journal,
    keys,
    library_items,
    metadata,
    notebook_pages,
    pictures,
    posting,
    tables,
)

CHECK_INTERVAL_SECONDS = 3600
DRAFTS = ".hexfall-draft-"
ROWS_AT_ONCE = 200

_FORMAT = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)

log = logging.getLogger(__name__)


def sqlite_url(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file))


def _engine(url: sa.URL) -> sa.Engine:
    """Returns an engine with its own connections, which any thread may use."""
    return sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True)


@contextmanager
def atomic_file(to: Path) -> Iterator[Path]:
    """Yields a private temporary file, which replaces `to` only if the block succeeds."""
    with TemporaryDirectory(dir=to.parent, prefix=DRAFTS) as scratch:
        draft = Path(scratch, to.name)
        draft.touch(mode=0o600)
        yield draft
        draft.replace(to)


def copy(file: Path, to: Path, compact: bool = False) -> None:
    """Copies an SQLite file. Unless compacted, it has free pages, which may hold erased text."""
    with atomic_file(to) as draft:
        source = sqlite_files.connect(file, "ro")
        with closing(source), closing(sqlite_files.connect(draft, "rw")) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file
            # Fails if it is not a Hexfall database.
            target.execute("SELECT 1 FROM tables, journal LIMIT 1")
            if compact:
                target.execute("VACUUM")


def back_up(url: sa.URL, to: Path) -> None:
    if url.get_backend_name() == "sqlite":
        copy(Path(str(url.database)), to, compact=True)
        return
    one_moment = _engine(url).execution_options(isolation_level="REPEATABLE READ")
    with one_moment.begin() as source, new_backup(to) as target:
        for table in (_FORMAT, *metadata.sorted_tables):
            table.create(target)
            copy_rows(table, source, target)


@contextmanager
def new_backup(to: Path) -> Iterator[sa.Connection]:
    """Yields a connection to an empty SQLite file, which becomes `to` if the block succeeds."""
    with atomic_file(to) as draft, _engine(sqlite_url(draft)).begin() as target:
        target.exec_driver_sql(sqlite_files.FULL_SYNC)
        yield target


def copy_rows(table: sa.Table, source: sa.Connection, target: sa.Connection) -> None:
    rows = source.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE))
    for some in rows.mappings().partitions():
        target.execute(table.insert(), [dict(row) for row in some])


def take_daily_backup(url: sa.URL, folder: Path, today: date) -> None:
    """Takes today's backup, unless there is one or nothing has changed since the last."""
    to, earlier = folder / f"hexfall.{today}.backup", daily_backups(folder)
    if to.exists():
        return
    now = _fingerprint(url)
    if not (now[0] or now[1] or earlier):  # no tables, and nothing in the library
        return
    with suppress(sa.exc.DBAPIError):  # it is damaged, or in an older format
        if earlier and now == _fingerprint(sqlite_url(earlier[-1])):
            return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    _require_room(url, folder, earlier)
    back_up(url, to)
    prune(folder)
    for draft in folder.glob(f"{DRAFTS}*"):  # left by a server that was killed as it wrote one
        if draft.stat().st_mtime < time.time() - 24 * 3600:
            shutil.rmtree(draft)


def _require_room(url: sa.URL, folder: Path, earlier: list[Path]) -> None:
    """Requires room for a backup and for compacting it, since a full disk would stop play."""
    alike = [Path(str(url.database))] if url.get_backend_name() == "sqlite" else earlier[-1:]
    if any(shutil.disk_usage(folder).free < 2 * file.stat().st_size for file in alike):
        raise OSError(errno.ENOSPC, "The disk has too little room for it")


def _fingerprint(url: sa.URL) -> list[set[Any]]:
    """Returns a value that changes with any play, page, deletion, upload, link or setting."""
    last = sa.select(sa.func.max(journal.c.seq)).where(journal.c.table_id == tables.c.id)
    queries = (
        sa.select(tables.c.id, tables.c.deleted, last.scalar_subquery()),
        sa.select(library_items.c.id).where(library_items.c.is_listed),
        sa.select(pictures.c.table_id, pictures.c.id),
        sa.select(keys.c.hash).where(keys.c.expires.is_(None)),
        sa.select(notebook_pages.c.table_id, notebook_pages.c.version),
        sa.select(host_settings),
        sa.select(posting.c.table_id, posting.c.settings),
    )
    with _engine(url).connect() as connection:
        return [set(map(tuple, connection.execute(query))) for query in queries]


def run_daily_backups(url: sa.URL, folder: Path) -> None:
    """Takes daily backups forever. Run it in its own thread."""
    with suppress(OSError, sqlite3.Error):  # it is tried again after each backup
        prune(folder)
    while True:
        try:
            take_daily_backup(url, folder, date.today())
        except (OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
            log.error("Today's backup could not be made: %s", getattr(error, "orig", error))
        time.sleep(CHECK_INTERVAL_SECONDS)
