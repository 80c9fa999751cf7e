"""A real `hexfall serve`, as a subprocess on a port of its own, with a real database."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

from click.testing import CliRunner

from hexfall.cli import main
from tests.forking import CAN_FORK, ForkedHexfall

HEXFALL = [sys.executable, "-m", "hexfall"]


def altered(*statements):
    """The command for a Hexfall in which these have been run first, to stage a mishap."""
    imports = (
        "from hexfall.web.sockets import connections, rooms, "
        "socket_server; from hexfall.cli import main"
    )
    return [sys.executable, "-c", "\n".join([imports, *statements, "main()"])]


def _start(command, arguments, stdout, stderr):
    """With no command or an altered one, Hexfall is forked where it can be, which is quicker."""
    command, arguments = command or altered(), [*map(str, arguments)]
    match command:
        case [_, "-c", program] if CAN_FORK:
            return ForkedHexfall(program, arguments, stdout, stderr)
    return subprocess.Popen([*command, *arguments], stdout=stdout, stderr=stderr)


def hexfall(*arguments):
    """Runs a command to its end, and gives its status and its output."""
    with (
        TemporaryFile("w+", encoding="utf-8") as stdout,
        TemporaryFile("w+", encoding="utf-8") as stderr,
    ):
        status = _start(None, arguments, stdout, stderr).wait()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


class Server:
    def __init__(self, folder: Path, database=None, message_queue=None, command=None, options=()):
        self.folder, self.data = folder, folder / "data"
        self.errors = folder / "server.log"
        self.port, self.command, self.options = 0, command, options
        self.store = ["--data", str(self.data), *(["--database", database] if database else [])]
        self.queue = ["--message-queue", message_queue] if message_queue else []
        self.start()

    def start(self):
        """After a kill, it comes back on the same port."""
        reading, writing = os.pipe()
        arguments = ["serve", "--port", self.port, *self.store, *self.queue, *self.options]
        with os.fdopen(writing, "wb") as stdout, self.errors.open("ab") as stderr:
            self.process = _start(self.command, arguments, stdout, stderr)
        self.process.stdout = os.fdopen(reading, encoding="utf-8")
        for line in self.process.stdout:
            if found := re.search(r"(http://127\.0\.0\.1:(\d+))/#(\S+)", line):
                self.link, self.url, self.port, self.host_key = found.group(0, 1, 2, 3)
                return
        raise RuntimeError(f"The server did not start:\n{self.errors.read_text(encoding='utf-8')}")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def database(self):
        """A connection of the test's own to the server's SQLite file."""
        return closing(sqlite3.connect(self.data / "hexfall.sqlite3", isolation_level=None))

    def new_table(self, scenario):
        """Runs `hexfall new` on a scenario or its path, and gives {"table", "gm", "seats"}."""
        if not isinstance(scenario, Path):
            path = self.folder / "scenario.json"
            path.write_text(json.dumps(scenario), encoding="utf-8")
            scenario = path
        arguments = ["new", "--from", str(scenario), *self.store, "--json"]
        done = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)
