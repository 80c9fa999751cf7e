import math
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest
import shapely

from hexfall_rules.board.features import MapObject
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from tests.rules.board.maps import (
    CELLS,
    RADIUS,
    STURDINESS,
    Survey,
    any_direction,
    between,
    board_of,
    height_of,
    launch,
    random_map,
    steps,
    wall,
    xy,
)

ANN, EAST = Figure("ann", Hex(0, 0)), Hex(1, 0)


@cache
def flights(on_centres):
    found = []
    for seed in range(60):
        rng, (board, bodies) = Random(seed), random_map(seed, on_centres)
        for body in bodies * 2:
            start, hexes = launch(board, body, any_direction(rng), bodies), rng.randint(1, 14)
            found.append((start, hexes, start.fly(hexes)))
    return found


def feet_of(start):
    return height_of(start.board, start.body.at) + start.body.altitude


def hits(flight):
    return [(hit.id, hit.strength, hit.through) for hit in flight.collisions]


@pytest.mark.parametrize("on_centres", [False, True])
def test_a_flight_follows_its_line_for_at_most_k_and_ends_somewhere_free(on_centres):
    for start, hexes, flight in flights(on_centres):
        path, (x, y), (dx, dy) = flight.path, xy(start.body.at), xy(start.direction)
        assert len(path) - 1 <= hexes
        assert [steps(cell, start.body.at) for cell in path] == list(range(len(path)))
        assert all(steps(*step) == 1 for step in pairwise(path))
        for cell in path:
            assert cell in CELLS
            aside = ((xy(cell).x - x) * dy - (xy(cell).y - y) * dx) / math.hypot(dx, dy)
            assert abs(aside) <= 0.5 + 1e-9
            assert (xy(cell).x - x) * dx + (xy(cell).y - y) * dy >= 0
            assert height_of(start.board, cell) - feet_of(start) < 1
        assert start.crowd(flight.landing) in ([], [start.body])
        rests_at = height_of(start.board, flight.landing) + flight.altitude
        assert Survey(flight.board).object_top(flight.landing) <= rests_at
        assert all(hit.after < len(path) for hit in flight.collisions)


def test_each_collision_takes_its_strength_off_the_impact_and_the_distance():
    seen = Counter()
    for start, hexes, flight in flights(False) + flights(True):
        impact = hexes
        for hit in flight.collisions:
            toughness = {"cliff": math.inf, "character": STURDINESS}.get(hit.kind)
            if toughness is None:
                thing = (start.board.walls | start.board.objects)[hit.id]
                toughness = thing.defense + thing.body
            assert hit.strength == min(impact, toughness)
            assert hit.through == (impact > toughness and hit.kind != "character")
            impact -= hit.strength
            flown_on = len(flight.path) - 1 - hit.after
            own = len(start.board.objects[hit.id].hexes) if hit.kind == "object" else 0
            assert flown_on <= (impact + own if hit.through else 0)
            seen[hit.kind, hit.through] += 1
        height = feet_of(start) - height_of(start.board, flight.landing)
        assert flight.fall == (height if height >= 1 and not start.flying else 0)
        seen["fall"] += bool(flight.fall)
        seen["chain"] += len(flight.collisions) > 2
    assert len(seen) == 8
    assert min(seen.values()) > 15, seen


def test_a_flight_passes_nothing_that_is_left_standing():
    for start, _, flight in flights(False):
        after, feet = Survey(flight.board), feet_of(start)
        for a, b in pairwise(flight.path):
            assert all(base + each.height <= feet for each, base in after.walls(a, b))
            assert after.object_top(b) <= feet
            for other in start.crowd(b):
                assert other.prone or abs(height_of(start.board, b) + other.altitude - feet) >= 1


def test_a_hole_is_one_hex_wide_and_open_both_ways():
    holes = 0
    for start, _, flight in flights(False) + flights(True):
        broken = [met for hit in flight.collisions if hit.through for met in hit.barriers]
        if not broken:
            assert flight.board.walls == start.board.walls
            continue
        holes += 1
        for step in pairwise(flight.path):
            for a, b in (step, step[::-1]):
                assert not flight.board.walls_across(a, b, feet_of(start))
        standing = shapely.MultiLineString([line for _, line in Survey(flight.board).parts])
        smashed = {met.wall.id for met in broken if met.wall.kind == "door"}
        spots = [
            between(each.start, each.end, n / 20)
            for key, each in start.board.walls.items()
            if each != flight.board.walls[key] and key not in smashed
            for n in range(1, 20)
        ]
        rest = [s for s in spots if all(math.dist(s, met.point) > 0.501 for met in broken)]
        assert not rest or max(standing.distance(shapely.points(rest))) < 1e-6
    assert holes > 200


