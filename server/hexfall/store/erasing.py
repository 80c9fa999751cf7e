"""Tables that are deleted, and those that are on their way in or out for good.

SQLite has one writer, so a large table comes and goes in short transactions, between which the
other tables play on. Meanwhile it is marked as unlisted, and nothing opens it or brings it back.
"""

import time

import sqlalchemy as sa

from hexfall.store.schema import journal, keys, pictures, tables
from hexfall.store.store import Listed, Store

UNLISTED = 0.0
"""In place of the time of deletion."""
ROWS_AT_ONCE = 100
ABANDONED_SECONDS = 24 * 3600


def deleted(store: Store) -> list[Listed]:
    return [each for each in store.listed(deleted=True) if each.deleted != UNLISTED]


def bring_back(store: Store, table_id: str) -> bool:
    return any(each.id == table_id for each in deleted(store)) and store.undelete(table_id)


def erase(store: Store, table_id: str) -> bool:
    """Says whether there was such a table among the deleted."""
    this = tables.update().where(tables.c.id == table_id, tables.c.deleted > UNLISTED)
    with store.engine.begin() as connection:
        found = bool(connection.execute(this.values(deleted=UNLISTED)).rowcount)
    if found:
        clear_away(store, table_id)
    clear_abandoned(store)
    return found


def clear_abandoned(store: Store) -> None:
    """What is left of an import or an erasure that was killed part way."""
    old = (tables.c.deleted == UNLISTED, tables.c.created < time.time() - ABANDONED_SECONDS)
    with store.engine.connect() as connection:
        abandoned = connection.scalars(sa.select(tables.c.id).where(*old)).all()
    for table_id in abandoned:
        clear_away(store, table_id)


def clear_away(store: Store, table_id: str) -> None:
    for column in (journal.c.seq, pictures.c.id, keys.c.hash):
        mine = column.table.c.table_id == table_id
        some = sa.select(column).where(mine).limit(ROWS_AT_ONCE).correlate(None)
        while _removes(store, sa.delete(column.table).where(mine, column.in_(some))):
            time.sleep(0.005)  # or a waiting writer would never find the database free
    _removes(store, tables.delete().where(tables.c.id == table_id))


def _removes(store: Store, statement: sa.Delete) -> bool:
    with store.engine.begin() as connection:
        return bool(connection.execute(statement).rowcount)
