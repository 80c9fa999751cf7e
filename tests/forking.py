"""Starts `hexfall` by forking a process that has already imported it.

Importing takes over a second, and the tests start Hexfall about two hundred times. A fork is
still a process of its own, with its own sockets, files and signals.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

ROOT = Path(__file__).parent.parent
CAN_FORK = sys.platform == "linux"
FORK_WORKERS = "from tests.forking import fork_workers; fork_workers()"
"""The statement for `altered` that calls the function below."""


def fork_workers():
    """Makes this server fork its workers too. Servers that do not call it test the real start."""
    from hexfall.web import subprocess_jobs

    if CAN_FORK:
        subprocess_jobs._SPAWN = _forking_after("tests.warm_worker")


def _forking_after(module):
    """Returns a context whose processes are forked from one that has imported this module."""
    from multiprocessing import forkserver

    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([module])
    # Python 3.11 imports it without our sys.path, and says nothing if that fails.
    with patch.dict(os.environ, PYTHONPATH=str(ROOT)):
        forkserver.ensure_running()
    return context


class ForkedHexfall:
    """The part of `subprocess.Popen` that the tests use.

    `program` is Python source that starts Hexfall. Output goes to the two open files.
    """

    def __init__(self, program, arguments, stdout, stderr):
        context = _forking_after("tests.warm_server")
        # A Connection is the way to pass an open file to another process.
        with (
            Connection(os.dup(stdout.fileno())) as out,
            Connection(os.dup(stderr.fileno())) as err,
        ):
            job = (program, arguments, dict(os.environ), out, err)
            self._process = context.Process(target=_run, args=job, daemon=True)
            self._process.start()
        self.args, self.pid = arguments, self._process.pid

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self._process.exitcode

    def send_signal(self, number):
        if self._process.is_alive():
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(program, arguments, environment, out, err):
    assert "tests.warm_server" in sys.modules
    for connection, descriptor in ((out, 1), (err, 2)):
        with connection:
            os.dup2(connection.fileno(), descriptor)
    # The old streams remember whether their old files could seek.
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", closefd=False)
    os.environ.clear()  # it is that of whichever test forked first
    os.environ.update(environment)
    tempfile.tempdir = None
    multiprocessing.current_process().daemon = False  # a daemon may not start workers
    sys.modules["__main__"] = ModuleType("__main__")  # or each worker would import pytest
    sys.argv = ["hexfall", *arguments]
    exec(program, vars(sys.modules["__main__"]))
