"""A 6th Edition character is dropped on the home page and fights, and the page shows no inches."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.combat.test_characters import drop_files, place
from tests.browser.fights import ALLEY
from tests.server.table.test_editions import BULWARK, COMET

AMADEUS = Path(__file__).parents[4] / "shared/samples/hdc/6e-amadeus.hdc"
# It reads all that is ever drawn, and the names and tooltips that are not.
WATCH_FOR_INCHES = """() => {
    window.inches = new Set();
    const inches = /.{0,30}(\\d["″]|\\b[Ii]nch(es)?\\b).{0,30}/g;
    const check = (text) => {
        const unquoted = (text ?? "").replace(/(?<!\\d)"[^"]*"/g, "");
        for (const [found] of unquoted.matchAll(inches)) window.inches.add(found);
    };
    new MutationObserver(() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) check(texts.currentNode.data);
        for (const each of document.querySelectorAll("[title], [aria-label]"))
            ["title", "aria-label"].forEach((name) => check(each.getAttribute(name)));
    }).observe(document.body, { childList: true, subtree: true, characterData: true });
}"""


@pytest.mark.parametrize("name", ["Bulwark", "Amadeus"])
def test_a_6th_edition_character_fights_in_metres(server, visit, name):
    if name == "Amadeus" and not AMADEUS.exists():
        pytest.skip(f"There is no sample at {AMADEUS}")
    gm = visit(server.link)
    page = gm.page
    page.get_by_role("button", name="6th Edition", exact=True).click()
    expect(gm.card("HERO System 6th Edition")).to_contain_text("Hold-up on Meridian Street")
    drop_files(gm, {"hero.hdc": AMADEUS.read_bytes() if name == "Amadeus" else BULWARK})
    expect(page.get_by_role("img", name=re.compile(name))).to_be_visible()
    page.evaluate(WATCH_FOR_INCHES)
    gm.button("Invite").click()
    page.get_by_role("group", name="Free to take").get_by_role("button", name=name).click()
    expect(page.get_by_text(f"Free to take: {name}")).to_be_visible()
    gm.button("Close").click()

    drop_files(gm, {"comet.hdc": COMET})
    expect(gm.card("comet.hdc")).to_contain_text("Glow becomes Resistant Protection")
    gm.check_access()
    gm.button("Convert to 6th Edition").click()
    expect(gm.card("comet.hdc")).to_contain_text("Ready")
    gm.button("Close").click()
    place(gm, "Comet", (1, 0))

    expect(page.get_by_role("img", name=re.compile("Comet"))).to_be_visible()
    page.keyboard.press("Escape")
    gm.click((0, 0))
    gm.choose("Axe Swing" if name == "Amadeus" else "Quake")
    gm.click((1, 0))
    expect(gm.card("Aim")).to_contain_text(re.compile(r"Range\s*2m"))
    gm.card("Aim").get_by_role("button", name="Attack").click()
    expect(gm.log).to_contain_text(re.compile(f"{name} (hits|misses)"))
    gm.button("Characters").click()
    page.get_by_role("listitem", name=name).get_by_role("button", name=name).first.click()
    expect(page.get_by_text("OMCV").first).to_be_visible()
    assert page.evaluate("[...window.inches]") == []


def test_a_5th_edition_table_offers_a_new_table_and_a_copy(sit, visit):
    [gm] = sit(ALLEY)
    drop_files(gm, {"bulwark.hdc": BULWARK})
    expect(gm.card("bulwark.hdc")).to_contain_text("Nothing has been imported")
    gm.button("Make a 6th Edition table").click()
    expect(gm.page.get_by_role("link", name="Open the new table")).to_be_visible()
    gm.button("Close").click()
    gm.button("Table settings").click()
    gm.button("Make a 6th Edition copy").click()
    copy = visit(gm.page.get_by_role("link", name="Open the copy").get_attribute("href"))
    copy.click("hero")
    expect(copy.dock).to_contain_text("Running 16m")
