"""From a file on the GM's disk to a fight on its picture."""

import io
import json
import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.combat.test_characters import drop_files
from tests.browser.fights import GALLERY
from tests.browser.seat import PHONE
from tests.importers.map_files import foundry, hex_paper, quarters, saved, uvtt
from tests.server.client import YARD, Browser, eventually

RED, GREEN, BLUE = (220, 30, 30), (30, 200, 30), (30, 30, 220)
HALL = uvtt([[(3.5, 0), (3.5, 2)], [(3.5, 3), (3.5, 6)]], [[(3.5, 2), (3.5, 3)]])
SLOWLY = {"timeout": 60_000}


def colour_at(seat, pixel):
    return Image.open(io.BytesIO(seat.page.screenshot())).convert("RGB").getpixel(tuple(pixel))


def comes_to_show(seat, place, colour):
    eventually(lambda: math.dist(colour_at(seat, seat.pixel(place)), colour) < 50)


def add_and_bring(gm, says):
    gm.button("Add the map").click(**SLOWLY)
    expect(gm.page.get_by_role("dialog")).to_contain_text(says, **SLOWLY)
    gm.button("Bring the players").click()
    expect(gm.log).to_contain_text("The scene changes")


def exported(gm, server):
    key = gm.page.url.partition("#")[2]
    headers = {"Authorization": f"Bearer {key}"}
    return gm.page.request.get(f"{server.url}/api/scenario", headers=headers).json()


def test_a_dropped_map_is_played_on_and_explored(sit, server, request):
    gm, ann = sit(YARD, "ann")
    drop_files(ann, {"hall.dd2vtt": HALL})
    expect(ann.alert).to_contain_text("only the GM can bring a map")
    drop_files(gm, {"hall.dd2vtt": HALL[:-40]})
    expect(gm.page.get_by_role("dialog")).to_contain_text("cut short", **SLOWLY)

    drop_files(gm, {"hall.dd2vtt": HALL})
    gm.page.get_by_role("group", name="Scale").get_by_role("button", name="2").click(**SLOWLY)
    expect(gm.page.get_by_text("The map will be 16 by 12 hexes")).to_be_visible()
    gm.check_access()
    add_and_bring(gm, "16 by 12 hexes, with 2 walls, 1 door")
    for place, colour in (((-3, -4), RED), ((7, -4), GREEN), ((-7, 4), BLUE)):
        comes_to_show(ann, place, colour)

    script = Browser(server.url, gm.page.url.partition("#")[2])
    request.addfinalizer(script.close)
    script.do("place", target="ace", to=[-3, -1])
    script.do("fog", mode="sight")
    ann.page.reload()
    comes_to_show(ann, (-3, -3), RED)
    assert colour_at(ann, ann.pixel((3, -3)))[1] < 60
    script.do("place", target="ace", to=[2, -1])
    comes_to_show(ann, (3, -3), GREEN)


def test_a_scene_asks_for_its_picture_and_starts_a_table(server, visit):
    host = visit(server.link)
    expect(host.page.get_by_role("heading", name="Start a fight")).to_be_visible()
    drop_files(host, {"scene.json": foundry()})
    expect(host.page.get_by_role("dialog")).to_contain_text("old cellar.webp", **SLOWLY)
    picture = {"name": "cellar.png", "mimeType": "image/png", "buffer": saved(quarters())}
    host.page.get_by_label("Choose the picture").set_input_files(picture)
    expect(host.page.get_by_label("Choose the picture")).to_be_hidden(**SLOWLY)
    host.button("Make the table").click()
    host.button("Open the table").click(**SLOWLY)
    expect(host.page.get_by_role("heading", name="Cellar")).to_be_visible()
    comes_to_show(host, (3, -2), GREEN)


