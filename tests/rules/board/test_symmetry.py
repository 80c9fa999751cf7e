"""Turning or shifting the whole scene turns or shifts each result with it."""

import math
from random import Random

import pytest
from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from tests.rules.board.maps import any_direction, crowd_of, launch, random_map, xy

SHIFT = Hex(31, -17)


def turned(cell):
    return Hex(-cell.r, cell.q + cell.r)


def turned_point(point):
    cos, sin = math.cos(math.pi / 3), math.sin(math.pi / 3)
    return Point(point.x * cos - point.y * sin, point.x * sin + point.y * cos)


def shifted(cell):
    return cell.plus(SHIFT)


def shifted_point(point):
    return Point(point.x + xy(SHIFT).x, point.y + xy(SHIFT).y)


def moved(board, move, move_point):
    return replace(
        board,
        walls={
            key: replace(wall, start=move_point(wall.start), end=move_point(wall.end))
            for key, wall in board.walls.items()
        },
        objects={
            key: replace(thing, at=move(thing.at), also=tuple(map(move, thing.also)))
            for key, thing in board.objects.items()
        },
        ground={move(Hex.from_key(key)).key: ground for key, ground in board.ground.items()},
    )


def outcome(flight):
    hits = [(hit.kind, hit.after, hit.strength, hit.through) for hit in flight.collisions]
    return hits, flight.altitude, flight.fall


# The side that a centre on a wall belongs to is fixed on the compass, so only a shift keeps it.
@pytest.mark.parametrize(
    ("move", "move_point", "on_centres", "radius"),
    [(turned, turned_point, False, 6), (shifted, shifted_point, True, 100)],
    ids=["turned", "shifted"],
)
def test_results_move_with_the_scene(move, move_point, on_centres, radius):
    for seed in range(30):
        rng, (board, bodies) = Random(seed), random_map(seed, on_centres)
        board = replace(board, radius=radius)
        twin = moved(board, move, move_point)
        twins = [body._replace(at=move(body.at)) for body in bodies]
        for n, (body, double) in enumerate(zip(bodies, twins, strict=True)):
            direction, hexes = any_direction(rng), rng.randint(1, 14)
            flight = launch(board, body, direction, bodies).fly(hexes)
            same_way = move(body.at.plus(direction)).minus(double.at)
            copy = launch(twin, double, same_way, twins).fly(hexes)
            assert copy.path == tuple(map(move, flight.path)), (seed, n)
            assert outcome(copy) == outcome(flight), (seed, n)
            cover = measure_cover(board, body, silhouette_of(board, bodies[n - 1])).cover
            assert (
                abs(measure_cover(twin, double, silhouette_of(twin, twins[n - 1])).cover - cover)
                <= 1
            )
        reach = Mover(board, crowd_of(bodies), bodies[0]).reach(8)
        assert Mover(twin, crowd_of(twins), twins[0]).reach(8) == {
            move(cell): cost for cell, cost in reach.items()
        }, seed
