"""The rays of the fog agree with the walls that stop a step or a shot."""

import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Ground, Wall
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.geometry import distance_to_wall, nudge, piercing
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, within
from hexfall_rules.board.sight.cell_mask import CellGrid, contains, subtract, union
from hexfall_rules.board.sight.field_of_view import FieldOfView

places = st.builds(Point, *[st.integers(-32, 32).map(lambda n: n / 4)] * 2)
segments = st.tuples(places, places).filter(lambda ends: ends[0] != ends[1])


def board_of(ends, **fields):
    walls = [Wall(f"w{n}", a, b, 3, 3, **fields) for n, (a, b) in enumerate(ends)]
    return Board(radius=12, walls={wall.id: wall for wall in walls})


def seen(board, viewer=None):
    return FieldOfView.of(board, viewer or Figure("", ORIGIN)).patch(board).area()


@given(st.lists(segments, max_size=8))
@settings(max_examples=60)
def test_a_hex_is_in_sight_unless_a_wall_is_between(ends):
    board, eye = board_of(ends), nudge(ORIGIN.centre)
    area = seen(board)
    for cell in within(ORIGIN, 7):
        x, y = cell.centre
        # A cell is judged by the nearest ray, so the edges of shadows are left out.
        turns = [(math.cos(angle), math.sin(angle)) for angle in (-0.004, 0, 0.004)]
        aims = [Point(x * cos - y * sin, x * sin + y * cos) for cos, sin in turns]
        blocked = {any(piercing(wall, eye, aim) for wall in board.walls.values()) for aim in aims}
        is_clear_of_walls = all(
            distance_to_wall(wall, cell.centre) > 0.3 for wall in board.walls.values()
        )
        if len(blocked) == 1 and is_clear_of_walls:
            assert contains(area, cell.centre) != blocked.pop(), cell


@given(st.integers(3, 40), st.floats(0, 1), st.floats(1.5, 6))
@settings(max_examples=40)
def test_no_ray_slips_through_a_joint(sides, turn, radius):
    angles = [(n + turn) * math.tau / sides for n in range(sides)]
    corners = [Point(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    room = board_of(zip(corners, [*corners[1:], corners[0]], strict=True))
    assert FieldOfView.of(room, Figure("", ORIGIN)).depths.max() < radius + 1e-3


def test_what_stops_sight():
    across, behind = [(Point(2.5, -9), Point(2.5, 9))], Point(5, 0)
    assert not contains(seen(board_of(across)), behind)
    assert not contains(seen(board_of(across, kind="door")), behind)
    for fields in ({"kind": "window"}, {"kind": "door", "state": "open"}, {"height": 0.5}):
        assert contains(seen(board_of(across, **fields)), behind)
    assert contains(seen(board_of(across), Figure("", ORIGIN, altitude=2)), behind)
    assert contains(seen(board_of(across), Figure("", ORIGIN, size=3)), behind)
    holed = board_of(across)
    holed = holed.with_walls(holed.walls["w0"].with_body_left(0, 8.5, 9.5))
    assert (contains(seen(holed), behind), contains(seen(holed), Point(5, 3))) == (True, False)


def test_a_roof_is_unseen_from_the_street_and_sees_the_street():
    board = Board(radius=12).with_ground(dict.fromkeys(within(Hex(5, 0), 2), Ground(elevation=3)))
    assert not contains(seen(board), Point(5, 0))
    assert contains(seen(board, Figure("", Hex(5, 0))), Point(0, 0))


patches = st.builds(
    lambda left, top, seed: CellGrid(left, top, np.random.default_rng(seed).random((45, 70)) < 0.3),
    st.integers(-80, 80),
    st.integers(-80, 80),
    st.integers(0, 99),
)


@given(patches, patches)
@settings(max_examples=25)
def test_areas_are_sets_of_cells(one, other):
    xs, ys = np.broadcast_arrays(*CellGrid(-90, -90, np.zeros((250, 250), bool)).centres())
    a, b = one.holds(xs, ys), other.holds(xs, ys)
    assert a.sum() == one.cells.sum()
    assert (CellGrid.of(union(one.area(), other.area())).holds(xs, ys) == a | b).all()
    assert (CellGrid.of(subtract(one.area(), other.area())).holds(xs, ys) == a & ~b).all()
