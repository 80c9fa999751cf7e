"""Properties of paths, flights and cover on seeded random maps with several storeys."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Floor, MapObject
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.storey_paths import StoreyFlyer, StoreyMover
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from hexfall_rules.board.sight.rays import Eye
from hexfall_rules.hero.movement.storey_modes import StoreyClimber, StoreyLeaper
from tests.rules.board.maps import any_direction, crowd_of, launch, wall, within, xy

RADIUS = 4
CELLS = within(RADIUS)
LAND = within(RADIUS + 1)
LAND_XY = np.array([xy(cell) for cell in LAND])


def building(seed, turns=0):
    """A board and the characters on it, turned by sixths of a circle."""
    rng, angle = Random(seed), turns * math.pi / 3

    def point():
        x, y = rng.uniform(-4, 4), rng.uniform(-4, 4)
        return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)

    floors = {}
    for level in (0.75, 1.5, 2.25, 3, 5):
        patch = within(
            rng.choice([2, 3] if level >= 3 else [0, 1]), rng.choice(within(1 + (level < 3)))
        )
        hexes = tuple(turned(cell, turns) for cell in patch)
        holes = {cell.key: 0 for cell in hexes if rng.random() < 0.1}
        material = rng.choice(["", "", "", "glass"])
        floors[f"at{level}"] = Floor(
            f"at{level}", hexes, level, 2, 2, material=material, worn=holes
        )
    bases = [None, 3, 5]
    walls = [wall(f"wall{n}", point(), point(), base=bases[n % 3]) for n in range(4)]
    free = [turned(cell, turns) for cell in rng.sample(CELLS, 12)]
    objects = [MapObject(f"thing{n}", free.pop(), 1, 2, 0.6, base=bases[n]) for n in range(3)]
    walls, objects = ({each.id: each for each in things} for things in (walls, objects))
    board = Board(radius=RADIUS, walls=walls, objects=objects, floors=floors)
    bodies = []
    for n, cell in enumerate(free):
        levels = [0, *floors_in(board, cell)]
        roomy = [up for up in levels if not is_inside_a_floor(board, cell, up)]
        bodies.append(Figure(f"body{n}", cell, rng.choice(roomy), side="ab"[n % 2]))
    return board, bodies


def turned(cell, turns):
    for _ in range(turns):
        cell = Hex(-cell.r, cell.q + cell.r)
    return cell


def floors_in(board, cell):
    whole = (f for f in board.floors.values() if cell in f.hexes and f.worn.get(cell.key) != 0)
    return [floor.elevation for floor in whole]


def is_inside_a_floor(board, cell, feet):
    return any(feet < level < feet + 1 - 1e-6 for level in floors_in(board, cell))


def passes_a_floor(board, cell, one, other):
    return any(min(one, other) < level <= max(one, other) for level in floors_in(board, cell))


def test_no_move_passes_a_floor_or_ends_inside_one_or_in_the_air():
    changed_level = Counter()
    for seed in range(6):
        (board, bodies), rng = building(seed), Random(seed)
        for body in bodies[:4]:
            args, goal = (board, crowd_of(bodies), body), rng.choice(CELLS)
            end = rng.choice([0, *floors_in(board, goal)])
            for mover in (
                StoreyMover(*args, ends_at=end),
                StoreyFlyer(*args, max(end, body.altitude), ends_at=end),
                StoreyLeaper(*args, body.altitude + 3, ends_at=end),
                StoreyClimber(*args, ends_at=end),
            ):
                if not (path := mover.path([goal])):
                    continue
                changed_level[type(mover)] += abs(end - body.altitude) >= 1
                assert path.places[-1] == (goal, end)
                assert not is_inside_a_floor(board, goal, end)
                assert mover.as_far_as_possible(path) == path
                for (a, low), (b, high) in pairwise(path.places):
                    # The height changes in one of the two hexes, and there it meets no floor.
                    assert not all(passes_a_floor(board, cell, low, high) for cell in (a, b))
    assert len(+changed_level) == 4


def test_a_walker_reaches_each_place_at_the_cost_of_its_path():
    for seed in range(8):
        board, bodies = building(seed)
        args = board, crowd_of(bodies), bodies[0]
        for (cell, height), cost in StoreyMover(*args).places_in_reach(4).items():
            assert StoreyMover(*args, ends_at=height).path([cell]).cost == cost


def test_no_knockback_passes_a_floor_or_ends_inside_one_or_in_the_air():
    broke = 0
    for seed in range(25):
        (board, bodies), rng = building(seed), Random(seed)
        for body in bodies:
            for direction in ("up", "down", any_direction(rng)):
                start = launch(board, body, direction, bodies, flying=rng.random() < 0.3)
                _, flight = start.falls_after(start.fly(rng.randint(1, 14)))
                after, at, feet = flight.board, flight.landing, flight.altitude
                broke += after.floors != board.floors
                tops = [after.top_of(thing, at) for thing in after.objects_at(at)]
                assert start.flying or feet in (0, *floors_in(after, at), *tops)
                assert feet in tops or not is_inside_a_floor(after, at, feet)
                if isinstance(direction, str):
                    assert not passes_a_floor(after, body.at, body.altitude, feet)
                else:
                    assert feet < body.altitude + 1
                    assert not passes_a_floor(after, at, max(feet, body.altitude), feet)
    assert broke > 50


def outcomes(seed, turns):
    (board, bodies), rng = building(seed, turns), Random(seed)
    back = (6 - turns) % 6
    reach = StoreyMover(board, crowd_of(bodies), bodies[0]).places_in_reach(5)
    yield {(turned(cell, back), height): cost for (cell, height), cost in reach.items()}
    for body, other in pairwise(bodies):
        yield pytest.approx(measure_cover(board, body, silhouette_of(board, other)).cover, abs=1)
        for direction in ("up", "down", turned(any_direction(rng), turns)):
            flight = launch(board, body, direction, bodies, flying=False).fly(rng.randint(1, 12))
            hits = [(hit.id, hit.strength) for hit in flight.collisions]
            yield turned(flight.landing, back), flight.altitude, flight.fall, hits


def test_turning_the_scene_turns_the_result():
    for seed in range(10):
        for plain, other in zip(outcomes(seed, 0), outcomes(seed, 1 + seed % 5), strict=True):
            assert getattr(plain, "expected", plain) == other


def hidden_rays(board, eye, ends, with_objects=True):
    """Whether each ray from the eye to a point, both as x, y and height, meets anything opaque."""
    runs, hidden = ends - eye, np.zeros(len(ends), bool)
    for floor in (each for each in board.floors.values() if each.material != "glass"):
        share = (floor.elevation - eye[2]) / runs[:, 2]
        rows = np.flatnonzero((share > 0) & (share < 1 - 1e-9))
        points = eye[:2] + runs[rows, :2] * share[rows, None]
        solid = np.array([cell in floor.hexes and cell.key not in floor.worn for cell in LAND])
        nearest = ((LAND_XY**2).sum(axis=1) - 2 * points @ LAND_XY.T).argmin(axis=1)
        hidden[rows] |= solid[nearest]
    for each in board.walls.values():
        (x, y), (dx, dy) = each.start - eye[:2], np.subtract(each.end, each.start)
        across = runs[:, 0] * dy - runs[:, 1] * dx
        share, along = (x * dy - y * dx) / across, (x * runs[:, 1] - y * runs[:, 0]) / across
        up = eye[2] + runs[:, 2] * share - (each.base or 0)
        hidden |= (
            (share > 0) & (share < 1) & (along > 0) & (along < 1) & (up >= 0) & (up < each.height)
        )
    for thing in board.objects.values() if with_objects else ():
        gap, length = xy(thing.at) - eye[:2], np.linalg.norm(runs[:, :2], axis=1)
        half = np.sqrt(
            (thing.width / 2) ** 2 - ((runs[:, 0] * gap[1] - runs[:, 1] * gap[0]) / length) ** 2
        )
        shares = np.clip([(runs[:, :2] @ gap / length + n) / length for n in (-half, half)], 0, 1)
        ups = eye[2] + runs[:, 2] * shares - (thing.base or 0)
        hidden |= (shares[0] < shares[1]) & (ups.max(axis=0) > 0) & (ups.min(axis=0) < thing.height)
    return hidden


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_cover_agrees_with_ray_casting():
    partly, grid = 0, (np.arange(40) + 0.5) / 40
    for seed in range(14):
        board, bodies = building(seed)
        for viewer, target in pairwise(bodies):
            eye, middle = np.array([*xy(viewer.at), viewer.altitude + 0.8]), np.array(xy(target.at))
            if board.wall_index.near(target.at.centre, target.at.centre, 0.25):
                continue  # a wall clips the target's outline, which the flat test covers
            x, y = (middle - eye[:2]) / math.dist(middle, eye[:2]) / 2
            feet = middle + np.outer(grid - 0.5, (-y, x))
            ends = np.column_stack([feet.repeat(40, axis=0), np.tile(target.altitude + grid, 40)])
            cover = measure_cover(board, viewer, silhouette_of(board, target)).cover
            assert cover == pytest.approx(100 * hidden_rays(board, eye, ends).mean(), abs=5)
            partly += 5 < cover < 95
    assert partly > 10


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_fog_sees_the_points_that_single_rays_do():
    for seed in range(10):
        (board, bodies), rng = building(seed), np.random.default_rng(seed)
        eye = Eye(bodies[0].at.centre, bodies[0].altitude + 0.8)
        ends = rng.uniform((-3, -3, 0), (3, 3, 7), (200, 3))
        hidden = hidden_rays(board, np.array([*eye.point, eye.height]), ends, with_objects=False)
        assert (eye.sees(board, *ends.T) == hidden).sum() <= 2  # each ray stops just short
