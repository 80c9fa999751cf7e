"""An erased table and an interrupted upload leave nothing on the disk."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store import backups, deletion
from hexfall.store.database import FILE_NAME
from hexfall.store.store import Store
from tests.server.client import YARD, Table, api, eventually
from tests.server.web.test_http_quota import begin_upload
from tests.server_process import Server, altered, hexfall

SECRET = "Rosebud"
# Some builds of SQLite zero deleted rows by default. Those for Windows and macOS do not.
KEEPS_DELETED_ROWS = """
import sqlalchemy as sa
sa.event.listen(sa.Engine, "connect", lambda made, _: made.execute("PRAGMA secure_delete = OFF"))
"""


def holding(folder, data):
    return [file.name for file in folder.iterdir() if data in file.read_bytes()]


def holding_the_secret(folder):
    return holding(folder, SECRET.encode())


def test_an_erased_table_is_in_neither_the_database_nor_a_later_backup(tmp_path, connect):
    with Server(tmp_path, command=altered(KEEPS_DELETED_ROWS)) as server:
        erased, kept = (Table(server, YARD | {"title": title}, connect) for title in (SECRET, "B"))
        for _ in range(60):
            erased.gm.do("chat", text=f"{SECRET} " * 50)
            kept.gm.do("chat", text="Innocent")
        with server.database() as connection:
            query = "SELECT substr(state, 1, 100) FROM tables WHERE id = ?"
            [(snapshot,)] = connection.execute(query, [erased.id])
        assert holding(server.data, snapshot)
        for step in ("delete", "erase"):
            assert api(server, f"tables/{erased.id}/{step}", server.host_key).ok
        assert hexfall("backup", server.data / "later", *server.store).returncode == 0
        assert holding_the_secret(server.data) == holding(server.data, snapshot) == []
        kept.gm.do("chat", text="Still here")


def test_a_backup_leaves_out_what_an_earlier_version_erased(tmp_path):
    Store(tmp_path).close()
    file = tmp_path / "hexfall.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("CREATE TABLE old AS SELECT ?", [SECRET * 5000])
        connection.execute("DROP TABLE old")
    backups.back_up(backups.sqlite_url(file), tmp_path / "later")
    assert holding_the_secret(tmp_path) == [file.name]


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(own_server, monkeypatch):
    table_id = own_server.new_table(YARD | {"title": SECRET})["table"]
    own_server.kill()
    monkeypatch.setattr(deletion, "_wipe_free_space", lambda _: 1 / 0)
    with closing(Store(own_server.data)) as store, pytest.raises(ZeroDivisionError):
        store.delete(table_id)
        deletion.erase(store, table_id)
    own_server.start()
    assert holding_the_secret(own_server.data) == []
    with own_server.database() as connection:
        assert connection.execute("SELECT id FROM tables").fetchall() == []


def test_an_upload_goes_when_the_server_is_killed(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with Server(tmp_path) as server:
        process = psutil.Process(server.process.pid)
        written = process.io_counters().write_chars
        with begin_upload(server, "/api/tables/import", server.host_key, 10**8) as line:
            line.sendall(bytes(2 * 10**6))
            eventually(lambda: process.io_counters().write_chars > written + 10**6)
            server.process.kill()
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("is_old", [False, True])
def test_erasing_a_table_shrinks_the_file(tmp_path, is_old):
    if is_old:
        shutil.copy(Path(__file__).with_name("formats") / "2.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        table_id = store.create(read_scenario(json.dumps(YARD).encode()).table)
        store.pictures.save_all(table_id, {f"a.{n}": bytes(100_000) for n in range(30)})
        assert store.delete(table_id) and deletion.erase(store, table_id)
        assert sum(file.stat().st_size for file in tmp_path.glob(f"{FILE_NAME}*")) < 1_000_000
