"""Mind Control and Telekinesis, from the browser of the player whose character it is."""

import re

from playwright.sync_api import expect

POWERS = [
    {"id": "command", "name": "Command", "kind": "mind_control", "dice": "14d6"},
    {"id": "lift", "name": "Lift", "kind": "telekinesis", "str": 40},
]
PSION = {"dex": 60, "ego": 60, "end": 200, "powers": POWERS}
ARENA = {
    "map": {
        "radius": 8,
        "objects": [{"id": "crate", "at": [0, 3], "def": 2, "body": 3, "width": 0.8}],
        "walls": [{"id": "wall", "from": [4.5, -3], "to": [4.5, 3], "def": 1, "body": 1}],
    },
    "tokens": [
        {"id": "psion", "at": [-2, 0], "owner": "ana", "side": "heroes", "sheet": PSION},
        {"id": "guard", "at": [2, 0], "sheet": {"ego": 1, "pd": 40, "con": 99, "stun": 500}},
    ],
}
ORDER = "<b>Open</b> the gate"


def until_it_hits(seat, attack):
    """An 18 always misses, and the server's dice are not fixed."""
    rolls = seat.log.get_by_text(re.compile("psion (hits|misses)"))
    while True:
        count = rolls.count()
        attack()
        expect(rolls).to_have_count(count + 1)
        if "hits" in rolls.last.inner_text():
            return


def test_a_player_controls_a_mind_and_throws_its_owner_through_a_wall(sit):
    gm, ana = sit(ARENA, "ana")
    card = ana.card("Aim")

    def command():
        ana.choose("Command")
        ana.click("guard")
        expect(card).to_contain_text("EGO + 30")
        ana.select("Level", "+10")
        card.get_by_label("Order").press_sequentially(ORDER)
        card.get_by_role("button", name="Attack").click()

    until_it_hits(ana, command)
    for seat in (ana, gm):
        expect(seat.log).to_contain_text(f"EGO + 10, would not mind): “{ORDER}”")

    gm.click("guard")
    expect(gm.page.get_by_label("Details", exact=True)).to_contain_text("Breakout next Phase")
    until_it_hits(ana, lambda: ana.attack("guard", "Grab (Lift)"))
    ana.button("Just hold").click()
    ana.choose("Move guard")
    ana.click((3, 0))
    expect(ana.log).to_contain_text('psion moves guard 1"')
    ana.choose("Throw (Lift)")
    expect(card).to_contain_text("Click where they should land")
    ana.click((8, 0))
    card.get_by_role("button", name="Attack").click()
    gm.button("Accept").click()
    expect(ana.log).to_contain_text("smashes through")


def test_the_gm_makes_an_object_too_heavy_to_throw(sit):
    gm, ana = sit(ARENA, "ana")
    ana.choose("Throw something (Lift)")
    ana.click("guard")
    attack = ana.card("Aim").get_by_role("button", name="Attack")
    expect(attack).to_be_enabled()
    gm.click((0, 3))
    gm.page.get_by_text("Change it", exact=True).click()
    gm.fill("Mass (kg)", 7000)
    expect(ana.card("Aim")).to_contain_text("not strong enough to lift")
    expect(attack).to_be_disabled()
