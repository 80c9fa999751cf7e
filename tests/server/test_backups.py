import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta

import pytest

from hexfall.store import backups
from hexfall.store.database import FILE_NAME
from tests.server.playing import PATIENCE
from tests.serving import Server, hexfall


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
    (tmp_path / "text").write_text("Dear diary. " * 100)
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    done = hexfall("restore", tmp_path / name, "--data", tmp_path / "data")
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert not list(tmp_path.glob("data/*"))


def test_dated_copies_are_of_the_last_days_that_were_played(doomed):
    file, days = (
        doomed.server.data / FILE_NAME,
        [date(2100, 1, 1) + timedelta(n) for n in range(60)],
    )
    for day in days[:20]:
        doomed.gm.do("chat", text="Playing")
        backups.take_dated(backups.address_of(file), file.parent, day)
    for day in days[20:]:
        backups.take_dated(backups.address_of(file), file.parent, day)
    assert [each.name for each in backups.dated(file.parent)] == [
        f"hexfall.{day}.backup" for day in days[20 - backups.DAYS_KEPT : 20]
    ]


def test_the_server_takes_one_by_itself(doomed):
    doomed.crash()
    deadline = time.monotonic() + PATIENCE
    while not backups.dated(doomed.server.data):
        assert time.monotonic() < deadline
        time.sleep(0.05)
