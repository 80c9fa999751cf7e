"""The server and the command line work on other systems, whose differences are staged here."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import PurePosixPath, PureWindowsPath

import pytest
import requests

from hexfall.store import sqlite_files
from hexfall.store.database import FILE_NAME
from hexfall.store.store import Store
from hexfall.web.app import ASSET_TYPES, COMPRESSED_SUFFIXES, PAGE
from tests.server.client import TIMEOUT_SECONDS, YARD, eventually
from tests.server_process import HEXFALL, Server, altered


def get(server, path):
    return requests.get(f"{server.url}/{path}", timeout=TIMEOUT_SECONDS)


def test_files_are_served_as_their_own_types_whatever_the_system_lists(tmp_path):
    wrong = "import mimetypes; mimetypes.guess_type = lambda *_, **__: ('text/wrong', None)"
    with Server(tmp_path, command=altered(wrong)) as server:
        assert get(server, "").headers["Content-Type"] == "text/html; charset=utf-8"
        for file in (PAGE / "assets").iterdir():
            if file.suffix in COMPRESSED_SUFFIXES.values():
                continue
            served = get(server, f"assets/{file.name}").headers["Content-Type"]
            assert served.partition(";")[0] == ASSET_TYPES[file.suffix]
        assert get(server, "assets/missing.js").headers["Cache-Control"] == "no-store"
    assert ASSET_TYPES[".js"] == "text/javascript"


def test_redirected_output_is_utf8_under_a_windows_code_page(tmp_path):
    file = tmp_path / "scenario.json"
    file.write_text(json.dumps(YARD | {"title": "−3 火"}), encoding="utf-8")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*HEXFALL, "play", file, "火.json"], capture_output=True, env=windows)
    assert done.stdout.decode().startswith("# −3 火")
    assert "火.json" in done.stderr.decode()


def test_a_connection_that_fails_as_it_is_accepted_stops_nothing(tmp_path):
    failing = """
import errno, socket
faults, accept = [errno.ECONNABORTED, errno.ECONNRESET, errno.EMFILE], socket.socket.accept
def fail_first(listener):
    if faults:
        raise OSError(faults.pop(), "staged")
    return accept(listener)
socket.socket.accept = fail_first
"""
    with Server(tmp_path, command=altered(failing)) as server:
        assert get(server, "healthz").ok
        assert server.errors.read_text(encoding="utf-8").count("could not be accepted") == 3


def test_a_server_started_with_nohup_outlives_its_terminal(tmp_path):
    nohup = altered("import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)")
    with Server(tmp_path, command=nohup) as server:
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        assert get(server, "healthz").ok


def test_nothing_reopens_the_database_after_a_clean_stop(tmp_path):
    busy = """
import sqlalchemy as sa
from hexfall.cli import main
from hexfall.web import poster, runtime
poster.POLL_SECONDS = 0.0001
runtime.spawn(runtime.run_in_thread, int)
sa.event.listen(sa.Engine, "connect", lambda *_: poster.log.info("Connected"))
main()
"""
    # A file, since a program given with -c is forked, and so skips Python's exit handlers.
    (script := tmp_path / "busy.py").write_text(busy, encoding="utf-8")
    with Server(tmp_path, command=[sys.executable, script]) as server:
        assert get(server, "healthz").ok
        server.process.terminate()
        assert server.process.wait(TIMEOUT_SECONDS) == 0
    assert server.errors.read_text(encoding="utf-8").endswith("Every table is saved.\n")


def test_the_main_file_alone_soon_holds_everything_while_the_server_runs(table, tmp_path):
    table.gm.do("chat", text="The last word")

    def is_in_a_copy():
        copy = shutil.copy(table.server.data / FILE_NAME, tmp_path)
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as connection:
            entries = connection.execute("SELECT entry FROM journal WHERE table_id = ?", [table.id])
            return any(b"The last word" in entry for [entry] in entries)

    eventually(is_in_a_copy)


@pytest.mark.parametrize(
    ("file", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a.db"), "file:////nas/games/a.db?mode=ro"),
        (PureWindowsPath(r"C:\Zoë #1\a.db"), "file:///C:/Zo%C3%AB%20%231/a.db?mode=ro"),
        (PurePosixPath("/100%/why?/a.db"), "file:///100%25/why%3F/a.db?mode=ro"),
    ],
)
def test_a_files_uri_has_no_authority(file, uri):
    assert sqlite_files.uri_of(file, "ro") == uri


def test_a_folder_with_an_awkward_name_opens_again_and_syncs_fully(tmp_path):
    folder = tmp_path / "100% Zoë's #1"
    Store(folder).close()
    with closing(Store(folder)) as store, store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return socket.has_dualstack_ipv6()


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
def test_listening_on_every_ipv6_address_takes_ipv4_too():
    script = """
import socket
from hexfall.web import runtime
listener = runtime.listen("::", 0)
accepting = runtime._Listener(listener)
for host in ("127.0.0.1", "::1"):
    with socket.create_connection((host, listener.getsockname()[1])):
        print(accepting.accept()[1][0])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert printed.split() == ["127.0.0.1", "::1"]
