"""Stores each table as a snapshot and a journal of the changes made since."""

import time
from collections.abc import Collection
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa

from hexfall.store import database, drivers
from hexfall.store.host_settings import HostSettings
from hexfall.store.keys import Keys
from hexfall.store.pictures import Pictures
from hexfall.store.posting import Postings
from hexfall.store.schema import UNLISTED, journal, tables
from hexfall.store.seat_requests import SeatRequests
from hexfall.store.stored_json import entry_json, snapshot_json, stored_entry, stored_snapshot
from hexfall.store.table_ids import new_table_id
from hexfall.table.chat import without_words
from hexfall.table.state import AnyTable, JournalEntry, apply_to_table, rebuild_table, table_type
from hexfall_rules.values import Value

SNAPSHOT_EVERY = 500
# Under line-of-sight fog, an entry takes about twenty times as long to apply.
SNAPSHOT_EVERY_IN_FOG = 25

_encode = msgspec.json.encode
_read_entry = msgspec.json.Decoder(JournalEntry).decode


def _latest(column: sa.Column[Any]) -> sa.ScalarSelect[Any]:
    entries = sa.select(column).where(journal.c.table_id == tables.c.id)
    return entries.order_by(journal.c.seq.desc()).limit(1).scalar_subquery()


_PROGRESS = sa.select(tables.c.id, sa.func.coalesce(_latest(journal.c.seq), tables.c.seq)).where(
    tables.c.id.in_(sa.bindparam("ids", expanding=True)), tables.c.deleted.is_(None)
)
_ENTRIES = (
    sa.select(journal.c.entry)
    .where(journal.c.table_id == sa.bindparam("id"))
    .where(journal.c.seq.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(journal.c.seq)
)
_WRITTEN_AT = sa.select(journal.c.at).where(
    journal.c.table_id == sa.bindparam("id"), journal.c.seq == sa.bindparam("seq")
)
_LAST_SEQ = sa.select(sa.func.max(journal.c.seq)).where(journal.c.table_id == sa.bindparam("id"))
_ANSWER = sa.select(journal.c.answer).where(
    journal.c.table_id == sa.bindparam("id"), journal.c.receipt == sa.bindparam("receipt")
)
_SNAPSHOT = sa.select(tables.c.seq, _latest(journal.c.seq), tables.c.state).where(
    tables.c.id == sa.bindparam("id")
)


class WriteConflict(Exception):
    """Raised when the journal already has an entry with this number or this receipt."""


class TableListing(Value, frozen=True):
    id: str
    title: str
    last_played: float
    deleted: float | None


class Store:
    def __init__(
        self, folder: Path, url: str | None = None, pause: drivers.Pause = time.sleep
    ) -> None:
        self.engine = database.connect(folder, url, pause)
        self.keys = Keys(self.engine)
        self.host_settings = HostSettings(self.engine)
        self.seat_requests = SeatRequests(self.engine)
        self.pictures = Pictures(self.engine)
        self.postings = Postings(self.engine)
        self._single = drivers.without_transactions(self.engine)
        self._append = drivers.inserter(self.engine, journal, pause)

    def close(self) -> None:
        """Closes the database. SQLite then merges its write-ahead log into the main file."""
        self.engine.dispose()

    def create(self, table: AnyTable, made_from: str | None = None, is_listed: bool = True) -> str:
        """Stores a new table, and returns its id. `made_from` is for one that a GM adds."""
        row = {"created": time.time(), "deleted": None if is_listed else UNLISTED}
        with self.engine.begin() as connection:
            table_id = new_table_id(connection, made_from)
            connection.execute(tables.insert(), {"id": table_id, **row, **_snapshot_of(table)})
        return table_id

    def listed(self, deleted: bool = False) -> list[TableListing]:
        """Returns the tables in use, or the deleted ones, with the most recently played first."""
        played = sa.func.coalesce(_latest(journal.c.at), tables.c.created)
        query = sa.select(tables.c.id, tables.c.title, played, tables.c.deleted)
        rows = self._rows(query.where(_is_deleted(deleted)).order_by(played.desc()))
        return [TableListing(*row) for row in rows]

    def has(self, table_id: str) -> bool:
        """Whether this table exists and is not deleted."""
        return bool(self.progress([table_id]))

    def delete(self, table_id: str) -> bool:
        """Marks a table as deleted, keeping all its data. Returns whether it existed."""
        return self._mark(table_id, time.time())

    def undelete(self, table_id: str) -> bool:
        return self._mark(table_id, None)

    def _mark(self, table_id: str, deleted: float | None) -> bool:
        this = tables.update().where(tables.c.id == table_id, _is_deleted(deleted is None))
        with self.engine.begin() as connection:
            return bool(connection.execute(this.values(deleted=deleted)).rowcount)

    def load(self, table_id: str) -> AnyTable:
        [(seq, last, state)] = self._rows(_SNAPSHOT, id=table_id)
        state, since = snapshot_json(state), self.entries(table_id, seq + 1, last or 0)
        table = _rebuilt(state, since)
        if table.seq != seq + len(since):
            raise ValueError("entries are missing from the journal")
        return table

    def append(
        self, table_id: str, after: AnyTable, entry: JournalEntry, receipt: str | None, answer: Any
    ) -> None:
        """Appends a journal entry, and returns once it is on disk."""
        row = {
            "table_id": table_id,
            "seq": entry.seq,
            "at": time.time(),
            "receipt": receipt,
            "answer": _encode(answer),
            "entry": stored_entry(_encode(entry)),
        }
        renamed = any(change.path == ("title",) for change in entry.changes)
        try:
            if renamed or entry.deletes or entry.seq % _snapshot_interval(after) == 0:
                emptied = self._emptied(table_id, entry.deletes) if entry.deletes else None
                with self.engine.begin() as connection:
                    connection.execute(journal.insert(), row)
                    connection.execute(_new_snapshot(table_id, after))
                    if emptied is not None:
                        connection.execute(emptied)
            else:
                self._append(row)
        except sa.exc.IntegrityError as error:
            raise WriteConflict from error

    def _emptied(self, table_id: str, seq: int) -> sa.Update:
        """Returns the statement that takes a deleted line of chat out of its entry."""
        entry = self.entry(table_id, seq)
        this = journal.update().where(journal.c.table_id == table_id, journal.c.seq == seq)
        return this.values(entry=stored_entry(_encode(without_words(entry))))

    def entries(self, table_id: str, first: int, last: int) -> list[JournalEntry]:
        if last < max(first, 1):
            return []
        rows = self._rows(_ENTRIES, id=table_id, first=first, last=last)
        return [_read_entry(entry_json(entry)) for (entry,) in rows]

    def entry(self, table_id: str, seq: int) -> JournalEntry:
        return self.entries(table_id, seq, seq)[0]

    def progress(self, table_ids: Collection[str]) -> dict[str, int]:
        """Returns the last `seq` of each of these tables that exists and is not deleted."""
        return dict(self._rows(_PROGRESS, ids=list(table_ids)))

    def written_at(self, table_id: str, seq: int) -> float:
        """Returns when a journal entry was written, or 0 if there is no such entry."""
        rows = self._rows(_WRITTEN_AT, id=table_id, seq=seq)
        return float(rows[0].at) if rows else 0

    def last_seq(self, table_id: str) -> int:
        return self._rows(_LAST_SEQ, id=table_id)[0][0] or 0

    def answer(self, table_id: str, receipt: str) -> Any:
        """Returns the answer that a command was given, or None if the command is new."""
        rows = self._rows(_ANSWER, id=table_id, receipt=receipt)
        return msgspec.json.decode(rows[0].answer) if rows else None

    def _rows(self, query: sa.Executable, **values: Any) -> list[Any]:
        with self._single.connect() as connection:
            return list(connection.execute(query, values))


class _Heading(msgspec.Struct):
    ruleset: str


def _rebuilt(snapshot: bytes, since: list[JournalEntry]) -> AnyTable:
    """Many entries are quicker to apply to plain data, but that takes twice the memory."""
    if len(since) >= SNAPSHOT_EVERY_IN_FOG:
        return rebuild_table(msgspec.json.decode(snapshot), since)
    kind = table_type(msgspec.json.decode(snapshot, type=_Heading).ruleset)
    table: AnyTable = msgspec.json.decode(snapshot, type=kind)
    return reduce(apply_to_table, (entry.changes for entry in since), table)


def _is_deleted(deleted: bool) -> sa.ColumnElement[bool]:
    return tables.c.deleted.is_not(None) if deleted else tables.c.deleted.is_(None)


def _snapshot_interval(table: AnyTable) -> int:
    """A snapshot has every sheet of the roster, so a large roster makes them rarer under fog."""
    if table.fight.board.fog != "sight":
        return SNAPSHOT_EVERY
    return min(SNAPSHOT_EVERY, SNAPSHOT_EVERY_IN_FOG * (1 + len(table.roster) // 100))


def _snapshot_of(table: AnyTable) -> dict[str, Any]:
    title = table.title.replace("\0", "")  # PostgreSQL's text cannot hold NUL
    return {"title": title, "seq": table.seq, "state": stored_snapshot(_encode(table))}


def _new_snapshot(table_id: str, table: AnyTable) -> sa.Update:
    older = tables.update().where(tables.c.id == table_id, tables.c.seq < table.seq)
    return older.values(_snapshot_of(table))
