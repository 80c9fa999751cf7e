"""The bound on a walker's heights spares a search, and never refuses a way that exists."""

from dataclasses import replace
from random import Random

import pytest

from hexfall_rules.board.hexes import ORIGIN, Hex, within
from hexfall_rules.board.movement import storey_paths
from hexfall_rules.board.movement.height_reach import walkable_heights
from tests.rules.tables import Table

SOLID = {"def": 5, "body": 5}


def walker(floors, objects=()):
    layout = {"radius": 3, "floors": floors, "objects": list(objects)}
    scenario = {"map": layout, "tokens": [{"id": "ace", "at": [3, 0]}]}
    fight = Table(scenario, lambda _: 0, "hero5").fight
    return storey_paths.StoreyMover(fight.board, fight.crowd(), fight.tokens["ace"].figure)


def test_a_floor_with_no_way_up_is_not_searched_for(monkeypatch):
    mover = walker([{"id": "upper", "elevation": 2, "hexes": within(ORIGIN, 1), **SOLID}])
    monkeypatch.setattr(storey_paths, "cheapest_path", lambda *_: pytest.fail("It searched."))
    assert replace(mover, ends_at=2).path([ORIGIN]) is None


@pytest.mark.parametrize("seed", range(20))
def test_every_place_in_reach_is_within_the_bound(seed):
    chance, cells = Random(seed), within(ORIGIN, 2)
    floors = [
        {"id": f"floor-{n}", "elevation": n / 4, "hexes": chance.sample(cells, 4), **SOLID}
        for n in sorted(chance.sample(range(1, 16), 5))
    ]
    ladder = {"id": "ladder", "at": Hex(1, 0), "ladder": True, "height": chance.uniform(0.5, 3)}
    mover = walker(floors, [ladder | SOLID] * (seed % 2))
    low, high = walkable_heights(mover.board, 0)
    assert all(low <= place.height <= high for place in mover.places_in_reach(30))
