"""The odds and the fan, against really resolving every roll of a small attack."""

import json
from collections import Counter
from itertools import combinations_with_replacement, permutations, product

import msgspec
import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.commands import ParsedCommand, parse
from hexfall.table.decide import decide
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.dice import Dice

FACES = range(1, 7)
ATTACK = {"by": "ann", "target": "bob", "with": "shot"}
PANE = {"id": "pane", "from": [1.25, -3], "to": [1.25, 3], "def": 0, "body": 1, "kind": "window"}
FENCE = {"id": "fence", "from": [3.25, -3], "to": [3.25, 3], "def": 1, "body": 1}
KERB = FENCE | {"from": [0, 2.2], "to": [4, 2.2]}
CRATE = {"id": "crate", "at": [5, 0], "def": 1, "body": 1}
PIT = {"hexes": [[4, 0]], "elevation": -2}
DOUBLE = {"double_knockback": True}

# Each case: the attack, its whole and half dice, the knockback dice, the target, the map, the aim.
CASES = {
    "double knockback": ({"dice": "3d6"} | DOUBLE, 3, 0, 2, {}, {"walls": [FENCE]}, {}),
    "half die": ({"dice": "2½d6"} | DOUBLE, 2, 1, 2, {}, {"ground": [PIT]}, {}),
    "killing": (
        {"dice": "1½d6", "kind": "killing"} | DOUBLE,
        *(1, 1, 3, {}, {"walls": [FENCE], "objects": [CRATE]}, {}),
    ),
    "through a window": ({"dice": "3d6+1"} | DOUBLE, 3, 0, 2, {}, {"walls": [PANE, FENCE]}, {}),
    "back through the broken window": (
        {"dice": "3d6"} | DOUBLE,
        *(3, 0, 2, {}, {"walls": [PANE | {"from": [1.5, -0.4], "to": [2.3, 0.72]}, KERB]}),
        {"toward": [1, 2]},
    ),
    "aimed at a small flyer": (
        {"dice": "3d6"},
        *(3, 0, 1, {"altitude": 1, "sheet": {"flight": 5, "shrinking": 1, "kb_resistance": 1}}),
        *({"walls": [FENCE]}, {"toward": [3, 1]}),
    ),
}
SIXTH_CASES = {
    "a negated killing attack": (
        {"dice": "2d6", "kind": "killing"} | DOUBLE,
        *(1, 0, 3, {"sheet": {"damage_negation": {"pd": 2}, "kb_resistance": 3}}),
        *({"walls": [FENCE], "objects": [CRATE]}, {}),
    ),
    "energy through a barrier": (
        {"dice": "4d6", "vs": "ed", "modifiers": {"reduced_negation": 1}} | DOUBLE,
        *(3, 0, 2, {"sheet": {"damage_negation": {"ed": 2}}}),
        *({"walls": [PANE | {"def": 9, "ed": 0}, FENCE]}, {}),
    ),
}


def table_for(power, target, ground, ruleset="hero5"):
    attacks = [{"id": "shot", "ranged": True} | power]
    sheet = {"con": 8, "pd": 3, "rpd": 1, "stun": 500, "body": 50} | target.get("sheet", {})
    tokens = [
        {"id": "ann", "at": [0, 0], "sheet": {"attacks": attacks}},
        {"id": "bob", "at": [2, 0]} | target | {"sheet": sheet},
    ]
    written = {"ruleset": ruleset, "map": ground, "tokens": tokens}
    return read_scenario(json.dumps(written).encode()).table


def odds(table, **more):
    order = ParsedCommand(*parse(table.game, {"do": "odds"} | ATTACK | more))
    return decide(table, None, order, None, None).result


def resolver(table, **more):
    """Dice that are not fixed, such as those of an impact, all show 1."""
    command, _ = parse(table.game, {"do": "attack"} | ATTACK | more)

    def resolve(**faces):
        context = ActionContext(table.fight, Dice(lambda _: 0, kept=faces))
        table.game.decide(context, command)
        return msgspec.to_builtins(context.knowledge.result(context.result)), context.tokens["bob"]

    return resolve


def rolls(count):
    """Every roll of like dice, whatever their order, with its chance."""
    every = combinations_with_replacement(FACES, count)
    return [(faces, len(set(permutations(faces))) / 6**count) for faces in every]


def totals(count):
    """One roll for each total, with the chance of that total."""
    chances, examples = Counter(), {}
    for faces, chance in rolls(count):
        chances[sum(faces)] += chance
        examples[sum(faces)] = faces
    return [(examples[total], chance) for total, chance in chances.items()]


@pytest.mark.parametrize("case", CASES | SIXTH_CASES)
def test_odds_and_fan_agree_with_resolving_every_roll(case):
    power, whole, half, against, target, ground, aim = (CASES | SIXTH_CASES)[case]
    table = table_for(power, target, ground, "hero6" if case in SIXTH_CASES else "hero5")
    resolve, killing = resolver(table, **aim), power.get("kind") == "killing"
    real, landings, hazards = Counter(), Counter(), Counter()
    for (dice, a), (last, b), (multiplier, c), (knockback, d) in product(
        rolls(whole), rolls(half), rolls(int(killing)), totals(against)
    ):
        chance = a * b * c * d
        result, bob = resolve(
            to_hit=[1, 1, 1], damage=dice + last, multiplier=multiplier, knockback=knockback
        )
        flight = result["knockback"] or {"hexes": 0, "impacts": []}
        real["stun"] += chance * result["taken"]["stun"]
        real["stuns"] += chance * bob.has("stunned")
        real["knocks_back"] += chance * (flight["hexes"] > 0)
        landings[bob.at] += chance
        for obstacle in {impact["with"] for impact in flight["impacts"]} - {"ground"}:
            hazards[obstacle] += chance
    told = odds(table, **aim)
    fan = told["fan"]
    assert {key: told[key] for key in real} == pytest.approx(real)
    assert sum(landing.chance for landing in fan.landings) == pytest.approx(1)
    assert {landing.at: landing.chance for landing in fan.landings} == pytest.approx(landings)
    assert {hazard.id: hazard.chance for hazard in fan.hazards} == pytest.approx(hazards)
    assert len(landings) > 2
    assert hazards
    assert 0 < real["stuns"] < 1


@pytest.mark.parametrize(
    ("ruleset", "sheet", "at"),
    [
        ("hero5", {}, [2, 0]),
        ("hero5", {}, [9, 0]),
        ("hero5", {"dex": 60}, [2, 0]),
        ("hero5", {"dex": 0}, [2, 0]),
        ("hero6", {"dcv": 5, "powers": [{"id": "big", "kind": "growth", "on": True}]}, [9, 0]),
    ],
)
def test_the_chance_to_hit_agrees_with_every_roll(ruleset, sheet, at):
    table = table_for({"dice": "2d6"}, {"at": at, "sheet": sheet}, {}, ruleset)
    resolve = resolver(table)
    hits = sum(chance * resolve(to_hit=faces)[0]["hit"] for faces, chance in rolls(3))
    assert odds(table)["hit"] == pytest.approx(hits)
