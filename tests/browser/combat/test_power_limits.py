"""A player runs out of charges, reloads, changes a pool and lends a power, all from the dock."""

from playwright.sync_api import expect

BLAST = {"kind": "normal", "dice": "6d6", "ranged": True}
SHEET = {
    "powers": [
        BLAST | {"id": "pistol", "modifiers": {"charges": 1, "clips": 2, "only": "not in rain"}},
        BLAST | {"id": "fire", "reserve": "battery"},
        BLAST | {"id": "frost", "reserve": "battery"},
        {"id": "battery", "kind": "end_reserve", "end": 20, "rec": 2},
        {"id": "ward", "kind": "force_field", "rpd": 5, "modifiers": {"usable_on_others": True}},
    ],
    "frameworks": [
        {"id": "magic", "kind": "pool", "reserve": 30, "slots": {"fire": 30, "frost": 30}}
    ],
}
TOUGH = {"stun": 500, "body": 500, "con": 100, "kb_resistance": 50}
FIGHT = {
    "ruleset": "hero5",
    "map": {"radius": 5},
    "tokens": [
        {"id": "hero", "name": "Ace", "at": [0, 0], "owner": "ana", "side": "good", "sheet": SHEET},
        {"id": "friend", "name": "Pal", "at": [-1, 0], "side": "good"},
        {"id": "villain", "at": [3, 0], "minion": True, "sheet": TOUGH},
    ],
}


def more_options(seat):
    seat.card("Aim").get_by_role("button", name="More options").click()


def test_a_player_works_within_a_powers_limits(sit):
    gm, ana = sit(FIGHT, "ana")
    ana.choose("Pistol")
    ana.click((3, 0))
    expect(ana.card("Aim")).to_contain_text("Only: not in rain")
    more_options(ana)
    ana.select("Dice used", "4d6")
    expect(ana.card("Aim")).to_contain_text("Pistol 4d6")
    ana.card("Aim").get_by_role("button", name="Attack").click()
    ana.choose("Reload Pistol")
    expect(ana.log).to_contain_text("Ace reloads Pistol")

    ana.choose("Change Magic")
    ana.card("Change Magic").get_by_role("button", name="Go").click()
    expect(ana.log).to_contain_text("Magic now holds Frost")
    ana.choose("Lend Ward")
    ana.click((-1, 0))
    expect(ana.log).to_contain_text("Ace lends Ward to Pal")

    gm.click((0, 0))
    gm.choose("Pistol")
    gm.click((3, 0))
    more_options(gm)
    gm.select("Conditions met", "Not Pistol")
    expect(gm.card("Aim")).to_contain_text("condition that is not met")
