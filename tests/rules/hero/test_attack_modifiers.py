"""The odds of an attack with modifiers, against resolving every roll."""

import json
from collections import Counter
from itertools import product

import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from tests.rules.hero.test_odds import FACES, odds, resolver, totals

KILLING = {"kind": "killing", "dice": "1d6"}
# Each case: the attacks, and the damage, multiplier and knockback dice that a hit rolls.
CASES = {
    "reduced penetration": ([{"dice": "3d6", "modifiers": {"reduced_penetration": True}}], 3, 0, 2),
    "multiplier": ([KILLING | {"modifiers": {"stun_multiplier": 2}}], 1, 1, 3),
    "standard effect": ([{"dice": "5½d6", "modifiers": {"standard_effect": True}}], 0, 0, 2),
    "stun only": ([{"dice": "2d6", "modifiers": {"stun_only": True}}], 2, 0, 0),
    "does knockback": (
        [{"dice": "2d6", "kind": "nnd", "modifiers": {"does_knockback": True}}],
        *(2, 0, 2),
    ),
    "linked": (
        [{"dice": "1d6"}, {"id": "spark", "dice": "2d6", "modifiers": {"linked": "shot"}}],
        *(3, 0, 2),
    ),
}


def table_with(attacks, **sheet):
    attacks = [{"id": "shot", "ranged": True} | each for each in attacks]
    target = {"con": 6, "pd": 1, "stun": 500, "body": 50} | sheet
    tokens = [
        {"id": "ann", "at": [0, 0], "sheet": {"attacks": attacks}},
        {"id": "bob", "at": [2, 0], "sheet": target},
    ]
    return read_scenario(json.dumps({"tokens": tokens}).encode()).table


@pytest.mark.parametrize("case", CASES)
def test_the_odds_agree_with_resolving_every_roll(case):
    attacks, dice, multipliers, against = CASES[case]
    table = table_with(attacks)
    resolve, real = resolver(table), Counter()
    for faces in product(FACES, repeat=dice + multipliers):
        rolls = {"to_hit": [1, 1, 1], "damage": faces[:dice], "multiplier": faces[dice:]}
        chance = 1 / 6 ** len(faces)
        _, bob = resolve(**rolls, knockback=[6] * against)
        real["stun"] += chance * (500 - bob.now.stun)
        real["stuns"] += chance * bob.has("stunned")
        for knockback, its_chance in totals(against)[:5]:
            flight = resolve(**rolls, knockback=knockback)[0]["knockback"]
            real["knocks_back"] += chance * its_chance * bool(flight and flight["hexes"])
    told = odds(table)
    assert {key: told[key] for key in real} == pytest.approx(real)
    assert real["stuns"]


def test_a_link_to_nothing_is_refused():
    with pytest.raises(Exception, match='linked to "gone"'):
        table_with([{"dice": "1d6", "modifiers": {"linked": "gone"}}])


def test_the_odds_count_a_defenses_roll_and_an_unmet_condition():
    vest = {"id": "vest", "kind": "armor", "rpd": 4, "modifiers": {"activation": 10, "only": "dry"}}
    table = table_with([{"dice": "4d6", "modifiers": {"standard_effect": True}}], powers=[vest])
    assert odds(table)["stun"] == pytest.approx((11 + 7) / 2)
    assert odds(table, unmet=["vest"])["stun"] == pytest.approx(11)


def test_the_chance_to_hit_counts_a_deflection():
    table = table_with([{"dice": "1d6"}], powers=[{"id": "parry", "kind": "missile_deflection"}])
    deflected = odds(table, aborts=[{"by": "bob", "with": "parry"}])["hit"]
    assert deflected == pytest.approx(odds(table)["hit"] * (1 - 135 / 216))
