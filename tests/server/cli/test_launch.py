"""Started from a terminal, Hexfall opens the browser. Started twice, it opens the running one."""

import os
import subprocess
import sys

import pytest

from hexfall.cli import launch
from tests.server.client import TIMEOUT_SECONDS, eventually, opens
from tests.server_process import HEXFALL, Server, hexfall


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Returns the links that a stand-in for the browser has been given."""
    script, links = tmp_path / "browser.py", tmp_path / "links"
    links.touch()
    script.write_text(
        "import sys\nprint(sys.argv[2], file=open(sys.argv[1], 'a'))", encoding="utf-8"
    )
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" "{script}" "{links}" %s')
    return lambda: links.read_text(encoding="utf-8").split()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_each_start_from_a_terminal_opens_the_same_server(tmp_path, opened):
    screen, terminal = os.openpty()
    command = [*HEXFALL, "serve", "--data", tmp_path / "data", "--port"]
    with subprocess.Popen([*command, "0"], stdout=terminal) as first:
        try:
            eventually(opened)
            first.url, _, key = opened()[0].partition("/#")
            assert opens(first, key).json()["type"] == "host"
            again = [*command, first.url.rpartition(":")[2]]
            subprocess.run(again, stdout=terminal, check=True, timeout=3 * TIMEOUT_SECONDS)
            address, _, key = opened()[1].partition("/#")
            assert address == first.url and opens(first, key).json()["type"] == "host"
        finally:
            first.terminate()
    assert not list((tmp_path / "data").glob("running-*"))
    os.close(screen)
    os.close(terminal)


def test_piped_starts_only_print_the_link(tmp_path, opened):
    with Server(tmp_path, command=HEXFALL) as server:
        again = ["serve", "--port", str(server.port), *server.store]
        printed = subprocess.check_output([*HEXFALL, *again], encoding="utf-8")
        assert "already running" in printed and f"{server.url}/#" in printed
        assert opened() == []
        other_options = hexfall(*again, "--message-queue", "unused")
        assert other_options.returncode == 1 and "already in use" in other_options.stderr


def test_another_server_at_the_recorded_address_is_not_taken_for_this_one(server, tmp_path):
    with launch.recorded(tmp_path, 1, launch.Running(server.url, "a killed server", "same")):
        assert launch.running_address(tmp_path, 1, "same") is None
