"""A GM who prepares one map while the players are on another."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.client import YARD, Browser
from tests.server.table.test_maps import CRYPT


@pytest.fixture
def preparing(server, visit):
    """The GM's browser on the crypt, and the GM's socket on the map in play."""
    key = server.new_table(YARD)["gm"]
    socket = Browser(server.url, key)
    socket.do("add_map", from_=CRYPT)
    gm = visit(f"{server.url}/join#{key}")
    gm.button("Maps").click()
    gm.button("Prepare").click()
    gm.sees("brute-2", (4, 0))
    yield gm, socket
    socket.close()


def test_the_gm_is_called_back_for_a_ruling(preparing):
    gm, socket = preparing
    socket.do("settings", rulings="always")
    socket.do("start_combat")
    dice = {"to_hit": [1, 1, 2], "damage": [6] * 12, "knockback": [1, 1]}
    socket.do("attack", by="ace", target="brute", with_="blast", dice=dice)
    socket.call("command", socket.state["waiting"]["choices"][0]["command"] | {"id": "take"})
    expect(gm.page.locator(".banners")).to_contain_text("Brute's knockback waits for you")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("players are waiting for you")
    expect(gm.button("Start combat")).to_have_count(0)
    expect(gm.page).to_have_title(re.compile("Your ruling"))
    gm.check_access()
    gm.button("Go and rule").click()
    expect(gm.token("brute")).to_be_visible()
    expect(gm.page.get_by_text("Only you see")).to_have_count(0)


def test_a_reload_stays_on_the_prepared_map_until_it_is_discarded(preparing):
    gm, socket = preparing
    gm.page.reload()
    gm.sees("brute-2", (4, 0))
    expect(gm.page.get_by_text("Only you see")).to_be_visible()
    [crypt] = socket.state["maps"].keys() - {socket.state["map_id"]}
    link = gm.page.url
    gm.page.goto("about:blank")
    socket.do("discard_map", target=crypt)
    gm.page.goto(link)
    gm.sees("brute", (4, 0))
    expect(gm.page.get_by_text("Only you see")).to_have_count(0)


def test_a_rewind_stays_on_the_prepared_map(preparing):
    gm, socket = preparing
    socket.do("save_point", name="Yard")
    gm.page.get_by_label("Table settings").click()
    gm.fill("Name of the save point", "Ready")
    ready = gm.page.get_by_role("listitem", name="Ready")
    expect(ready).to_contain_text("Made while preparing “Hush crypt”")
    [crypt] = socket.state["prepared_saves"].values()
    socket.do("place", target="brute-2", to=[5, 0], map=crypt)
    socket.do("place", target="brute", to=[3, 3])
    gm.sees("brute-2", (5, 0))
    gm.page.get_by_role("listitem", name="Yard").get_by_role("button", name="Rewind").click()
    expect(gm.button("Rewind the players")).to_be_visible()
    gm.button("Cancel").click()
    ready.get_by_role("button", name="Rewind").click()
    gm.sees("brute-2", (4, 0))
    assert socket.token("brute")["at"] == [3, 3]
