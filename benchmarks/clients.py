"""Servers as subprocesses, and the thinnest of clients, so that the server is what is timed."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import websocket

PATIENCE = 30
_numbers = count(1)


@contextmanager
def serving(*arguments: str) -> Iterator[str]:
    """Runs a module that prints its address, and gives that host and port."""
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"127\.0\.0\.1:\d+", line) for line in process.stdout or ())
            yield next(filter(None, found)).group()
        finally:
            process.kill()


class Client:
    """Speaks Socket.IO's frames on a WebSocket, with no threads."""

    def __init__(self, address: str, key: str = "") -> None:
        url = f"ws://{address}/socket.io/?EIO=4&transport=websocket"
        self._socket = websocket.create_connection(url, PATIENCE, skip_utf8_validation=True)
        self._await("0")
        self._socket.send("40" + json.dumps({"key": key}))
        self._await("40")

    def send(self, command: dict[str, Any]) -> None:
        self._socket.send("421" + json.dumps(["command", command | {"id": next(_numbers)}]))

    def await_update(self) -> None:
        self._await('42["update"')

    def await_answer(self) -> Any:
        [answer] = json.loads(self._await("431"))
        if not answer["ok"]:
            raise RuntimeError(answer["error"])
        return answer.get("result")

    def _await(self, prefix: str) -> str:
        while not (frame := str(self._socket.recv())).startswith(prefix):
            if frame == "2":
                self._socket.send("3")  # the heartbeat
            elif frame.startswith("43"):
                raise RuntimeError(f"An answer came, and no update: {frame}")
        return frame.removeprefix(prefix)
