"""The random fights again, with random limits on every power, and a pool and a reserve for all."""

import json
import random

import pytest

from hexfall_rules.hero.short_forms import read_sheet, without_short_forms
from tests.rules.hero import test_random_fights as fights

LIMITS = [
    {"charges": 2, "clips": 3},
    {"charges": 3, "lasts": "turn", "recoverable": True},
    {"activation": 11, "burnout": True},
    {"activation": 12, "jammed": True, "side_effect": "2d6"},
    {"skill_roll": "dex", "skill_points": 20, "side_effect": "1d6"},
    {"costs_end": True, "end_to_activate": True},
    *({"extra_time": time} for time in ("full_phase", "segment", "phase", "turn")),
    *({"concentration": dcv} for dcv in ("half", "zero")),
    {"gestures": True, "incantations": True},
    {"restrainable": True},
    {"focus": "accessible", "focus_name": "staff"},
    {"persistent": True},
    {"always_on": True},
    {"lockout": True},
    {"self_only": True},
    {"only": "by day"},
]


def limited(sheet, choose):
    sheet = without_short_forms(sheet)
    powers = sheet.get("powers", [])
    for power, read in zip(powers, read_sheet(sheet).powers, strict=True):
        added = choose.choice(LIMITS) | {"usable_on_others": read.is_lendable}
        power["modifiers"] = power.get("modifiers", {}) | added
        power["reserve"] = choose.choice(["", "", "cell"])
    slots = {power["id"]: 20 for power in choose.sample(powers, min(3, len(powers)))}
    pool = {"id": "pool", "kind": "pool", "reserve": 60, "slots": slots, "skill": "dex"}
    cell = {"id": "cell", "kind": "end_reserve", "end": 20, "rec": 4}
    return sheet | {"powers": [*powers, cell], "frameworks": [*sheet.get("frameworks", []), pool]}


@pytest.mark.parametrize("seed", range(3))
def test_a_random_fight_with_limits(monkeypatch, seed):
    scenario, choose = json.loads(fights.BRAWL), random.Random(seed)
    for token in scenario["tokens"]:
        token["sheet"] = limited(token["sheet"], choose)
    monkeypatch.setattr(fights, "BRAWL", json.dumps(scenario).encode())
    brawl = fights.Brawl(seed)
    for number in range(fights.COMMANDS):
        brawl.step()
        brawl.check()
        if number % 10 == 0:
            brawl.check_views_and_storage()
            brawl.check_it_can_go_on()
    assert brawl.done["attack"]
    while brawl.table.history.done:
        assert brawl.send(None, {"do": "undo"}) is not None
    assert brawl.fight.tokens == brawl.start.fight.tokens
