"""Compound powers, Side Effects, thrown weapons, and what is reported as unapplied."""

import pytest

from tests.importers.hdc_files import (
    SIXTH,
    adder,
    attacks_of,
    has,
    imported,
    mod,
    power,
    said,
    sheet,
    skill,
)

ALWAYS = mod("ALWAYSOCCURS", 1)
ROLL = mod("ACTIVATIONROLL", -0.5, optionid="14")


def side_effect(words, *inside):
    return mod("SIDEEFFECTS", -0.25, *inside, alias="Side Effects", comments=words)


@pytest.mark.parametrize(
    ("modifiers", "fields", "is_applied"),
    [
        ([side_effect("-1 OCV and -2DCV", ALWAYS)], {"ocv_penalty": 1, "dcv_penalty": 2}, True),
        ([side_effect("3d6", ALWAYS)], {"side_effect": "3d6", "side_effect_always": True}, True),
        (
            [ROLL, side_effect("Drain STR 2d6")],
            {"side_effect": "2d6", "side_effect_drains": "str"},
            True,
        ),
        ([ROLL, side_effect("Hair turns blue")], {"side_effect_text": "Hair turns blue"}, True),
        ([ROLL, side_effect("2d6 Flash")], {"side_effect_text": "2d6 Flash"}, False),
        ([ROLL, side_effect("")], {"side_effect_text": "not described"}, False),
        ([side_effect("-1 OCV in the rain", ALWAYS)], {"ocv_penalty": 0}, False),
    ],
)
def test_a_side_effect_is_applied_as_far_as_it_can_be_read(modifiers, fields, is_applied):
    found = imported(power("ENERGYBLAST", 8, *modifiers))
    has(attacks_of(found.sheet)[0], **fields)
    assert found.facts["powers"][0].unapplied == (() if is_applied else ("SIDEEFFECTS",))


def test_the_parts_of_a_compound_power_go_off_together():
    parts = power("HKA", 1), power("DRAIN", 2, input="STR"), power("REACH", 2)
    found = imported(power("COMPOUNDPOWER", 0, *parts, name="Pike"))
    blade, venom = attacks_of(found.sheet)
    has(blade, linked="", extra_reach=1)
    has(venom, linked=blade["id"])
    assert all(each.automated for each in found.facts["powers"])
    assert not said(found.as_text, "at once")


def test_parts_that_are_alternatives_are_not_linked():
    found = imported(power("COMPOUNDPOWER", 0, power("HKA", 1), power("HANDTOHANDATTACK", 2)))
    assert [each["linked"] for each in attacks_of(found.sheet)] == ["", ""]
    assert said(found.as_text, "at once")


@pytest.mark.parametrize(
    ("xmlid", "modifier", "fields"),
    [
        ("HKA", mod("RANGED", 0.25, optionid="RANGEBASEDONSTR"), {"thrown": True, "ranged": False}),
        ("RKA", mod("RANGEBASEDONSTR", -0.25), {"range_by_str": True}),
        ("RKA", mod("AOE", 1, adder("DOUBLEWIDTH", levels=2), optionid="LINE"), {"line_width": 4}),
        ("RKA", mod("AOE", 1, optionid="ANY"), {"further_hexes": 2}),
        ("RKA", mod("CANNOTUSETARGETING", -0.5), {"no_aimed_shots": True}),
        ("ENTANGLE", mod("VULNERABLE", -0.5, input="Heat"), {"vulnerable_to": "fire"}),
        ("RKA", mod("NOCONSCIOUSCONTROL", -2, alias="No Control"), {"only": "No Control"}),
    ],
)
def test_a_modifier_has_its_rule(xmlid, modifier, fields):
    found = imported(power(xmlid, 2, modifier))
    has(attacks_of(found.sheet)[0], **fields)
    assert not found.facts["powers"][0].unapplied


@pytest.mark.parametrize(
    ("words", "expected"),
    [("Magic Roll", "Power: Fae Magic"), ("Medicine or DEX", "DEX"), ("", "Power: Fae Magic")],
)
def test_a_required_roll_finds_its_skill(words, expected):
    roll = mod("REQUIRESASKILLROLL", optionid="SKILL", option_alias="Skill roll", comments=words)
    magic = skill("POWERSKILL", alias="Power", input="Fae Magic")
    written = sheet(power("RKA", 1, roll), skills=[magic], template=SIXTH)
    has(attacks_of(written)[0], skill_roll=expected)


@pytest.mark.parametrize(
    "modifier",
    [
        mod("EXPLOSION", 0.5, levels=20),
        mod("AOE", 1, adder("DOUBLEHEIGHT", levels=1), optionid="LINE"),
        mod("CHARGES", -1, adder("BOOSTABLE", 0.25), optionid="FOUR"),
    ],
)
def test_a_modifier_that_is_applied_only_in_part_is_unapplied(modifier):
    assert imported(power("ENERGYBLAST", 8, modifier)).facts["powers"][0].unapplied


def test_words_that_narrow_a_power_are_named():
    found = imported(power("MINDCONTROL", 8, input="Machine"))
    assert said(found.as_text, "class of minds (Machine)")
