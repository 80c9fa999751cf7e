"""The skills, talents and disadvantages that a fight reads."""

import pytest

from tests.importers.hdc_files import (
    SIXTH,
    adder,
    fight,
    has,
    imported,
    maneuver,
    mod,
    power,
    powers_of,
    said,
    sheet,
    skill,
    strike,
    tag,
)

BOW = power("RKA", 1, name="Long Bow")
SKILLS = [
    skill("PARAMEDICS", alias="Paramedics", characteristic="INT", name="Field Medic"),
    skill("STEALTH", alias="Stealth", characteristic="DEX"),
    skill("PROFESSIONAL_SKILL", alias="PS", input="Cook"),
]


def talent(xmlid, levels=0, **attributes):
    return tag("TALENT", xmlid=xmlid, levels=levels, **attributes)


@pytest.mark.parametrize(
    ("item", "fields"),
    [
        (
            skill("PENALTY_SKILL_LEVELS", 2, option_alias="with Bows", input="Range Modifier"),
            {
                "kind": "penalty_levels",
                "levels": 2,
                "offsets": "range_modifier",
                "covers": "long_bow",
            },
        ),
        (
            skill("PENALTY_SKILL_LEVELS", 1, optionid="ALL", input="Hit Location modifiers"),
            {"offsets": "hit_location", "covers": ""},
        ),
        (skill("SKILL_LEVELS", 1, option_alias="with PS Cook"), {"covers": "ps_cook"}),
        (skill("SKILL_LEVELS", 1, optionid="AGILITY"), {"covers": "stealth"}),
        (skill("SKILL_LEVELS", 1, option_alias="with EGO Rolls"), {"covers": "ego"}),
        (skill("SKILL_LEVELS", 1, optionid="OVERALL"), {"covers": "", "on": False}),
        (skill("STEALTH", 2, alias="Stealth", levelsonly="Yes"), {"covers": "stealth"}),
        (skill("DEFENSE_MANEUVER", optionid="FOUR"), {"kind": "defense_maneuver", "levels": 4}),
        (skill("RAPID_ATTACK_HTH"), {"kind": "rapid_attack", "covers": "hand_to_hand"}),
        (skill("RAPID_ATTACK_RANGED"), {"covers": "ranged"}),
        (
            talent("LIGHTNING_REFLEXES_SINGLE", 4, input="Long Bow"),
            {"kind": "lightning_reflexes", "levels": 4, "covers": "long_bow"},
        ),
        (
            talent("DEADLYBLOW", 2, optionid="ANY", option_alias="any HTH weapon"),
            {"kind": "deadly_blow", "levels": 2, "covers": "hand_to_hand"},
        ),
        (talent("WEAPON_MASTER", 1, option_alias="Bows"), {"covers": "long_bow"}),
        (power("LUCK", 3), {"kind": "luck", "dice": "3d6"}),
        (power("DETECT", 2, adder("SENSE", 2)), {"bonus": 2, "half_phase": False}),
        (power("TELESCOPIC", 6, optionid="SIGHTGROUP"), {"kind": "detect", "telescopic": 6}),
    ],
)
def test_a_talent_becomes_a_power(item, fields):
    has(powers_of(sheet(BOW, skills=[*SKILLS, item]))[-1], **fields)


def test_sixth_editions_rapid_attack_covers_both_ranges_unless_it_is_limited():
    skills = [skill("RAPID_ATTACK_HTH"), skill("RAPID_ATTACK_HTH", 0, mod("RANGEDONLY", -1))]
    covers = [each["covers"] for each in powers_of(sheet(skills=skills, template=SIXTH))]
    assert covers == ["", "ranged"]


def test_a_tool_adds_to_a_skill_that_the_rules_find_whatever_its_label():
    bag = skill("SKILL_LEVELS", 2, option_alias="Paramedics", name="Bag")
    [line] = fight(sheet(skills=SKILLS, equipment=[bag]), {"do": "check", "with": "paramedics"})
    assert line["result"]["needs"] == 13


def test_levels_that_name_nothing_are_kept_and_cover_nothing():
    levels = skill("PENALTY_SKILL_LEVELS", 8, option_alias="Slings", input="Hit Location")
    found = imported(BOW, levels)
    assert not found.facts["powers"][-1].automated
    assert said(found.as_text, "say what it covers")
    assert strike(found.sheet, "long_bow", location="head")["needs"] == 3


def test_disadvantages_that_are_rolled():
    rage = adder("CHANCETOGO", optionid="8-"), adder("CHANCETORECOVER", option_alias="recover 14-")
    rows = [
        tag("DISAD", xmlid="UNLUCK", levels=2),
        tag("DISAD", adder("DICE", optionid="3D6"), xmlid="SUSCEPTIBILITY"),
        tag("DISAD", *rage, xmlid="ENRAGED"),
    ]
    unluck, susceptibility, enraged = powers_of(sheet(disadvantages=rows))
    has(unluck, kind="unluck", dice="2d6")
    has(susceptibility, kind="susceptibility", dice="3d6")
    has(enraged, go=8, recover=14)


def test_a_maneuver_may_end_a_full_move_or_follow_another():
    arts = [maneuver("Leap", "Dodge, Abort; FMove"), maneuver("Hit", "Strike, Must Follow Block")]
    leap, counter = sheet(martialarts=arts)["maneuvers"]
    has(leap, effect="dodge", full_move=True)
    has(counter, effect="strike", follows="block")
