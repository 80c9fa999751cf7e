import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.browser.tabs import Tabs
from tests.chromium import find_chromium

expect.set_options(timeout=15_000)

QUICKER = [
    # A tab keeps its frame from page to page.
    "--enable-features=RenderDocument:level/crashed-frame",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--no-maglev --no-turbofan --single-threaded-gc",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright, pytestconfig):
    """A missing browser is never a skip."""
    found = find_chromium(playwright, headed=pytestconfig.getoption("headed"))
    return browser_type_launch_args | {"executable_path": found, "args": QUICKER}


@pytest.fixture(scope="session")
def tabs(browser, server, pytestconfig):
    lag = pytestconfig.getoption("lag", 0)  # `make screenshots` has no such option
    return Tabs(browser, empty_page=f"{server.url}/healthz", lag=lag)


@pytest.fixture
def visit(tabs, request):
    """Opens a link in a browser context of its own. Any error in a page fails the test.

    Motion is reduced unless the test is marked `animated`, since painting it is slow.
    """
    is_animated = request.node.get_closest_marker("animated")
    motion = {"reduced_motion": "no-preference"} if is_animated else {}
    tabs.faults.clear()
    yield lambda url, **options: Seat(tabs.open(url, **motion | options))
    faults = list(tabs.faults)
    tabs.put_away()
    assert not faults


@pytest.fixture
def sit(server, visit):
    """Makes a table from a scenario, and gives the GM's browser and then each named seat's."""

    def sit(scenario, *seats, at=server, **options):
        keys = at.new_table(scenario)
        wanted = [keys["gm"], *(keys["seats"][seat] for seat in seats)]
        browsers = [visit(f"{at.url}/join#{key}", **options) for key in wanted]
        for browser in browsers:
            expect(browser.page.get_by_role("group", name="Map")).to_be_visible()
        return browsers

    return sit
