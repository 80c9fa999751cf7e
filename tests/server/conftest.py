import pytest

from tests.server.client import YARD, Browser, Table


@pytest.fixture
def connect():
    browsers = []

    def connect(server, key, **options):
        browsers.append(Browser(server.url, key, **options))
        return browsers[-1]

    yield connect
    for browser in browsers:
        browser.close()


@pytest.fixture
def sit(server, connect):
    return lambda scenario: Table(server, scenario, connect)


@pytest.fixture
def table(sit):
    return sit(YARD)


@pytest.fixture
def doomed(own_server, connect):
    """A table whose server may be killed."""
    return Table(own_server, YARD, connect)
