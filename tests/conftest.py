import gc
import os

import pytest
from hypothesis import settings

from tests.forking import FORK_WORKERS
from tests.server_process import Server, altered
from tests.services import PostgreSQL, Redis
from tests.tunnel import StandIn

# Without cached bytecode, every process that a test starts would compile Hexfall again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# No test may find the real cloudflared, which would open this machine to the internet.
os.environ["HEXFALL_CLOUDFLARED"] = os.devnull

# Importing these would run them.
collect_ignore = ["stand_in_cloudflared.py", "warm_server.py", "warm_worker.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--lag",
        type=int,
        default=0,
        metavar="MS",
        help="delay each message to or from a page's socket by up to this long",
    )


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    """Keeps the garbage collector from going over every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 5)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that do not kill it. Each makes a table of its own."""
    command = altered(FORK_WORKERS)
    server = Server(tmp_path_factory.mktemp("server"), command=command)
    yield server
    server.kill()
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """A cloudflared that is yet to be installed. Ask for it before the server that is to use it."""
    stand_in = StandIn(tmp_path / "stand-in")
    monkeypatch.setenv("HEXFALL_CLOUDFLARED", str(stand_in.program))
    return stand_in


@pytest.fixture
def own_server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def postgresql_server():
    with PostgreSQL() as service:
        yield service


@pytest.fixture
def postgresql(postgresql_server):
    """An empty database's URL."""
    return postgresql_server.new_database()


@pytest.fixture
def redis_server():
    with Redis() as service:
        yield service
