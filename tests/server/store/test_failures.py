"""A full disk, a locked database, a damaged table, a faulty rule, and being told to stop."""

import resource
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from hexfall.store.database import FILE_NAME
from tests.server.client import (
    TIMEOUT_SECONDS,
    YARD,
    Refused,
    Table,
    api,
    eventually,
    key_from,
    opens,
)
from tests.server_process import Server, altered, hexfall

# After a checkpoint SQLite writes over its log, so it would need no more room for a while.
NO_CHECKPOINTS = altered(
    "from hexfall.store import upkeep", "upkeep.SECONDS_BETWEEN_CHECKPOINTS = 3600"
)


@contextmanager
def small_disk(folder):
    """A server whose data is on a disk of 4 MB that only it can see, and a way to fill that."""
    (folder / "data").mkdir()
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && exec "$@"'
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder / "data"]
    try:
        subprocess.run([*mounting, "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("a private file system cannot be mounted here")

    @contextmanager
    def full():
        filler = Path(f"/proc/{server.process.pid}/root{server.data}/filler")
        with suppress(OSError):
            filler.write_bytes(bytes(5_000_000))
        yield "disk is full"
        filler.unlink()

    with Server(folder, command=[*mounting, *NO_CHECKPOINTS]) as server:
        yield server, full


@contextmanager
def size_limit(folder):
    if not hasattr(resource, "prlimit"):
        pytest.skip("another process's limits cannot be changed here")

    @contextmanager
    def full():
        most = (server.data / f"{FILE_NAME}-wal").stat().st_size
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, usual[1]))
        yield "disk I/O error"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)

    with Server(folder, command=NO_CHECKPOINTS) as server:
        yield server, full


@contextmanager
def rival_writer(folder):
    @contextmanager
    def locked():
        with server.database() as rival:
            rival.execute("BEGIN IMMEDIATE")
            yield "database is locked"

    with Server(folder) as server:
        yield server, locked


@pytest.mark.parametrize("staged", [small_disk, size_limit, rival_writer])
def test_what_cannot_be_saved_is_refused_and_the_gm_is_told_until_it_can(staged, tmp_path, connect):
    with staged(tmp_path) as (server, mishap):
        table = Table(server, YARD, connect)
        with mishap() as cause:
            error = table.ann.refused("move", by="ace", to=[1, 0], id="again")
            assert "did not happen" in error and cause in error
            for gm in (table.gm, table.open("gm")):
                assert [cause in text for text in gm.received("trouble")] == [True]
            assert table.ann.do("measure", by="ace", target="bolt")["range"] == 3
            joining = api(server, "join", table.invitation, {"name": "Cy"})
            assert (joining.status_code, cause in joining.json()["error"]) == (503, True)
            assert api(server, "invitation", table.keys["gm"]).status_code == 503
        table.ann.do("move", by="ace", to=[1, 0], id="again")
        assert table.gm.received("trouble")[-1] is None
        assert not table.ann.received("trouble")
        key_from(api(server, "join", table.invitation, {"name": "Cy"}))
        assert table.gm.view() == table.open("gm").view()
    log = server.errors.read_text(encoding="utf-8")
    assert f"Table {table.id} could not be saved" in log and "Traceback" not in log


def test_a_brief_lock_is_waited_out_and_holds_up_nobody_else(doomed, connect):
    other, answers = Table(doomed.server, YARD, connect), []
    with doomed.server.database() as rival:
        rival.execute("BEGIN IMMEDIATE")
        doomed.ann.io.emit("command", {"do": "chat", "text": "?", "id": 1}, callback=answers.append)
        assert other.ann.do("measure", by="ace", target="bolt")
        latecomer = doomed.open("gm", auth={"as": "ben"})
        assert not answers
    eventually(lambda: answers)
    assert answers[0]["ok"]
    assert latecomer.view() == doomed.ben.view()


