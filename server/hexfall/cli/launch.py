"""Opens the browser, and finds a server that is already running on the same data folder."""

import hashlib
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from importlib.metadata import version
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from hexfall.web.app import INSTANCE_HEADER

ANSWER_SECONDS = 10

_direct = build_opener(ProxyHandler({}))


class Running(msgspec.Struct):
    """What a server writes in its data folder while it runs."""

    address: str
    instance: str
    """Also in `/healthz`, so that another program on the port is not mistaken for this server."""
    setup: str


def is_at_a_desktop() -> bool:
    """Whether the output goes to a terminal, on a machine that can show a browser's window."""
    # Without a display, Python would start a text browser in the server's own terminal.
    has_display = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    return has_display and sys.stdout.isatty()


def open_browser(link: str) -> threading.Thread:
    """Opens a link from another thread, since some browsers return only when they are closed."""
    thread = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
    thread.start()
    return thread


def setup_of(*options: object) -> str:
    """Returns a hash of the version and of the options, which may hold a password.

    A start that differs in these is not a repeat: it might upgrade the running server's database.
    """
    return hashlib.sha256(ascii((version("hexfall"), options)).encode()).hexdigest()


def _file(data: Path, port: int) -> Path:
    return data / f"running-{port}.json"


@contextmanager
def recorded(data: Path, port: int, running: Running) -> Iterator[None]:
    with suppress(OSError):  # with PostgreSQL, the data folder need not exist
        _file(data, port).write_bytes(msgspec.json.encode(running))
    try:
        yield
    finally:
        with suppress(OSError):
            _file(data, port).unlink()


def running_address(data: Path, port: int, setup: str) -> str | None:
    """Returns the address of the server that was started in the same way, if it is running."""
    try:
        running = msgspec.json.decode(_file(data, port).read_bytes(), type=Running)
        if running.setup != setup:
            return None
        with _direct.open(f"{running.address}/healthz", timeout=ANSWER_SECONDS) as answer:
            return running.address if answer.headers[INSTANCE_HEADER] == running.instance else None
    except (OSError, ValueError, HTTPException, msgspec.DecodeError):
        return None


def open_tunnel(address: str, host_key: str) -> None:
    """Asks the running server to open its tunnel. Raises OSError if it does not."""
    headers = {"Authorization": f"Bearer {host_key}"}
    request = Request(f"{address}/api/sharing/tunnel", b'{"open": true}', headers)
    _direct.open(request, timeout=ANSWER_SECONDS).close()
