"""What line-of-sight fog costs on disk, and that the short forms lose nothing."""

import io
import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from zipfile import ZipFile

import pytest
import sqlalchemy as sa

from benchmarks.fog_costs import field, loaded, new_store, roam
from hexfall.store import schema
from hexfall.store.database import FILE_NAME
from hexfall.store.import_table import import_archive
from hexfall.store.schema import journal
from hexfall.store.store import Store
from hexfall.store.stored_json import (
    MAX_PLAIN_BYTES,
    entry_json,
    snapshot_json,
    stored_entry,
    stored_snapshot,
)
from hexfall.table.journal.apply_changes import apply_changes
from hexfall.table.journal.changes import Change, diff, reverse_changes
from hexfall.table.journal.compact_changes import compacted
from hexfall.table.journal.history import walk_back
from hexfall.table.state import apply_to_table
from hexfall.table.views import SeatView
from hexfall.upgrades.rebuild import undone
from tests.rules.tables import plain
from tests.server.store.test_old_formats import FORMATS


@pytest.fixture
def store():
    with ExitStack() as stack:
        yield new_store(stack)


def played(store, fog):
    live, keys = loaded(store, field(50, 100, 5, fog))
    tables = [live.table, *(live.table for _ in roam(live, 90))]
    return tables, store.keys.find(keys[0]).table_id


def stored_bytes(store, table_id):
    query = sa.select(sa.func.sum(sa.func.length(journal.c.entry)))
    with store.engine.connect() as connection:
        return connection.scalar(query.where(journal.c.table_id == table_id))


def test_moves_in_fog_are_small_and_every_state_comes_back(store):
    (tables, fogged), (_, clear) = played(store, "sight"), played(store, "off")
    assert stored_bytes(store, fogged) < 3 * stored_bytes(store, clear)
    table = store.load(fogged)
    assert table == tables[-1]
    assert SeatView.of(table, "player-1").view == SeatView.of(tables[-1], "player-1").view
    steps = walk_back(table, reversed(store.entries(fogged, 1, table.seq)))
    assert [step.before for step in steps] == tables[-2::-1]


def test_a_snapshot_is_stored_in_a_fraction_of_its_size(store):
    tables, table_id = played(store, "sight")
    with store.engine.connect() as connection:
        query = sa.select(schema.tables.c.seq, schema.tables.c.state)
        seq, stored = connection.execute(query.where(schema.tables.c.id == table_id)).one()
    assert seq and json.loads(snapshot_json(stored)) == plain(tables[seq])
    assert len(stored) < len(snapshot_json(stored)) / 4


def test_no_entry_that_is_stored_as_it_is_takes_a_page_more(store):
    _, table_id = played(store, "off")
    receipt, answer = ascii(("player-1", "x" * 39)), b'{"ok":true,"seq":9999,"result":{"hexes":10}}'
    row = {"table_id": table_id, "at": 0.5, "answer": answer}
    row["entry"] = stored_entry(b"{" * MAX_PLAIN_BYTES)
    rows = [row | {"seq": seq, "receipt": f"{seq}{receipt}"} for seq in range(1000, 1100)]
    with store.engine.begin() as connection:
        before = connection.exec_driver_sql("PRAGMA page_count").scalar()
        connection.execute(journal.insert(), rows)
        assert connection.exec_driver_sql("PRAGMA page_count").scalar() - before < len(rows) / 2


def test_undoing_a_floors_new_hexes_keeps_those_learned_since():
    old, new = {"hexes": [[0, 0]]}, {"hexes": [[0, 0], [1, 0]]}
    [change] = compacted(diff(old, new))
    assert (change.new, change.old) == ([[1, 0]], [])
    later = {"hexes": [[0, 0], [1, 0], [2, 0]]}
    assert apply_changes(later, reverse_changes([change])) == {"hexes": [[0, 0], [2, 0]]}


def test_damaged_short_forms_are_reported_as_damage():
    with pytest.raises(ValueError, match="mask"):
        apply_changes({"explored": {}}, [Change(("explored",), "AAAA", "", form="cells")])
    with pytest.raises(ValueError, match="stored data"):
        entry_json(stored_entry(b"{" * 2000)[1:])
    with pytest.raises(ValueError, match="stored data"):
        snapshot_json(stored_snapshot(b"{}")[:-1])


def test_format_3_and_its_export_keep_what_was_explored_at_every_step(store, tmp_path):
    for name in ("old.sqlite3", FILE_NAME):
        shutil.copy(FORMATS / "3.sqlite3", tmp_path / name)
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as old:
        [(table_id, state)] = old.execute("SELECT id, state FROM tables WHERE deleted IS NULL")
        rows = old.execute("SELECT entry FROM journal WHERE table_id = ? ORDER BY seq", [table_id])
        state, entries = json.loads(state), [json.loads(entry) for (entry,) in rows]
    for entry in entries[state["seq"] :]:
        state = apply_changes(state, [Change(**change) for change in entry["changes"]])
    assert any(memory["in_sight"] for memory in state["fight"]["memories"].values())
    with ZipFile(export := io.BytesIO(), "w") as file:
        file.writestr("table.json", json.dumps({"hexfall_table": 2, "pictures": 0, "state": state}))
        lines = (json.dumps({"at": 0, "entry": entry}) for entry in entries)
        file.writestr("journal.jsonl", "\n".join(lines))

    with closing(Store(tmp_path)) as upgraded:
        for home, key in ((upgraded, table_id), (store, import_archive(store, export))):
            table, then = home.load(key), state
            for old_entry, entry in zip(
                entries[::-1], home.entries(key, 1, table.seq)[::-1], strict=True
            ):
                for seat, memory in then["fight"]["memories"].items():
                    assert plain(table.fight.memories[seat].explored) == memory["explored"]
                then = undone(then, old_entry["changes"])
                table = apply_to_table(table, reverse_changes(entry.changes))
