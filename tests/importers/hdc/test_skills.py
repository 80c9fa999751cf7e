"""Martial arts, skills and levels."""

import pytest

from tests.importers.hdc_files import (
    SIXTH,
    adder,
    has,
    imported,
    maneuver,
    mod,
    power,
    said,
    sheet,
    skill,
    strike,
    tag,
)

STRIKE = maneuver("Chop", "[NORMALDC] Strike", 2, ocv="+0", dcv="+2")
SWORD = power("HKA", 2, mod("REALWEAPON", -0.25), name="Old Long Sword")


@pytest.mark.parametrize(
    ("effect", "dc", "fields"),
    [
        ("[NORMALDC] Strike", 4, {"effect": "strike", "dc": 4, "dice": ""}),
        ("[NNDDC]", 5, {"kind": "nnd", "dice": "2½d6", "dc": 0}),
        ("[KILLINGDC]", 4, {"kind": "killing", "dice": "½d6"}),
        ("Block, Abort", 0, {"effect": "block"}),
        ("Dodge, Affects All Attacks, Abort", 0, {"effect": "dodge"}),
        ("Disarm; [STRDC] to Disarm", 2, {"effect": "disarm", "strength": 10}),
        ("Grab Two Limbs, [STRDC] for holding on", 2, {"effect": "grab", "strength": 10}),
        ("Grab One Limb; [NNDDC]", 4, {"effect": "grab", "kind": "nnd", "dice": "2d6"}),
        ("[STRDC] vs. Grabs", 3, {"effect": "escape", "strength": 15}),
        ("[NORMALDC] +v/5, Target Falls", 0, {"velocity": 5, "falls": "target", "moving": None}),
        ("[NORMALDC] Strike; You Fall, Target Falls", 0, {"falls": "both"}),
    ],
)
def test_a_maneuvers_effect(effect, dc, fields):
    found = imported(martialarts=[maneuver("Move", effect, dc, ocv="--", dcv="-2")])
    has(found.sheet["maneuvers"][0], ocv=0, dcv=-2, **fields)
    assert not found.as_text


def test_what_a_maneuver_cannot_do_is_told():
    found = imported(
        martialarts=[
            maneuver("Crush", "[NORMALDC] Crush, Requires Both Hands", 4),
            maneuver("Poke", "[FLASHDC]", 4),
            maneuver("Shove", "[STRDC] to Shove", 3),
        ]
    )
    assert [(each["id"], each["effect"]) for each in found.sheet["maneuvers"]] == [
        ("crush", "strike")
    ]
    assert [each["name"] for each in found.sheet["talents"]] == ["Crush", "Poke", "Shove"]
    assert said(found.as_text, "Crush", "requires both hands")


def test_sixth_edition_counts_killing_classes_whole():
    written = sheet(martialarts=[maneuver("Rend", "[KILLINGDC]", 2)], template=SIXTH)
    assert written["maneuvers"][0]["dice"] == "½d6"


def test_every_extra_class_adds_and_ranged_ones_only_at_range():
    shot = maneuver("Shot", "Strike, [WEAPONDC]", 2, category="Ranged")
    extras = tag("EXTRADC", levels=1), tag("EXTRADC", levels=2), tag("RANGEDDC", levels=1)
    gun = power("ENERGYBLAST", 6, mod("FOCUS", -1, optionid="OAF"), name="Gun")
    written = sheet(gun, martialarts=[STRIKE, shot, *extras], stats={"str": 10})
    assert strike(written, maneuver="chop")["dice"] == "9d6"
    assert strike(written, maneuver="shot", power="gun")["dice"] == "9d6"


def test_a_weapon_takes_a_weapon_element_and_uses_the_weapon_effect():
    assert sheet(SWORD, martialarts=[STRIKE])["weapon_elements"] == []
    cut = maneuver("Cut", "[KILLINGDC]", 4, useweapon="Yes", weaponeffect="[WEAPONKILLINGDC]")
    written = sheet(SWORD, martialarts=[cut, tag("WEAPON_ELEMENT", adder("BLADES", 1))])
    assert strike(written, maneuver="cut", power="old_long_sword")["dice"] == "3d6+1"


