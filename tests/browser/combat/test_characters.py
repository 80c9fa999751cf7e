"""Making a hero, editing a sheet, and bringing one in from Hero Designer."""

import re

from PIL import Image
from playwright.sync_api import expect

HDC = """<?xml version="1.0" encoding="UTF-16"?>
<CHARACTER version="6.0" TEMPLATE="builtIn.Superheroic.hdt">
  <CHARACTER_INFO CHARACTER_NAME="Siege &lt;i&gt;Engine" />
  <CHARACTERISTICS><DEX XMLID="DEX" LEVELS="40" /><CON XMLID="CON" LEVELS="90" /></CHARACTERISTICS>
  <POWERS>
    <POWER XMLID="ENERGYBLAST" ID="1" NAME="Broadside" LEVELS="30" INPUT="PD" BASECOST="0" />
    <POWER XMLID="FTL" ID="2" NAME="Spyglass" LEVELS="0" BASECOST="20" />
  </POWERS>
</CHARACTER>"""
YARD = {
    "map": {
        "radius": 7,
        "walls": [{"id": "wall", "from": [1.25, -4], "to": [1.25, 4], "material": "brick"}],
    },
    "tokens": [
        {"id": "foe", "at": [0, 0], "sheet": {"pd": 200}},
        {"id": "pal", "at": [-3, 3], "owner": "ana"},
    ],
}


def drop_files(seat, files):
    seat.page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, bytes] of files)
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [[name, list(data)] for name, data in files.items()],
    )


def place(gm, name, at):
    gm.button("Characters").click()
    gm.page.get_by_role("listitem", name=name).get_by_role("button", name="Place").click()
    gm.click(at)


def test_an_imported_character_knocks_a_foe_through_a_wall(sit):
    gm, ana = sit(YARD, "ana")
    drop_files(ana, {"siege.hdc": HDC.encode("utf-16"), "notes.txt": b"milk, eggs"})
    expect(ana.card("siege.hdc")).to_contain_text(re.compile("Ready.*Broadside.*text.*Spyglass"))
    expect(ana.card("notes.txt")).to_contain_text("not a character")
    ana.check_access()
    ana.button("Close").click()

    gm.click("pal")
    gm.button("Remove from the map").click()
    expect(ana.dock).to_contain_text("Waiting for the GM to put")
    expect(gm.button("Put on the map")).to_be_visible()
    place(gm, "Siege <i>Engine", (-3, 0))
    expect(ana.page.get_by_role("img", name="Siege <i>Engine")).to_be_visible()
    ana.click((-3, 0))
    for shots in range(1, 9):  # an 18 always misses
        ana.attack("foe", using="Broadside")
        expect(gm.log.get_by_text(re.compile("Engine (hits|misses)"))).to_have_count(shots)
        if gm.log.get_by_text("Engine hits").count():
            break
    expect(gm.card("Knockback")).to_be_visible()
    gm.check_access()
    gm.button("Accept").click()
    expect(ana.log).to_contain_text("foe smashes through the wall")


def test_a_hero_is_made_from_an_archetype_and_edited(sit, tmp_path):
    gm, ana = sit(YARD, "ana")
    ana.button("Characters").click()
    ana.button("Brick").click()
    sheet = ana.page.get_by_role("dialog", name="Character sheet")
    sheet.get_by_label("Name", exact=True).first.fill("Granite")
    sheet.get_by_label("STR", exact=True).fill("65")
    expect(sheet.get_by_role("row", name="Roll STR")).to_have_text("STR105522-")
    expect(sheet.get_by_label("REC", exact=True)).to_have_attribute("placeholder", "19")

    sheet.get_by_label("Add to Attacks").click()
    attacks = sheet.get_by_role("region", name="Attacks")
    attacks.get_by_label("Dice").fill("lots")
    expect(sheet.get_by_role("status")).to_contain_text('"lots" is not dice')
    attacks.get_by_label("Dice").fill("4d-1")
    attacks.get_by_label("Kind").select_option("Killing")
    expect(attacks).to_contain_text("4d6-1 · 11 DC · 55 Active Points · 5 END")
    sheet.get_by_label("END", exact=True).first.fill("10")
    sheet.get_by_label("STUN", exact=True).fill("10")
    expect(sheet).to_contain_text("Only one figured characteristic may be sold back")
    sheet.get_by_label("Add to Skills").click()
    sheet.get_by_label("Skill", exact=True).fill("Demolitions")

    Image.new("RGB", (50, 80), "teal").save(tmp_path / "face.jpg")
    sheet.get_by_label("Portrait").set_input_files(tmp_path / "face.jpg")
    ana.button("Use this part").click()
    expect(sheet.locator(".emblem img")).to_be_visible()
    ana.button("Save").click()
    expect(gm.log).to_contain_text("ana edits Granite.")

    place(gm, "Granite", (-2, -2))
    expect(gm.page.get_by_role("img", name="Granite").locator("image")).to_be_visible()
    sheet.get_by_label("Roll Demolitions").click()
    expect(sheet.get_by_role("status")).to_contain_text("Granite rolls Demolitions")

    with ana.page.expect_download() as download:
        ana.button("Export as JSON").click()
    drop_files(gm, {"granite.json": download.value.path().read_bytes()})
    gm.button("Add as another").click()
    expect(gm.card("granite.json")).to_contain_text("Open the sheet")
    gm.button("Close").click()

    gm.log.locator("article", has_text="ana edits").get_by_text("Undo this edit").click()
    expect(sheet.get_by_label("STR", exact=True)).to_have_value("60")

    ana.page.emulate_media(media="print")
    expect(ana.dock).to_be_hidden()
    expect(sheet.get_by_role("table").first).to_be_visible()


def test_the_gm_drops_in_five_thugs(sit):
    gm, ana = sit(YARD, "ana")
    gm.button("Add a token").click()
    gm.fill("How many", 5)
    gm.click((4, 0))
    expect(ana.page.get_by_role("img", name=re.compile("^Thug [1-5],"))).to_have_count(5)


def test_the_party_moves_on_to_another_map(sit):
    gm, ana = sit(YARD, "ana")
    gm.button("Maps").click()
    gm.button("Midnight at Pier 13").click()
    gm.button("Bring the players").click()
    expect(ana.token("dredger")).to_be_in_viewport()
    expect(ana.token("pal")).to_be_in_viewport()
    expect(ana.token("foe")).to_have_count(0)
