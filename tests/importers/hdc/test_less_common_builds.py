"""Moves and special defenses with modifiers, wider adjustments, and lent or Hardened walls."""

import pytest

from tests.importers.hdc_files import SIXTH, adder, has, imported, mod, power, powers_of

LENT, HARD = mod("UOO", 0.25, OPTIONID="UBO"), mod("HARDENED", LEVELS=1)
CASES = [
    (
        power("FLIGHT", 10, mod("CHARGES", -1, OPTIONID="FOUR")),
        {"affects": "flight", "levels": 10, "charges": 4, "on": False, "end": 0},
    ),
    (power("RUNNING", 4, mod("FOCUS", -1, OPTIONID="OAF")), {"focus": "accessible", "on": True}),
    (power("FLIGHT", 10, LENT), {"usable_on_others": True}),
    (power("ENERGYBLAST", 6, LENT), {"usable_on_others": True}),
    (power("FORCEWALL", 8, LENT, HARD, PDLEVELS=4, EDLEVELS=4), {"hardened": 1, "def": 4}),
    (power("POWERDEFENSE", 8, HARD), {"vs": "power", "levels": 8, "hardened": True}),
    (power("MENTALDEFENSE", 8, mod("ABLATIVE", -1)), {"vs": "mental", "ablative": True}),
    (
        power("DRAIN", 2, mod("VARIABLEEFFECT", 0.5, OPTIONID="TWO"), INPUT="STR and DEX"),
        {"affects": "str", "also": ["dex"], "values": {}},
    ),
    (power("AID", 2, adder("INCREASEDMAX", LEVELS=6), INPUT="STR"), {"increased_maximum": 6}),
    (power("DISPEL", 9, INPUT="Flight"), {"against": "flight"}),
    (power("DISPEL", 9, mod("CUMULATIVE", 0.5), INPUT="Entangle"), {"cumulative": True}),
    (
        power("DARKNESS", 3, mod("PERSONALIMMUNITY", 0.25), mod("NORANGEMODIFIER", 0.5)),
        {"personal_immunity": True, "no_range_modifier": True},
    ),
    (
        power("MISSILEDEFLECTION", 0, mod("RANGED", 0.5, OPTIONID="ADJACENT"), OPTIONID="ANY"),
        {"protects": "adjacent"},
    ),
    (power("CLINGING", 15, BASECOST=10), {"levels": 15, "adders": 0}),
]


@pytest.mark.parametrize(("written", "wanted"), CASES)
def test_it_arrives_with_its_rule_and_nothing_left_over(written, wanted):
    [row] = powers_of(imported(written).sheet)
    has(row | {"also": list(row.get("also", ()))}, **wanted, other=())


def test_sixth_editions_expanded_effect_drains_each_value():
    drain = power("DRAIN", 2, mod("EXPANDEDEFFECT", -0.5, LEVELS=2), INPUT="STR, DEX")
    [row] = powers_of(imported(drain, template=SIXTH).sheet)
    has(row, affects="str", also=("dex",), other=())
