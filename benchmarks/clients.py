"""Starts servers as subprocesses, with minimal clients so that only the server is timed."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
import websocket

from benchmarks.maps import Written
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.store.keys import Access
from hexfall.store.store import Store
from hexfall.table.seats import with_every_seat_taken
from hexfall.table.state import AnyTable

TIMEOUT_SECONDS = 30
_numbers = count(1)


class Server(NamedTuple):
    address: str
    process: psutil.Process

    @property
    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)

    @property
    def processor_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)


@contextmanager
def serving(*arguments: str) -> Iterator[Server]:
    """Runs a module that prints its address."""
    command = [sys.executable, "-m", *arguments]
    # Importing the server sets this, and with it Python would not find `benchmarks`.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=quiet, encoding="utf-8", env=variables
    ) as process:
        try:
            found = (re.search(r"(?<!@)127\.0\.0\.1:\d+", line) for line in process.stdout or ())
            yield Server(next(filter(None, found)).group(), psutil.Process(process.pid))
        finally:
            process.kill()


def hexfall(data: Path | str, *options: str) -> Any:
    return serving("hexfall", "serve", "--port", "0", "--data", str(data), *options)


@contextmanager
def side_by_side() -> Iterator[tuple[Server, Store, Server]]:
    """A new Hexfall, its store, and a new relay on the same disk."""
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        with hexfall(folder) as ours, serving("benchmarks.baseline_server", folder) as relay:
            yield ours, store, relay


def table_of(scenario: Written) -> AnyTable:
    return with_every_seat_taken(read_scenario(json.dumps(scenario).encode()).table)


def keys_to(store: Store, table: AnyTable) -> list[str]:
    """It is stored as a new table. Each player's key, and then the GM's."""
    table_id = store.create(table)
    seats = [*(Access("player", table_id, seat) for seat in table.seats), Access("gm", table_id)]
    return [store.keys.issue(seat) for seat in seats]


def seated(servers: Sequence[Server], keys: Sequence[str]) -> list["Client"]:
    """The clients are dealt among the servers."""
    return [Client(server.address, key) for server, key in zip(cycle(servers), keys)]


def relayed(relay: Server, clients: int) -> list["Client"]:
    return seated([relay], [secrets.token_hex()] * clients)


def result_of(acknowledgement: str) -> Any:
    [answer] = json.loads(acknowledgement)
    if not answer["ok"]:
        raise RuntimeError(answer["error"])
    return answer.get("result")


class Client:
    """Speaks Socket.IO's frames on a WebSocket, with no threads."""

    def __init__(self, address: str, key: str) -> None:
        url = f"ws://{address}/socket.io/?EIO=4&transport=websocket"
        self._socket = websocket.create_connection(url, TIMEOUT_SECONDS, skip_utf8_validation=True)
        self.await_event("0")
        self._socket.send("40" + json.dumps({"key": key}))
        self.await_event("40")  # which follows the snapshot

    @property
    def socket(self) -> socket.socket:
        assert self._socket.sock
        return self._socket.sock

    def close(self) -> None:
        self.socket.close()

    def emit(self, *event: Any) -> None:
        self._socket.send("421" + json.dumps(event))

    def send(self, command: dict[str, Any]) -> None:
        self.emit("command", command | {"id": f"{id(self)}-{next(_numbers)}"})

    def await_update(self) -> None:
        self.await_event('42["update"')

    def await_answer(self) -> Any:
        return result_of(self.await_event("431"))

    def skim(self) -> int:
        """Takes what has come without parsing it, and counts the answers. For great numbers."""
        if not (data := self.socket.recv(1 << 20)):
            raise ConnectionError("The server hung up.")
        if b'"ok":false' in data:
            raise RuntimeError(f"A command was refused: {data[-200:]!r}")
        if b"\x81\x012" in data:
            self._socket.send("3")
        return data.count(b'431[{"ok"')

    def await_event(self, prefix: str) -> str:
        while not (frame := str(self._socket.recv())).startswith(prefix):
            if frame == "2":
                self._socket.send("3")  # the heartbeat
            elif frame.startswith(("43", "44")):
                raise RuntimeError(f"This came instead: {frame}")
        return frame.removeprefix(prefix)
