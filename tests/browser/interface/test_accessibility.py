"""Keyboard-only play, screen reader announcements, and the explanations of game terms."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fights import ALLEY, GALLERY, STREET

MUSEUM = STREET.with_name("museum.json")
OWN_TEXT = """(all) => all.flatMap((each) => [...each.childNodes].map((node) => node.data ?? ""))"""
DIALOGS = (
    "Characters",
    "Table settings",
    "Post or save the log",
    "Sound and notifications",
)


def press(seat, *keys):
    for key in keys:
        seat.press(key)


def heard(seat, words):
    """It is in a region that a screen reader reads out when it changes."""
    live = seat.page.locator('[aria-live], [role="status"], [role="log"]')
    expect(live.filter(has_text=words).first).to_be_visible()


def test_a_whole_phase_and_a_prompt_by_keyboard(sit):
    gm, ana = sit(ALLEY, "ana")
    gm.button("Start combat").click()
    heard(ana, "Your turn")
    expect(ana.button("Blast")).to_be_visible()

    press(ana, "ArrowUp", "ArrowUp")
    heard(ana, 'Going 2" north, half move')
    press(ana, "ArrowDown", "ArrowDown", *["ArrowRight"] * 3)
    heard(ana, 'Going 3" east, next to Vex, half move')
    press(ana, "Enter")
    ana.sees("hero", (0, 0))

    press(ana, "t")
    heard(ana, "Aiming: Vex")
    press(ana, "t")
    heard(ana, "Aiming: Thug")
    press(ana, "Shift+T")
    heard(ana, "Aiming: Vex")
    press(ana, "Enter")
    heard(gm, "Ace attacks Vex")
    press(gm, "Shift+Enter")
    heard(ana, re.compile("Ace (hits|misses) Vex"))

    for name in ("Vex", "Thug"):
        expect(gm.page.get_by_role("contentinfo", name=name)).to_contain_text("End Phase")
        press(gm, "e")
    expect(gm.page.get_by_role("contentinfo", name="Vex")).to_contain_text("Blast")
    press(gm, "t")
    heard(gm, "Aiming: Ace")
    press(gm, "Enter")
    heard(ana, re.compile("Vex attacks Ace.*Take it.*Abort to Dodge"))
    press(ana, "2")
    heard(ana, "Ace aborts to a Dodge")


def test_an_area_a_door_and_the_rest_are_in_the_keyboards_reach(sit):
    _, ana = sit(ALLEY, "ana")
    expect(ana.button("Bomb")).to_be_visible()
    press(ana, "2", *["ArrowRight"] * 4)
    heard(ana, 'Pointing 4" east, Vex')
    press(ana, "ArrowLeft", "Enter")
    heard(ana, "Enter attacks")
    press(ana, "Enter")
    expect(ana.log).to_contain_text("Bomb")

    press(ana, "l")
    rows = ana.page.get_by_role("list", name="Tokens").get_by_role("button")
    expect(rows).to_have_text(
        [re.compile(name) for name in ("Ace", "Vex.*foe.*east", "Thug", "gate")]
    )
    expect(rows.first).to_be_focused()
    ana.check_access()
    press(ana, "Tab", "Tab", "Tab", "Enter")
    expect(ana.button("Open").last).to_be_focused()
    press(ana, "Enter")
    expect(ana.log).to_contain_text("opens the gate")

    press(ana, "c")
    expect(ana.page.get_by_label("Chat", exact=True)).to_be_focused()
    ana.page.keyboard.type("let 12 go?")
    press(ana, "Enter", "Escape", "0")
    expect(ana.log).to_contain_text("let 12 go?")
    expect(ana.page.locator("#more section button").first).to_be_focused()
    ana.check_access()
    press(ana, "Escape", "?")
    expect(ana.page.get_by_role("dialog", name="Help")).to_contain_text("Aim at the next foe")


def test_openhero_by_keyboard(sit):
    gm, ana = sit(GALLERY, "ana")
    gm.button("Start combat").click()
    heard(ana, "Your turn")
    expect(ana.button("Jab")).to_be_enabled()
    press(ana, *["ArrowRight"] * 3, "Enter")
    ana.sees("hero", (0, 0))
    press(ana, "t")
    heard(ana, "Aiming: Vex")
    press(ana, "Enter")
    heard(ana, "Ace hits Vex")


@pytest.mark.parametrize("fight", [STREET, MUSEUM], ids=["hero5", "openhero"])
def test_axe_finds_nothing_serious_and_every_abbreviation_is_explained(sit, fight):
    [gm] = sit(fight)
    gm.check_access()
    gm.button("Help").click()
    for topic in ("Keys", "How to play", "Words"):
        gm.button(topic).click()
        gm.check_access()
    known = re.findall(r"\w+", " ".join(gm.page.locator(".glossary b").all_inner_texts()))
    gm.button("Close").click()

    def check():
        gm.check_access()
        text = " ".join(gm.page.locator(".table *:not(svg, svg *)").evaluate_all(OWN_TEXT))
        assert set(re.findall(r"\br?[A-Z]{2,}\b", text)) - {*known, "HERO", "JSON"} == set()

    gm.button("Start combat").click()
    expect(gm.dock.locator(".offer").first).to_be_visible()
    gm.press("1")
    gm.press("t")
    gm.button("More options").click()
    check()
    gm.press("Escape")
    gm.page.get_by_title("Show the sheet").click()
    expect(gm.page.get_by_role("rowheader").first).to_be_visible()
    check()
    if gm.button("Close the sheet").count():
        gm.page.locator(".play-sheet").get_by_role("button", name="Edit", exact=True).click()
        expect(gm.button("Saved")).to_be_visible()
        check()
        gm.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    gm.button("Close").click()
    for opener in DIALOGS:
        gm.page.get_by_title(opener).click()
        expect(gm.page.get_by_role("dialog")).to_be_visible()
        expect(gm.page.locator("dialog button:disabled", has_text="Save the")).to_have_count(0)
        check()
        gm.button("Close").click()


def test_a_term_explains_itself_in_the_dock_the_log_and_a_sheet(sit):
    gm, ana = sit(ALLEY, "ana")
    tip = ana.page.get_by_role("tooltip")
    ana.dock.get_by_text("OCV 20").hover(position={"x": 8, "y": 8})
    expect(tip).to_contain_text("Offensive Combat Value")
    expect(tip).not_to_contain_text("Defensive")
    ana.check_access()
    ana.point_at((0, -2))
    expect(tip).to_be_hidden()

    gm.fill("Chat", "REC")
    line = ana.log.locator("p.chat")
    author = line.locator(".author").bounding_box()
    line.hover(position={"x": author["width"] + 14, "y": 8})
    expect(tip).to_contain_text("Recovery")
    ana.page.wait_for_function(
        "() => [...CSS.highlights.get('term')].some((mark) => mark.startContainer.data == 'REC')"
    )

    ana.page.get_by_title("Show the sheet").focus()
    press(ana, "Tab", "Tab")
    expect(ana.dock.locator(".vitals")).to_have_accessible_description(re.compile("Endurance"))

    ana.page.get_by_title("Show the sheet").click()
    ana.page.get_by_role("rowheader", name="DEX").hover(position={"x": 10, "y": 14})
    expect(tip).to_contain_text("Dexterity")
