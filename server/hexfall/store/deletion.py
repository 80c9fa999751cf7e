"""Deletes, undeletes and permanently erases tables, and gives their space back.

SQLite has one writer, so a large table is imported or erased in short transactions, and other
tables play on between them. Meanwhile it is marked as unlisted, and cannot be opened or undeleted.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from hexfall.store import sqlite_files
from hexfall.store.schema import (
    UNLISTED,
    erased_tables,
    journal,
    keys,
    notebook_pages,
    notebook_pictures,
    pictures,
    posting,
    tables,
)
from hexfall.store.store import Store, TableListing
from hexfall.table.state import AnyTable
from hexfall_rules.engine.events import Refusal

ROWS_AT_ONCE = 100
PAGES_AT_ONCE = 500
SECONDS_FOR_OTHER_WRITERS = 0.005
ABANDONED_SECONDS = 24 * 3600
SECONDS_TO_WAIT_FOR_READERS = 30


def deleted_tables(store: Store) -> list[TableListing]:
    return [each for each in store.listed(deleted=True) if each.deleted != UNLISTED]


def undelete(store: Store, table_id: str) -> bool:
    return any(each.id == table_id for each in deleted_tables(store)) and store.undelete(table_id)


def erase(store: Store, table_id: str) -> bool:
    """Permanently removes a deleted table. Returns whether there was such a table."""
    this = tables.update().where(tables.c.id == table_id, tables.c.deleted > UNLISTED)
    with store.engine.begin() as connection:
        # With no time of creation it counts as abandoned, so it goes even if this is killed.
        found = bool(connection.execute(this.values(deleted=UNLISTED, created=0)).rowcount)
        if found:
            connection.execute(erased_tables.insert(), {"id": table_id})
    clear_abandoned(store)
    return found


@contextmanager
def unlisted_table(store: Store, table: AnyTable, made_from: str | None = None) -> Iterator[str]:
    """Stores a table, and yields its id. It is listed only if the block finishes."""
    clear_abandoned(store)
    table_id = store.create(table, made_from, is_listed=False)
    try:
        yield table_id
        store.undelete(table_id)
    except BaseException:
        delete_rows(store, table_id)
        raise


def clear_abandoned(store: Store) -> None:
    """Removes the tables that are being erased, and what is left of imports that were killed."""
    old = (tables.c.deleted == UNLISTED, tables.c.created < time.time() - ABANDONED_SECONDS)
    with store.engine.connect() as connection:
        abandoned = connection.scalars(sa.select(tables.c.id).where(*old)).all()
    for table_id in abandoned:
        _empty(store, table_id)
    if abandoned and store.engine.name == "sqlite":
        _release_free_pages(store)  # first, since the wipe needs room on the disk
        _wipe_free_space(store)
    for table_id in abandoned:  # last, so that a wipe that fails is tried again
        _changes(store, tables.delete().where(tables.c.id == table_id))


def shrink(store: Store) -> None:
    """Gives an SQLite file's free pages back to the disk. PostgreSQL reuses its own."""
    if store.engine.name == "sqlite":
        if not _release_free_pages(store):
            _rewrite(store)
        _empty_log(store)  # if a reader prevents it, a later checkpoint shrinks the file


def _release_free_pages(store: Store) -> bool:
    """Works in short transactions. Returns False for an old file, which must be rewritten."""
    with store.engine.connect() as connection:
        if not connection.exec_driver_sql("PRAGMA auto_vacuum").scalar():
            return False
        free = connection.exec_driver_sql("PRAGMA freelist_count").scalar_one()
    for _ in range(0, free, PAGES_AT_ONCE):
        with store.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            # Python's driver takes only the first step of this statement, which is one page.
            for _page in range(PAGES_AT_ONCE):
                connection.exec_driver_sql("PRAGMA incremental_vacuum(1)")
        time.sleep(SECONDS_FOR_OTHER_WRITERS)
    sqlite_files.checkpoint(Path(str(store.engine.url.database)))
    return True


def _rewrite(store: Store) -> None:
    with store.engine.connect() as connection:
        connection.exec_driver_sql(sqlite_files.SHRINKABLE)
        connection.exec_driver_sql("VACUUM")


def _empty_log(store: Store) -> bool:
    """Moves the write-ahead log into the file. Returns False if a reader prevents it for long."""
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_READERS
    with store.engine.connect() as connection:
        while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
    return True


def _wipe_free_space(store: Store) -> None:
    """SQLite leaves the text of deleted rows in its file and in its write-ahead log."""
    _rewrite(store)
    if not _empty_log(store):
        raise Refusal(
            "The table is erased, but another program is reading the database. Its text "
            "stays in the file until that has finished and Hexfall is restarted."
        )


def delete_rows(store: Store, table_id: str) -> None:
    _empty(store, table_id)
    _changes(store, tables.delete().where(tables.c.id == table_id))


def _empty(store: Store, table_id: str) -> None:
    notebook = (notebook_pages.c.id, notebook_pictures.c.id)
    for column in (journal.c.seq, pictures.c.id, keys.c.hash, *notebook):
        mine = column.table.c.table_id == table_id
        some = sa.select(column).where(mine).limit(ROWS_AT_ONCE).correlate(None)
        while delete_some(store, sa.delete(column.table).where(mine, column.in_(some))):
            pass
    _changes(store, posting.delete().where(posting.c.table_id == table_id))
    _changes(store, tables.update().where(tables.c.id == table_id).values(title="", state=b""))


def delete_some(store: Store, statement: sa.Delete) -> bool:
    """Deletes one batch, then lets a waiting writer in. Returns whether there were any rows."""
    if found := _changes(store, statement):
        time.sleep(SECONDS_FOR_OTHER_WRITERS)
    return found


def _changes(store: Store, statement: sa.Delete | sa.Update) -> bool:
    with store.engine.begin() as connection:
        return bool(connection.execute(statement).rowcount)
