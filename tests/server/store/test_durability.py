"""Nothing that was acknowledged is lost."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from hexfall.store import database, schema
from hexfall.store.store import SNAPSHOT_EVERY, Store
from tests.server.client import YARD, Table, api, eventually, key_from, opens
from tests.server_process import Server, hexfall
from tests.soak import AHEAD, soak


def test_kills_under_load_lose_nothing_and_retries_repeat_nothing(own_server):
    commands, _ = soak(own_server, 3, random.Random(1))
    assert commands > 3 * AHEAD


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


@pytest.mark.parametrize("left", ["closed", "restored", "crashed"])
def test_data_from_a_newer_version_is_refused_untouched(file, left):
    folder = file.parent / "newer"
    with closing(sqlite3.connect(file, isolation_level=None)) as stored:
        stored.execute("UPDATE alembic_version SET version_num = '999'")
        if left == "restored":
            stored.execute("PRAGMA journal_mode = DELETE")
        if left != "crashed":  # when the change is still only in the log
            stored.close()
        shutil.copytree(file.parent, folder)
    before = {path: path.read_bytes() for path in folder.iterdir() if path.suffix[-4:] != "-shm"}
    assert len(before) == 1 + (left == "crashed")
    done = hexfall("serve", "--port", 0, "--data", folder)
    assert done.returncode == 1
    assert (
        done.stderr == f"Error: {folder / file.name} is from a newer Hexfall. Upgrade to open it.\n"
    )
    assert {path: path.read_bytes() for path in before} == before


def test_a_deleted_table_is_listed_apart_and_comes_back_whole(table, server):
    table.ann.do("move", by="ace", to=[1, 0])
    before, store = table.gm.view(), Store(server.data)
    assert [store.delete(table.id), store.delete(table.id)] == [True, False]
    assert table.id not in [each.id for each in store.listed()]
    assert table.id in [each.id for each in store.listed(deleted=True) if each.deleted]
    eventually(table.ann.shown_out.is_set)
    assert [store.undelete(table.id), store.undelete(table.id)] == [True, False]
    assert table.open("gm").view() == before


def test_a_renamed_table_is_listed_anew_and_its_map_keeps_its_name(table, server):
    was = table.ann.state["title"]
    table.gm.do("settings", title=" Tuesday's game ")
    assert {each.id: each.title for each in Store(server.data).listed()}[
        table.id
    ] == "Tuesday's game"
    for state in (table.ann.view()["state"], table.snapshot_from_disk("ann")["state"]):
        assert (state["title"], state["map_title"]) == ("Tuesday's game", was)
    assert "cannot be empty" in table.gm.refused("settings", title=" ")


def test_a_file_that_is_no_database_is_refused_untouched(file):
    file.write_text("A shopping list. " * 20, encoding="utf-8")
    with pytest.raises(database.CannotOpen, match="not a database"):
        database.connect(file.parent)
    assert file.read_text(encoding="utf-8") == "A shopping list. " * 20


def test_the_migrations_make_the_schema_and_commits_wait_for_the_disk(file):
    with database.connect(file.parent).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert MigrationContext.configure(connection).get_current_revision() == database.FORMATS[-1]
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
