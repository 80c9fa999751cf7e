"""The power model: how a sheet's powers are read and priced, and what each edition does."""

import json

import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_runner import play
from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.options import Options
from hexfall_rules.hero.short_forms import read_sheet, without_short_forms
from hexfall_rules.hero.views.sheet_summary import summarise_sheet

BLAST = {"id": "it", "kind": "normal", "dice": "12d6", "vs": "ed", "ranged": True}
CLAWS = {"id": "it", "kind": "killing", "dice": "1d6", "adds_str": True}


def summary(sheet, limits=None):
    return summarise_sheet(read_sheet(sheet), Options(), limits or {})


def blast(**modifiers):
    return BLAST | {"modifiers": modifiers}


@pytest.mark.parametrize(
    ("edition", "power", "active", "real", "end", "reach"),
    [
        (5, BLAST, 60, 60, 6, 300),
        (5, blast(armor_piercing=True), 90, 90, 9, 450),
        (6, blast(armor_piercing=True), 75, 75, 7, 375),
        (5, blast(end="half"), 75, 75, 3, 375),
        (5, blast(end="zero", autofire=5), 150, 150, 0, 750),
        (5, blast(end=2, beam=True), 60, 34, 12, 300),
        (5, blast(charges=8, activation=14), 60, 30, 0, 300),
        (5, blast(charges=8, costs_end=True), 60, 30, 6, 300),
        (5, blast(area={"radius": 4}), 120, 120, 12, 600),
        (6, blast(area={"radius": 4}), 90, 90, 9, 450),
        (5, blast(other=[{"name": "Sticky", "value": 0.5}]), 90, 90, 9, 450),
        (5, BLAST | {"kind": "nnd", "dice": "6d6"}, 60, 60, 6, 300),
        (5, BLAST | {"ranged": False}, 60, 40, 6, None),
        (5, BLAST | {"end": 1}, 60, 60, 1, 300),
        (5, CLAWS | {"dice": "2½d6"}, 40, 40, 4, None),
        (5, {"id": "it", "kind": "aid", "dice": "3d6"}, 30, 30, 0, None),
        (6, {"id": "it", "kind": "aid", "dice": "3d6"}, 18, 18, 2, None),
        (5, {"id": "it", "kind": "drain", "dice": "2d6", "ranged": True}, 30, 30, 3, 150),
        (5, {"id": "it", "kind": "force_field", "rpd": 10, "red": 11}, 21, 21, 2, None),
        (5, {"id": "it", "kind": "force_wall", "def": 8}, 40, 40, 4, None),
        (5, {"id": "it", "kind": "invisibility"}, 20, 20, 2, None),
        (5, {"id": "it", "adders": 25}, 25, 25, 0, None),
    ],
)
def test_the_price_of_a_typed_power(edition, power, active, real, end, reach):
    priced = summary({"edition": edition, "powers": [power]}).powers["it"]
    assert (priced.active_points, priced.real_cost, priced.end) == (active, real, end)
    assert priced.range == reach


def test_the_gms_limit_counts_advantages_with_no_rule():
    sheet = {"powers": [blast(other=[{"name": "Sticky", "value": 0.5}])]}
    assert summary(sheet, {"active_points": 90}).flags == ()
    assert "are 90, over the GM's limit of 89" in summary(sheet, {"active_points": 89}).flags[0]


def test_the_short_forms_are_the_same_powers():
    short = {
        "attacks": [{"id": "a", "dice": "6d6", "Kind": "NND", "autofire": 3, "affects": "stun"}],
        "force_fields": [{"id": "b", "rpd": 5}],
        "force_walls": [{"id": "c", "def": 4}],
        "powers": [{"id": "d"}, {"id": "e", "kind": " Invisibility ", "dice": ""}],
    }
    assert without_short_forms(short | {"STR": 20}) == {
        "str": 20,
        "powers": [
            {"kind": "nnd", "id": "a", "dice": "6d6", "modifiers": {"autofire": 3}},
            {"kind": "force_field", "id": "b", "rpd": 5},
            {"kind": "force_wall", "id": "c", "def": 4},
            {"kind": "other", "id": "d"},
            {"kind": "invisibility", "id": "e"},
        ],
    }
    assert read_sheet(without_short_forms(short)) == read_sheet(short)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"powers": [{"id": "a", "kind": "wishing"}]}, 'cannot be "wishing"'),
        ({"attacks": [{"id": "a", "dice": "1d6", "kind": "force_field"}]}, "no kind of attack"),
        ({"attacks": [{"id": "a", "dice": "1d6", "kind": "drain", "affects": "x"}]}, 'affect "x"'),
        ({"attacks": [{"id": "a", "dice": "1d6", "vs": "mental"}]}, 'against "pd" or "ed"'),
        ({"powers": [BLAST], "force_fields": [{"id": "it"}]}, 'two powers have the id "it"'),
        (
            {"powers": [{"id": "a", "kind": "force_field", "modifiers": {"autofire": 3}}]},
            "Autofire can go only on an attack",
        ),
    ],
)
def test_a_wrong_power_is_refused_with_the_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(sheet)


def attack_once(attacker, target=None, **how):
    """Every die rolls 3."""
    foe = {"body": 90, "stun": 900, "con": 900, "pd": 5, "ed": 5, "kb_resistance": 90}
    scenario = {
        "tokens": [
            {"id": "hero", "at": [0, 0], "sheet": attacker},
            {"id": "foe", "at": [1, 0], "sheet": foe | (target or {})},
        ],
        "steps": [{"do": "attack", "by": "hero", "target": "foe", "with": "it", **how}],
    }
    [step] = play(read_scenario(json.dumps(scenario).encode()), lambda _: 2)
    assert step.line["ok"], step.line["error"]
    return step.line["result"]


def test_a_second_level_of_armor_piercing_cancels_hardened():
    def taken(levels):
        attacker = {"powers": [blast(armor_piercing=levels)]}
        return attack_once(attacker, {"ed": 20, "hardened": True})["taken"]["stun"]

    assert [taken(levels) for levels in (1, 2, 3)] == [16, 26, 26]
