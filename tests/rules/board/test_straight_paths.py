"""The shortcut across open ground gives the very path that the search would."""

from hexfall_rules.board import paths
from hexfall_rules.board.hexes import Hex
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
