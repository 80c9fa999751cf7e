"""A player places Darkness, loses sight of the foe in it, and finds them by ear."""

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
    ana.card("Aim").get_by_role("button", name="Attack").click()
    expect(ana.page.locator(".zone.dark")).to_contain_text("Darkness")
    expect(ana.token("villain")).to_have_count(0)
    expect(gm.token("villain")).to_be_visible()

    ana.choose("Find the unseen")
    ana.card("Find the unseen").get_by_role("button", name="Find the unseen").click()
    expect(ana.log).to_contain_text("makes a Perception roll")
