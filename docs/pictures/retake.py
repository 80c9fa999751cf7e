"""Retakes the manual's pictures, by playing the street. `make screenshots` runs it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import browser_type_launch_args, sit, visit  # noqa: F401
from tests.conftest import server  # noqa: F401

HERE = Path(__file__).parent
STREET = HERE.parent.parent / "maps" / "street.json"
DICE = ("3 2 4", "6 5 4 4 3 6 2 5 4 3 1 6", "3 3")


def take(seat, name, settle=600):
    seat.page.wait_for_timeout(settle)
    seat.page.screenshot(path=HERE / f"{name}.png")


def test_retake(sit):  # noqa: F811
    gm, player = sit(STREET, "vesper", viewport={"width": 1360, "height": 750})
    gm.button("Start combat").click()
    gm.choose("Hold")
    expect(player.now).to_contain_text("Vesper")
    player.carry("vesper", (0, 1))
    take(player, "moving", settle=1500)
    player.page.keyboard.press("Escape")
    player.page.mouse.up()

    player.click("tumbler_jack")
    take(player, "aiming")
    player.button("Attack").click()
    gm.button("Table settings").click()
    gm.page.get_by_label("I roll real dice").check()
    gm.button("Close").click()
    gm.button("Take it").click()
    for faces in DICE:
        gm.page.get_by_label("The faces rolled").fill(faces)
        gm.page.keyboard.press("Enter")
    expect(gm.card("Knockback")).to_be_visible()
    take(gm, "ruling", settle=3000)

    gm.button("Table settings").click()
    gm.page.get_by_label("I roll real dice").uncheck()
    gm.button("Close").click()
    gm.button("Accept").click()
    player.log.get_by_text("smashes through the bank window").click()
    expect(player.page.locator(".burst")).to_have_count(2)
    take(player, "knockback", settle=350)

    player.dock.get_by_title("Show the sheet").click()
    take(player, "sheet", settle=1200)
