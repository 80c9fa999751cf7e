"""The searches that skip over open ground agree with those that try every hex."""

import random

import pytest
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Floor, Ground, MapObject, Wall
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, within
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.movement.storey_paths import StoreyFlyer, StoreyMover, path_finder
from hexfall_rules.board.movement.wide_reach import wide_reach, wide_reach_by_storey
from hexfall_rules.hero.movement.modes import Climber, IntangibleMover, Leaper, Swimmer, Tunneler
from hexfall_rules.hero.movement.storey_modes import (
    IntangibleWalker,
    StoreyLeaper,
    StoreySwimmer,
    StoreyTunneler,
)

CELLS = within(ORIGIN, 12)
LEVELS = (0.5, 1, 2, 2, 4)
STOREY_MOVERS = (
    *[StoreyMover] * 3,
    *(StoreyFlyer, StoreyLeaper, StoreySwimmer, StoreyTunneler, IntangibleWalker),
)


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
        assert not mover.is_sealed_from(mover.body.at, goal)


def random_storey_mover(seed):
    flat, chance = random_mover(seed), random.Random(seed)
    floors = [
        Floor(f"f{n}", tuple(within(at, chance.randint(1, 6))), chance.choice(LEVELS), 1, 1)
        for n, at in enumerate(chance.sample(CELLS, 4))
    ]
    holed = (floor.with_body_left(0, chance.choice(floor.hexes)) for floor in floors)
    ladders = (
        MapObject(f"l{n}", chance.choice(floors[0].hexes), 1, 1, height=4, ladder=True)
        for n in range(4)
    )
    board = replace(
        flat.board,
        floors={floor.id: floor for floor in holed},
        objects=flat.board.objects | {each.id: each for each in ladders},
    )
    kind = STOREY_MOVERS[seed % len(STOREY_MOVERS)]
    body = flat.body._replace(altitude=chance.choice([0, *LEVELS]))
    flying_at = 5 if kind is StoreyLeaper else body.feet(board) if kind is StoreyFlyer else None
    return kind(board, flat.crowd, body, flying_at, flat.will_drop)


@pytest.mark.parametrize("seed", [*range(16), 167])
def test_they_agree_on_a_random_board_with_storeys(seed):
    mover = random_storey_mover(seed)
    assert wide_reach_by_storey(mover, 12) == mover.places_in_reach(12)
    for cell, height in list(mover.places_in_reach(999))[::-60]:
        assert not mover.is_cut_off([cell], [height])


@pytest.mark.parametrize("has_a_roof", [False, True])
def test_a_route_past_a_wall_across_the_map_is_given_up_early(has_a_roof):
    roof = {"roof": Floor("roof", tuple(within(Hex(30, 0), 15)), 2, 1, 1)}
    wall = Wall("wall", Point(7.25, -200), Point(7.25, 200), 9, 9)
    tried = []
    mover = path_finder(
        Board(radius=200, walls={"wall": wall}, floors=roof if has_a_roof else {}),
        lambda cell: tried.append(cell) or [],
        Figure("mover", ORIGIN),
    )
    assert mover.path([Hex(20, 0)]) is None
    assert len(tried) < (6000 if has_a_roof else 4000)
