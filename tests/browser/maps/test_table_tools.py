"""The ruler, pings, the pen, groups, giants and doors, by mouse and by touch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.seat import PHONE, Finger

BLAST = {"id": "blast", "dice": "8d6", "ranged": True}
GREEN = {
    "map": {
        "radius": 20,
        "corners": [[-12, -6], [7, 6]],
        "walls": [
            {"id": "gate", "kind": "door", "from": [-0.5, -0.6], "to": [-0.5, 0.6],
             "material": "wood"},
        ],
    },
    "tokens": [
        {"id": "hero", "at": [0, 0], "owner": "ana", "sheet": {"attacks": [BLAST]}},
        {"id": "pup", "at": [0, 2], "owner": "ana"},
        {"id": "foe", "at": [4, 0], "altitude": 3},
    ],
}  # fmt: skip


def view(seat):
    return [round(each) for hex_ in ((0, 0), (5, 0)) for each in seat.pixel(hex_)]


def test_a_ruler_is_seen_by_others_unless_the_gm_has_secrets(sit):
    gm, ana = sit(GREEN, "ana")
    ana.button("Measure").click()
    ana.carry("hero", "foe")
    expect(gm.page.locator(".measure .tag")).to_have_text(re.compile(r'.+: 5" 10 m'))
    ana.page.mouse.up()
    for place in (0, -4), (3, -4), (3, -2), (3, -2):
        ana.click(place)
    ana.point_at((0, 4))
    expect(ana.page.locator(".measure text")).to_have_text(['3"', '2"'])
    ana.press("Escape")
    expect(gm.page.locator(".measure")).to_have_count(0)

    gm.click("foe")
    gm.button("Hidden from players").click()
    expect(ana.token("foe")).to_have_count(0)
    ana.watch_for(".measure")
    gm.press("m")
    gm.drag("foe", (4, 4))
    expect(gm.page.locator(".measure .tag")).to_have_text('5" 10 m')
    gm.press("p")
    expect(ana.page.get_by_role("img", name="GM ping")).to_be_visible()
    assert not ana.page.evaluate("window['.measure']")
    gm.button("Players see it").click()
    expect(ana.page.locator(".measure")).to_have_count(1)


def test_look_here_moves_a_players_view_and_a_ping_does_not(sit):
    gm, ana = sit(GREEN, "ana")
    before = view(ana)
    gm.button("Ping").click()
    gm.click((5, 3))
    ana.page.locator(".ping").wait_for()
    assert view(ana) == before
    gm.button("Look here").click()
    gm.click((5, 3))
    expect(ana.page.locator(".ping").last).to_have_text("Look here")
    pane = ana.page.locator(".map").bounding_box()
    middle = [pane["x"] + pane["width"] / 2, pane["y"] + pane["height"] / 2]
    assert ana.pixel((5, 3)) == pytest.approx(middle, abs=3)


def test_everyone_draws_and_a_player_erases_only_their_own(sit):
    gm, ana = sit(GREEN, "ana")
    for seat, row in (gm, 3), (ana, 4):
        seat.button("Draw").click()
        seat.drag((-3, row), (2, row))
    expect(gm.page.locator("[data-drawing]")).to_have_count(2)
    expect(gm.button("Undo")).to_be_disabled()
    ana.button("Label").click()
    ana.page.get_by_label("Text of the label").fill("<i>trap?</i>")
    ana.button("Red").click()
    ana.click((3, -3))
    expect(gm.page.locator("text[data-drawing]")).to_have_text("<i>trap?</i>")
    expect(gm.page.locator("text[data-drawing]")).to_have_attribute("fill", "#ff6b6b")
    ana.check_access()

    ana.button("Eraser").click()
    ana.drag((0, 1), (-1, 6))
    expect(gm.page.locator("path[data-drawing]")).to_have_count(1)
    ana.press("Control+z")
    expect(gm.page.locator("[data-drawing]")).to_have_count(1)


def test_several_tokens_move_as_one_step(sit):
    gm, ana = sit(GREEN, "ana")
    ana.page.keyboard.down("Shift")
    ana.click("hero")
    ana.click("pup")
    ana.page.keyboard.up("Shift")
    ana.drag("pup", (1, 2))
    gm.sees("hero", (1, 0))
    gm.sees("pup", (1, 2))

    gm.page.keyboard.down("Shift")
    gm.drag((1, -2), (4, 4))
    gm.page.keyboard.up("Shift")
    expect(gm.card("Details")).to_contain_text("3 tokens")
    gm.drag("foe", (4, -1))
    ana.sees("pup", (1, 1))
    gm.undo()
    for token, at in ("hero", (1, 0)), ("pup", (1, 2)), ("foe", (4, 0)):
        ana.sees(token, at)


def test_a_gm_on_a_tablet_selects_several_with_no_keyboard(sit):
    [gm] = sit(GREEN, **PHONE | {"viewport": {"width": 820, "height": 1180}})
    finger, card = Finger(gm), gm.card("Select several")
    gm.button("Select several").tap()
    finger.drag((-1, -2), (0, 4))
    expect(card.get_by_role("status")).to_have_text("hero, pup")
    finger.tap("foe")
    finger.tap("hero")
    expect(card.get_by_role("status")).to_have_text("pup, foe")
    finger.drag("pup", (1, 3))
    for token, at in ("pup", (1, 3)), ("foe", (5, 1)), ("hero", (0, 0)):
        gm.sees(token, at)
    finger.tap((-4, 0))
    expect(card).to_contain_text("Nobody")


def test_a_giant_is_picked_and_carried_by_any_of_its_hexes(sit):
    gm, ana = sit(GREEN, "ana")
    gm.click("foe")
    gm.select("Size", "3 hexes")
    expect(ana.log).to_contain_text("size")
    gm.drag((5, 0), (5, -2))
    ana.sees("foe", (4, -2))
    giant, man = (ana.token(name).locator(".disc").bounding_box() for name in ("foe", "hero"))
    inside_its_outline = 0.9  # the foe's side has an outline with corners
    assert 2.5 < giant["width"] / inside_its_outline / man["width"] <= 3
    ana.click((4, -1))
    expect(ana.card("Aim")).to_contain_text("foe")


def test_a_door_opens_with_one_click_for_whoever_is_beside_it(sit):
    gm, ana = sit(GREEN, "ana")
    button = ana.page.locator("[data-door]")
    button.click()
    expect(gm.log).to_contain_text("hero opens the gate.")
    expect(button).to_have_text("Shut the door")
    button.click()
    expect(gm.log).to_contain_text("hero closes the gate.")
    ana.drag("hero", (2, 0))
    expect(button).to_have_count(0)


class Fingers(Finger):
    """For a touch that is held, or joined by another."""

    def down(self, *pixels):
        self._touch("Start", *pixels)

    def move(self, *pixels):
        self._touch("Move", *pixels)

    def up(self):
        self._touch("End")


def test_fingers_drag_pinch_tap_and_ping(server, visit):
    keys = server.new_table(GREEN | {"map": GREEN["map"] | {"corners": [[-3, -4], [6, 4]]}})
    gm = visit(f"{server.url}/join#{keys['gm']}")
    ana = visit(f"{server.url}/join#{keys['seats']['ana']}", reduced_motion="reduce", **PHONE)
    ana.sees("pup", (0, 2))
    fingers, before = Fingers(ana), view(ana)
    fingers.drag("pup", (2, 2))
    gm.sees("pup", (2, 2))
    ana.sees("pup", (2, 2))
    assert view(ana) == before

    fingers.down(ana.pixel((1, -3)))
    gm.page.locator(".ping").wait_for()
    fingers.up()

    # A drag that a second finger joins is a pinch, and the token stays where it was.
    (x, y), (other_x, other_y) = ana.pixel((1, 2)), ana.pixel((0, -1))
    fingers.down(ana.pixel("pup"))
    fingers.move((x, y))
    expect(ana.page.locator(".face.ghost")).to_have_count(1)
    fingers.down((x, y), (other_x, other_y))
    expect(ana.page.locator(".face.ghost")).to_have_count(0)
    fingers.move((x - 10, y - 10), (other_x + 10, other_y + 10))
    fingers.move((x - 15, y - 15), (other_x + 15, other_y + 15))
    fingers.up()
    after = view(ana)
    assert after[2] - after[0] < before[2] - before[0]

    for _ in range(3):
        ana.button("Zoom out").tap()
    fingers.tap((4.7, 0))  # in the next hex, which is now smaller than a fingertip
    expect(ana.card("Aim").get_by_role("button", name="Attack")).to_be_visible()
    gm.sees("pup", (2, 2))


@pytest.mark.parametrize(
    ("who", "options"), [(0, {"viewport": {"width": 1280, "height": 720}}), (1, PHONE)]
)
def test_the_toolbar_is_one_line_that_fits(sit, who, options):
    seat = sit(GREEN, "ana", **options)[who]
    bar = seat.page.get_by_role("navigation", name="Tools")
    boxes, frame = (
        [each.bounding_box() for each in bar.get_by_role("button").all()],
        bar.bounding_box(),
    )
    assert len(boxes) >= 7
    assert 1 in (len({box["x"] for box in boxes}), len({box["y"] for box in boxes}))
    for start, size in ("x", "width"), ("y", "height"):
        limit = min(frame[start] + frame[size], options["viewport"][size])
        assert boxes[-1][start] + boxes[-1][size] <= limit
