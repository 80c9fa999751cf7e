"""What a write-up says and costs, and what the report says was not understood."""

import json
import re

import pytest

from tests.importers.hdc_files import adder, imported, maneuver, mod, power, said, skill


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("Weapon [WEAPONDC] Strike", "Weapon +4 DC Strike"),
        ("[NORMALDC] Strike", "STR +4d6 Strike"),
        ("[NNDDC]", "2d6 NND"),
        ("[FLASHDC]", "Flash 4d6"),
        ("Disarm, [STRDC] to take weapon away", "+20 STR to take"),
        ("Shove [SOMETHINGNEW]", "Shove +4 DC"),
    ],
)
def test_a_maneuvers_write_up_and_report_have_no_placeholder(effect, words):
    found = imported(martialarts=[maneuver("Move", f"{effect}, Requires Both Hands", dc=4)])
    assert words in found.sheet["talents"][0]["text"]
    assert not re.search(r"\[[a-z]+\]", json.dumps([found.sheet, found.as_text]), re.IGNORECASE)


def test_a_power_that_is_only_a_write_up_has_its_real_cost():
    drive = power("FTL", 0, mod("OIHID", -0.25), name="Drive", basecost=10)
    [row] = imported(drive).sheet["talents"]
    assert (row["name"], row["points"]) == ("Drive", 8)


@pytest.mark.parametrize(
    ("bought", "words"),
    [
        (power("ENERGYBLAST", 6, name="It", never_misses="Yes"), "the flag NEVER_MISSES"),
        (power("ENERGYBLAST", 6, mod("BEAM", -0.25, twice="Yes"), name="It"), "the flag TWICE"),
        (power("ENERGYBLAST", 6, name="It", multiplier="2.0"), "MULTIPLIER of 2.0"),
        (power("ENERGYBLAST", 6, adder("ODD", 5, alias="Bounces"), name="It"), "Bounces"),
        (
            skill("STEALTH", 0, adder("ODD", alias="Urban"), name="It", characteristic="DEX"),
            "Urban",
        ),
    ],
)
def test_a_flag_or_an_adder_that_is_not_understood_is_named_once(bought, words):
    assert sum(said([line], "It", words) for line in imported(bought).as_text) == 1


def test_flags_that_are_applied_or_change_nothing_are_not_named():
    flags = {"usestandardeffect": "Yes", "show_active_cost": "Yes", "multiplier": "1.0"}
    assert imported(power("ENERGYBLAST", 6, never_misses="No", **flags)).as_text == []
