"""Runs an upgrade step on every table in a database, inside a migration's transaction."""

import logging
from collections.abc import Callable
from functools import lru_cache

import msgspec
import sqlalchemy as sa

from hexfall.store.stored_json import entry_json, snapshot_json, stored_entry, stored_snapshot
from hexfall.upgrades.rebuild import DAMAGE, Json, Step, upgrade_table

PAGE = 200

# Only the columns that every format has, since `schema.py` describes the latest.
_tables = sa.table("tables", sa.column("id"), sa.column("seq"), sa.column("state", sa.LargeBinary))
_journal = sa.table(
    "journal", sa.column("table_id"), sa.column("seq"), sa.column("entry", sa.LargeBinary)
)

log = logging.getLogger(__name__)


def upgrade_tables(connection: sa.Connection, new_step: Callable[[], Step]) -> None:
    """A damaged table is left as it is, and logged."""
    being_erased = _tables.c.state == b""
    for table_id in connection.scalars(sa.select(_tables.c.id).where(~being_erased)).all():
        _upgrade(connection, table_id, new_step())


def _upgrade(connection: sa.Connection, table_id: str, step: Step) -> None:
    this, its_own = _tables.c.id == table_id, _journal.c.table_id == table_id

    @lru_cache(maxsize=1)
    def page(number: int) -> dict[int, bytes]:
        on_page = _journal.c.seq.between(number * PAGE, (number + 1) * PAGE - 1)
        query = sa.select(_journal.c.seq, _journal.c.entry).where(its_own, on_page)
        return {row.seq: row.entry for row in connection.execute(query)}

    def read(seq: int) -> Json:
        return msgspec.json.decode(entry_json(page(seq // PAGE)[seq]), type=Json)

    last_seq = connection.scalar(sa.select(sa.func.max(_journal.c.seq)).where(its_own)) or 0
    try:
        stored = connection.execute(sa.select(_tables.c.state).where(this)).scalar_one()
        state, entries = upgrade_table(
            step, msgspec.json.decode(snapshot_json(stored)), last_seq, read
        )
    except DAMAGE as error:
        log.error("Table %s is damaged, and was not upgraded: %r", table_id, error)
        return
    snapshot = {"seq": state["seq"], "state": stored_snapshot(msgspec.json.encode(state))}
    connection.execute(_tables.update().where(this).values(snapshot))
    rewrite = _journal.update().where(its_own, _journal.c.seq == sa.bindparam("number"))
    try:
        for entry in entries:
            row = {"number": entry["seq"], "entry": stored_entry(msgspec.json.encode(entry))}
            connection.execute(rewrite, row)
    except DAMAGE as error:
        log.error("Table %s has a damaged entry, where its history now ends: %r", table_id, error)
