import json
import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from hexfall.live.live_table import LiveTable
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store import backup_pruning, backups, deletion
from hexfall.store.database import FILE_NAME
from hexfall.store.keys import Access
from hexfall.store.store import Store
from tests.server.client import YARD, api, eventually, key_from
from tests.server.routes import PICTURE
from tests.server_process import Server, hexfall


def test_a_backup_of_a_live_table_plays_on_elsewhere_with_the_same_links(doomed, connect, tmp_path):
    doomed.ann.do("move", by="ace", to=[1, 0])
    file, elsewhere = tmp_path / "what? #1.backup", tmp_path / "elsewhere"
    assert hexfall("backup", file, "--data", doomed.server.data).returncode == 0
    assert hexfall("restore", file, "--data", elsewhere / "data").returncode == 0
    second = Server(elsewhere)
    try:
        gm = connect(second, doomed.keys["gm"])
        assert gm.view() == doomed.gm.view()
        gm.do("undo")
        assert gm.token("ace")["at"] == [0, 0]
    finally:
        second.kill()


def test_nothing_is_overwritten(doomed, tmp_path):
    data, file = doomed.server.data, tmp_path / "copy"
    hexfall("backup", file, "--data", data)
    copied = file.read_bytes()
    doomed.ann.do("chat", text="Since the backup")
    for command in ("backup", "restore"):
        assert "already exists" in hexfall(command, file, "--data", data).stderr
    doomed.crash()
    assert (file.read_bytes(), doomed.ann.lines[-1]) == (copied, "Since the backup")
    doomed.server.kill()
    (data / FILE_NAME).unlink()
    assert "-wal already exists" in hexfall("restore", file, "--data", data).stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "There is no file"), ("text", "not a database"), ("other", "no such table")],
)
def test_a_file_that_is_no_backup_restores_nothing(tmp_path, name, cause):
    (tmp_path / "text").write_text("Dear diary. " * 100, encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    done = hexfall("restore", tmp_path / name, "--data", tmp_path / "data")
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert not list(tmp_path.glob("data/*"))


class Campaign:
    """A database that grows every day, from Monday 4 January 2100, and is backed up."""

    def __init__(self, folder):
        self.folder, self.day = folder, date(2100, 1, 3)
        self.begin()

    def begin(self):
        self.store = Store(self.folder)
        self.table = self.store.create(read_scenario(json.dumps(YARD).encode()).table)

    def play(self, days):
        for _ in range(days):
            self.day += timedelta(1)
            self.store.pictures.save(self.table, os.urandom(5000))
            LiveTable(self.store, self.table, None).join(f"Player {self.day}", None)
            backups.take_daily_backup(self.store.engine.url, self.folder, self.day)

    @property
    def kept(self):
        return [int(file.name[16:18]) for file in backups.daily_backups(self.folder)]

    def file(self, day):
        return self.folder / f"hexfall.2100-01-{day:02}.backup"


def test_dated_copies_take_a_bounded_multiple_and_reach_back_a_week(tmp_path):
    campaign = Campaign(tmp_path)
    for _ in range(18):
        campaign.play(1)
        sizes = [file.stat().st_size for file in backups.daily_backups(tmp_path)]
        assert sum(sizes) <= backup_pruning.MAX_MULTIPLE * sizes[-1]
    assert {11, 18, 20, 21} <= set(campaign.kept)


def test_pruning_keeps_the_last_copy_of_a_lost_table_but_not_of_an_erased_one(tmp_path):
    campaign = Campaign(tmp_path)
    campaign.play(3)
    campaign.store.close()
    (tmp_path / FILE_NAME).unlink()
    campaign.begin()
    erased = campaign.store.create(campaign.store.load(campaign.table))
    campaign.store.pictures.save(erased, os.urandom(900_000))
    campaign.play(2)
    assert campaign.store.delete(erased) and deletion.erase(campaign.store, erased)
    campaign.play(20)
    assert [day for day in campaign.kept if day < 11] == [6]


def test_the_newest_sound_copy_outlasts_newer_damaged_ones(tmp_path):
    campaign = Campaign(tmp_path)
    campaign.play(1)
    sound = campaign.file(4).read_bytes()
    for day in range(5, 12):
        campaign.file(day).write_bytes(sound[:4096] + bytes(len(sound) - 4096))
    campaign.file(12).write_bytes(b"")
    backup_pruning.prune(tmp_path)
    assert campaign.kept == [4]


@pytest.mark.parametrize("database", [None, "postgresql"])
def test_a_dated_copy_follows_any_change_but_not_a_restart(tmp_path, request, database):
    store = Store(tmp_path, database and request.getfixturevalue(database))
    days = (date(2100, 1, 1) + timedelta(n) for n in range(60))

    def is_copied():
        before = backups.daily_backups(tmp_path)
        backups.take_daily_backup(store.engine.url, tmp_path, next(days))
        return backups.daily_backups(tmp_path) != before

    assert not is_copied()
    gm = Access("gm", table_id := store.create(read_scenario(json.dumps(YARD).encode()).table))
    for change in (
        lambda: store.keys.issue(gm),
        lambda: store.keys.revoke(gm),
        lambda: store.pictures.save(table_id, b"a portrait"),
        lambda: store.delete(table_id),
        lambda: store.undelete(table_id),
        lambda: store.delete(table_id) and deletion.erase(store, table_id),
    ):
        change()
        assert is_copied()
        store.keys.issue_startup_key()
        assert not is_copied()
    backups.daily_backups(tmp_path)[-1].write_text("Damaged since. " * 100, encoding="utf-8")
    assert is_copied()


def test_the_server_takes_one_by_itself(doomed):
    doomed.crash()
    eventually(lambda: backups.daily_backups(doomed.server.data))


def test_tables_move_to_postgresql_and_back_with_their_links(doomed, postgresql, connect, tmp_path):
    portrait = api(doomed.server, "portraits", doomed.keys["ann"], data=PICTURE).json()["id"]
    doomed.ann.do("move", by="ace", to=[1, 0])
    file, there, back = tmp_path / "first.backup", tmp_path / "there", tmp_path / "back"
    into = ("--data", there / "data", "--database", postgresql)
    hexfall("backup", file, "--data", doomed.server.data)
    assert hexfall("restore", file, *into).returncode == 0
    assert "already has tables" in hexfall("restore", file, *into).stderr

    with Server(there, database=postgresql) as server:
        eventually(lambda: backups.daily_backups(server.data))
        ann = connect(server, doomed.keys["ann"])
        assert ann.view() == doomed.ann.view()
        ann.do("move", by="ace", to=[2, 0])
        exported = api(server, "export", doomed.keys["gm"], method="GET").content
        copy = key_from(api(server, "tables/import", server.host_key, data=exported))
        assert hexfall("backup", tmp_path / "second.backup", *into).returncode == 0
        latest = ann.view()

    assert hexfall("restore", tmp_path / "second.backup", "--data", back / "data").returncode == 0
    with Server(back) as server:
        assert connect(server, doomed.keys["ann"]).view() == latest
        assert connect(server, copy).token("ace")["at"] == [2, 0]
        assert api(server, f"../pictures/{portrait}", None, method="GET").ok


def test_a_backup_from_a_newer_hexfall_restores_nothing(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(file := tmp_path / FILE_NAME)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '999'")
    done = hexfall("restore", file, "--data", tmp_path / "data")
    assert f"{file} is from a newer Hexfall" in done.stderr
    assert not list(tmp_path.glob("data/*"))