@pytest.mark.parametrize("piece", [6, 0.4, 0.1])
def test_a_hole_is_as_wide_in_a_wall_of_short_pieces(piece):
    ends = [(2.25, n * piece - 3) for n in range(round(6 / piece) + 1)]
    board = board_of(*(wall(f"piece{n}", *pair) for n, pair in enumerate(pairwise(ends))))
    flight = launch(board, ANN, EAST).fly(6)
    assert len(flight.collisions) == 1
    assert sum(line.length for _, line in Survey(flight.board).parts) == pytest.approx(5)


def test_a_wall_broken_end_on_can_be_passed_on_the_way_back():
    flight = launch(board_of(wall("fin", (1.05, 0), (1.95, 0))), ANN, EAST).fly(6)
    assert hits(flight) == [("fin", 3, True)]
    assert not flight.board.walls_across(Hex(2, 0), Hex(1, 0), 0)


def test_the_clockwise_hex_is_taken_unless_only_the_other_is_free():
    crate = MapObject("crate", Hex(0, 1), 9, 9)
    assert launch(board_of(), ANN, Hex(1, 1)).fly(1).landing == (0, 1)
    assert launch(board_of(crate), ANN, Hex(1, 1)).fly(1).landing == (1, 0)


def test_a_parapet_is_not_hit_from_the_street():
    board = board_of(wall("parapet", (2.5, -1), (2.5, 1), height=0.5), heights={(3, 0): 4})
    flight = launch(board, ANN, EAST).fly(8)
    assert hits(flight) == [("cliff", 8, False)]
    assert flight.board.walls == board.walls


def test_a_wall_round_the_edge_of_the_map_is_hit():
    board = board_of(wall("outer", (RADIUS + 0.4, -3), (RADIUS + 0.4, 3)))
    flight = launch(board, ANN, EAST).fly(10)
    assert (hits(flight), flight.landing) == ([("outer", 3, True)], (RADIUS, 0))


def test_a_difference_of_one_is_a_cliff_or_a_fall_at_any_height():
    board = board_of(heights={(0, 0): 1.3, (1, 0): 2.3})
    assert hits(launch(board, ANN, EAST).fly(1)) == [("cliff", 1, False)]
    assert launch(board, Figure("ann", EAST), Hex(-1, 0)).fly(1).fall == 1


@pytest.mark.parametrize(
    ("hexes", "expected", "altitude"),
    [
        (2, [], 2),
        (3, [("van", 3, False)], 2),
        (5, [("van", 4, True)], 1),
        (7, [("van", 4, True), ("ground", 3, False)], 0),
    ],
)
def test_a_flyer_knocked_down_hits_the_object_below(hexes, expected, altitude):
    board = board_of(MapObject("van", Hex(0, 0), 2, 2, height=2))
    flight = launch(board, ANN._replace(altitude=4), "down").fly(hexes)
    assert (hits(flight), flight.altitude) == (expected, altitude)
    assert flight.board.objects["van"].broken == (hexes > 4)


def test_every_hex_of_a_thrown_object_hits_what_is_in_its_way():
    fence = board_of(wall("fence", (3.25, -3), (3.25, 3), 9))
    nose_first = launch(fence, ANN, EAST, footprint=(EAST,)).fly(3)
    assert (hits(nose_first), nose_first.landing) == ([("fence", 3, False)], (2, 0))
    bystander = [Figure("bob", Hex(3, 1))]
    sideways = launch(board_of(), ANN, EAST, bystander, footprint=(Hex(0, 1),)).fly(5)
    assert (hits(sideways), sideways.landing) == ([("bob", 5, False)], (2, 0))


def test_a_thrown_object_does_not_land_across_a_wall():
    board = board_of(wall("divider", (3.2, 2.2), (9, 2.2)), radius=9)
    bus = launch(board, ANN, EAST, footprint=(Hex(0, 1), Hex(0, 2), Hex(0, 3)))
    assert bus.fly(4).landing == (1, 0)
