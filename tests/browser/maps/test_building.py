"""The GM builds a house of several storeys with the mouse."""

from playwright.sync_api import expect

from tests.browser.maps.test_editor import choose, lot, spot, told, walls  # noqa: F401
from tests.importers.maps.test_storeys import png, room
from tests.server.client import eventually


def floors(truth):
    """The number of hexes of each floor, by its name and elevation."""
    found = truth.state["map"]["floors"].values()
    return {(each["name"], round(each["elevation"], 1)): len(each["hexes"]) for each in found}


def test_a_house_gets_a_roof_a_storey_stairs_a_balcony_and_a_skylight(lot):  # noqa: F811
    gm, truth = lot()
    gm.drag(spot(-2.2, -2.1), spot(3.3, 2.2))
    told(gm, "adds 4 walls")
    gm.drag(spot(3.3, -2.1), spot(6.3, 2.2))
    told(gm, "adds 3 walls")
    choose(gm, "Roof")
    gm.click((1, 1))
    eventually(lambda: floors(truth) == {("roof", 2): 43})
    choose(gm, "Stairs")
    gm.drag((0, -1), (2, -1))
    told(gm, "adds stairs")
    gm.undo()
    eventually(lambda: floors(truth) == {("roof", 2): 43})
    choose(gm, "Storey")
    gm.click((1, 1))
    eventually(lambda: floors(truth) == {("floor", 2): 43, ("roof", 4): 43})

    # The new storey is shown, and the other tools work on it.
    told(gm, "adds a storey")
    choose(gm, "Door")
    gm.click(spot(1, 2.2))
    told(gm, "door")
    assert [door["base"] for door in walls(truth, "door")] == [2]
    choose(gm, "Object")
    gm.click((4, 1))
    eventually(lambda: [each["base"] for each in truth.state["objects"].values()] == [2])
    choose(gm, "Floor")
    gm.drag((-2, 3), (1, 3))
    eventually(lambda: floors(truth)["floor", 2] == 47)
    gm.press("PageDown")
    choose(gm, "Stairs")
    gm.drag((0, -1), (2, -1))
    eventually(lambda: floors(truth)["floor", 2] == 44 and ("stairs", 1.5) in floors(truth))
    choose(gm, "Ladder")
    gm.click((2, 3))
    told(gm, "adds a ladder")

    gm.press("PageUp")
    choose(gm, "Floor")
    choose(gm, "Erase")
    gm.click((-2, 3))
    eventually(lambda: floors(truth)["floor", 2] == 43)
    choose(gm, "Pick")
    gm.click((-2, 1))
    gm.fill("Room below", "kitchen")
    told(gm, "changes the floor")
    expect(gm.card("Details")).to_contain_text("1 floor")
    gm.check_access()
    gm.press("PageUp")
    expect(gm.card("Details")).to_have_count(0)
    choose(gm, "Skylight")
    gm.drag((0, 0), (2, 0))
    eventually(lambda: floors(truth).get(("skylight", 4)) == 3)


def test_only_a_click_in_the_same_place_with_the_same_tool_is_a_double_click(lot):  # noqa: F811
    gm, truth = lot()
    gm.drag(spot(-2.2, -2.1), spot(1.3, 2.2))
    told(gm, "adds 4 walls")
    gm.drag(spot(3.3, -2.1), spot(6.3, 2.2))
    expect(gm.log.get_by_text("adds 4 walls")).to_have_count(2)
    gm.page.evaluate("performance.now = () => 1e6")  # so that every click is a quick one
    choose(gm, "Roof")
    for cell in ((5, 0), (0, 0)):
        gm.click(cell)
    eventually(lambda: len(truth.lines) == 4)
    told(gm, truth.lines[-1])
    choose(gm, "Storey")
    gm.click((0, 0))
    told(gm, "adds a storey")
    gm.click((0, 0))
    choose(gm, "Object")
    gm.click((0, 1))
    eventually(lambda: truth.state["objects"])
    assert {elevation for _, elevation in floors(truth)} == {2, 4}


def test_two_files_are_imported_as_one_building(lot, tmp_path):  # noqa: F811
    gm, truth = lot()
    gm.press("Escape")
    files = {
        "inn attic.dd2vtt": room(-1, -1, size=(4, 3), picture=png(colour="blue")),
        "inn ground.dd2vtt": room(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    gm.button("Maps").click()
    gm.page.get_by_role("dialog").locator("input[type=file]").first.set_input_files(
        [tmp_path / name for name in files]
    )
    gm.button("Make one building").click()
    storeys = gm.page.get_by_role("list", name="Storeys").get_by_role("listitem")
    expect(storeys).to_have_text(["Inn attic", "Inn ground"])
    gm.button("Inn attic").click()
    gm.check_access()
    gm.button("Add the map").click()
    gm.button("Bring the players").click()
    eventually(lambda: [each["base"] for each in truth.state["map"]["storey_pictures"]] == [2])
    expect(gm.page.get_by_role("dialog")).to_have_count(0)
    with gm.page.expect_response(
        f"**/{truth.state['map']['storey_pictures'][0]['picture']['id']}/**"
    ) as tile:
        gm.press("PageUp")
    assert tile.value.status == 200
