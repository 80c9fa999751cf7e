"""The random fights again, with movement powers and Duplication for all."""

import json

import pytest

from hexfall_rules.hero.short_forms import without_short_forms
from tests.rules.hero import test_random_fights as fights

MODES = ("gliding", "swinging", "tunneling", "clinging")
POWERS = [
    {"id": "gliding", "kind": "gliding", "levels": 8, "on": True},
    {"id": "swinging", "kind": "swinging", "levels": 8, "on": True},
    {"id": "tunneling", "kind": "tunneling", "levels": 8, "def": 6, "on": True},
    {"id": "clinging", "kind": "clinging", "on": True},
    {"id": "twin", "kind": "duplication"},
]


@pytest.mark.parametrize("seed", range(2))
def test_a_random_fight_with_movement_powers(monkeypatch, seed):
    scenario = json.loads(fights.BRAWL)
    for token in scenario["tokens"]:
        sheet = without_short_forms(token["sheet"])
        token["sheet"] = sheet | {"powers": [*sheet.get("powers", []), *POWERS]}
    monkeypatch.setattr(fights, "BRAWL", json.dumps(scenario).encode())
    brawl, moves = fights.Brawl(seed), 0
    for number in range(fights.COMMANDS // 2):
        brawl.step()
        clock = brawl.fight.clock
        if token := brawl.fight.tokens.get(clock.acting if clock else ""):
            to = list(list(token.at.neighbours())[number % 6])
            move = {"do": "move", "by": token.id, "to": to, "mode": MODES[number % 4]}
            moves += brawl.send(None, move) is not None
        brawl.check()
        if number % 10 == 0:
            brawl.check_views_and_storage()
    assert moves
