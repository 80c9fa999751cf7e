"""The page keeps working over poor connections, and when its table is deleted and brought back."""

import re

from playwright.sync_api import expect

from tests.browser.seat import Seat
from tests.server.client import YARD, api

SOCKET = re.compile("/socket.io/")
SLOW = 40_000


def test_a_websocket_that_opens_and_passes_nothing_gives_way_to_polling(server, page):
    page.route_web_socket(SOCKET, lambda _: None)
    page.goto(f"{server.url}/join#{server.new_table(YARD)['gm']}")
    expect(page.get_by_role("group", name="Map")).to_be_visible(timeout=SLOW)
    Seat(page).fill("Chat", "By polling")
    expect(Seat(page).log).to_contain_text("By polling")


def test_a_command_that_gets_no_answer_is_sent_again_by_polling(server, page):
    def stall_at_chat(line):
        onward = line.connect_to_server()
        line.on_message(lambda message: None if '"chat"' in message else onward.send(message))

    page.route_web_socket(SOCKET, stall_at_chat)
    page.goto(f"{server.url}/join#{server.new_table(YARD)['gm']}")
    gm = Seat(page)
    gm.sees("ace", (0, 0))
    gm.fill("Chat", "Sent twice")
    expect(gm.log.get_by_text("Sent twice")).to_have_count(1, timeout=SLOW)
    gm.fill("Chat", "The next")
    expect(gm.log).to_contain_text("The next")


def test_open_tabs_come_back_with_a_deleted_table(server, visit):
    keys = server.new_table(YARD)
    gm, ann = (visit(f"{server.url}/join#{key}") for key in (keys["gm"], keys["seats"]["ann"]))
    for seat in (gm, ann):
        seat.sees("ace", (0, 0))
    assert api(server, f"tables/{keys['table']}/delete", server.host_key).ok
    ann.page.reload()
    for seat in (gm, ann):
        expect(seat.page.get_by_text("This link did not open")).to_be_visible()

    assert api(server, f"tables/{keys['table']}/undelete", server.host_key).ok
    gm.sees("ace", (0, 0))
    gm.fill("Chat", "We are back")
    expect(ann.log).to_contain_text("We are back")
