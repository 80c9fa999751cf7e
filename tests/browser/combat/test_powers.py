"""A power is built in the sheet's editor from what the server describes, and then used."""

import re

from playwright.sync_api import expect

CLINIC = {
    "map": {"radius": 5},
    "tokens": [
        {
            "id": "medic",
            "at": [0, 0],
            "owner": "ana",
            "side": "us",
            "sheet": {
                "end": 50,
                "attacks": [{"id": "lance", "dice": "12d6", "vs": "ed", "ranged": True}],
                "force_fields": [{"id": "shell", "rpd": 10, "red": 10}],
            },
        },
        {"id": "pal", "at": [1, 0], "owner": "ana", "side": "us", "now": {"body": 2}},
    ],
}


def test_a_player_prices_a_blast_and_builds_and_uses_healing(sit):
    gm, ana = sit(CLINIC, "ana")
    ana.button("Characters").click()
    ana.page.get_by_role("listitem", name="medic").get_by_role("button", name="Edit").click()
    sheet = ana.page.get_by_role("dialog", name="Character sheet")
    attacks = sheet.get_by_role("region", name="Attacks")
    expect(sheet.get_by_role("region", name="Other powers")).to_contain_text("20 Active Points")

    attacks.get_by_text("60 Active Points · 6 END").click()
    attacks.get_by_label("Add a modifier").select_option("Armor Piercing")
    expect(attacks).to_contain_text("90 Active Points · 9 END · real cost 90")
    attacks.get_by_label("Add a modifier").select_option("END cost")
    attacks.get_by_role("combobox", name="END cost").select_option("×2")
    attacks.get_by_label("Add to Modifiers that the GM applies").click()
    expect(attacks).to_contain_text("90 Active Points · 18 END · real cost 51")
    expect(attacks).to_contain_text("Armor Piercing · END cost: ×2 · Modifier")

    sheet.get_by_label("Add to Attacks").click()
    added = attacks.locator(":scope > .entry").last
    added.get_by_label("Name", exact=True).fill("Mend")
    added.get_by_label("Kind").select_option("Healing")
    added.get_by_role("checkbox", name="Ranged").uncheck()
    added.get_by_label("Affects", exact=True).select_option("BODY")
    expect(added).to_contain_text("100 Active Points · 10 END")
    ana.check_access()
    ana.button("Save").click()
    expect(gm.log).to_contain_text("ana edits medic.")
    sheet.get_by_role("button", name="Close").click()
    expect(sheet).to_be_hidden()
    ana.button("Close").click()

    ana.click("medic")
    ana.choose("Mend")
    ana.click("pal")
    ana.card("Aim").get_by_role("button", name="Enter").click()
    expect(gm.log).to_contain_text(re.compile("pal regains [5-8] BODY"))
