import gc
import os

import pytest
from hypothesis import settings

from tests.server_process import HEXFALL, Server
from tests.services import PostgreSQL, Redis

# Without cached bytecode, every process that a test starts would compile Hexfall again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Keeps the garbage collector from going over every module and test again and again."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 2)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that do not kill it. Each makes a table of its own."""
    server = Server(tmp_path_factory.mktemp("server"), command=HEXFALL)
    yield server
    server.kill()
    assert "Traceback" not in server.errors.read_text(encoding="utf-8")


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
