"""Removes the pictures of erased maps, unless something else at the table can still show them."""

import re
from collections.abc import Iterator

import msgspec
import sqlalchemy as sa

from hexfall.store import deletion
from hexfall.store.pictures import ROWS_AT_ONCE
from hexfall.store.schema import journal, pictures
from hexfall.store.store import Store
from hexfall.table import maps
from hexfall.table.state import AnyTable, JournalEntry

PAGE = 500

_ID = re.compile(rb'"([0-9a-f]{20,32})"')


def free(store: Store, table_id: str) -> None:
    """Deletes the unused pictures of every erased map, so it finishes a call that was cut short."""
    table = store.load(table_id)
    unused = _ids_in([store.entry(table_id, seq) for seq in table.erased_maps.values()])
    unused -= _ids_in(table)
    for entry in _entries(store, table_id, 1, table.seq if unused else 0):
        if _can_bring_back(table, entry):
            unused -= _ids_in(entry)
    _delete(store, table_id, unused, table.seq)
    deletion.shrink(store)


def _ids_in(value: object) -> set[str]:
    """Returns everything that looks like a picture's id, wherever a game's state keeps it."""
    return {found.decode() for found in _ID.findall(msgspec.json.encode(value))}


def _entries(store: Store, table_id: str, first: int, last: int) -> Iterator[JournalEntry]:
    for start in range(first, last + 1, PAGE):
        yield from store.entries(table_id, start, min(start + PAGE - 1, last))


def _can_bring_back(table: AnyTable, entry: JournalEntry) -> bool:
    """Whether the entry holds a character, a save point or a map that can return to the table."""
    if entry.edit or str(entry.seq) in table.save_points:
        return True
    if any(each.seq == entry.seq for each in maps.restorable(table).values()):
        return True
    # A map that was replaced is only in the journal, where undo finds it.
    swapped = {
        map_id
        for change in entry.changes
        if change.path == ("map_id",)
        for map_id in (change.old, change.new)
    }
    return bool(swapped) and swapped.isdisjoint(table.erased_maps)


def _delete(store: Store, table_id: str, unused: set[str], seq: int) -> None:
    """Deletes in small batches, sparing any picture that an entry after `seq` uses again."""
    mine = pictures.c.table_id == table_id
    with store.engine.connect() as connection:
        rows = list(connection.scalars(sa.select(pictures.c.id).where(mine)))
    while rows := [row for row in rows if row.partition(".")[0] in unused]:
        is_news = sa.exists().where(journal.c.table_id == table_id, journal.c.seq > seq)
        some = pictures.delete().where(mine, pictures.c.id.in_(rows[:ROWS_AT_ONCE]), ~is_news)
        if deletion.delete_some(store, some) or (latest := store.last_seq(table_id)) == seq:
            del rows[:ROWS_AT_ONCE]
        else:
            unused -= _ids_in(list(_entries(store, table_id, seq + 1, latest)))
            seq = latest
