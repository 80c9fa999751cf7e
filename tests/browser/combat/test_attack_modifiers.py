"""A player spares a friend from a Selective area, and switches on a Damage Shield."""

from playwright.sync_api import expect

STORM = {"area": {"radius": 2}, "selective": True, "no_knockback": True, "standard_effect": True}
POWERS = [
    {"id": "storm", "kind": "normal", "dice": "4d6", "ranged": True, "modifiers": STORM},
    {"id": "flames", "kind": "normal", "dice": "2d6", "modifiers": {"damage_shield": True}},
]
OWN = {"owner": "ana", "side": "us"}
MELEE = {
    "map": {"radius": 5},
    "tokens": [
        OWN | {"id": "mage", "at": [0, 0], "sheet": {"dex": 60, "end": 50, "powers": POWERS}},
        OWN | {"id": "pal", "at": [3, -1]},
        OWN | {"id": "dummy", "at": [3, 0]},
    ],
}


def test_a_player_spares_a_friend_and_raises_a_damage_shield(sit):
    gm, ana = sit(MELEE, "ana")
    ana.click("mage")
    ana.choose("Flames")
    expect(gm.log).to_contain_text("mage turns on Flames")
    expect(ana.page.get_by_text("a Damage Shield of 2d6")).to_be_visible()

    ana.choose("Storm")
    ana.click("dummy")
    aim = ana.card("Aim")
    expect(aim).to_contain_text("to hit pal")
    ana.click("pal")
    expect(aim).not_to_contain_text("to hit pal")
    expect(aim).to_contain_text("to hit dummy")
    aim.get_by_role("button", name="Attack").click()
    expect(gm.log).to_contain_text("dummy takes 10 STUN, 2 BODY")
    expect(gm.log).not_to_contain_text("pal takes")
