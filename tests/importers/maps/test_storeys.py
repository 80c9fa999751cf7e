"""Several files as one building, a Foundry scene's levels, and the lights of both formats."""

import json
from collections import Counter
from itertools import pairwise

import pytest
from PIL import Image

from hexfall.importers.maps import jobs
from hexfall.importers.maps.layout import ImportOptions
from hexfall.importers.maps.storeys import NamedFile
from hexfall.scenarios.scenario_reader import read_scenario
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from tests.importers.map_files import foundry, saved, uvtt

BOX = ((1, 1), (5, 1), (5, 4), (1, 4), (1, 1))


def png(size=(80, 60), colour="red"):
    return saved(Image.new("RGB", size, colour))


def imported(files, **choices):
    parts = tuple(NamedFile(*each) for each in files.items())
    upload = jobs.MapUpload(b"", choices=ImportOptions(**choices), storeys=parts)
    return read_scenario(jobs.final_result(jobs.import_map(upload)).scenario).table.fight.board


def room(dx=0, dy=0, **keys):
    return uvtt([[(x + dx, y + dy) for x, y in BOX]], (), **{"picture": png()} | keys)


def outlines(board):
    found = {}
    for wall in board.walls.values():
        found.setdefault(wall.base, set()).update((wall.start, wall.end))
    return found


def box_walls(**keys):
    points = [(200 + 100 * x, 200 + 100 * y) for x, y in BOX]
    return [{"c": [*a, *b]} | keys for a, b in pairwise(points)]


@pytest.mark.parametrize("origin", [(1, 1), (0, 0)], ids=["by its origin", "by its walls"])
def test_a_cropped_storey_is_lined_up_and_floored_inside_its_walls(origin):
    loft = room(-1, -1, size=(4, 3), origin=origin)
    board = imported({"inn.dd2vtt": room(), "inn loft.dd2vtt": loft})
    assert outlines(board)[2] == outlines(board)[None]
    corner, far = min(outlines(board)[2]), max(outlines(board)[2])
    [floor], [upper] = board.floors.values(), board.storey_pictures
    inside = {
        cell
        for cell in (Hex(q, r) for q in range(-9, 9) for r in range(-9, 9))
        if corner.x < cell.centre.x < far.x and corner.y < cell.centre.y < far.y
    }
    assert (floor.elevation, set(floor.hexes)) == (2, inside)
    assert (upper.base, upper.picture.top_left) == (2, corner)
    assert upper.picture.id != board.picture.id


def test_pictures_of_one_shape_coincide_and_a_transparent_part_has_no_floor():
    half = Image.new("RGBA", (40, 30))
    half.paste("blue", (0, 0, 20, 30))
    board = imported(
        {"a cellar.png": png(), "a hall.png": png((160, 120)), "a top.png": saved(half)}
    )
    assert len({(each.top_left, each.top_right) for each in board.pictures}) == 1
    whole, top = (len(floor.hexes) for floor in board.floors.values())
    assert top == pytest.approx(whole / 2, rel=0.05)


def test_the_gm_can_move_a_storey():
    found = outlines(imported({"a": room(), "b": room()}, offsets=((0, 0), (1, 0))))
    assert min(found[2]).x - min(found[None]).x == pytest.approx(1)


def module_flags(bottom, top):
    return {"flags": {"wall-height": {"bottom": bottom, "top": top}}}


LIGHT = {"x": 500, "y": 450, "config": {"dim": 15, "bright": 5, "color": "#ffaa00"}}
LOFT = {"x": 300, "y": 300, "width": 400, "height": 300, "texture": {"src": "my%20loft.webp"}}
SCENES = {
    "its own levels": foundry(
        *box_walls(levels=["a"]),
        *box_walls(levels=["b"]),
        levels=[
            {
                "_id": "b",
                "elevation": {"bottom": 10, "top": 20},
                "background": {"src": "my loft.png"},
            },
            {"_id": "a", "elevation": {"bottom": 0, "top": 10}},
        ],
        lights=[LIGHT | {"levels": ["b"]}],
        environment={"darknessLevel": 1},
    ),
    "the Levels module": foundry(
        *box_walls(**module_flags(0, 9)),
        *box_walls(**module_flags("10", "19")),
        flags={"levels": {"sceneLevels": [["10", "19", "Loft"], ["0", "9", ""]]}},
        tiles=[LOFT | {"flags": {"levels": {"rangeBottom": 10}}}],
        lights=[LIGHT | {"flags": {"levels": {"rangeBottom": 10, "rangeTop": 19}}}],
        darkness=1,
    ),
    "only wall heights": foundry(
        *box_walls(flags={"wallHeight": {"wallHeightBottom": None, "wallHeightTop": 10}}),
        *box_walls(flags={"wallHeight": {"wallHeightBottom": 10, "wallHeightTop": None}}),
        tiles=[LOFT | {"elevation": 10}],
        lights=[LIGHT | {"elevation": 12}, LIGHT | {"hidden": True}],
        darkness=0.9,
    ),
}


@pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)
def test_a_foundry_scene_keeps_its_levels_with_their_pictures_and_lights(scene):
    files = {"my loft.png": png((40, 30)), "inn.json": scene, "old cellar.png": png()}
    board = imported(files)
    assert Counter((w.base, w.height) for w in board.walls.values()) == {(None, 2): 4, (2, 2): 4}
    assert [each.width for each in board.pictures] == [80, 40]
    assert [floor.elevation for floor in board.floors.values()] == [2]
    [lamp] = board.lights.values()
    assert (board.light, lamp.base, lamp.radius, lamp.colour) == ("dark", 2, 3, "#ffaa00")


def test_a_low_wall_keeps_its_height_on_a_flat_scene():
    board = imported({"a.json": foundry(module_flags(0, 2.5))})
    assert ([wall.height for wall in board.walls.values()], board.floors) == ([0.5], {})


def test_a_torch_on_a_wall_stays_on_its_side_of_it():
    lights = [{"position": {"x": x, "y": 2.3}, "range": 4, "color": "ffeccd8b"} for x in (4.95, 40)]
    board = imported({"a": room(lights=lights, environment={"ambient_light": "ff101020"})})
    [lamp] = board.lights.values()
    assert lamp.at.centre.x < max(outlines(board)[None]).x
    assert (board.light, lamp.radius, lamp.colour) == ("dark", 4, "#eccd8b")


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (b"{}", "b.json: This is not a map"),
        (json.dumps({"tokens": []}).encode(), "is a scenario"),
        (SCENES["its own levels"], "levels of its own"),
    ],
    ids=["no map", "a scenario", "a building"],
)
def test_a_file_that_cannot_be_a_storey_is_named(other, words):
    with pytest.raises(Refusal, match=words):
        imported({"a.dd2vtt": room(), "b.json": other})
