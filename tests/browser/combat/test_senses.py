"""A player places Darkness, loses sight of the foe in it, and finds them by ear."""

import re

from playwright.sync_api import expect

from tests.browser.fights import ALLEY


def test_a_player_places_darkness_and_listens(sit):
    hero, villain, *_ = ALLEY["tokens"]
    gloom = {"id": "gloom", "name": "Gloom", "kind": "darkness", "radius": 3}
    hero = hero | {"sheet": hero["sheet"] | {"dex": 60, "int": 60, "powers": [gloom]}}
    gm, ana = sit(ALLEY | {"tokens": [hero, villain]}, "ana")

    ana.choose("Gloom")
    ana.click(villain["at"])
    expect(ana.card("Aim")).to_contain_text("DCV as a hex")
    ana.card("Aim").get_by_role("button", name="Place").click()
    expect(ana.page.locator(".zone.dark")).to_contain_text("Darkness")
    expect(ana.token("villain")).to_have_count(0)
    expect(gm.token("villain")).to_be_visible()

    ana.choose("Find the unseen")
    ana.press("Enter")
    expect(ana.log).to_contain_text("makes a Perception roll")


def test_a_player_builds_darkness_to_two_groups(sit):
    gm, ana = sit(ALLEY, "ana")
    ana.button("Characters").click()
    ana.page.get_by_role("listitem", name="Ace").get_by_role("button", name="Edit").click()
    sheet = ana.page.get_by_role("dialog", name="Character sheet")
    sheet.get_by_label("Add to Other powers").click()
    added = sheet.get_by_role("region", name="Other powers").locator(":scope > .entry").last
    added.get_by_label("Kind").select_option("Darkness")
    expect(added).to_contain_text("10 Active Points")
    expect(added.get_by_label("Name", exact=True)).to_have_value("Darkness")
    added.get_by_label("Hearing").check()
    expect(added).to_contain_text("15 Active Points")
    added.get_by_label("Sight").uncheck()
    expect(added).to_contain_text(re.compile(r"(?<!1)5 Active Points"))
    ana.button("Save").click()
    expect(gm.log).to_contain_text("ana edits Ace.")
