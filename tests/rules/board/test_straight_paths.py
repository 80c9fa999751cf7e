"""The shortcut across open ground gives the very path that the search would."""

import pytest

from hexfall_rules.board.hexes import Hex, within
from hexfall_rules.board.movement import paths, storey_search
from hexfall_rules.board.movement.storey_paths import path_finder
from tests.rules.tables import Table


def test_it_agrees_with_the_search_in_every_direction(monkeypatch):
    wall = {"id": "wall", "from": [2.25, -2], "to": [2.25, 2], "def": 5, "body": 5}
    scenario = {"map": {"radius": 12, "walls": [wall]}, "tokens": [{"id": "ace", "at": [1, -2]}]}
    fight = Table(scenario, lambda _: 0, "hero5").fight
    mover = paths.Mover(fight.board, fight.crowd(), fight.tokens["ace"].figure)
    goals = [Hex(q, r) for q in range(-6, 7) for r in range(-6, 7)]
    found = [mover.path([goal]) for goal in goals]
    monkeypatch.setattr(paths, "straight_path", lambda *_: None)
    assert found == [mover.path([goal]) for goal in goals]


@pytest.mark.parametrize(("altitude", "flying_at"), [(0, None), (2, None), (3, 3)])
def test_it_agrees_with_the_search_among_storeys(monkeypatch, altitude, flying_at):
    wall = {"id": "wall", "from": [2.25, -2], "to": [2.25, 2], "def": 5, "body": 5, "height": 4}
    floors = [
        {"id": "upper", "elevation": 2, "hexes": within(Hex(0, 0), 3), "def": 5, "body": 5},
        {"id": "step", "elevation": 0.5, "hexes": within(Hex(-2, 0), 1), "def": 5, "body": 5},
    ]
    tokens = [{"id": "ace", "at": [1, -2], "altitude": min(altitude, 2)}]
    scenario = {"map": {"radius": 6, "walls": [wall], "floors": floors}, "tokens": tokens}
    fight = Table(scenario, lambda _: 0, "hero5").fight
    body = fight.tokens["ace"].figure._replace(altitude=altitude)
    mover, goals = path_finder(fight.board, fight.crowd(), body, flying_at), within(Hex(0, 0), 4)
    found = [mover.path([goal]) for goal in goals]
    monkeypatch.setattr(storey_search, "straight_path", lambda *_: None)
    assert any(found) and found == [mover.path([goal]) for goal in goals]
