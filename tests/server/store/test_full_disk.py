"""A server starts on a disk that is already full, and its tables can be read and exported."""

import io
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from hexfall.store.database import FILE_NAME
from hexfall.store.import_table import import_archive
from hexfall.store.keys import Access
from hexfall.store.store import Store
from tests.server.client import YARD, Table, api, key_from, opens
from tests.server_process import HEXFALL, Server

# The temporary folder is on the full disk too.
FILL = """
mount -t tmpfs -o size=4m tmpfs "$0/data" && cp "$0"/before/* "$0/data" || exit 1
cat /dev/zero > "$0/data/filler" 2> /dev/null
mount --bind "$0/data" "$0/temporary" && exec "$@"
"""


def on_a_full_disk(folder):
    """Serves a copy of what is in the data folder, from a full disk that only it can see."""
    (folder / "data").rename(folder / "before")
    for name in ("data", "temporary"):
        (folder / name).mkdir()
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-c", FILL, folder]
    try:
        subprocess.run([*mounting, "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("a private file system cannot be mounted here")
    program = f"import tempfile; tempfile.tempdir = {str(folder / 'temporary')!r}"
    start = [HEXFALL[0], "-c", f"{program}\nfrom hexfall.cli import main; main()"]
    return Server(folder, command=[*mounting, *start])


def exported_seq(server, table_id, folder):
    exported = api(server, f"tables/{table_id}/export", server.host_key, method="GET")
    assert exported.ok, exported.text
    with closing(Store(folder / "elsewhere")) as store:
        return store.load(import_archive(store, io.BytesIO(exported.content))).seq


@pytest.mark.parametrize("was_killed", [False, True])
def test_it_starts_reads_and_exports_and_saves_once_there_is_room(tmp_path, connect, was_killed):
    with Server(tmp_path) as server:
        table = Table(server, YARD, connect)
        table.ann.do("move", by="ace", to=[1, 0])
        before = table.gm.view()
    if was_killed:
        (server.data / f"{FILE_NAME}-shm").unlink()  # as in a copy of the folder
    else:
        Store(server.data).close()

    with on_a_full_disk(tmp_path) as server:
        host = key_from(api(server, "host-key", server.host_key))
        assert [each["id"] for each in opens(server, host).json()["tables"]] == [table.id]
        gm = connect(server, key_from(api(server, f"tables/{table.id}/gm-link", host)))
        assert gm.view() == before
        ann = connect(server, table.keys["ann"])
        assert "disk is full" in ann.refused("move", by="ace", to=[2, 0])
        assert exported_seq(server, table.id, tmp_path) == before["seq"]

        Path(f"/proc/{server.process.pid}/root{server.data}/filler").unlink()
        ann.do("move", by="ace", to=[2, 0])
        assert gm.token("ace")["at"] == [2, 0]
        key_from(api(server, "renew-gm-link", table.keys["gm"]))
        assert gm.shown_out.wait(20)
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


def test_an_earlier_releases_tables_are_read_without_being_upgraded(tmp_path, connect):
    (tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).with_name("formats") / "2.sqlite3", tmp_path / "data" / FILE_NAME)
    with on_a_full_disk(tmp_path) as server:
        table_id = opens(server, server.host_key).json()["tables"][0]["id"]
        gm = connect(server, key_from(api(server, f"tables/{table_id}/gm-link", server.host_key)))
        assert "Make room, and restart" in gm.refused("undo")
        assert exported_seq(server, table_id, tmp_path) == gm.seq


def test_renewing_the_hosts_link_stops_a_key_that_could_not_be_saved(tmp_path):
    with closing(Store(tmp_path)) as store, closing(Store(tmp_path)) as command_line:
        with store.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        key = next(
            k for k in iter(store.keys.issue_startup_key, "") if not command_line.keys.find(k)
        )
        assert store.keys.find(key) == Access("host")
        command_line.keys.revoke(Access("host"))
        command_line.keys.issue(Access("host"))
        assert not store.keys.find(key)
