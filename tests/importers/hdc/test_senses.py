"""Senses, and the powers that name sense groups, are imported with their groups."""

import pytest

from tests.importers.hdc_files import adder, has, imported, mod, power, powers_of

LAMP = (mod("ONLYTOCREATELIGHT", -1), mod("NORANGE", -0.5))
CASES = [
    (power("RADAR", BASECOST=15), {"kind": "sense", "group": "radio", "targeting": True}),
    (power("RADAR", BASECOST=15, GROUP="MENTALGROUP"), {"group": "mental"}),
    (power("NIGHTVISION", BASECOST=5), {"kind": "sense", "nightvision": True}),
    (power("COMBAT_SENSE", BASECOST=15), {"group": "unusual", "targeting": True, "reach": 1}),
    (power("ENHANCEDPERCEPTION", 2, OPTIONID="HEARINGGROUP"), {"group": "hearing", "bonus": 2}),
    (
        power("FLASH", 4, adder("RADIOGROUP"), OPTIONID="HEARINGGROUP"),
        {"kind": "flash", "groups": ("hearing", "radio")},
    ),
    (
        power("INVISIBILITY", 0, adder("NOFRINGE"), adder("HEARINGGROUP"), OPTIONID="SIGHTGROUP"),
        {"groups": ("sight", "hearing"), "no_fringe": True},
    ),
    (
        power("DARKNESS", 3, OPTIONID="HEARINGGROUP"),
        {"kind": "darkness", "radius": 3, "groups": ("hearing",)},
    ),
    (
        power("IMAGES", 0, mod("INCREASEDRADIUS", LEVELS=2), OPTIONID="SIGHTGROUP"),
        {"kind": "images", "radius": 4},
    ),
    (
        power("IMAGES", 0, *LAMP, mod("INCREASEDRADIUS", LEVELS=2), OPTIONID="SIGHTGROUP"),
        {"kind": "light", "radius": 4},
    ),
    (power("CLAIRSENTIENCE", OPTIONID="SIGHTGROUP", BASECOST=20), {"kind": "clairsentience"}),
    (
        power("CHANGEENVIRONMENT", 3, adder("OCVDCV", LEVELS=2, OPTIONID="OCV")),
        {"kind": "change_environment", "radius": 4, "changes": {"ocv": -2}},
    ),
]


@pytest.mark.parametrize(("written", "fields"), CASES, ids=range(len(CASES)))
def test_a_power_is_imported_with_its_groups(written, fields):
    found = imported(written)
    has(powers_of(found.sheet)[0], **fields)
    assert not found.as_text


def test_a_group_with_no_rule_is_left_to_the_gm():
    found = imported(power("INVISIBILITY", OPTIONID="MYSTICGROUP"))
    assert "no rule for the sense" in found.as_text[0]


@pytest.mark.parametrize(
    ("option", "unapplied"),
    [("INOBVIOUSINVISIBLEONE", ()), ("OBVIOUSINOBVIOUSONE", ("INVISIBLE",))],
)
def test_only_an_invisible_effect_hides_its_user(option, unapplied):
    found = imported(power("ENERGYBLAST", 6, mod("INVISIBLE", OPTIONID=option)))
    assert found.facts["powers"][0].unapplied == unapplied


def test_a_light_with_range_is_carried_and_the_report_says_so():
    found = imported(power("IMAGES", 0, LAMP[0], OPTIONID="SIGHTGROUP"))
    has(powers_of(found.sheet)[0], kind="light", radius=1)
    assert "its range, as it is carried" in found.as_text[0]
