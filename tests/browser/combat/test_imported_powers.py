"""A player brings a Hero Designer character, and uses its powers without typing a number."""

from playwright.sync_api import expect

from tests.browser.combat.test_characters import drop_files, place
from tests.browser.combat.test_mental_powers import until_it_hits
from tests.importers.hdc_files import document, power

PSION = document(
    power("MINDCONTROL", 14, id=1, name="Command"),
    power("HEALING", 4, id=2, name="Mend", input="Simplified Healing"),
    power("GROWTH", 3, id=3, name="Tower"),
    power("TELEKINESIS", 40, id=4, name="Lift"),
    stats={"dex": 50, "ego": 50, "end": 150},
    name="psion",
)
YARD = {
    "map": {
        "radius": 8,
        "walls": [{"id": "wall", "from": [4.5, -3], "to": [4.5, 3], "def": 1, "body": 1}],
    },
    "tokens": [
        {"id": "friend", "at": [-3, 0], "owner": "ana", "side": "heroes", "now": {"stun": 2}},
        {"id": "guard", "at": [2, 0], "sheet": {"ego": 1, "pd": 40, "con": 99, "stun": 500}},
    ],
}


def test_an_imported_character_controls_heals_grows_and_throws(sit):
    gm, ana = sit(YARD, "ana")
    card = ana.card("Aim")
    drop_files(ana, {"psion.hdc": PSION.encode("utf-16")})
    expect(ana.card("psion.hdc")).to_contain_text("Ready")
    ana.button("Close").click()
    place(gm, "psion", (-2, 0))
    expect(ana.page.get_by_role("img", name="psion")).to_be_visible()
    ana.click((-2, 0))

    until_it_hits(ana, lambda: ana.attack("guard", "Command"))
    expect(gm.page.get_by_role("img", name="guard, unhurt, controlled")).to_be_visible()

    ana.choose("Mend")
    ana.click("friend")
    card.get_by_role("button", name="Heal").click()
    expect(gm.log).to_contain_text("friend regains")

    ana.choose("Tower")
    expect(gm.page.get_by_role("img", name="psion, unhurt, Tower")).to_be_visible()

    until_it_hits(ana, lambda: ana.attack("guard", "Grab (Lift)"))
    ana.button("Just hold").click()
    ana.choose("Throw (Lift)")
    ana.click((8, 0))
    card.get_by_role("button", name="Attack").click()
    gm.button("Accept").click()
    expect(ana.log).to_contain_text("smashes through")
