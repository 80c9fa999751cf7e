"""The searches that skip over open ground agree with those that try every hex."""

import random

import pytest

from hexfall_rules.board.board import Board, Figure
from hexfall_rules.board.features import Ground, MapObject, Wall
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, within
from hexfall_rules.board.paths import Mover
from hexfall_rules.board.sealed_goals import is_sealed
from hexfall_rules.board.wide_reach import wide_reach
from hexfall_rules.hero.movement.modes import Climber, IntangibleMover, Leaper, Swimmer, Tunneler

CELLS = within(ORIGIN, 12)


def random_mover(seed):
    chance = random.Random(seed)

    def somewhere():
        anywhere = Point(chance.uniform(-16, 16), chance.uniform(-16, 16))
        return chance.choice([anywhere, chance.choice(CELLS).centre])

    ends = [pair for _ in range(seed % 9) if len(set(pair := (somewhere(), somewhere()))) == 2]
    grounds = Ground(elevation=3), Ground(elevation=-2), Ground(cost=3), Ground(water=True)
    patches = ((chance.choice(CELLS), chance.choice(grounds)) for _ in range(4))
    board = Board(
        radius=12,
        corners=chance.choice([None, (Point(-9.5, -7), Point(8, 9))]),
        flat_topped=chance.random() < 0.5,
        walls={
            f"w{n}": Wall(f"w{n}", *pair, 1, 1, chance.choice([0.4, 2, 2, 2]))
            for n, pair in enumerate(ends)
        },
        objects={f"o{n}": MapObject(f"o{n}", chance.choice(CELLS), 1, 1) for n in range(5)},
        ground={cell.key: ground for at, ground in patches for cell in within(at, 2)},
    )
    body = Figure("mover", chance.choice(within(ORIGIN, 5)), size=chance.choice([1, 1, 3]))
    others = {
        at: [Figure(at.key, at, side=chance.choice(["", "foe"]))] for at in chance.sample(CELLS, 9)
    }
    kind = chance.choice([Mover] * 5 + [Climber, IntangibleMover, Leaper, Swimmer, Tunneler])
    flying_at = chance.choice([None, None, None, 1, 5])
    return kind(board, lambda cell: others.get(cell, []), body, flying_at, chance.random() < 0.3)


@pytest.mark.parametrize("seed", range(40))
def test_they_agree_on_a_random_board(seed):
    mover = random_mover(seed)
    assert list(wide_reach(mover, 14).items()) == list(mover.reach(14).items())
    for goal in list(mover.reach(999))[::-40]:
        assert not is_sealed(mover.board, mover.step_cost, mover.body.at, goal)


def test_a_route_past_a_wall_across_the_map_is_given_up_early():
    wall = Wall("wall", Point(7.25, -200), Point(7.25, 200), 9, 9)
    tried = []
    mover = Mover(
        Board(radius=200, walls={"wall": wall}),
        lambda cell: tried.append(cell) or [],
        Figure("mover", ORIGIN),
    )
    assert mover.path([Hex(20, 0)]) is None
    assert len(tried) < 4000
