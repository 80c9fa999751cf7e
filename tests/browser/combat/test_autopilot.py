"""Suggestions, tokens that play themselves, and a rehearsal."""

from playwright.sync_api import expect

from tests.server.client import BLAST, TOUGH

ACE = TOUGH | {"dex": 10}
WEAK = {"dex": 11, "spd": 2, "attacks": [BLAST | {"dice": "2d6"}]}
ALLEY = {
    "title": "The alley",
    "map": {"radius": 9},
    "tokens": [
        {"id": "ace", "name": "Ace", "at": [-3, 0], "side": "heroes", "owner": "ann", "sheet": ACE},
        {"id": "boss", "name": "Boss", "at": [3, 0], "side": "villains", "sheet": {"dex": 20}},
        {"id": "thug", "name": "Thug", "at": [3, 2], "side": "villains", "sheet": WEAK},
    ],
}


def test_a_suggestion_is_played_and_then_everybody_plays_themselves(sit):
    gm, ann = sit(ALLEY, "ann")
    gm.button("Start combat").click()
    expect(gm.card("Suggestion")).to_contain_text("at Ace")
    expect(gm.page.locator(".suggested path").first).to_be_attached()
    expect(ann.card("Suggestion")).to_have_count(0)
    gm.press("n")
    expect(ann.page.locator(".prompt")).to_contain_text("Boss")

    gm.click("thug")
    gm.page.get_by_text("Orders · Bold").click()
    gm.select("Temperament", "Careful")
    gm.button("All 2 on this side").click()
    expect(gm.card("Autopilot")).to_contain_text("2 on autopilot")
    gm.select("Pace", "Quick")
    expect(ann.card("Autopilot")).to_have_count(0)
    ann.click("ace")
    ann.button("Let the autopilot play").click()
    expect(ann.log).to_contain_text("Played by the autopilot")
    gm.press("Control+z")
    gm.check_access()
    expect(gm.card("Autopilot")).to_contain_text("stopped when you went back")
    ann.button("Take over").click()
    expect(gm.log).to_contain_text("Ace is taken back from the autopilot")


def test_a_map_is_rehearsed_compared_and_watched(sit):
    [gm] = sit(ALLEY)
    gm.button("Maps").click()
    gm.button("Rehearse the fight").click()
    card = gm.card("Rehearsal")
    gm.select("Fights", "20 ")
    card.get_by_role("button", name="Rehearse", exact=True).click()
    expect(gm.button("Rehearse again")).to_be_visible(timeout=90_000)
    expect(card.get_by_role("list", name="Wins")).to_contain_text("Heroes100% ± 16")
    expect(gm.page.locator(".falls circle").first).to_be_attached()
    gm.fill("How many of Thug", 0)
    gm.button("Rehearse again").click()
    expect(card).to_contain_text("was 100%", timeout=90_000)
    expect(gm.button("Rehearse again")).to_be_visible(timeout=90_000)
    gm.check_access()
    gm.button("Watch").click()
    expect(gm.log).to_contain_text("Boss", timeout=90_000)
    expect(gm.token("thug")).to_have_count(0)
    gm.button("Back to the table").click()
    expect(card).to_be_visible()
    gm.sees("thug", (3, 2))