def test_a_command_line_that_finds_the_database_locked_says_so(own_server):
    with own_server.database() as rival:
        rival.execute("BEGIN IMMEDIATE")
        done = hexfall("serve", "--port", 0, *own_server.store)
    assert done.stderr == "Error: The database failed: database is locked.\n"


def test_a_damaged_table_says_so_and_the_others_play_on(own_server, connect):
    harms = (
        "UPDATE tables SET state = x'7b7b' WHERE id = ?",
        'UPDATE tables SET state = CAST(\'{"ruleset": "hero5"}\' AS BLOB) WHERE id = ?',
        "UPDATE journal SET entry = x'00' WHERE table_id = ? AND seq = 2",
        "DELETE FROM journal WHERE table_id = ? AND seq = 1",
    )
    sound, *damaged = (Table(own_server, YARD, connect) for _ in range(1 + len(harms)))
    own_server.kill()
    with own_server.database() as stored:
        for harm, table in zip(harms, damaged, strict=True):
            stored.execute(harm, [table.id])
    own_server.start()
    for table in damaged:
        with pytest.raises(Refused, match="saved data is damaged"):
            table.open("ann")
        assert "saved data is damaged" in opens(own_server, table.invitation).json()["error"]
        assert f"Table {table.id} is damaged" in own_server.errors.read_text(encoding="utf-8")
    assert len(opens(own_server, own_server.host_key).json()["tables"]) == 1 + len(harms)
    sound.open("ann").do("move", by="ace", to=[1, 0])


def test_a_fault_in_a_rule_refuses_that_command_alone(tmp_path, connect):
    faulty = altered("from hexfall_rules.hero.movement import moves", "moves._log_move = None")
    with Server(tmp_path, command=faulty) as server:
        table = Table(server, YARD, connect)
        before = table.ben.view()
        assert "has a fault" in table.ann.refused("move", by="ace", to=[1, 0])
        assert table.ben.view() == before == table.snapshot_from_disk("ben")
        table.gm.do("place", target="ace", to=[1, 0])
    assert "TypeError" in server.errors.read_text(encoding="utf-8")


def test_a_table_that_nobody_watches_leaves_memory_and_comes_back(tmp_path, connect):
    hasty = altered(
        "socket_server.IDLE_TABLE_SECONDS = 0", "socket_server.POLL_INTERVAL_SECONDS = 0.05"
    )
    with Server(tmp_path, command=hasty) as server:
        watched, left = Table(server, YARD, connect), Table(server, YARD, connect)
        left.ann.do("move", by="ace", to=[1, 0])
        before, logged = left.ann.view(), len(server.errors.read_text(encoding="utf-8"))
        for browser in (left.gm, left.ann, left.ben):
            browser.close()
        eventually(
            lambda: f"{left.id} is put away" in server.errors.read_text(encoding="utf-8")[logged:]
        )
        assert watched.id not in server.errors.read_text(encoding="utf-8")[logged:]
        assert left.open("ann").view() == before


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT])
def test_it_stops_cleanly_and_has_logged_no_key(doomed, connect, stop):
    server = doomed.server
    polling = doomed.open("ben", transport="polling")
    doomed.ann.do("move", by="ace", to=[1, 0])
    before = doomed.gm.view()
    with pytest.raises(Refused):
        connect(server, doomed.invitation)
    doomed.ben.io.eio.send(f'2["{doomed.keys["ben"]}')
    eventually(doomed.ben.shown_out.is_set)

    server.process.send_signal(stop)
    assert server.process.wait(TIMEOUT_SECONDS) == 0
    assert doomed.ann.shown_out.wait(TIMEOUT_SECONDS) and polling.shown_out.wait(TIMEOUT_SECONDS)
    assert not (server.data / f"{FILE_NAME}-wal").exists()
    logged = server.errors.read_text(encoding="utf-8") + server.process.stdout.read()
    assert "Hexfall has stopped" in logged
    for key in (server.host_key, doomed.invitation, *doomed.keys.values()):
        assert key not in logged
    server.start()
    assert doomed.open("gm").view() == before
