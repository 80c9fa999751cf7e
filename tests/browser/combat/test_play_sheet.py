"""Playing from the sheet beside the map, and arranging the dock."""

import re

from playwright.sync_api import expect

from tests.browser.combat.test_characters import HDC, drop_files
from tests.browser.seat import PHONE

STURDY = {"con": 99, "pd": 99, "ed": 99, "kb_resistance": 99}
YARD = {
    "map": {"radius": 7},
    "tokens": [
        {
            "id": "ace",
            "name": "Ace",
            "at": [0, 0],
            "owner": "ana",
            "sheet": {
                "dex": 30,
                "attacks": [{"id": "lance", "dice": "6d6", "vs": "ed", "ranged": True}],
                "force_fields": [{"id": "shell", "rpd": 10, "red": 10}],
                "maneuvers": ["martial_strike"],
                "skills": {"Stealth": 13},
            },
        },
        {"id": "foe", "at": [2, 0], "sheet": STURDY, "minion": True},
    ],
}


def open_sheet(seat):
    seat.page.get_by_title("Show the sheet").click()
    return seat.page.get_by_role("complementary", name="Ace's sheet")


def use(sheet, section, name):
    sheet.get_by_role("region", name=section).get_by_role("button", name=name, exact=True).click()


def test_a_player_rolls_switches_and_attacks_from_the_sheet_and_prints_it(sit):
    gm, ana = sit(YARD, "ana")
    sheet = open_sheet(ana)
    expect(sheet).to_contain_text('6d6, against ED, range 150" (30 Active Points)')
    use(sheet, "Skills", "Stealth")
    expect(sheet.get_by_role("status")).to_contain_text("Ace rolls Stealth")
    use(sheet, "Powers", "Shell")
    expect(ana.dock).to_contain_text("Drop Shell")
    ana.check_access()
    use(sheet, "Powers", "Lance")
    ana.click("foe")
    ana.card("Aim").get_by_role("button", name="Attack").click()
    expect(gm.log).to_contain_text(re.compile("Ace (hits|misses)"))

    ana.page.emulate_media(media="print")
    expect(ana.dock).to_be_hidden()
    expect(sheet.get_by_role("row", name=re.compile("^Haymaker"))).to_be_visible()


def test_on_a_phone_the_sheet_gives_way_to_the_map_when_an_attack_is_chosen(sit):
    _, ana = sit(YARD, "ana", **PHONE)
    sheet = open_sheet(ana)
    use(sheet, "Powers", "Lance")
    expect(sheet).to_be_hidden()
    expect(ana.button("Lance")).to_have_attribute("aria-pressed", "true")


def test_pins_and_their_order_are_kept_by_the_server_and_the_keys_follow_them(sit):
    _, ana = sit(YARD, "ana")
    names = ana.dock.locator(".usual strong")
    expect(names).to_have_text(["Lance", "Punch", "Martial Strike", "Dodge", "Shell", "Recover"])
    open_sheet(ana).get_by_label("Keep Grab in the dock").click()
    ana.dock.get_by_role("button", name="More", exact=True).click()
    ana.button("Arrange the dock").click()
    ana.button("Unpin Punch").click()
    ana.button("Move Martial Strike earlier").click()
    ana.check_access()
    ana.wait_for_answers()
    ana.page.reload()
    expect(names).to_have_text(["Martial Strike", "Lance", "Dodge", "Shell", "Recover", "Grab"])
    ana.press("1")
    expect(ana.button("Martial Strike")).to_have_attribute("aria-pressed", "true")


def test_an_imports_report_is_opened_again_from_the_sheet(sit):
    _, ana = sit(YARD, "ana")
    drop_files(ana, {"siege.hdc": HDC.encode("utf-16")})
    ana.button("Open the sheet").click()
    ana.button("Import report").click()
    expect(ana.page.get_by_role("dialog", name="Import report")).to_contain_text("Broadside")


def test_again_is_not_offered_after_a_full_move(sit):
    gm, ana = sit(YARD, "ana")
    ana.attack("foe", using="Lance")
    expect(gm.log).to_contain_text("Lance")
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    expect(ana.button("Again")).to_be_visible()
    ana.drag("ace", (-5, 0))
    expect(ana.button("Lance")).to_have_attribute("aria-disabled", "true")
    expect(ana.button("Again")).to_have_count(0)
