"""The GM builds with the mouse, and a player's page shows what came of it."""

import io
import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.server.client import Browser, eventually

ROW = math.sqrt(3) / 2
LOT = {
    "map": {"radius": 20, "corners": [[-14, -7], [10, 7]]},
    "tokens": [{"id": "hero", "at": [0, 0], "owner": "ana"}, {"id": "foe", "at": [7, 0]}],
}


def spot(x, y):
    """A point of the plane, as the fractional hex that a seat points at."""
    return x - y / ROW / 2, y / ROW


@pytest.fixture
def lot(server, visit):
    """Gives the GM's page, and a socket by which to read what the server holds."""
    sockets = []

    def lot(**board):
        key = server.new_table(LOT | {"map": LOT["map"] | board})["gm"]
        gm = visit(f"{server.url}/join#{key}", reduced_motion="reduce")
        gm.button("Build").click()
        sockets.append(Browser(server.url, key))
        return gm, sockets[-1]

    yield lot
    for socket in sockets:
        socket.close()


def choose(gm, name):
    gm.card("Build").get_by_role("button", name=name, exact=True).first.click()


def told(gm, words):
    expect(gm.log.locator("article").last).to_contain_text(words)
    gm.wait_for_answers()


def walls(truth, kind=None):
    return [w for w in truth.state["map"]["walls"].values() if kind in (None, w["kind"])]


def ends(wall):
    return pytest.approx(sorted([wall["from"], wall["to"]])[0] + max(wall["from"], wall["to"]))


def test_a_room_with_doors_a_window_and_a_car_is_drawn_and_undone(lot):
    gm, truth = lot()
    gm.select("Material", "Concrete")
    gm.drag(spot(-1.7, -2.1), spot(3.3, 2.2))
    told(gm, "adds 4 walls, a lamp and a painted area")
    assert ends(walls(truth)[0]) == [-1.75, -2.5 * ROW, 3.25, -2.5 * ROW]
    assert {(wall["def"], wall["body"]) for wall in walls(truth)} == {(6, 5)}
    gm.check_access()

    choose(gm, "Door")
    choose(gm, "Locked")
    gm.click(spot(3.3, 0.1))
    expect(gm.page.get_by_role("img", name="Locked door")).to_be_visible()
    choose(gm, "Secret")
    gm.click(spot(-1.75, 0))
    expect(gm.page.get_by_role("img", name="Secret, Locked door")).to_be_visible()
    gm.press("5")
    gm.click(spot(1, 2.2))
    told(gm, "adds a window")
    assert ends(walls(truth, "window")[0]) == [0.25, 2.5 * ROW, 1.75, 2.5 * ROW]
    assert [door["material"] for door in walls(truth, "door")] == ["inside_door", "concrete"]
    assert sum(math.dist(w["from"], w["to"]) for w in walls(truth)) == pytest.approx(10 + 10 * ROW)

    choose(gm, "Object")
    choose(gm, "Car")
    gm.check_access()
    gm.press("r")
    gm.click((6, 2))
    told(gm, "adds a car")
    [car] = truth.state["objects"].values()
    assert (car["at"], car["also"]) == ([6, 2], [[6, 3]])

    for _ in range(5):
        gm.undo()
    expect(gm.button("Undo")).to_be_disabled()
    assert not (walls(truth) or truth.state["objects"] or truth.state["map"]["scenery"])


def test_walls_snap_to_ends_corners_and_angles_unless_alt_is_held(lot):
    gm, truth = lot(walls=[{"from": [1.1, 3.07], "to": [1.1, 6], "material": "brick"}])
    choose(gm, "Wall")
    for point in (1.2, 3), (4.2, 3.2), (4.3, 5.6), (4.3, 5.6):
        gm.click(spot(*point))
    told(gm, "adds 2 walls")
    assert ends(walls(truth)[1]) == [1.1, 3.07, 4.25, 3.07]
    assert ends(walls(truth)[2]) == [4.25, 3.07, 4.25, 6.5 * ROW]

    def drawn(start, end):
        count = gm.log.locator("article").count()
        gm.drag(spot(*start), spot(*end))
        expect(gm.log.locator("article")).to_have_count(count + 1)
        return walls(truth)[-1]

    gm.select("Snap to", "Hex corners")
    assert [0.5, -1 / math.sqrt(12), 3, 0] == ends(drawn((0.45, -0.25), (3.1, 0.05)))
    gm.page.keyboard.down("Alt")
    assert drawn((3.1, 0.1), (5.13, -2))["from"] == pytest.approx([3.1, 0.1], abs=0.03)
    gm.page.keyboard.up("Alt")
    gm.select("Snap to", "Straight angles")
    (x, y), (to_x, to_y) = map(drawn((-3, -5), (0, -2.2)).get, ("from", "to"))
    assert to_x - x == pytest.approx(to_y - y)


