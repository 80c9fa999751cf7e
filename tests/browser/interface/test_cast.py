"""A crowd, the order of a Turn, and how tokens look."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.seat import PHONE, Finger

SQUARE = {
    "map": {"radius": 7},
    "tokens": [
        {"id": "ann", "name": "Ann", "at": [0, 0], "owner": "ann", "sheet": {"dex": 20, "spd": 4}},
        {"id": "boss", "name": "Doctor Dread", "at": [2, 0], "sheet": {"dex": 15, "spd": 3}},
        {"id": "twin", "name": "Old beggar", "at": [2, -2], "side": "boss"},
        {"id": "cop", "name": "Officer Bell", "at": [-2, 0], "side": "police"},
    ],
}


def look(seat, token_id):
    face = seat.token(token_id).locator(".face")
    return face.locator(".disc").get_attribute("fill"), face.locator("svg").get_attribute("class")


def test_a_crowd_stands_by_while_a_player_reads_the_order_and_crops_a_portrait(
    server, visit, tmp_path
):
    keys = server.new_table(SQUARE)
    gm = visit(f"{server.url}/join#{keys['gm']}")
    ann = visit(f"{server.url}/join#{keys['seats']['ann']}", **PHONE)
    expect(gm.token("ann")).to_be_visible()
    gm.press("a")
    gm.button("A crowd").click()
    gm.click((0, 3))
    expect(ann.page.locator(".face .bystander")).to_have_count(8)
    gm.press("Escape")

    marks = [ann.token(key).locator(".side-mark") for key in ("ann", "boss", "twin", "cop")]
    expect(marks[0]).to_have_count(0)
    boss, twin, cop = (mark.get_attribute("d") for mark in marks[1:])
    assert boss == twin != cop
    assert look(ann, "boss") == look(gm, "boss") != look(ann, "twin")

    gm.button("Start combat").click()
    ann.button("Order of the Turn").click()
    order = ann.page.get_by_role("dialog")
    expect(order.locator("dt")).to_have_text([f"Segment {n}" for n in (12, 3, 6, 9, 12)])
    expect(order.get_by_role("button", name="Doctor Dread")).to_have_count(1)
    expect(order).not_to_contain_text("Bystander")
    ann.check_access()
    gm.button("End combat").click()
    expect(order).to_have_count(0)

    picture = Image.new("RGB", (400, 200), "red")
    picture.paste("blue", (200, 0, 400, 200))
    picture.save(tmp_path / "face.png")
    ann.button("Characters").click()
    ann.page.get_by_role("dialog").get_by_role("button", name="Ann").first.click()
    ann.button("Edit").click()
    ann.page.get_by_label("Portrait").set_input_files(tmp_path / "face.png")
    expect(ann.button("Use this part")).to_be_enabled()
    circle = ann.page.locator("cropper-selection")
    start = circle.bounding_box()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    Finger(ann)._slide([(x, y)], [(x + 150, y)])
    assert circle.bounding_box()["x"] > start["x"] + 50
    ann.press("-")
    assert circle.bounding_box()["width"] < start["width"]
    ann.button("Use this part").click()
    expect(ann.page.get_by_label("Emblem")).to_have_value("portrait")
    ann.button("Save").click()
    href = gm.token("ann").locator("image").get_attribute("href")
    portrait = Image.open(io.BytesIO(gm.page.request.get(server.url + href).body())).convert("RGB")
    assert all(portrait.getpixel((x, 160))[2] > 200 for x in (5, 315))
