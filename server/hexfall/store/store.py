"""Keeps each table as a snapshot and the journal of what has changed since."""

import secrets
import time
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa

from hexfall.store import database
from hexfall.store.keys import Keys
from hexfall.store.pictures import Pictures
from hexfall.store.schema import journal, tables
from hexfall.table.state import AnyTable, Entry, rebuilt
from hexfall_rules.values import Value

SNAPSHOT_EVERY = 500

_APPEND = journal.insert()
_encode = msgspec.json.encode
_read_entry = msgspec.json.Decoder(Entry).decode


class Taken(Exception):
    """The journal already has this number, or this receipt."""


class Listed(Value, frozen=True):
    id: str
    title: str
    last_played: float


class Store:
    def __init__(self, folder: Path) -> None:
        self._engine = database.connect(folder)
        # Kept open, because a loan from the pool would be paid for on every move.
        self._writer = self._engine.connect()
        self.keys = Keys(self._engine)
        self.pictures = Pictures(self._engine)

    def create(self, table: AnyTable) -> str:
        table_id = secrets.token_hex(8)
        row = {"id": table_id, "title": table.title, "created": time.time(), "seq": table.seq}
        with self._engine.begin() as connection:
            connection.execute(tables.insert(), row | {"state": _encode(table)})
        return table_id

    def listed(self) -> list[Listed]:
        entries = sa.select(journal.c.at).where(journal.c.table_id == tables.c.id)
        latest = entries.order_by(journal.c.seq.desc()).limit(1).scalar_subquery()
        played = sa.func.coalesce(latest, tables.c.created)
        rows = self._rows(sa.select(tables.c.id, tables.c.title, played).order_by(played.desc()))
        return [Listed(*row) for row in rows]

    def has(self, table_id: str) -> bool:
        return bool(self._rows(sa.select(tables.c.id).where(tables.c.id == table_id)))

    def load(self, table_id: str) -> AnyTable:
        [(seq, state)] = self._rows(
            sa.select(tables.c.seq, tables.c.state).where(tables.c.id == table_id)
        )
        since = self._entries(table_id, journal.c.seq > seq)
        changes = (change for entry in since for change in entry.changes)
        return rebuilt(msgspec.json.decode(state), changes)

    def append(
        self, table_id: str, after: AnyTable, entry: Entry, receipt: str | None, answer: Any
    ) -> None:
        """Returns once the entry is on disk."""
        row = {"table_id": table_id, "seq": entry.seq, "at": time.time(), "entry": _encode(entry)}
        try:
            with self._writer.begin():
                self._writer.execute(_APPEND, row | {"receipt": receipt, "answer": _encode(answer)})
                if entry.seq % SNAPSHOT_EVERY == 0:
                    this = tables.update().where(tables.c.id == table_id)
                    self._writer.execute(this.values(seq=entry.seq, state=_encode(after)))
        except sa.exc.IntegrityError as error:
            raise Taken from error

    def entries(self, table_id: str, first: int, last: int) -> list[Entry]:
        return self._entries(table_id, journal.c.seq.between(first, last))

    def last_seq(self, table_id: str) -> int:
        query = sa.select(sa.func.max(journal.c.seq)).where(journal.c.table_id == table_id)
        return self._rows(query)[0][0] or 0

    def answer(self, table_id: str, receipt: str) -> Any:
        """The answer that a command got, or None if it is new."""
        mine = (journal.c.table_id == table_id, journal.c.receipt == receipt)
        rows = self._rows(sa.select(journal.c.answer).where(*mine))
        return msgspec.json.decode(rows[0].answer) if rows else None

    def _entries(self, table_id: str, which: sa.ColumnElement[bool]) -> list[Entry]:
        query = sa.select(journal.c.entry).where(journal.c.table_id == table_id, which)
        return [_read_entry(row.entry) for row in self._rows(query.order_by(journal.c.seq))]

    def _rows(self, query: sa.Executable) -> list[Any]:
        with self._engine.connect() as connection:
            return list(connection.execute(query))
