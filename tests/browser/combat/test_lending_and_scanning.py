"""A player scans for an unseen mind and uses a borrowed attack, whose condition the GM switches."""

from playwright.sync_api import expect

BOLT = {"id": "bolt", "kind": "normal", "dice": "4d6", "ranged": True}
SHEET = {
    "ego": 90,
    "end": 200,
    "powers": [
        BOLT | {"modifiers": {"usable_on_others": True, "only": "not in rain"}},
        {"id": "scan", "kind": "mind_scan", "dice": "30d6"},
        {"id": "ward", "kind": "force_field", "rpd": 20, "red": 20},
    ],
    "frameworks": [{"id": "gifts", "reserve": 40, "slots": {"ward": 40}, "flexible": ["ward"]}],
}
FIGHT = {
    "map": {"radius": 5},
    "tokens": [
        {"id": "hero", "name": "Ace", "at": [0, 0], "owner": "ana", "side": "good", "sheet": SHEET},
        {"id": "friend", "name": "Pal", "at": [-1, 0], "owner": "ana", "side": "good"},
        {"id": "ghost", "at": [3, 0], "now": {"conditions": ["invisible"]}},
    ],
}


def test_a_player_scans_turns_down_and_lends(sit):
    gm, ana = sit(FIGHT, "ana")
    ana.click((0, 0))
    ana.choose("Scan on an unseen mind")
    ana.select("Level", "+10")
    ana.card("Scan on an unseen mind").get_by_role("button", name="Go").click()
    expect(ana.log).to_contain_text("Ace reaches for a mind")
    expect(ana.page.get_by_role("img", name="ghost")).to_have_count(0)

    ana.choose("Ward at part strength")
    ana.select("Active Points", "20")
    ana.card("Ward at part strength").get_by_role("button", name="Go").click()
    expect(ana.log).to_contain_text("at most 20 Active Points")

    ana.choose("Lend Bolt")
    ana.click((-1, 0))
    expect(ana.log).to_contain_text("Ace lends Bolt to Pal")
    ana.click((-1, 0))
    expect(ana.dock).to_contain_text("Borrowed Normal")

    gm.click((0, 0))
    gm.page.get_by_text("Armor and limitations").click()
    gm.button("Not met").click()
    expect(ana.log).to_contain_text("Pal loses a borrowed power")
