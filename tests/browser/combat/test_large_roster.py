"""A character that the GM's view leaves out speaks, and is found, offered, placed and opened."""

import re
from contextlib import closing

from playwright.sync_api import expect

from hexfall.table.characters.roster import RECENT_IN_VIEW
from tests.server.client import YARD, Browser


def test_a_character_from_long_ago(server, visit):
    key = server.new_table(YARD)["gm"]
    with closing(Browser(server.url, key)) as socket:
        for name in ("Old foe", "Old friend", *(f"Extra {n}" for n in range(RECENT_IN_VIEW))):
            socket.do("save_character", token={"name": name})
    gm = visit(f"{server.url}/join#{key}")

    gm.page.get_by_label("Speak as").select_option(label="Old foe")
    gm.fill("Chat", "We meet again.")
    expect(gm.log).to_contain_text(re.compile("Old foe.*We meet again"))

    def row(name):
        gm.button("Characters").click()
        gm.page.get_by_label("Find a character").fill(name)
        expect(gm.page.get_by_role("dialog").get_by_role("listitem")).to_have_count(1)
        return gm.page.get_by_role("listitem", name=name)

    row("Old foe").get_by_role("button", name="Place").click()
    expect(gm.page.get_by_role("dialog")).to_have_count(0)
    expect(gm.page.get_by_role("checkbox", name="Bystander")).not_to_be_checked()
    gm.click((2, -2))
    expect(gm.page.get_by_role("img", name="Old foe")).to_be_visible()

    row("Old friend").get_by_role("button", name="Old friend").click()
    expect(gm.page.get_by_role("complementary", name="Old friend's sheet")).to_contain_text("STR")
    row("Old friend").get_by_label("Player").select_option(label="Free to take")
    expect(gm.log).to_contain_text("The GM makes Old friend free to take.")
