"""A closed room is closed to feet, flights and eyes, wherever its walls and joints fall."""

from random import Random

import pytest
import shapely

from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from tests.rules.board.maps import (
    AROUND,
    CELLS,
    any_direction,
    board_of,
    crowd_of,
    launch,
    random_room,
    steps,
    wall,
    xy,
)


def walked_from(board, starts):
    mover, found = Mover(board, crowd_of([]), Figure("ann", Hex(0, 0))), set(starts)
    for cell in (queue := list(starts)):
        fresh = [n for n in AROUND[cell] if n not in found and mover.step_cost(cell, n)]
        found.update(fresh)
        queue += fresh
    return found


def cover(board, viewer, target):
    return measure_cover(
        board, Figure("ann", viewer), silhouette_of(board, Figure("bob", target))
    ).cover


def test_a_sealed_room_is_never_entered_left_or_seen_into():
    on_walls = 0
    for seed in range(60):
        rng, (board, outline) = Random(seed), random_room(seed)
        core, shell = outline.buffer(-0.001), outline.buffer(0.001)
        within = {cell for cell in CELLS if shapely.contains_xy(core, *xy(cell))}
        without = {cell for cell in CELLS if not shapely.contains_xy(shell, *xy(cell))}
        inside, outside = walked_from(board, within), walked_from(board, without)
        assert not inside & outside, seed
        doubtful = sorted((inside | outside) - within - without)
        on_walls += len(doubtful)
        for cell in doubtful + rng.sample(sorted(within | without), 4):
            beyond = sorted(outside if cell in inside else inside)
            for other in (min(beyond, key=lambda n: steps(n, cell)), rng.choice(beyond)):
                assert cover(board, cell, other) == cover(board, other, cell) == 100, (seed, cell)
                for direction in (other.minus(cell), any_direction(rng)):
                    flight = launch(board, Figure("ann", cell), direction).fly(12)
                    assert not set(flight.path) & set(beyond), (seed, cell)
    assert on_walls > 300


@pytest.mark.parametrize("digits", [3, 4, 5, 6, 7, 15])
@pytest.mark.parametrize("row", [1, 3, 4])
def test_a_hex_on_a_wall_is_on_one_side_of_it_for_feet_and_eyes(row, digits):
    y = round(xy((0, row)).y, digits)
    board = board_of(wall("long", (-20, y), (20, y)))
    on, sides = Hex(0, row), [Hex(0, row - 1), Hex(0, row + 1)]
    walks = [side in walked_from(board, [on]) for side in sides]
    assert sorted(walks) == [False, True]
    assert [cover(board, on, side) < 100 for side in sides] == walks


def test_nobody_in_the_tip_of_a_sharp_corner_sticks_out_of_it():
    tip = (-4.5, 0.866025)
    board = board_of(wall("north", tip, (-1.383, -4.4932)), wall("south", tip, (-1.5732, 1.9284)))
    assert cover(board, Hex(-6, 1), Hex(-5, 1)) == 100


def test_a_wall_through_centres_can_be_followed_however_short_its_pieces():
    pieces = [wall(f"piece{n}", (n * 0.3, 0), (n * 0.3 + 0.3, 0)) for n in range(-5, 20)]
    flight = launch(board_of(*pieces), Figure("ann", Hex(0, 0)), Hex(1, 0)).fly(4)
    assert (flight.landing, flight.collisions) == ((4, 0), ())