def test_three_marks_line_up_a_flat_topped_grid(sit, server):
    """Only the centres are printed, so there is no grid to be found by itself."""
    size, across, tall = (900, 700), 50.4 * math.sqrt(3) / 2, 54.1
    marked = [(100, 80), (100, 80 + 10 * tall), (100 + 15 * across, 80 + 0.5 * tall)]
    [gm] = sit(YARD)
    drop_files(gm, {"scan.png": saved(quarters(size))})
    gm.button("A map").click()
    gm.button("Line up with printed hexes").click(**SLOWLY)
    gm.button("Flat top").click()
    box = gm.page.get_by_role("img", name="Preview of the map").bounding_box()
    zoom = 0.96 * min(box["width"] / size[0], box["height"] / size[1])
    for number, (x, y) in enumerate(marked, 1):
        gm.button(f"Mark {number}").hover()
        gm.page.mouse.down()
        gm.page.mouse.move(
            box["x"] + box["width"] / 2 + (x - size[0] / 2) * zoom,
            box["y"] + box["height"] / 2 + (y - size[1] / 2) * zoom,
        )
        gm.page.mouse.up()
    gm.page.get_by_role("spinbutton", name="Hexes from 1 to 2").fill("10")
    gm.press("Tab")
    expect(gm.page.get_by_role("spinbutton", name="Columns from 1 to 3")).not_to_have_value("15")
    gm.page.get_by_role("spinbutton", name="Columns from 1 to 3").fill("15")
    gm.press("Tab")
    gm.check_access()
    add_and_bring(gm, "no walls")

    picture = exported(gm, server)["map"]["picture"]
    origin, right, down = (complex(*picture[k]) for k in ("top_left", "top_right", "bottom_left"))
    for x, y in marked:
        point = origin + (right - origin) * x / size[0] + (down - origin) * y / size[1]
        r = point.imag / (math.sqrt(3) / 2)
        assert [r, point.real - r / 2] == pytest.approx(
            [round(r), round(point.real - r / 2)], abs=0.06
        )
    assert picture["printed_grid"]
    (x, y), (below_x, below_y) = gm.pixel((0, 0)), gm.pixel((0, 1))
    assert below_x == pytest.approx(x, abs=0.1) and below_y > y
    comes_to_show(gm, (5, -6), GREEN)
    assert gm.token("ace").locator(".face").evaluate(
        "face => face.getScreenCTM().b"
    ) == pytest.approx(0, abs=1e-4)


def test_an_exported_map_can_be_dropped_back(sit):
    [gm] = sit(YARD)
    gm.button("Maps").click()
    with gm.page.expect_download(**SLOWLY) as download:
        gm.button("Export as a scenario file").click()
    assert download.value.suggested_filename == "The yard.json"
    gm.button("Close").click()
    drop_files(gm, {"yard.json": download.value.path().read_bytes()})
    expect(gm.page.get_by_role("dialog")).to_contain_text("3 tokens, with 1 wall", **SLOWLY)
    gm.button("Prepare it unseen").click()
    gm.sees("brute-2", (4, 0))


def test_bringing_the_players_takes_the_gm_from_the_map_being_prepared(sit):
    [gm] = sit(YARD)
    gm.button("Maps").click()
    gm.button("Blank, to draw on").click()
    banner = gm.page.get_by_text("Only you see")
    expect(banner).to_be_visible()
    drop_files(gm, {"hall.dd2vtt": HALL})
    add_and_bring(gm, "2 walls")
    expect(banner).to_have_count(0)


def test_materials_are_in_the_words_of_the_tables_game(sit):
    [gm] = sit(GALLERY)
    drop_files(gm, {"hall.dd2vtt": HALL})
    expect(gm.page.get_by_role("heading", name="Materials")).to_contain_text("DEF/HP", **SLOWLY)


def test_a_printed_grid_comes_lined_up(sit):
    [gm] = sit(YARD)
    drop_files(gm, {"paper.jpg": saved(hex_paper((600, 400), 50)[0], "JPEG")})
    gm.button("A map").click()
    expect(gm.page.get_by_text("The map will be 12 by 8 hexes")).to_be_visible(**SLOWLY)
    expect(gm.button("Line up with printed hexes")).to_have_attribute("aria-pressed", "true")


def test_a_phone_opens_on_its_own_character(sit):
    far = json.loads(json.dumps(YARD))
    far["tokens"][0]["at"] = [-15, 4]
    _, ann = sit(far, "ann", **PHONE)
    eventually(lambda: 0 < ann.pixel("ace")[0] < 390)
    assert math.dist(ann.pixel((0, 0)), ann.pixel((1, 0))) > 33
    expect(ann.token("ace")).to_be_in_viewport(ratio=1)


def test_a_second_map_has_its_picture_and_the_first_ones_fog(sit):
    [gm] = sit(YARD | {"map": {"fog": "sight"}})
    gm.page.get_by_label("Post or save the log").click()
    expect(gm.page.get_by_role("dialog").locator("canvas")).to_be_visible()
    gm.press("Escape")
    drop_files(gm, {"hall.dd2vtt": HALL})
    add_and_bring(gm, "the same kind of fog")
    expect(gm.page.locator("canvas.fog")).to_be_visible()
    # Under the GM's haze it is darker, so any green that outshines the rest will do.
    eventually(lambda: (seen := colour_at(gm, gm.pixel((3, -2))))[1] > 2 * seen[0] + 20)


def test_a_scene_and_its_picture_dropped_together_into_the_maps_dialog(sit):
    [gm] = sit(YARD)
    gm.button("Maps").click()
    expect(gm.page.get_by_role("dialog", name="Maps")).to_be_visible()
    drop_files(gm, {"old cellar.png": saved(quarters()), "scene.json": foundry()})
    expect(gm.button("Add the map")).to_be_visible(**SLOWLY)
    expect(gm.page.get_by_label("Choose the picture")).to_have_count(0)
    add_and_bring(gm, "Cellar")
    expect(gm.page.get_by_role("dialog")).to_have_count(0)
    comes_to_show(gm, (3, -2), GREEN)
