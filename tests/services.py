"""Real PostgreSQL and Redis servers, each on a port of its own, which tests may restart."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import pytest
import redis

TIMEOUT_SECONDS = 60


def _program(name, *also_in):
    if found := shutil.which(name, path=os.pathsep.join([*map(str, also_in), os.environ["PATH"]])):
        return Path(found)
    # CI sets this, so that a missing server cannot pass for a test that ran.
    leave = pytest.fail if os.environ.get("HEXFALL_TEST_SERVICES") else pytest.skip
    return leave(f"{name} is not installed, so several workers were not tested")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class _Service:
    user = None

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="hexfall-")), _free_port()
        if self.user:
            shutil.chown(self.folder, self.user)

    def start(self):
        log = self.folder / "log"
        with log.open("a", encoding="utf-8") as file:
            self.process = subprocess.Popen(
                self.command(), stdout=file, stderr=file, user=self.user, cwd=self.folder
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while True:
            try:
                return self.ping()
            except (psycopg.OperationalError, redis.RedisError):
                assert self.process.poll() is None and time.monotonic() < deadline, log.read_text(
                    encoding="utf-8"
                )
                time.sleep(0.05)

    def stop(self):
        self.process.send_signal(self.at_once)
        self.process.wait(TIMEOUT_SECONDS)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class PostgreSQL(_Service):
    at_once = signal.SIGQUIT  # as a crash would, so it recovers from its log

    def __init__(self):
        initdb = _program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin")))
        self.programs = initdb.resolve().parent
        self.user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        super().__init__()
        options = ["--no-sync", "--auth=trust", "--username=hexfall", "--encoding=UTF8"]
        subprocess.run(
            [initdb, *options, "--locale=C", "data"],
            user=self.user,
            cwd=self.folder,
            check=True,
            capture_output=True,
        )

    def command(self):
        return [
            self.programs / "postgres",
            "-D",
            "data",
            "-k",
            "",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
        ]

    def url(self, name):
        return f"postgresql://hexfall:not-for-logs@127.0.0.1:{self.port}/{name}"

    def ping(self):
        psycopg.connect(self.url("postgres")).close()

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(_Service):
    at_once = signal.SIGKILL

    def __init__(self):
        self.program = _program("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()
