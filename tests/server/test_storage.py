"""Nothing that was acknowledged is lost."""

import sqlite3
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from hexfall.store import database, schema
from hexfall.store.store import SNAPSHOT_EVERY
from tests.server.playing import PATIENCE, YARD, Table, api, key_from, opens
from tests.serving import Server, hexfall


def test_a_kill_in_a_flood_loses_nothing_and_a_retry_repeats_nothing(doomed):
    commands = [{"do": "chat", "text": str(n), "id": n} for n in range(300)]
    acknowledged, enough = [], threading.Event()

    def note(answer):
        acknowledged.append(answer)
        enough.set()

    for command in commands:
        doomed.gm.io.emit("command", command, callback=note)
    assert enough.wait(PATIENCE)
    doomed.crash()
    assert doomed.gm.seq >= acknowledged[-1]["seq"]
    again = [doomed.gm.call("command", command) for command in commands]
    assert again[: len(acknowledged)] == acknowledged
    recent = doomed.ann.view()["log"]
    log = doomed.ann.call("earlier", recent[0]["seq"]) + recent
    said = [entry["events"][0]["text"] for entry in log if entry["by_gm"]]
    assert said == [command["text"] for command in commands]


def test_undo_and_redo_reach_across_restarts_and_a_snapshot(doomed):
    doomed.ann.do("move", by="ace", to=[1, 0])
    for _ in range(SNAPSHOT_EVERY):
        doomed.gm.do("chat", text="Still here")
    doomed.ann.do("move", by="ace", to=[2, 0])
    doomed.gm.do("undo")
    doomed.crash()
    with closing(sqlite3.connect(doomed.server.data / database.FILE_NAME)) as stored:
        assert stored.execute("SELECT seq FROM tables").fetchall() == [(SNAPSHOT_EVERY,)]
    for do, q in (("undo", 0), ("redo", 1), ("redo", 2), ("undo", 1)):
        doomed.gm.do(do)
        assert doomed.ann.token("ace")["at"] == [q, 0]
    assert "Still here" in doomed.ann.lines
    doomed.ann.do("move", by="ace", to=[1, 1])
    assert doomed.gm.refused("redo") == "There is nothing to redo."
    assert doomed.gm.state == doomed.snapshot_from_disk("gm")["state"]


def test_undoing_a_removal_puts_the_token_back_in_its_place_in_the_order(table):
    table.gm.do("remove", target="ace")
    table.gm.do("undo")
    for snapshot in (table.open("gm").view(), table.snapshot_from_disk("gm")):
        assert list(snapshot["state"]["tokens"]) == ["ace", "bolt", "brute"]


def test_two_servers_on_one_folder_play_one_fight(own_server, connect):
    table = Table(own_server, YARD, connect)
    second = Server(own_server.folder)
    try:
        ben = connect(second, table.keys["ben"])
        first = table.ann.send("move", by="ace", to=[1, 0], id="once")
        ben.do("move", by="bolt", to=[1, 3])  # it loses the race for a number, and tries again
        assert ben.token("ace")["at"] == [1, 0]
        assert connect(second, table.keys["ann"]).send("pass", by="ace", id="once") == first

        table.gm.do("start_combat")
        table.ann.do("pass", by="ace")
        ben.do("pass", by="bolt")  # it would be refused on what the second server last knew
        assert table.open("gm").view() == connect(second, table.keys["gm"]).view()

        table.gm.do("set", target="brute", owner="cy")
        assert opens(second, table.invitation).json()["heroes"][0]["seat"] == "cy"
        key_from(api(own_server, "join", table.invitation, {"name": "Cy", "seat": "cy"}))
        assert (
            api(second, "join", table.invitation, {"name": "Di", "seat": "cy"}).status_code == 400
        )
    finally:
        second.kill()


@pytest.fixture
def file(tmp_path):
    database.connect(tmp_path).dispose()
    return tmp_path / database.FILE_NAME


def test_data_from_a_newer_version_is_refused_untouched(file):
    with closing(sqlite3.connect(file)) as stored, stored:
        stored.execute("UPDATE alembic_version SET version_num = '999'")
    before = file.read_bytes()
    done = hexfall("serve", "--port", 0, "--data", file.parent)
    assert done.returncode == 1
    assert done.stderr == f"Error: {file} is from a newer Hexfall. Upgrade to open it.\n"
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(file):
    file.write_text("A shopping list. " * 20)
    with pytest.raises(database.CannotOpen, match="not a database"):
        database.connect(file.parent)
    assert file.read_text() == "A shopping list. " * 20


def test_the_migrations_make_the_schema_and_commits_wait_for_the_disk(file):
    with database.connect(file.parent).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