def test_a_maneuver_does_not_replace_a_standard_one():
    dodge = maneuver("Dodge", "Dodge, Abort", display="Martial Dodge")
    has(sheet(martialarts=[dodge])["maneuvers"][0], id="martial_dodge", name="Dodge")


def test_skills_have_their_rolls():
    written = sheet(
        tag("DEX", levels=5),
        stats={"dex": 8},
        skills=[
            skill("STEALTH", 2, alias="Stealth", characteristic="DEX"),
            skill("BREAKFALL", characteristic="DEX"),
            skill("KNOWLEDGE_SKILL", 1, alias="KS", input="Chess", characteristic="GENERAL"),
            skill("KNOWLEDGE_SKILL", alias="KS", name="chess", characteristic="GENERAL"),
            skill("TACTICS", characteristic="INT", familiarity="Yes"),
            skill("CUSTOMSKILL", alias="Whistling", roll=13),
            tag("CLIMBING", characteristic="DEX", proficiency="Yes"),
            skill("LANGUAGES", alias="Language", input="Thai"),
        ],
    )
    rolls = {"Stealth": 16, "KS: Chess": 12, "KS: chess (2)": 11, "Tactics": 8}
    has(written, breakfall=14, skills=rolls | {"Whistling": 13, "Climbing": 10})
    assert [each["name"] for each in written["talents"]] == ["Dex", "Language (Thai)"]


@pytest.mark.parametrize(
    ("option", "words", "scopes"),
    [
        ("ALL", "", ["all"]),
        ("HTH", "", ["hand_to_hand"]),
        ("RANGED", "", ["ranged"]),
        ("DCV", "", ["dcv"]),
        ("MARTIAL", "", ["chop"]),
        ("SINGLE", "with Long Swords", ["old_long_sword"]),
        ("TIGHT", "with Grab, Chop and Ray", ["grab", "chop", "ray"]),
        ("TIGHT", "with the Gadgets", ["ray", "death_ray"]),
        ("SINGLE", "with any single attack", ["none"]),
    ],
)
def test_levels_find_their_scope(option, words, scopes):
    found = imported(
        SWORD,
        tag("MULTIPOWER", id=1, basecost=60, name="Gadgets"),
        *(power("RKA", 1, name=name, parentid=1) for name in ("Ray", "Death Ray")),
        martialarts=[STRIKE],
        skills=[skill("COMBAT_LEVELS", 2, optionid=option, option_alias=words)],
    )
    rows = [(row["count"], [row["scope"], *row["also"]]) for row in found.sheet["levels"]]
    assert rows == ([(2, scopes)] if scopes else [])
    assert said(found.as_text, "names no attack") == (scopes == ["none"])


def test_the_report_names_what_levels_cover():
    bought = {"ALL": "", "DCV": "", "SINGLE": "with Death Ray"}
    levels = [skill("COMBAT_LEVELS", 1, optionid=key, option_alias=bought[key]) for key in bought]
    found = imported(power("RKA", 1, name="Death Ray"), skills=levels)
    for covered in ("all combat", "DCV", "Death Ray"):
        assert said(found.automated, f"1 level with {covered}.")


def test_a_level_in_a_compound_power_is_for_its_attack():
    parts = power("RKA", 2), skill("COMBAT_LEVELS", 1, optionid="SINGLE", name="Sights")
    written = sheet(power("COMPOUNDPOWER", 0, *parts, name="Rifle"))
    [row] = written["levels"]
    has(row, count=1, scope="rifle", also=[])


def test_lightning_reflexes_count_only_for_all_actions():
    talents = [
        tag("TALENT", xmlid="LIGHTNING_REFLEXES_ALL", levels=3),
        tag("TALENT", xmlid="LIGHTNING_REFLEXES_ALL", levels=5, optionid="SINGLE"),
        tag("TALENT", xmlid="LIGHTNING_REFLEXES_SINGLE", levels=7),
    ]
    assert sheet(talents=talents)["lightning_reflexes"] == 3
