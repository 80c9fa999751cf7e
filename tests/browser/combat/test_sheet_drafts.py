"""Unsaved edits of a sheet are never lost."""

import json

from playwright.sync_api import expect

YARD = {
    "map": {"radius": 5},
    "tokens": [{"id": "pal", "name": "Pal", "at": [0, 0], "owner": "ana"}],
}


def open_sheet(seat):
    if not seat.page.get_by_role("dialog", name="Characters").is_visible():
        seat.button("Characters").click()
    seat.page.get_by_role("listitem", name="Pal").get_by_role(
        "button", name="Edit", exact=True
    ).click()
    return seat.page.get_by_role("dialog", name="Character sheet")


def field(sheet, label):
    return sheet.get_by_label(label, exact=True).first


def test_edits_that_cannot_be_saved_outlast_esc_a_reload_and_closing(sit):
    _, ana = sit(YARD, "ana")
    sheet = open_sheet(ana)
    field(sheet, "STR").fill("33")
    field(sheet, "SPD").fill("13")
    expect(sheet.get_by_role("status")).to_have_text("SPD must be at most 12.")
    for _ in range(4):
        ana.press("Escape")
        expect(sheet.get_by_role("button", name="Finish later")).to_be_visible()

    ana.page.reload()
    expect(field(sheet, "STR")).to_have_value("33")
    sheet.get_by_role("button", name="Save").click()
    sheet.get_by_role("button", name="Finish later").click()
    expect(sheet).to_be_hidden()
    ana.button("Characters").click()
    expect(ana.page.get_by_role("listitem", name="Pal")).to_contain_text("unsaved edits")

    field(open_sheet(ana), "SPD").fill("4")
    ana.press("Escape")
    expect(sheet).to_be_hidden()
    expect(ana.page.get_by_role("listitem", name="Pal")).not_to_contain_text("unsaved")
    expect(field(open_sheet(ana), "STR")).to_have_value("33")


def test_two_people_edit_one_sheet(sit):
    gm, ana = sit(YARD, "ana")
    theirs, mine = open_sheet(gm), open_sheet(ana)
    field(mine, "DEX").fill("20")
    field(mine, "STR").fill("40")
    field(theirs, "CON").fill("25")
    field(theirs, "STR").fill("30")
    theirs.get_by_role("button", name="Save").click()
    expect(field(mine, "CON")).to_have_value("25")
    expect(mine.get_by_role("alert")).to_contain_text("STR is now 30, and you have 40.")
    mine.get_by_role("button", name="Save").click()
    for label, value in (("DEX", "20"), ("STR", "40"), ("CON", "25")):
        expect(field(theirs, label)).to_have_value(value)
    expect(mine.get_by_role("alert")).to_be_hidden()


def test_update_and_export_keep_unsaved_edits(sit):
    _, ana = sit(YARD, "ana")
    sheet = open_sheet(ana)
    field(sheet, "Background and notes").fill("Afraid of bees")
    newer = json.dumps({"hexfall_character": 1, "name": "Pal", "sheet": {"dex": 23}}).encode()
    for data, outcome in ((b"milk", "not a character"), (newer, "Ready to use")):
        file = {"name": "pal.json", "mimeType": "application/json", "buffer": data}
        sheet.get_by_label("Update").set_input_files(file)
        report = ana.page.get_by_role("dialog", name="Import")
        expect(report).to_contain_text(outcome)
        report.get_by_role("button", name="Close").click()
        expect(field(sheet, "Background and notes")).to_have_value("Afraid of bees")
    expect(field(sheet, "DEX")).to_have_value("23")

    with ana.page.expect_download() as download:
        ana.button("Export as JSON").click()
    exported = json.loads(download.value.path().read_bytes())["sheet"]
    assert (exported["dex"], exported["notes"]) == (23, "Afraid of bees")
