"""Size powers, adjustments, Regeneration and switchable characteristics."""

import json

import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall_rules.hero.short_forms import read_sheet
from tests.importers.hdc.test_machines import reported
from tests.importers.hdc_files import SIXTH, mod, power, sheet

HOURLY = mod("DELAYEDRETURNRATE", 1, OPTIONID="HOUR")
CASES = [
    (power("GROWTH", 3), {"kind": "growth", "levels": 3}),
    (power("SHRINKING", 2), {"kind": "shrinking", "levels": 2}),
    (power("STRETCHING", 4), {"kind": "stretching", "levels": 4}),
    (
        power("DENSITYINCREASE", 2, mod("NODEFINCREASE", -0.25, OPTIONID="PD")),
        {"kind": "density_increase", "gives_pd": False, "gives_ed": True},
    ),
    (power("DRAIN", 2, HOURLY, INPUT="DEX"), {"affects": "dex", "per": "1_hour"}),
    (power("DRAIN", 2, INPUT="Energy Blast"), {"affects": "power", "against": "normal"}),
    (power("TRANSFER", 2, INPUT="STR -> CON"), {"affects": "str", "to": "con"}),
    (power("SUPPRESS", 2, INPUT="Flight"), {"kind": "suppress", "affects": "flight"}),
    (power("DISPEL", 9, INPUT="FORCEFIELD"), {"kind": "dispel", "against": "force_field"}),
    (power("TRANSFORM", 2, OPTIONID="MINOR"), {"degree": "minor", "adders": 0}),
    (power("ABSORPTION", 2, INPUT="STR", OPTIONID="ENERGY"), {"vs": "ed", "starts_on": True}),
    (
        power("HEALING", 2, mod("REGENEXTRATIME", -1.5, OPTIONID="1MINUTE"), INPUT="BODY"),
        {"kind": "regeneration", "levels": 2, "per": "1_minute", "starts_on": True},
    ),
    (
        power("STR", 10, AFFECTS_TOTAL="No"),
        {"kind": "characteristic", "affects": "str", "starts_on": False, "end": None},
    ),
]


@pytest.mark.parametrize(("written", "fields"), CASES, ids=[str(n) for n in range(len(CASES))])
def test_a_power_arrives_with_its_rule(written, fields):
    [row] = read_sheet(sheet(written)).powers
    assert {key: getattr(row, key) for key in fields} == fields


def test_sixth_edition_growth_is_a_size_and_its_suppress_is_a_maintained_drain():
    growth = power("GROWTH", 0, OPTIONID="HUGE")
    drain = power("DRAIN", 2, mod("COSTSENDTOMAINTAIN", -0.5), INPUT="STR")
    huge, suppress = read_sheet(sheet(growth, drain, template=SIXTH)).powers
    assert (huge.levels, suppress.kind) == (3, "suppress")


def test_density_increase_that_is_always_on_counts_from_the_start():
    token = {"id": "hero", "at": [0, 0], "sheet": reported("size-powers.hdc").sheet}
    table = read_scenario(json.dumps({"tokens": [token]}).encode()).table
    stats = table.fight.tokens["hero"].stats
    assert (stats.strength, stats.pd, stats.ed, stats.kb_resistance) == (25, 5, 5, 3)
