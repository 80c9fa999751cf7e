"""A player duplicates, changes form and switches a movement power on, from the dock."""

from playwright.sync_api import expect

POWERS = [
    {"id": "split", "name": "Split", "kind": "duplication"},
    {"id": "shift", "name": "Shift", "kind": "multiform", "character": "wolf"},
    {"id": "dig", "name": "Dig", "kind": "tunneling", "levels": 6, "def": 5},
]
YARD = {
    "map": {"radius": 6},
    "tokens": [
        {"id": "mage", "at": [0, 0], "owner": "ana", "sheet": {"powers": POWERS}},
        {"id": "wolf", "at": [3, 0], "owner": "ana", "sheet": {"stun": 77}},
    ],
}


def test_a_player_uses_other_selves_from_the_dock(sit):
    gm, ana = sit(YARD, "ana")
    ana.click((0, 0))
    ana.choose("Dig")
    expect(ana.page.locator("option", has_text='Tunneling 6"')).to_be_attached()
    ana.choose("Split")
    expect(gm.log).to_contain_text("mage splits off mage 2")
    ana.choose("Shift")
    expect(ana.log).to_contain_text("mage changes form to wolf")
    ana.button("True form").click()
    ana.choose("Rejoin: Split")
    expect(gm.log).to_contain_text("mage 2 rejoins mage")
