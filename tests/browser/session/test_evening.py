"""A whole evening of a campaign, with a GM who is also the host, and a player on a phone."""

import json
import re

from playwright.sync_api import expect

from tests.browser.combat.test_characters import drop_files
from tests.browser.fights import ALLEY, TOUGH
from tests.browser.seat import PHONE
from tests.importers.map_files import quarters, saved

HOSTAGES = [
    {"id": name.lower(), "name": name, "at": at, "side": "", "sheet": TOUGH}
    for name, at in (("Clerk", [2, 0]), ("Porter", [0, 2]))
]
RAID = ALLEY | {"tokens": [ALLEY["tokens"][0], *HOSTAGES]}
VILLAIN = {"hexfall_character": 2, "name": "Doctor Dusk", "sheet": TOUGH | {"pd": 200, "ed": 200}}


def close(seat, title):
    seat.page.get_by_role("dialog", name=title, exact=True).get_by_label("Close").first.click()


def row(seat, dialog, name):
    return seat.page.get_by_role("dialog", name=dialog).get_by_role("listitem", name=name)


def test_an_evening(server, visit):
    keys = server.new_table(RAID)
    gm = visit(f"{server.url}/join#{server.host_key}")
    gm.button("Open the library").click()
    file = {"name": "dusk.json", "mimeType": "text/plain", "buffer": json.dumps(VILLAIN).encode()}
    gm.page.get_by_label("Add character files").set_input_files(file)
    expect(row(gm, "Library", "Doctor Dusk")).to_be_visible()
    gm.page.goto("about:blank")
    gm.page.goto(f"{server.url}/join#{keys['gm']}")
    ana = visit(f"{server.url}/join#{keys['seats']['ana']}", **PHONE)
    for seat in (gm, ana):
        expect(seat.token("hero")).to_be_visible()

    # A handout.
    drop_files(gm, {"Ransom note.png": saved(quarters((300, 200)))})
    gm.button("A handout").click()
    gm.button("Show to everyone").click()
    handout = ana.page.get_by_role("dialog", name="Ransom note")
    expect(handout.locator("img")).to_have_js_property("naturalWidth", 300)
    for seat in (gm, ana):
        seat.press("Escape")
        expect(seat.page.get_by_role("dialog")).to_have_count(0)

    # A scene with no map.
    drop_files(gm, {"The precinct.png": saved(quarters((400, 300)))})
    gm.button("A scene").click()
    gm.button("Bring them here").click()
    expect(ana.card("Scene")).to_contain_text("The precinct")
    gm.button("Maps").click()
    row(gm, "Maps", "The alley").get_by_label("Put in the library").click()
    expect(gm.button("It is in the library")).to_be_visible()
    gm.button("From the library").click()
    expect(row(gm, "Library", "The alley")).to_be_visible()
    close(gm, "Library")
    row(gm, "Maps", "The alley").get_by_role("button", name="Bring the players").click()
    expect(ana.token("clerk")).to_be_visible()

    # A villain from the library. Taking it twice offers an update.
    gm.button("Characters").click()
    gm.button("Library").click()
    add = row(gm, "Library", "Doctor Dusk").get_by_role("button", name="Add")
    add.click()
    expect(gm.button("Open the sheet")).to_be_visible()
    close(gm, "Import")
    add.click()
    gm.button("Update Doctor Dusk").click()
    expect(gm.button("Open the sheet")).to_be_visible()
    close(gm, "Import")
    close(gm, "Library")
    villain = row(gm, "Characters", "Doctor Dusk")
    villain.get_by_label("Move to a folder").click()
    gm.page.keyboard.type("Masterminds\n")
    expect(villain).to_contain_text("Masterminds")
    gm.page.get_by_label("Find a character").fill("master")
    expect(row(gm, "Characters", "Ace")).to_have_count(0)
    gm.check_access()
    villain.get_by_role("button", name="Place").click()
    gm.click((1, 0))
    expect(ana.page.locator('[data-token][data-at="1,0"]')).to_be_visible()
    gm.press("Escape")

    # A fight, in which the villain is knocked back into a hostage.
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Ace")
    for shots in range(1, 9):  # an 18 always misses
        ana.attack((1, 0), "Blast")
        gm.card("Prompt").get_by_role("button", name="Take it").click()
        expect(gm.log.get_by_text(re.compile("Ace (hits|misses)"))).to_have_count(shots)
        if gm.log.get_by_text("Ace hits").count():
            break
        gm.undo()
        expect(ana.now).to_contain_text("Ace")
    expect(gm.card("Knockback")).to_contain_text("Clerk")
    gm.button("Accept").click()
    expect(ana.log).to_contain_text("Clerk is struck by Doctor Dusk")
    gm.button("End combat").click()
    expect(gm.button("Start combat")).to_be_visible()

    # Experience, after one mistake.
    gm.button("Characters").click()
    gm.button("Experience").click()
    expect(gm.page.get_by_role("checkbox", name="Ace")).to_be_checked()
    for points in ("30", "3"):
        gm.page.get_by_label("What for").fill("saving the hostages")
        gm.page.get_by_label("Points each", exact=True).fill(points)
        gm.page.get_by_label("What for").press("Enter")
        expect(ana.log).to_contain_text(f"awards {points} experience points to Ace: saving the")
        expect(gm.page.get_by_label("What for")).to_have_value("")
    expect(gm.button("Take back")).to_have_count(2)
    gm.button("Take back").last.click()
    expect(gm.page.get_by_role("row", name="Ace").get_by_role("cell")).to_have_text(["3", "0", "3"])
    gm.check_access()
    ana.dock.get_by_role("button", name="Ace").first.click()
    experience = ana.card("Experience")
    expect(experience).to_have_text(re.compile(r"Earned\s*3\s*Spent\s*0\s*Left\s*3"))
