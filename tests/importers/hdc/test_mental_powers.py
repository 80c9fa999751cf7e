"""Mental powers and Telekinesis."""

import pytest

from hexfall_rules.hero.short_forms import read_sheet
from tests.importers.hdc_files import FIFTH, SIXTH, attacks_of, has, mod, power, sheet

KINDS = {
    "MINDCONTROL": "mind_control",
    "MENTALILLUSIONS": "mental_illusions",
    "TELEPATHY": "telepathy",
    "MINDSCAN": "mind_scan",
}


@pytest.mark.parametrize("template", [FIFTH, SIXTH])
@pytest.mark.parametrize("xmlid", KINDS)
def test_a_mental_power_arrives_with_its_rule(xmlid, template):
    [row] = attacks_of(sheet(power(xmlid, 10), template=template))
    has(row, kind=KINDS[xmlid], dice="10d6", end=5)


def test_each_level_of_cumulative_doubles_its_limit():
    [row] = read_sheet(sheet(power("MINDCONTROL", 4, mod("CUMULATIVE", 0.5, levels=2)))).attacks
    assert row.highest_total(24) == 96
    assert not row.modifiers.other


def test_telekinesis_has_its_levels_as_str():
    [row] = read_sheet(sheet(power("TELEKINESIS", 28))).attacks
    assert (row.kind, row.strength, row.dice, row.ranged) == ("telekinesis", 28, "5½d6", True)
