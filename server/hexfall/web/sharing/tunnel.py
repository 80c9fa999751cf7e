"""Opens a quick tunnel when the host asks, watches it, and says what state it is in."""

import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from flask import Flask

from hexfall.web import runtime
from hexfall.web.sharing import cloudflared
from hexfall.web.sharing.cloudflared import Cloudflared
from hexfall_rules.values import Value

CHECK_SECONDS = 0.1
INSTALL_CHECK_SECONDS = 1
INSTALL_WAIT_SECONDS = 30 * 60
"""After this, installing cloudflared no longer opens the server by itself."""
CONNECT_SECONDS = 90

_RATE_LIMITED = re.compile(r"status 429|Too Many Requests|error code: 1015")

log = logging.getLogger(__name__)


class TunnelStatus(Value, frozen=True):
    state: Literal["closed", "missing", "starting", "open", "reconnecting", "failed"]
    text: str = ""
    address: str | None = None
    install_command: str | None = None
    error: str | None = None
    """The last error that cloudflared printed."""


CLOSED = TunnelStatus("closed", "The tunnel is closed.")


class Tunnel:
    def __init__(self, app: Flask) -> None:
        self.status = CLOSED
        self.report: Callable[[str], None] = log.info
        """Is told of each change of state."""
        self.program: str | None = None
        """Where the host says that cloudflared is."""
        self._app = app
        self._attempt: object = None
        self._running: tuple[Cloudflared, runtime.ExtraServer] | None = None

    def start(self) -> None:
        """Starts a tunnel, or replaces one that has dropped. A working one is left alone."""
        if self.status.state in ("missing", "starting", "open"):
            return
        self.stop()
        self._attempt = attempt = object()
        self._start_if_installed()
        runtime.spawn(self._watch, attempt)

    def close(self) -> None:
        self.stop()
        self._set(CLOSED)

    def _start_if_installed(self) -> None:
        if not (program := cloudflared.find_program(self.program)):
            text = "Hexfall needs Cloudflare's free cloudflared program. Install it with:"
            self._set(TunnelStatus("missing", text, install_command=cloudflared.install_command()))
            return
        server = None
        try:
            # The tunnel has a port of its own, so its requests are known whatever their headers.
            server = runtime.ExtraServer("127.0.0.1", 0, self._app)
            self._running = Cloudflared(program, server.url), server
        except OSError as error:
            if server:
                server.close()
            self._fail(f"cloudflared could not be started: {error.strerror}.")
        else:
            self._set(TunnelStatus("starting", "Asking Cloudflare for an address…"))

    def _watch(self, attempt: object) -> None:
        give_up_at = time.monotonic() + INSTALL_WAIT_SECONDS
        while self._attempt is attempt and not self._running:
            if time.monotonic() > give_up_at:
                self._fail("cloudflared was not installed, so the tunnel was not opened.")
            else:
                self._start_if_installed()
            runtime.pause(CHECK_SECONDS if self._running else INSTALL_CHECK_SECONDS)
        give_up_at = time.monotonic() + CONNECT_SECONDS
        while self._attempt is attempt and self._running:
            self._check(self._running[0], is_late=time.monotonic() > give_up_at)
            runtime.pause(CHECK_SECONDS)

    def _check(self, run: Cloudflared, is_late: bool) -> None:
        run.read_output()
        was_open = self.status.state != "starting"
        if run.has_ended:
            self._fail(_why_it_ended(was_open, run.last_error or ""), run.last_error)
        elif run.address and run.is_connected:
            self._set(TunnelStatus("open", f"The tunnel is open at {run.address}", run.address))
        elif was_open:
            text = "The tunnel has lost its connection. Players are cut off until it reconnects."
            self._set(TunnelStatus("reconnecting", text, run.address, error=run.last_error))
        elif is_late:
            text = "cloudflared could not connect. A firewall or VPN may be blocking port 7844."
            self._fail(text, run.last_error)

    def _fail(self, text: str, error: str | None = None) -> None:
        self.stop()
        self._set(TunnelStatus("failed", text, error=error))

    def stop(self) -> None:
        """Ends the program, and reports nothing. The server calls it as it stops."""
        running, self._running, self._attempt = self._running, None, None
        if running:
            running[0].stop()
            running[1].close()

    def _set(self, status: TunnelStatus) -> None:
        is_new, self.status = status.state != self.status.state, status
        if not is_new:
            return
        with suppress(OSError):  # nobody is reading the server's output any more
            self.report(" ".join(filter(None, (status.text, status.install_command, status.error))))


def _why_it_ended(was_open: bool, error: str) -> str:
    if was_open:
        return "The tunnel has stopped. A new one will have a new address."
    if "failed to request quick Tunnel" in error:
        return "Cloudflare could not be reached. Is this computer on the internet?"
    if _RATE_LIMITED.search(error) or "failed to unmarshal quick Tunnel" in error:
        return "Cloudflare gave no address. It may be busy, so wait a few minutes."
    return "cloudflared stopped before the tunnel was open."
