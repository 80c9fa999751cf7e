"""Playing on several storeys: what is shown, moving, aiming, and following a knockback."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fights import BLAST, BOMB
from tests.browser.house import HOUSE, MAP, STAIRS
from tests.browser.seat import PHONE, Finger


def storey(seat):
    return seat.page.get_by_label("Storey shown")


def test_the_map_follows_a_character_down_the_stairs_and_up_a_ladder(sit):
    gm, ana = sit(HOUSE, "ana")
    roofs = ana.page.locator("canvas.roofs")
    expect(storey(ana)).to_have_text("Storey 2")
    expect(ana.token("friend")).to_have_count(0)
    ana.press("PageDown")
    expect(storey(ana)).to_have_text("Ground")
    expect(ana.token("hero")).to_have_attribute("data-side", "above")
    expect(ana.token("villain")).to_have_count(0)
    ana.press("PageUp")

    ana.carry("hero", (0, -3))
    ana.point_at(STAIRS[0])
    expect(storey(ana)).to_have_text("Ground")
    ana.point_at((-3, -1))
    ana.page.mouse.up()
    ana.sees("hero", (-3, -1))
    gm.sees("hero", (-3, -1))
    expect(roofs).to_be_hidden()

    ana.drag("hero", (7, 1))
    ana.sees("hero", (7, 1))
    ana.point_at((7, 2))
    expect(roofs).to_be_visible()
    ana.carry("hero", (7, 0))
    ana.point_at((6, 0))
    expect(storey(ana)).to_have_text("Storey 2")
    ana.page.mouse.up()
    ana.sees("hero", (6, 0))
    expect(ana.token("hero")).not_to_have_attribute("data-side", "below")

    # The GM puts a token on the storey that is shown when it is dropped.
    gm.carry("friend", (-2, 0))
    gm.press("PageUp")
    gm.page.mouse.up()
    ana.sees("friend", (-2, 0))
    ana.check_access()


def test_on_a_phone_either_token_in_a_hex_a_surface_and_a_floor_are_aimed_at(sit):
    hero, villain, _ = HOUSE["tokens"]
    hero = hero | {"sheet": hero["sheet"] | {"attacks": [BLAST, BOMB | {"area": {"radius": 2}}]}}
    above, below = (villain | {"at": [5, 0]}, villain | {"id": "thug", "name": "Thug"})
    tokens = [hero, above | {"altitude": 5, "sheet": {"flight": 5}}, below | {"at": [5, 0]}]
    gm, ana = sit(HOUSE | {"tokens": tokens}, "ana", **PHONE)
    finger = Finger(ana)
    for token, name in (("villain", "Vex"), ("thug", "Thug")):
        ana.token(token).locator(".face").tap()
        expect(ana.card("Aim").get_by_role("heading", level=2)).to_contain_text(name)
    ana.button("Stop aiming").tap()

    # The area goes off on the storey shown: Thug is on the balcony, and not under it.
    for button, caught in (("below", "There is no shot"), ("above", "Catches Thug")):
        ana.button(f"Show the storey {button}").tap()
        ana.choose("Bomb")
        finger.tap((6, 0))
        expect(ana.card("Aim")).to_contain_text(caught)
        ana.button("Stop aiming").tap()

    ana.choose("Blast")
    finger.tap((-1, 0))
    expect(ana.card("Aim").get_by_role("heading", level=2)).to_contain_text("floor")
    ana.card("Aim").get_by_role("button", name="Attack").tap()
    expect(gm.log).to_contain_text("the floor")
    ana.button("Show the storey above").tap()
    expect(storey(ana)).to_have_text("Roof")


@pytest.mark.animated
def test_the_view_follows_a_body_through_the_floor_live_and_in_the_replay(sit):
    (gm,) = sit(HOUSE)
    gm.click("friend")
    gm.press("PageUp")
    gm.button("Knock back").click()
    gm.click("villain")
    ruling = gm.card("Knockback")
    ruling.get_by_role("button", name="down").click()
    expect(ruling).to_contain_text("Through the floor")
    ruling.get_by_role("button", name="Throw").click()
    expect(storey(gm)).to_have_text("Ground")
    gm.sees("villain", (1, 0))

    gm.button("Step through the fight").click()
    expect(gm.page.get_by_label("Replay", exact=True)).to_be_visible()
    gm.press("Home")
    gm.press("PageUp")
    expect(storey(gm)).to_have_text("Storey 2")
    gm.press("ArrowRight")
    expect(storey(gm)).to_have_text("Ground")


def punch_down(gm, ana):
    """An 18 always misses, so it may take another punch."""
    for punches in range(1, 9):
        ana.click("villain")
        aim = ana.card("Aim")
        aim.get_by_role("button", name="down").click()
        expect(ana.page.locator(".hazard", has_text="through")).to_have_text(
            re.compile(r"(>99|100)% through the floor, into the hall")
        )
        aim.get_by_role("button", name="Attack").click()
        expect(gm.log.get_by_text(re.compile("^Ace (hits|misses)"))).to_have_count(punches)
        if gm.log.get_by_text("Ace hits").count():
            return


def test_a_villain_is_punched_through_the_floor_and_a_player_below_sees_only_what_is_lit(sit):
    # The lamp is upstairs, and too far from the hole to shine through it.
    night = MAP | {
        "light": "dark",
        "fog": "sight",
        "lights": [{"id": "chandelier", "at": [-3, 0], "base": 2, "radius": 6}],
        "objects": [{"id": "strongbox", "at": [2, -2], "material": "wood", "base": 2}],
    }
    gm, ana, ben = sit(HOUSE | {"map": night}, "ana", "ben")
    sent = []
    ben.page.on("websocket", lambda socket: socket.on("framereceived", lambda it: sent.append(it)))
    ben.page.reload()
    ben.sees("friend", (-2, 1))
    expect(ben.page.get_by_role("group", name="Map")).to_contain_text("Ace ▲upstairs")

    punch_down(gm, ana)
    ruling = gm.card("Knockback")
    expect(ruling).to_contain_text(re.compile("Through the floor.*Storey 2.*the ground.*Ground"))
    ruling.get_by_role("button", name="Accept").click()
    expect(gm.log).to_contain_text("Vex smashes through the floor")
    expect(storey(gm)).to_have_text("Ground")
    gm.sees("villain", (1, 0))

    # Ben has had everything before this line of chat.
    gm.fill("Chat", "The dust settles")
    expect(ben.log).to_contain_text("The dust settles")
    expect(ben.token("villain")).to_have_count(0)
    frames = " ".join(map(str, sent))
    assert '"friend"' in frames
    assert "The dust settles" in frames
    for secret in ("Vex", '"villain"', "strongbox", "chandelier", '"upper"', '"roof"'):
        assert secret not in frames

    gm.click("friend")
    gm.fill("Carried light", 5)
    ben.sees("villain", (1, 0))
    expect(storey(ben)).to_have_text("Ground")
    expect(ben.token("villain")).to_have_attribute("aria-label", re.compile("prone"))
    assert "strongbox" not in " ".join(map(str, sent))

    # Ace walks on into the unlit corner, and stays upstairs.
    expect(storey(ana)).to_have_text("Storey 2")
    ana.drag("hero", (2, 3))
    ana.sees("hero", (2, 3))
    expect(storey(ana)).to_have_text("Storey 2")
