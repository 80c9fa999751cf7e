"""A double click makes or removes one thing, however soon or late the server answers."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.server.client import YARD, Browser, api

pytestmark = pytest.mark.animated


def second_click(page):
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def rows(gm):
    return gm.page.get_by_role("list", name="This table's maps").get_by_role("listitem")


def test_one_map_is_made_and_one_discarded_and_it_can_be_found_later(sit):
    [gm] = sit(YARD)
    gm.button("Maps").click()
    encounters = gm.page.get_by_role("group", name="Bundled encounters").get_by_role("button")
    for index in range(3):
        encounters.nth(index).dblclick()
        expect(rows(gm)).to_have_count(index + 2)
        gm.wait_for_answers()
    title = rows(gm).nth(1).get_attribute("aria-label")

    rows(gm).nth(1).get_by_label("Discard").click()
    expect(rows(gm)).to_have_count(3)
    rows(gm).nth(1).get_by_label("Discard").hover()  # the next row is now under the pointer
    second_click(gm.page)

    gm.page.reload()
    gm.button("Maps").click()
    discarded = gm.page.get_by_role("list", name="Discarded maps").get_by_role("listitem")
    expect(discarded).to_have_text([f"{title} Bring it back"])
    gm.check_access()
    gm.button("Bring it back").click()
    expect(rows(gm)).to_have_count(4)
    expect(discarded).to_have_count(0)


def test_a_double_click_makes_one_character_but_undoes_two_steps(server, visit):
    key = server.new_table(YARD)["gm"]
    gm, socket = visit(f"{server.url}/join#{key}"), Browser(server.url, key)
    for q in (5, 3, 2):
        socket.do("place", target="brute", to=[q, 4])
    gm.sees("brute", (2, 4))
    gm.page.get_by_role("navigation").get_by_role("button", name="Undo").dblclick()
    gm.sees("brute", (5, 4))
    gm.button("Characters").click()
    gm.page.get_by_role("group", name="Start from").get_by_role("button").first.dblclick()
    expect(gm.page.get_by_role("dialog")).to_have_count(2)
    assert len(socket.state["roster"]) == len(YARD["tokens"]) + 1
    socket.close()


@pytest.mark.parametrize("start", ["A blank map", "Play the one-minute fight"])
def test_clicking_again_while_the_server_is_slow_makes_one_table(own_server, visit, start):
    host, held = visit(own_server.link), []
    button = host.button(start).first
    button.scroll_into_view_if_needed()
    host.page.route("**/api/tables**", lambda route: held.append(route))
    host.page.route("**/api/tables/from-file", lambda route: held.append(route))
    button.dblclick()
    button.click()
    host.page.evaluate("fetch('/api/key')")  # any request from those clicks is held by now
    [route] = held
    route.continue_()
    expect(host.page.get_by_role("group", name="Map", exact=True)).to_be_visible()
    assert len(api(own_server, "tables", own_server.host_key, method="GET").json()["tables"]) == 1


def test_a_double_tap_and_a_held_enter_press_once(visit, server):
    host = visit(server.link, **PHONE)
    expect(host.card("Your tables")).to_be_visible()
    host.page.evaluate(
        """() => {
            const button = Object.assign(document.createElement("button"), {textContent: "Count"});
            window.presses = 0;
            button.onclick = () => window.presses++;
            document.body.prepend(button);
        }"""
    )
    host.button("Count").focus()
    for _ in range(3):
        host.page.keyboard.down("Enter")
    host.page.keyboard.up("Enter")
    assert host.page.evaluate("presses") == 1
    # As on a phone that counts every tap as a first one, and in one task, so load cannot part them.
    host.button("Count").evaluate(
        """(button) => [1, 2].forEach(() => {
            const tap = {bubbles: true, pointerType: "touch"};
            button.dispatchEvent(new PointerEvent("pointerdown", tap));
            button.dispatchEvent(new PointerEvent("click", {...tap, detail: 1}));
        })"""
    )
    assert host.page.evaluate("presses") == 2


def test_a_double_click_on_the_map_adds_one_token(server, visit):
    key = server.new_table(YARD)["gm"]
    gm, socket = visit(f"{server.url}/join#{key}"), Browser(server.url, key)
    gm.sees("ace", (0, 0))
    gm.press("a")
    gm.page.mouse.dblclick(*gm.pixel((2, -2)))
    gm.click((3, -2))
    expect(gm.page.locator('[data-token][data-at="3,-2"]')).to_be_visible()
    before = len(YARD["tokens"])
    assert (len(socket.state["tokens"]), len(socket.state["roster"])) == (before + 2, before + 1)
    socket.close()


def test_quick_clicks_end_one_minions_phase_each_and_a_double_click_only_one(sit):
    mob = [{"id": f"thug{n}", "at": [n, 0], "sheet": {"dex": 20 - n}} for n in range(5)]
    [gm] = sit({"map": {"radius": 5}, "tokens": mob})
    gm.button("Start combat").click()
    mouse, start = gm.page.context.new_cdp_session(gm.page), time.time()

    def click(count, seconds):
        """The event carries its own time, so load cannot change the gaps."""
        box = gm.button("End Phase").bounding_box()
        at = {"x": box["x"] + 9, "y": box["y"] + 9, "timestamp": start + seconds}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": count}
            mouse.send("Input.dispatchMouseEvent", event | at)

    for count, (seconds, acting) in enumerate([(0, 0), (0.15, 1), (0.5, 1), (0.85, 2)], 1):
        expect(gm.dock).to_contain_text(f"thug{acting}")
        expect(gm.button("End Phase")).to_be_enabled()
        click(count, seconds)
    gm.fill("Chat", "Done")
    expect(gm.log).to_contain_text("Done")
    expect(gm.dock).to_contain_text("thug3")
