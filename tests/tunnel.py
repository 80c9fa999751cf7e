"""Stand-ins for cloudflared and for a local network. No test uses the real ones."""

import json
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

STAND_IN_SCRIPT = Path(__file__).with_name("stand_in_cloudflared.py")
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=stand-in -keyout key.pem -out certificate.pem"
)

TWO_ADAPTERS = (
    "from hexfall.web import addresses",
    "addresses.network_addresses = lambda _: ['127.0.0.2', '127.0.0.3']",
)
"""For an `altered` server, whose network is then on loopback."""
needs_more_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="it has only 127.0.0.1")


def is_listening(url):
    with socket.socket() as line:
        return not line.connect_ex((urlsplit(url).hostname, urlsplit(url).port))


class StandIn:
    def __init__(self, folder):
        self.folder = folder
        self.program = folder / ("cloudflared.cmd" if sys.platform == "win32" else "cloudflared")
        folder.mkdir()

    def install(self):
        """It is started by a launcher, as it is when some package managers install it."""
        words = [sys.executable, str(STAND_IN_SCRIPT), str(self.folder)]
        if sys.platform == "win32":
            text = f"@{subprocess.list2cmdline(words)} %*\n"
        else:
            text = f'#!/bin/sh\n{shlex.join(words)} "$@"\nexit $?\n'
        self.program.write_text(text, encoding="utf-8")
        self.program.chmod(0o755)

    def set_mood(self, mood):
        """One of "offline", "busy", "cut off" and "crash". Any other is a good one."""
        (self.folder / "next mood").write_text(mood, encoding="utf-8")
        (self.folder / "next mood").replace(self.folder / "mood")

    @property
    def latest(self):
        """The last run's `pid`, its edge's `port`, and the `url` that it forwards to."""
        return SimpleNamespace(**json.loads((self.folder / "running.json").read_bytes()))

    @property
    def edge(self):
        """Serves for a `Server` in requests that come through the tunnel."""
        return SimpleNamespace(url=f"http://127.0.0.1:{self.latest.port}")

    def is_running(self):
        try:
            return psutil.Process(self.latest.pid).status() != psutil.STATUS_ZOMBIE
        except (FileNotFoundError, psutil.NoSuchProcess):
            return False

    def browser_options(self):
        """With these, a browser sends everything to the stand-in, and looks up no name."""
        if not (self.folder / "key.pem").exists():
            subprocess.run(CERTIFY.split(), cwd=self.folder, check=True, capture_output=True)
        return {"proxy": {"server": self.edge.url}, "ignore_https_errors": True}