def test_things_are_selected_changed_moved_copied_and_deleted_together(lot):
    gm, truth = lot(
        walls=[
            {"id": "top", "from": [1.25, 2], "to": [4.25, 2], "material": "brick"},
            {"id": "side", "from": [4.25, 2], "to": [4.25, 5], "material": "wood"},
        ],
        objects=[{"id": "crate", "at": [1, 4], "material": "wood", "look": "crate"}],
    )
    choose(gm, "Pick")
    gm.click(spot(2, 2))
    gm.card("Details").get_by_role("button", name="Window").click()
    told(gm, "changes")
    assert walls(truth)[0]["material"] == "glass"
    gm.drag(spot(4.25, 2), spot(5.25, 2))
    told(gm, "moves the end of")
    assert walls(truth)[0]["to"] == walls(truth)[1]["from"] == [5.25, 2]

    gm.drag(spot(0.6, 1.2), spot(6, 5.6))
    expect(gm.card("Details")).to_contain_text("1 window, 1 wall, 1 object")
    expect(gm.page.get_by_label("DEF", exact=True)).to_have_attribute("placeholder", "mixed")
    gm.fill("DEF", 9)
    told(gm, "changes a window, a wall and an object")
    assert {each["def"] for each in (*walls(truth), truth.state["objects"]["crate"])} == {9}
    gm.check_access()

    gm.drag((1, 4), (3, 4))
    told(gm, "moves a window")
    assert (walls(truth)[0]["from"], truth.state["objects"]["crate"]["at"]) == ([3.25, 2], [3, 4])
    gm.press("Control+c")
    gm.point_at((3, -4))
    gm.press("Control+v")
    told(gm, "copies")
    assert len(walls(truth)) == 4
    gm.press("Delete")
    told(gm, "deletes")
    assert [wall["id"] for wall in walls(truth)] == ["top", "side"]


def test_a_room_on_a_flat_topped_map_is_square_to_the_screen(lot):
    gm, truth = lot(flat_topped=True)
    gm.drag((0, -2), (3, 1))
    told(gm, "adds 4 walls")
    for wall in walls(truth):
        (x, y), (to_x, to_y) = (gm.pixel(spot(*wall[end])) for end in ("from", "to"))
        assert min(abs(x - to_x), abs(y - to_y)) < 0.01


def test_the_ground_is_paved_resized_and_painted_with_a_wide_brush(lot):
    gm, truth = lot()
    choose(gm, "Map")
    choose(gm, "Grass")
    gm.fill("Hexes across", 30)
    told(gm, "resizes the map to 30 by 14")
    assert truth.state["map"]["scenery"][0]["look"] == "grass"

    gm.press("g")
    gm.button("Water").click()
    gm.press("]")
    gm.drag((0, 3), (6, 3))
    told(gm, "in 25 hexes")
    gm.button("Height").click()
    gm.fill("Elevation", -1)
    gm.click((0, 8))  # the last row, so that some of the brush is off the map
    told(gm, "in 5 hexes")
    gm.click((0, 3))
    told(gm, "in 7 hexes")
    assert truth.state["map"]["ground"]["0,3"] == {"elevation": -1, "cost": 1, "water": True}


def test_the_fog_brush_reveals_a_foe_and_covers_it_again(sit):
    gm, ana = sit(LOT, "ana")
    gm.button("Fog").click()
    gm.button("Brush").click()
    expect(ana.token("foe")).to_have_count(0)
    gm.check_access()
    gm.drag((3, 0), (8, 0))
    expect(ana.token("foe")).to_be_visible()
    gm.page.get_by_role("button", name="Cover", exact=True).click()
    gm.click("foe")
    expect(ana.token("foe")).to_have_count(0)
    gm.button("Line of sight").click()
    expect(ana.token("foe")).to_be_visible()


def test_a_blank_map_is_built_while_the_players_are_elsewhere(sit):
    gm, ana = sit(LOT, "ana")
    gm.button("Maps").click()
    gm.button("Blank").click()
    expect(gm.token("hero")).to_have_count(0)
    gm.button("Build").click()
    gm.drag(spot(0.2, 0.4), spot(5.2, 4))
    told(gm, "adds 4 walls")
    choose(gm, "Door")
    choose(gm, "Secret")
    gm.click(spot(2.7, 0.43))
    expect(gm.page.get_by_role("img", name="Secret door")).to_be_visible()
    gm.press("Control+z")
    expect(gm.page.get_by_role("img", name="Secret door")).to_have_count(0)
    ana.sees("foe", (7, 0))
    expect(ana.log.locator("article")).to_have_count(0)


def test_high_ground_has_its_edge_in_the_corner_of_a_flat_topped_map(sit):
    board = {"radius": 20, "corners": [[-10, -4], [10, 4]], "flat_topped": True}
    [gm] = sit(LOT | {"map": board | {"ground": [{"hexes": [[10, -7]], "elevation": 2}]}})
    x, y = gm.pixel((10, -7))
    across = math.dist((x, y), gm.pixel((11, -7)))
    top_side = {"x": x - 4, "y": y - across / 2 - 4, "width": 8, "height": 8}

    def brightest():
        return (
            Image.open(io.BytesIO(gm.page.screenshot(clip=top_side))).convert("L").getextrema()[1]
        )

    eventually(lambda: brightest() > 130)
