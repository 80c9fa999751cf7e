"""Runs Hexfall on Windows' own Python, under wine. `make windows` runs it.

It needs wine and micromamba. Downloads are kept in a folder outside the repository.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import platformdirs
import requests

from tests.chat_service import ChatService
from tests.importers.hdc_files import document
from tests.importers.map_files import quarters, saved, uvtt
from tests.server import client
from tests.server.client import YARD, Browser, Table, api, eventually, key_from, opens
from tests.test_packaging import NOT_SOURCE, ROOT
from tests.tunnel import STAND_IN_SCRIPT, StandIn, is_listening

# From 3.12, Python asks WMI about the system, which needs a function that wine 8 lacks.
PYTHON_VERSION = "3.11"
# pip judges a requirement's markers by the system that it runs on.
WINDOWS_ONLY = ("colorama", "tzdata")
COMMAND_SECONDS = 900
# Under wine, Python starts only if all three of its standard streams are pipes.
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def download(folder):
    """Fetches Python once, and installs this checkout with its Windows wheels."""
    if not (folder / "python" / "python.exe").exists():
        create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
        create += ["--prefix", folder / "python", "--channel", "conda-forge"]
        subprocess.run([*create, f"python={PYTHON_VERSION}"], check=True)
    shutil.rmtree(folder / "site", ignore_errors=True)
    with TemporaryDirectory() as scratch:
        source = shutil.copytree(ROOT, Path(scratch, "source"), ignore=NOT_SOURCE)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        install += ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
        install += ["--only-binary", ":all:", "--constraint", ROOT / "constraints.txt"]
        subprocess.run([*install, "--target", folder / "site", source, *WINDOWS_ONLY], check=True)


class Wine:
    """A wine prefix of our own. Leaving it ends every process in that prefix."""

    def __init__(self, folder):
        self.python = ["wine", folder / "python" / "python.exe"]
        self.variables = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # NumPy needs functions that only Microsoft's C runtime has. It comes with Python.
            "WINEDLLOVERRIDES": "ucrtbase=n,b",
            "WINEPATH": windows_path(folder / "python" / "Library" / "bin"),
            "PYTHONPATH": windows_path(folder / "site"),
        }
        self.variables.pop("PYTHONDONTWRITEBYTECODE", None)

    def __enter__(self):
        # A server that stays has none of our pipes, so reading them ends when a command does.
        quiet = dict.fromkeys(PIPES, subprocess.DEVNULL)
        Path(self.variables["WINEPREFIX"]).mkdir(exist_ok=True)
        for command in (["wineserver", "--persistent"], ["wine", "winecfg", "/v", "win10"]):
            subprocess.run(command, env=self.variables, check=True, **quiet)
        return self

    def __exit__(self, *_):
        subprocess.run(["wineserver", "-k"], env=self.variables)

    def start(self, *arguments):
        words = [windows_path(each) if isinstance(each, Path) else str(each) for each in arguments]
        command = [*self.python, *words]
        return subprocess.Popen(command, env=self.variables, cwd=ROOT, encoding="utf-8", **PIPES)

    def run(self, *arguments):
        process = self.start(*arguments)
        output, errors = process.communicate(timeout=COMMAND_SECONDS)
        assert process.returncode == 0 and "Traceback" not in errors, errors
        return output

    def hexfall(self, *arguments):
        return self.run("-m", "hexfall", *arguments)


class WindowsServer:
    def __init__(self, wine, data, *options):
        self.process = wine.start("-m", "hexfall", "serve", "--port", 0, "--data", data, *options)
        self.log = []
        self._reader = threading.Thread(
            target=self.log.extend, args=[self.process.stderr], daemon=True
        )
        self._reader.start()
        for line in self.process.stdout:
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/#(\S+)", line):
                self.url, self.port, self.host_key = found.groups()
                return
        self._reader.join()
        raise RuntimeError(f"The server did not start:\n{''.join(self.log)}")

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # wine delivers it as Ctrl+C
        status = self.process.wait(60)
        self._reader.join(60)
        log = "".join(self.log)
        assert status == 0 and "Every table is saved." in log and "Traceback" not in log, log


def passed(what):
    print(f"ok  {what}", flush=True)


def play_scenarios(wine):
    files = [str(each.relative_to(ROOT)) for each in ROOT.glob("tests/scenarios/**/*.json")]
    for first in range(0, len(files), 300):  # a command line has at most 32,767 characters
        wine.hexfall("play", *files[first : first + 300])
    passed(f"{len(files)} scenarios")


def serve_a_table(wine, scratch, closing):
    data = scratch / "Zoë's tables"
    server = WindowsServer(wine, data)
    closing.callback(lambda: print("".join(server.log), end="", file=sys.stderr))
    script = re.search(r'src="(/assets/[^"]+\.js)"', requests.get(server.url).text)[1]
    assert requests.get(server.url + script).headers["Content-Type"].startswith("text/javascript")
    assert opens(server, server.host_key).json()["encounters"]

    def connect(server, key, **options):
        closing.callback((browser := Browser(server.url, key, **options)).close)
        return browser

    table = Table(server, YARD | {"title": "火 yard"}, connect)
    gm = table.keys["gm"]
    table.gm.do("start_combat")
    table.ann.do("attack", by="ace", target="brute", with_="blast")
    assert table.open("ben", transport="polling").lines == table.ben.lines
    passed("the page, and an attack over a WebSocket and by polling")

    character = document(name="Zoë").encode("utf-16")
    assert api(server, "characters", gm, data=character).ok
    assert "Zoë" in str(table.gm.state["roster"])
    imported = api(server, "maps", gm, data=uvtt(picture=saved(quarters())))
    assert imported.json()["id"] in table.gm.state["maps"]
    exported = api(server, "export", gm, method="GET").content
    key_from(api(server, "tables/import", server.host_key, data=exported))
    passed("importing a character and a map, and exporting and importing the table")

    with ChatService() as service:
        for route, body in (("posting", {"address": service.address}), ("test-post", {})):
            answer = api(server, f"tables/{table.id}/{route}", server.host_key, body)
            assert answer.ok, answer.text
        assert "This is a test." in service.message(1)
    passed("a post to a stand-in chat service")

    assert "already running" in wine.hexfall("serve", "--port", server.port, "--data", data)
    passed("a second start")

    wine.hexfall("backup", scratch / "all.backup", "--data", data)
    wine.hexfall("restore", scratch / "all.backup", "--data", scratch / "restored")
    restored = json.loads(wine.hexfall("tables", "--json", "--data", scratch / "restored"))
    assert [each["title"] for each in restored] == ["火 yard"] * 2
    passed("a backup while it runs, and a restore")

    server.stop()
    left = [each.name for each in data.iterdir() if each.suffix not in (".sqlite3", ".backup")]
    assert not left, left
    passed("stopping with Ctrl+C, with browsers connected")


def share_through_a_tunnel(wine, scratch):
    stand_in = StandIn(scratch / "stand in")
    program = stand_in.folder / "cloudflared.cmd"
    words = map(windows_path, (wine.python[-1], STAND_IN_SCRIPT, stand_in.folder))
    program.write_text(f"@{subprocess.list2cmdline(words)} %*\n", encoding="utf-8")
    for ending in ("closed", "stopped", "killed"):
        server = WindowsServer(wine, scratch / "shared", "--share", "--cloudflared", program)
        said = (line for line in server.process.stdout if re.search("is open|cloudflared", line))
        assert "is open at https://stand-in-" in (line := next(said)), line
        edge = stand_in.edge
        key = key_from(api(edge, "tables/from-file", server.host_key, data=json.dumps(YARD)))
        (gm := Browser(edge.url, key)).do("start_combat")
        if ending == "closed":
            assert api(server, "sharing/tunnel", server.host_key, {"open": False}).ok
        elif ending == "stopped":
            server.stop()
        else:
            server.process.kill()
        eventually(lambda: not is_listening(stand_in.edge.url))
        gm.close()
        if ending == "closed":
            server.stop()
    passed("a stand-in tunnel, which ends when it is closed and when the server stops or is killed")


def upgrade_old_data(wine, scratch):
    (data := scratch / "old").mkdir()
    shutil.copy(ROOT / "tests/server/store/formats/0.2.0/table.sqlite3", data / "hexfall.sqlite3")
    assert json.loads(wine.hexfall("tables", "--json", "--data", data))
    passed("upgrading a database from 0.2.0")


@click.command()
@click.option(
    "--folder",
    type=click.Path(path_type=Path, resolve_path=True),
    default=platformdirs.user_cache_path("hexfall-windows"),
    show_default=True,
    help="Where to keep Python, the wheels and wine's files.",
)
def main(folder):
    if missing := [name for name in ("wine", "wineserver", "micromamba") if not shutil.which(name)]:
        raise click.ClickException(f"This needs {' and '.join(missing)} on the PATH.")
    folder.mkdir(parents=True, exist_ok=True)
    download(folder)
    client.TIMEOUT_SECONDS = 180  # under wine, a worker process is slow to start
    with TemporaryDirectory() as scratch, Wine(folder) as wine, ExitStack() as closing:
        passed(wine.run("-c", "import sys; print(sys.version, end='')"))
        serve_a_table(wine, Path(scratch), closing)
        share_through_a_tunnel(wine, Path(scratch))
        upgrade_old_data(wine, Path(scratch))
        play_scenarios(wine)


if __name__ == "__main__":
    main()
