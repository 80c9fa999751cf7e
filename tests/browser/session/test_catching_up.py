"""Notifications, catching up on what was missed, and replaying a fight."""

import re
from datetime import datetime, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.fights import ALLEY
from tests.server.client import eventually

# The speaker and the desktop are stood in for. The window is taken to be behind another.
SENSES = """() => {
    Object.assign(window, {notes: 0, notices: []});
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    document.hasFocus = () => false;
    window.Notification = class {
        static requestPermission = async () => window.permission;
        constructor(title) { notices.push(title); }
        close() {}
    };
}"""
LURKER = {"id": "lurker", "name": "Lurker", "at": [-2, -3], "hidden": True, "colour": "#ff00ff"}


def throw(gm, who, to):
    gm.button("Knock back").click()
    gm.drag(who, to)
    gm.button("Throw").click()
    expect(gm.card("Knockback")).to_be_hidden()


def test_the_title_a_sound_and_a_notice_call_whoever_is_needed(sit):
    gm, ana = sit(ALLEY, "ana")
    ana.page.evaluate(SENSES)
    gm.page.evaluate(SENSES)
    ana.button("Sound and notifications").click()
    ana.page.get_by_label("Play a sound").check()
    ana.page.get_by_label("Show a notification").click()
    expect(ana.page.get_by_role("dialog")).to_contain_text("Your browser blocks them")
    expect(ana.page.get_by_label("Show a notification")).not_to_be_checked()
    ana.page.evaluate("permission = 'granted'")
    ana.page.get_by_label("Show a notification").check()
    ana.button("Close").click()
    ana.page.evaluate("notes = notices.length = 0")
    expect(ana.page).to_have_title("The alley · Hexfall")

    gm.button("Start combat").click()
    expect(ana.page).to_have_title("▶ Your turn · The alley · Hexfall")
    ana.drag("hero", (-2, 0))
    ana.sees("hero", (-2, 0))
    assert ana.page.evaluate("[notes, notices]") == [2, ["Your turn"]]

    ana.attack("villain", using="Blast")
    expect(ana.page).to_have_title("The alley · Hexfall")
    expect(gm.page).to_have_title(re.compile("^▶ Your answer"))
    gm.button("Take it").click()
    expect(gm.page).to_have_title(re.compile("^▶ Your (ruling|turn)"))
    assert gm.page.evaluate("[notes, notices]") == [0, []]


@pytest.mark.animated
def test_somebody_back_after_days_is_told_what_they_missed(sit):
    gm, ana = sit(ALLEY, "ana")
    gm.fill("Chat", "Read already")
    expect(ana.log).to_contain_text("Read already")
    link = ana.page.url
    ana.page.goto("about:blank")
    throw(gm, "thug", (-3, 3))
    gm.undo()
    throw(gm, "villain", (5, 0))
    gm.fill("Chat", "Your move")
    expect(gm.log).to_contain_text("Your move")

    ana.page.clock.set_system_time(datetime.now() + timedelta(days=3))
    ana.page.goto(link)
    expect(ana.page.get_by_text("2 things happened while you were away")).to_be_visible()
    ana.button("Catch up").click()
    missed = ana.page.get_by_role("dialog", name="Since you left, 3 days ago")
    expect(missed).to_contain_text(re.compile("Vex smashes through.*Your move.*Ace now has"))
    expect(missed).not_to_contain_text(re.compile("Read already|Thug"))
    ana.check_access()
    ana.watch_for(".burst")
    ana.button("Watch it on the map").click()
    ana.has_seen(".burst")
    expect(ana.dock).to_contain_text("Step 1 of 1")

    ana.page.reload()
    expect(ana.log).to_contain_text("Your move")
    expect(ana.button("Catch up")).to_be_hidden()


def test_stepping_through_the_fight_and_back(sit):
    gm, ana = sit(ALLEY | {"tokens": [*ALLEY["tokens"], LURKER]}, "ana")
    gm.button("Start combat").click()
    expect(ana.now).to_contain_text("Your turn")
    ana.drag("hero", (-1, 0))
    gm.sees("hero", (-1, 0))
    throw(gm, "villain", (5, 0))
    gm.button("End combat").click()
    expect(ana.log).to_contain_text("Combat ends")
    landed = ana.hex_of("villain")

    def wall():
        """A pixel of the map, where the villain went through."""
        x, y = ana.pixel((3.25, 0))
        return ana.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})

    ana.button("Step through the fight").click()
    expect(ana.dock).to_contain_text("Step 0 of 4")
    ana.sees("hero", (-3, 0))
    ana.sees("villain", (1, 0))
    ana.check_access()
    whole = wall()
    for _ in range(3):
        ana.button("Step forward").click()
    ana.sees("villain", landed)
    expect(ana.log).to_contain_text("smashes through")
    expect(ana.log).not_to_contain_text("Combat ends")
    expect(ana.token("lurker")).to_have_count(0)
    eventually(lambda: wall() != whole)

    ana.press("ArrowLeft")
    ana.sees("villain", (1, 0))
    ana.sees("hero", (-1, 0))
    expect(ana.now).to_contain_text("Ace")

    # The past cannot be played in, and the present goes on without it.
    ana.drag("hero", (-1, 2))
    gm.drag("thug", (1, 2))
    gm.sees("thug", (1, 2))
    ana.sees("thug", (0, 3))
    ana.button("Back to the table").click()
    ana.sees("thug", (1, 2))
    ana.sees("hero", (-1, 0))


def test_under_fog_with_nobody_seated_the_export_starts_without_secrets(sit):
    fogged = ALLEY["map"] | {"fog": "sight"}
    [gm] = sit(ALLEY | {"map": fogged, "tokens": [*ALLEY["tokens"], LURKER]})
    throw(gm, "lurker", (-1, -3))
    throw(gm, "villain", (5, 0))
    gm.button("Post or save the log").click()
    text = gm.page.get_by_label("The text")
    expect(text).to_have_value(re.compile("Vex"))
    assert "Lurker" not in text.input_value()


def test_the_export_holds_the_gms_secrets_only_if_asked_to(sit):
    [gm] = sit(ALLEY | {"tokens": [*ALLEY["tokens"], LURKER]})
    throw(gm, "lurker", (-1, -3))
    throw(gm, "villain", (5, 0))
    gm.button("Post or save the log").click()
    text = gm.page.get_by_label("The text")

    def saved(button):
        with gm.page.expect_download() as download:
            gm.button(button).click()
        return download.value

    def has_magenta():
        picture = Image.open(saved("Save the picture").path()).convert("RGB")
        assert picture.width > 600
        colours = [colour for _, colour in picture.getcolors(10**7)]
        assert len(colours) > 100
        return any(red > 150 and blue > 150 and green < 60 for red, green, blue in colours)

    expect(text).to_have_value(re.compile(r"^# The alley\n\n!\[The map\]\(The-alley.png\)"))
    markdown = saved("Save the text")
    assert markdown.suggested_filename == "The-alley.md"
    assert "Vex smashes through the wall" in markdown.path().read_text(encoding="utf-8")
    assert "Lurker" not in text.input_value()
    assert not has_magenta()

    gm.select("As known to", "The GM")
    gm.select("Format", "BBCode")
    expect(text).to_have_value(re.compile(r"^\[b\]\[u\]The alley.*Lurker", re.S))
    assert has_magenta()
    gm.button("Copy the text").click()
    assert gm.page.evaluate("navigator.clipboard.readText()") == text.input_value()
