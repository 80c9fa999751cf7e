"""Finds, runs and reads cloudflared, the program that makes Cloudflare's quick tunnels."""

import os
import platform
import queue
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_LINUX_BUILDS = {"x86_64": "amd64", "aarch64": "arm64", "i386": "386", "i686": "386"}

# Only the address that it draws a box around is the tunnel's. Other lines name other sites.
_ADDRESS = re.compile(r"\|\s+(https?://[\w.:-]+)\s+\|")
_CONNECTED = re.compile(r"\bRegistered tunnel connection")
_DISCONNECTED = re.compile(
    "Retrying connection|Connection terminated|Lost connection|Unregistered tunnel connection"
)
_ABOUT_A_REQUEST = re.compile(r"\b(originService|dest)=")
_LOG_LINE = re.compile(r"(?:\S+ (DBG|INF|WRN|ERR|FTL) )?(.*)", re.DOTALL)
_MAX_ERROR_LENGTH = 300


def find_program(chosen: str | None) -> str | None:
    """Looks where installers put it too, because a running server's PATH is not updated."""
    if chosen:
        return shutil.which(chosen)
    if sys.platform == "win32":
        places = (
            "%ProgramFiles(x86)%/cloudflared",
            "%ProgramFiles%/cloudflared",
            "%ProgramFiles%/WinGet/Links",
            "%LOCALAPPDATA%/Microsoft/WinGet/Links",
        )
    else:
        places = ("/opt/homebrew/bin", "/usr/local/bin", "/usr/bin")
    folders = [*os.get_exec_path(), *map(os.path.expandvars, places)]
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


def install_command(system: str = sys.platform, machine: str | None = None) -> str:
    if system == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if system == "darwin":
        return "brew install cloudflared"
    build = _LINUX_BUILDS.get(machine or platform.machine(), "arm")
    # It is made executable last, so that it is not found while it is still being downloaded.
    to = "/usr/local/bin/cloudflared"
    return f"sudo curl -fL {_RELEASES}/cloudflared-linux-{build} -o {to} && sudo chmod +x {to}"


class Cloudflared:
    """One run of the program, and what its output has said so far."""

    def __init__(self, program: str, origin: str) -> None:
        self.address: str | None = None
        self.is_connected = False
        self.has_ended = False
        self.last_error: str | None = None
        here = Path(__file__).parent
        command = [
            *(sys.executable, "-I", "-X", "utf8", str(here / "child_guard.py")),
            *(program, "tunnel", "--config", str(here / "cloudflared.yml"), "--no-autoupdate"),
            # Otherwise a quick tunnel tries only UDP, which some networks block.
            *("--protocol", "auto"),
            *("--metrics", "127.0.0.1:0", "--url", origin),
        ]
        self._guard = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,  # it logs to standard error
            encoding="utf-8",
            errors="replace",
            # These variables stand for its options, and would be meant for another tunnel.
            env={key: value for key, value in os.environ.items() if not key.startswith("TUNNEL_")},
            # Ctrl+C in the terminal is for the server, which then stops the tunnel.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        # A real thread, because green threads cannot wait for a pipe on Windows.
        threading.Thread(target=self._collect_output, daemon=True).start()

    def read_output(self) -> None:
        """Takes in what the program has printed since the last call. It never blocks."""
        while not self._lines.empty():
            if (line := self._lines.get()) is None:
                self.has_ended = True
            else:
                self._read_line(line.strip())

    def stop(self) -> None:
        assert self._guard.stdin
        self._guard.stdin.close()

    def _collect_output(self) -> None:
        assert self._guard.stdout
        with self._guard.stdout as output:
            for line in output:
                self._lines.put(line)
        self._guard.wait()
        self._lines.put(None)

    def _read_line(self, line: str) -> None:
        if not self.address and (found := _ADDRESS.search(line)):
            self.address = found[1]
        elif _CONNECTED.search(line):
            self.is_connected, self.last_error = True, None
        elif _DISCONNECTED.search(line):
            self.is_connected = False
        parts = _LOG_LINE.fullmatch(line)
        # The error that it exits with has no level.
        if (
            parts
            and line
            and parts[1] in (None, "ERR", "FTL")
            and not _ABOUT_A_REQUEST.search(line)
        ):
            self.last_error = parts[2][:_MAX_ERROR_LENGTH]
