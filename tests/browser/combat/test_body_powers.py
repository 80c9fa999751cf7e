"""Healing, Growth and markers, from the browsers of a player and the GM."""

from playwright.sync_api import expect

POWERS = [
    {"id": "mend", "name": "Mend", "kind": "healing", "dice": "4d6", "ranged": True},
    {"id": "grow", "name": "Tower", "kind": "growth", "levels": 3},
    {"id": "hex", "name": "Hex", "kind": "other", "dice": "2d6"},
]
HERO = {"dex": 90, "end": 200, "powers": POWERS}
ARENA = {
    "map": {"radius": 7},
    "tokens": [
        {"id": "titan", "at": [-2, 0], "owner": "ana", "side": "heroes", "sheet": HERO},
        {"id": "friend", "at": [-3, 3], "side": "heroes", "now": {"stun": 2}},
        {"id": "guard", "at": [2, 0]},
    ],
}


def test_a_player_heals_a_friend_and_grows_and_the_gm_marks_a_foe(sit):
    gm, ana = sit(ARENA, "ana")
    card = ana.card("Aim")
    ana.click("guard")
    expect(card).to_contain_text("Hand-to-hand reaches only")
    ana.press("Escape")
    ana.click("friend")
    expect(card).to_contain_text("Mend 4d6 healing")
    card.get_by_role("button", name="Heal").click()
    expect(gm.log).to_contain_text("friend regains")

    ana.choose("Tower")
    expect(ana.page.locator('[data-token="titan"]')).to_have_attribute(
        "aria-label", "titan, unhurt, Tower"
    )

    gm.click("guard")
    gm.button("Add a marker").click()
    gm.select("Changes", "DCV")
    gm.select("Changes", "STR")
    gm.button("Less: STR").click()
    gm.card("Add a marker").locator("button.primary").click()
    marker = gm.page.get_by_role("group", name="Marked")
    expect(marker).to_contain_text("-1 DCV, -2 STR, until removed")
    marker.get_by_role("button", name="Remove").click()
    expect(ana.log).to_contain_text("The GM takes Marked off guard")
