"""A plan laid on hexes: its walls stay on the art, and are sound enough to fight among."""

import math
import random

import pytest
import shapely

from hexfall.importers.maps import wall_cleanup
from hexfall.importers.maps.files import read_map
from hexfall.importers.maps.layout import ImportOptions, lay_out
from hexfall.importers.maps.plan import Grid, Segment
from hexfall.scenarios.scenario_reader import scenario_from
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import ORIGIN
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.engine.events import Refusal
from tests.importers.map_files import ROOM, foundry, uvtt


def board_of(data, **choices):
    return scenario_from(
        lay_out(read_map(data), ImportOptions(**choices)).scenario
    ).table.fight.board


def on_the_art(board, point):
    """In squares of the 8 by 6 picture."""
    picture = board.picture
    offset = complex(*point) - complex(*picture.top_left)
    place = offset / (complex(*picture.top_right) - complex(*picture.top_left)) * 8
    return place.real, place.imag


def builds(board):
    return {(w.kind, w.material, w.defense, w.body, w.state) for w in board.walls.values()}


@pytest.mark.parametrize(
    ("choices", "hexes"),
    [({}, 1), ({"scale": 2.5}, 2.5), ({"grid": Grid.regular(0.5, flat_topped=True)}, 2)],
)
def test_walls_sit_on_the_art_at_any_scale(choices, hexes):
    board = board_of(uvtt(origin=(3, 4)), **choices)
    [door] = (wall for wall in board.walls.values() if wall.kind == "door")
    ends = [*on_the_art(board, door.start), *on_the_art(board, door.end)]
    assert (ends, door.length) == (pytest.approx([1, 2.5, 1, 3.5], abs=1e-4), pytest.approx(hexes))
    cells = Mover(board.with_new_walls({}), lambda _: [], Figure("", ORIGIN)).reach(99)
    spots = [on_the_art(board, cell.centre) for cell in cells]
    assert all(-0.01 < x < 8.01 and -0.01 < y < 6.01 for x, y in spots)
    assert len(spots) == pytest.approx(48 * hexes**2 / 0.866, rel=0.1)


def test_materials_are_there_from_the_start_and_can_be_chosen():
    data = uvtt(windows=[[(3, 3), (3, 4)]], objects=[[(5, 3), (5, 4)]])
    assert builds(board_of(data)) == {
        ("wall", "brick", 5, 3, "closed"),
        ("wall", "furniture", 3, 3, "closed"),
        ("door", "outside_door", 4, 3, "closed"),
        ("window", "glass", 1, 1, "closed"),
    }
    assert builds(board_of(data, walls="Wood", doors="metal door", windows="open_door")) == {
        ("wall", "wood", 4, 3, "closed"),
        ("wall", "furniture", 3, 3, "closed"),
        ("door", "metal_door", 5, 5, "closed"),
        ("door", "metal_door", 5, 5, "open"),
    }


def test_walls_that_are_all_listed_as_objects_are_walls():
    board = board_of(uvtt(walls=[], doors=[], objects=[ROOM], format=1.0))
    assert builds(board) == {("wall", "brick", 5, 3, "closed")}


def test_nothing_in_a_secret_doors_id_or_stuff_gives_it_away():
    door, wall = {"c": [300, 300, 400, 300], "door": 2}, {"c": [400, 300, 500, 300]}
    board = board_of(foundry(wall, door, {"c": [200, 300, 300, 300]}))
    assert {key: (w.secret, w.material) for key, w in board.walls.items()} == {
        f"wall_{number}": (number == 2, "brick") for number in (1, 2, 3)
    }


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"scale": 80}, "would be 640.0 by 480.0"),
        ({"scale": 0.1}, "from 1 to 500 hexes"),
        ({"grid": Grid((0, 0), (1, 0), (2, 0))}, "make no grid"),
        ({"walls": "cheese"}, '"cheese" is not a material'),
    ],
)
def test_a_wrong_choice_names_the_cause(choices, cause):
    with pytest.raises(Refusal, match=cause):
        board_of(uvtt(), **choices)


def test_a_door_too_narrow_for_the_scale_is_reported():
    def is_reported(scale):
        walls = [[(4, 0), (4, 2.7)], [(4, 3), (4, 6)]]
        plan = read_map(uvtt(walls, [[(4, 2.7), (4, 3)]]))
        return "no step leads through 1 door" in " ".join(
            lay_out(plan, ImportOptions(scale=scale)).notes
        )

    assert (is_reported(1), is_reported(2)) == (True, False)


def rooms(segments):
    lines = shapely.union_all([shapely.LineString(each[:2]) for each in segments])
    return sum(face.area > 1 for face in shapely.polygonize(lines.geoms).geoms)


@pytest.mark.parametrize("seed", range(40))
def test_a_sloppy_house_is_welded_shut_but_for_its_doorway(seed):
    """Three rooms. Every end misses, and the west room's doorway has no door."""
    chance = random.Random(seed)

    def sloppy(*ends, kind="wall"):
        return Segment(
            *(tuple(at + chance.uniform(-0.05, 0.05) for at in end) for end in ends), kind
        )

    drawn = [
        sloppy((0, 0), (9, 0)),
        sloppy((9, 0), (9, 4)),
        sloppy((9, 4), (0, 4)),
        sloppy((0, 4), (0, 2.4)),
        sloppy((0, 2), (0, 0)),
        sloppy((3, 0), (3, 4)),
        sloppy((6, 0), (6, 1)),
        sloppy((6, 1), (6, 2), kind="door"),
        sloppy((6, 2), (6, 4)),
    ]
    welded = wall_cleanup.join_walls(drawn).segments
    assert (rooms(drawn) < 2, rooms(welded)) == (True, 2)
    original = shapely.MultiLineString([each[:2] for each in drawn])
    assert all(original.distance(shapely.Point(end)) < 0.16 for each in welded for end in each[:2])


def test_a_wall_drawn_through_a_doorway_is_cut_there():
    board = board_of(uvtt([[(1, 1), (7, 1)], [(7, 1), (1, 1)]], [[(3, 1.02), (4, 1.02)]]))
    lengths = sorted((wall.kind, round(wall.length, 2)) for wall in board.walls.values())
    assert lengths == [("door", 1), ("wall", 2), ("wall", 3)]


def test_a_finely_drawn_pillar_keeps_its_shape():
    ring = [(math.cos(n * math.tau / 300), math.sin(n * math.tau / 300)) for n in range(300)]
    welded = wall_cleanup.join_walls([Segment(ring[n - 1], ring[n]) for n in range(300)]).segments
    [face] = shapely.polygonize([shapely.LineString(each[:2]) for each in welded]).geoms
    assert face.area == pytest.approx(math.pi, rel=0.01)
