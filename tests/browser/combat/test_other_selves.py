"""A player picks another form in the editor, and then duplicates and changes from the dock."""

from playwright.sync_api import expect

POWERS = [
    {"id": "split", "name": "Split", "kind": "duplication"},
    {"id": "shift", "name": "Shift", "kind": "multiform"},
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
    ana.page.get_by_title("Show the sheet").click()
    ana.button("Edit").click()
    editor = ana.page.get_by_role("dialog", name="Character sheet")
    editor.get_by_label("Character", exact=True).last.select_option("wolf")
    expect(editor.get_by_label("Its points").last).to_have_value("57")
    editor.get_by_label("Add to Frameworks").click()
    editor.get_by_label("Add a slot").select_option("Dig")
    slot = editor.get_by_role("group", name="Dig").get_by_label("Active Points")
    expect(slot).to_have_attribute("placeholder", "27")
    editor.get_by_role("button", name="Close").click()
    expect(editor).to_be_hidden()
    expect(ana.page.get_by_role("region", name="Powers")).to_contain_text("60 points: Dig")
    ana.button("Close the sheet").click()

    ana.choose("Dig")
    expect(ana.page.locator("option", has_text='Tunneling 6"')).to_be_attached()
    ana.choose("Split")
    expect(gm.log).to_contain_text("mage splits off mage 2")
    ana.choose("Shift")
    expect(ana.log).to_contain_text("mage changes form to wolf")
    ana.button("True form").click()
    ana.choose("Rejoin: Split")
    expect(gm.log).to_contain_text("mage 2 rejoins mage")
