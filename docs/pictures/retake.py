"""Retakes the manual's pictures, by playing. `make screenshots` runs it."""

import io
import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.conftest import browser_type_launch_args, sit, tabs, visit  # noqa: F401
from tests.browser.fights import STREET
from tests.browser.seat import PHONE, Finger
from tests.conftest import server  # noqa: F401
from tests.importers.map_files import saved, uvtt

pytestmark = pytest.mark.animated

HERE = Path(__file__).parent
LAPTOP = {"viewport": {"width": 1360, "height": 750}}
DICE = ("3 2 4", "6 5 4 4 3 6 2 5 4 3 1 6", "3 3")
# The bursts last two seconds, which a busy machine would miss.
KEEP_EFFECTS = """() => {
    const later = setTimeout;
    window.setTimeout = (what, ms) => later(what, ms == 2400 ? 1e6 : ms);
}"""
FREEZE = "document.getAnimations().forEach((each) => { each.pause(); each.currentTime = 450; })"


def screen(seat, settle=600):
    seat.page.wait_for_timeout(settle)
    return Image.open(io.BytesIO(seat.page.screenshot())).convert("RGB")


def keep(name, *screens, gap=24):
    """Side by side, and in 256 colours, which makes the file a third of the size."""
    width = sum(each.width + gap for each in screens) - gap
    picture = Image.new("RGB", (width, screens[0].height), "#2c3542")
    for index, each in enumerate(screens):
        picture.paste(each, (index * (each.width + gap), 0))
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
    small.save(HERE / f"{name}.png", optimize=True)


def take(seat, name, settle=600):
    keep(name, screen(seat, settle))


def use_real_dice(gm, wanted):
    gm.button("Table settings").click()
    gm.page.get_by_label("I roll real dice").set_checked(wanted)
    gm.button("Close").click()


def test_a_fight(sit):  # noqa: F811
    gm, player = sit(STREET, "vesper", **LAPTOP)
    gm.button("Start combat").click()
    gm.choose("Hold")
    expect(player.now).to_contain_text("Vesper")
    player.carry("vesper", (0, 1))
    take(player, "moving", settle=1500)
    player.page.keyboard.press("Escape")
    player.page.mouse.up()

    player.click("tumbler_jack")
    expect(player.button("Attack")).to_be_visible()
    take(player, "aiming")
    player.button("Attack").click()
    use_real_dice(gm, True)
    gm.button("Take it").click()
    for faces in DICE:
        gm.page.get_by_label("The faces rolled").fill(faces)
        gm.page.keyboard.press("Enter")
    expect(gm.card("Knockback")).to_be_visible()
    take(gm, "ruling", settle=3000)

    use_real_dice(gm, False)
    player.page.evaluate(KEEP_EFFECTS)
    gm.button("Accept").click()
    player.log.get_by_text("smashes through the bank window").click()
    player.point_at((-6, 1))
    expect(player.page.locator(".burst")).to_have_count(2)
    player.page.evaluate(FREEZE)
    take(player, "knockback")

    player.button("Post or save the log").click()
    expect(player.button("Save the text")).to_be_enabled()
    take(player, "export", settle=2500)
    player.button("Close").click()

    player.dock.get_by_title("Show the sheet").click()
    take(player, "sheet", settle=1200)


def test_a_phone(server, visit):  # noqa: F811
    keys = server.new_table(STREET)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    player = visit(f"{server.url}/join#{keys['seats']['anvil']}", **PHONE)
    gm.button("Start combat").click()
    for name in ("Kestrel", "Vesper"):
        expect(gm.dock).to_contain_text(name)
        gm.choose("End Phase")
    expect(gm.dock).to_contain_text("Tumbler Jack")
    gm.attack("anvil", using="Concussion Charge")
    expect(player.card("Prompt")).to_be_visible()
    asked = screen(player)
    gm.undo()
    expect(gm.card("Prompt")).to_be_hidden()
    gm.choose("End Phase")
    expect(player.now).to_contain_text("Your turn")
    dock = screen(player, 1500)
    Finger(player).drag("anvil", (-4, 3))
    player.sees("anvil", (-4, 3))
    Finger(player).tap("thug_1")
    expect(player.button("Attack")).to_be_visible()
    keep("phone", dock, screen(player), asked)


def test_the_editor(sit):  # noqa: F811
    lot = {"title": "A vacant lot", "map": {"corners": [[-15, -7], [9, 7]]}, "tokens": []}
    [gm] = sit(lot, **LAPTOP)
    keys = gm.page.keyboard
    gm.button("Build").click()
    keys.press("3")
    gm.drag((-4, -5), (-1, 3))
    gm.drag((2, -3), (4, 5))
    for tool, spots in (("4", [(0.5, 0), (-5.75, 3.5)]), ("5", [(-0.5, -5.5), (6.3, 1)])):
        keys.press(tool)
        for spot in spots:
            gm.click(spot)
            gm.page.wait_for_timeout(400)
    keys.press("6")
    gm.click((-6, 6))
    gm.point_at((-4, 6))
    take(gm, "editor", settle=1500)


def test_fog(sit):  # noqa: F811
    street = json.loads(STREET.read_text(encoding="utf-8"))
    street["map"]["fog"] = "sight"
    _, player = sit(street, "vesper", **LAPTOP)
    for place in ((-2, -4), (1, -1)):
        player.drag("vesper", place)
        player.sees("vesper", place)
    take(player, "fog", settle=1500)


def tavern():
    """A Universal VTT file, of a picture drawn here."""
    walls = [
        [(7, 9), (1, 9), (1, 1), (15, 1), (15, 9), (8, 9)],
        [(11, 1), (11, 3)],
        [(11, 4), (11, 9)],
        [(11, 6), (15, 6)],
    ]
    doors = [[(7, 9), (8, 9)], [(11, 3), (11, 4)]]
    picture, chance = Image.new("RGB", (1600, 1000), "#4f6b3f"), random.Random(1)
    draw = ImageDraw.Draw(picture)
    for y in range(100, 900, 25):
        for x in range(100, 1500, 175):
            shade = chance.randrange(-12, 12)
            draw.rectangle(
                (x, y, x + 175, y + 25), (156 + shade, 116 + shade, 74 + shade), "#5a3d22"
            )
    draw.rectangle((690, 900, 810, 1000), "#9a927f")
    draw.rounded_rectangle((200, 200, 800, 270), 12, "#4a2c17", "#24140a", 5)
    for x, y in ((280, 480), (560, 560), (880, 460), (320, 750), (940, 750)):
        draw.ellipse((x - 55, y - 55, x + 55, y + 55), "#6b4423", "#24140a", 5)
    for x in (1180, 1280, 1380):
        draw.ellipse((x - 36, 484, x + 36, 556), "#8a5a2b", "#333", 7)
    for line in walls:
        for ends in pairwise(line):
            draw.line([(x * 100, y * 100) for x, y in ends], "#3b3b40", 22)
    return uvtt(walls, doors, size=(16, 10), picture=saved(picture))


def test_an_import(sit):  # noqa: F811
    [gm] = sit(STREET, **LAPTOP)
    gm.button("Maps").click()
    file = {"name": "The Gilded Eel.dd2vtt", "mimeType": "text/plain", "buffer": tavern()}
    gm.page.locator("dialog input[type=file]").first.set_input_files(file)
    expect(gm.page.get_by_role("img", name="Preview of the map")).to_be_visible()
    take(gm, "import", settle=2000)
