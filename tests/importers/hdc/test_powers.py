"""Attacks, other powers, equipment and frameworks."""

import pytest

from tests.importers.hdc_files import (
    FIFTH,
    SIXTH,
    adder,
    attacks_of,
    fight,
    has,
    imported,
    mod,
    power,
    powers_of,
    said,
    sheet,
    strike,
    tag,
)

HALF_END = mod("REDUCEDEND", 0.25, optionid="HALFEND")
AUTOFIRE = mod("AUTOFIRE", 0.5, optionid="FIVE")


def attack(*written, **attributes):
    [row] = attacks_of(sheet(power(*written, **attributes)))
    return row


@pytest.mark.parametrize(
    ("xmlid", "input", "fields"),
    [
        ("ENERGYBLAST", "PD", {"kind": "normal", "vs": "pd", "ranged": True, "end": 2}),
        ("HANDTOHANDATTACK", "", {"kind": "normal", "adds_str": True, "ranged": False, "end": 2}),
        ("RKA", "ED", {"kind": "killing", "vs": "ed", "ranged": True, "end": 6}),
        ("HKA", "PD", {"kind": "killing", "adds_str": True, "end": 6}),
        ("EGOATTACK", "", {"kind": "ego", "end": 4}),
        ("ENTANGLE", "", {"kind": "entangle", "end": 4}),
        ("FLASH", "", {"kind": "flash", "end": 2}),
        ("DRAIN", "DEX", {"kind": "drain", "affects": "dex", "ranged": False, "end": 4}),
        ("AID", "Running", {"kind": "aid", "affects": "running", "end": 0}),
    ],
)
def test_each_kind_of_attack_arrives_and_can_be_made(xmlid, input, fields):
    written = sheet(power(xmlid, 4, input=input, name="It"))
    has(attacks_of(written)[0], dice="4d6", **fields)
    assert strike(written, power="it")["hit"]


@pytest.mark.parametrize(
    ("levels", "pips", "cost", "dice", "end"),
    [
        (1, "PLUSONEPIP", 5, "1d6+1", 2),
        (1, "MINUSONEPIP", 10, "2d6-1", 2),
        (0, "PLUSONEHALFDIE", 10, "½d6", 1),
        (0, "PLUSONEPIP", 5, "1", 1),
        (4, "GENERIC_OBJECT", -60, "4d6", 6),
    ],
)
def test_adders_to_the_dice(levels, pips, cost, dice, end):
    found = imported(power("RKA", levels, adder(pips, cost)))
    has(found.facts["attacks"][0], dice=dice, end=end)
    assert not found.as_text


@pytest.mark.parametrize(
    ("modifiers", "fields"),
    [
        ([mod("ARMORPIERCING", levels=1)], {"armor_piercing": True, "end": 7}),
        ([mod("PENETRATING")], {"penetrating": True, "end": 7}),
        ([mod("DOUBLEKB", 0.75, optionid="TWOTIMES")], {"double_knockback": True, "end": 9}),
        ([mod("NORANGEMODIFIER", 0.5)], {"no_range_modifier": True}),
        ([mod("BEAM", -0.25)], {"beam": True}),
        ([mod("NORANGE", -0.5)], {"ranged": False, "end": 5}),
        ([mod("AUTOFIRE", 0.25, option="THREE")], {"autofire": 3, "end": 6}),
        (
            [mod("AUTOFIRE", 0.5, adder("DOUBLE", levels=1, lvlcost=0.5, lvlval=1))],
            {"autofire": 10, "end": 10},
        ),
        ([HALF_END], {"end": 2}),
        ([HALF_END, AUTOFIRE], {"end": 3}),
        ([mod("REDUCEDEND", 0.5, optionid="ZERO")], {"end": 0}),
        ([mod("INCREASEDEND", -1, optionid="3X")], {"end": 15}),
        ([mod("CHARGES", -0.5, optionid="EIGHT", option_alias="7")], {"charges": 7, "end": 0}),
        ([mod("CHARGES", -1, option="FOUR"), mod("COSTSEND", -0.5)], {"charges": 4, "end": 5}),
        ([mod("ACTIVATIONROLL", -0.5, optionid="14", option_alias="14-")], {"activation": 14}),
        ([mod("REQUIRESASKILLROLL", -0.5, option_alias="11- roll")], {"activation": 11}),
        ([mod("FOCUS", -1, optionid="OAF")], {"weapon": True}),
        ([mod("STRMINIMUM", -0.5, optionid="6-14", option_alias="12")], {"str_minimum": 12}),
        ([tag("MODIFIER", alias="STR Min:  13", basecost=-0.5)], {"str_minimum": 13}),
        ([mod("NND", 1, comments="Power Defense")], {"kind": "nnd", "vs": "power", "end": 10}),
        ([mod("AVLD", 1.5, input="Sight Flash Defense")], {"kind": "avld", "vs": "flash"}),
        ([mod("AVAD", 1, adder("NND"), input="Mental Defense")], {"kind": "nnd", "vs": "mental"}),
        ([mod("EXPLOSION", 0.5, levels=1)], {"area": "explosion", "end": 7}),
    ],
)
def test_modifiers_that_are_automated(modifiers, fields):
    found = imported(power("ENERGYBLAST", 10, *modifiers, input="ED"))
    has(attacks_of(found.sheet)[0], **fields)
    assert not found.as_text


@pytest.mark.parametrize(
    ("template", "modifiers", "shape", "size", "end"),
    [
        (FIFTH, [mod("AOE", 0.5, optionid="HEX")], "radius", 1, 6),
        (FIFTH, [mod("AOE", 1, optionid="CONE")], "cone", 9, 8),
        (FIFTH, [mod("AOE", 1, optionid="LINE")], "line", 16, 8),
        (FIFTH, [mod("AOE", 1, optionid="RADIUS"), AUTOFIRE], "radius", 6, 10),
        (
            FIFTH,
            [mod("AOE", 1, adder("DOUBLEAREA", levels=2, lvlcost=0.25, lvlval=1), option="RADIUS")],
            "radius",
            16,
            10,
        ),
        (SIXTH, [mod("AOE", levels=8, optionid="RADIUS")], "radius", 8, 6),
        (SIXTH, [mod("AOE", levels=16, optionid="LINE")], "line", 16, 5),
    ],
)
def test_areas(template, modifiers, shape, size, end):
    [row] = attacks_of(sheet(power("ENERGYBLAST", 8, *modifiers), template=template))
    assert (row["area"][shape], row["end"]) == (size, end)


def test_active_points_count_a_modifiers_adders_and_round_halves_down():
    odd = mod("AUTOFIRE", 0.25, adder("ODDPOWER", 1), optionid="TWO")
    cancelled = mod("BOECV", 0.25, adder("RANGEMODSAPPLY", -0.5))
    assert "22 Active Points" in attack("ENERGYBLAST", 2, odd, cancelled)["text"]
    assert "35 Active Points" in attack("ENERGYBLAST", 4, HALF_END, mod("X", 0.5))["text"]
    assert "40 Active Points" in attack("ENERGYBLAST", 4, HALF_END, AUTOFIRE)["text"]


def test_a_modifier_that_is_not_automated_is_told_and_written_up():
    modifiers = (
        mod("GESTURES", -0.25, alias="Gestures"),
        mod("STICKY", 0.5, alias="Sticky"),
        mod("CHARGES", -1, adder("BOOSTABLE", 0.25, alias="Boostable"), option_alias="4"),
    )
    found = imported(
        power("RKA", 1, *modifiers, tag("NOTES", "Loud."), name="Gun", sfx="Fire/Heat")
    )
    assert found.as_text == ["Gun works, but the GM applies: Sticky; Boostable."]
    has(attacks_of(found.sheet)[0], effect="fire")
    assert said([attacks_of(found.sheet)[0]["text"]], "1d6", "Gestures", "Loud.")


def test_a_hand_attack_adds_to_str_and_its_modifier_is_no_second_attack():
    found = imported(power("HANDTOHANDATTACK", 3, mod("HANDTOHANDATTACK", -0.5), name="Club"))
    assert len(attacks_of(found.sheet)) == 1
    assert strike(found.sheet, power="club")["dice"] == "5d6"


def test_an_old_file_has_tags_for_xmlids_and_may_lack_levels():
    written = sheet(tag("RKA", adder("PLUSONEHALFDIE", 10), alias="Dart"), tag("DEX"))
    has(attacks_of(written)[0], name="Dart", dice="½d6")


@pytest.mark.parametrize(
    ("odd", "why"),
    [
        (power("ENERGYBLAST", "many", name="Odd"), '"many"'),
        (power("ENERGYBLAST", 5000, name="Odd"), "1000 dice"),
        (power("RKA", 1, mod("AUTOFIRE", 1, option_alias="640"), name="Odd"), "autofire"),
        (power("FLASH", 2, optionid="MYSTICGROUP", name="Odd"), "sense"),
        (power("DRAIN", 2, input="Fire powers", name="Odd"), "Fire powers"),
        (power("FROM_A_NEW_BOOK", name="Odd"), "no rule"),
    ],
)
def test_an_odd_power_is_kept_as_text_with_the_reason(odd, why):
    found = imported(odd, power("HKA", 1, name="Claws"))
    assert [each["name"] for each in attacks_of(found.sheet)] == ["Claws"]
    assert [each["name"] for each in found.sheet["powers"] + found.sheet["talents"]].count(
        "Odd"
    ) == 1
    assert said(found.as_text, "Odd", why)


def test_other_powers_can_be_used():
    written = sheet(
        power("DISPEL", 8, mod("INCREASEDEND", -0.5, optionid="2X")),
        power("INVISIBILITY", basecost=20, optionid="SIGHTGROUP"),
        power("DESOLIDIFICATION", basecost=40),
    )
    steps = ({"do": "power", "with": each["id"]} for each in written["powers"])
    luck, _, last = fight(written, *steps)
    assert luck["result"]["dice"] == "8d6"
    assert [each["end"] for each in powers_of(written)] == [4, 2, 4]
    assert {"invisible", "desolid"} <= set(last["tokens"]["hero"]["conditions"])


def test_only_carried_equipment_is_ready():
    axe = power("HKA", 1, name="Axe", carried="Yes", weight=4.409)
    chest = tag("LIST", id=1, alias="At home", carried="No")
    written = sheet(equipment=[axe, chest, power("RKA", 1, name="Bow", parentid=1)])
    assert [(each["name"], each["weapon"]) for each in attacks_of(written)] == [("Axe", True)]
    assert [each["name"] for each in written["equipment"]] == ["Axe", "Bow"]
    assert "2 kg" in written["equipment"][0]["text"]


def test_ids_come_from_names_and_never_clash():
    written = sheet(*(power("RKA", 1, name=name) for name in ("Gun", "Gun 2", "gun", "STR", "?")))
    assert [each["id"] for each in attacks_of(written)] == [
        "gun",
        "gun_2",
        "gun_3",
        "str_2",
        "power",
    ]


def test_slots_share_a_multipowers_reserve():
    written = sheet(
        tag("MULTIPOWER", mod("REDUCEDEND", 0.5, optionid="ZERO"), id=1, basecost=40),
        power("ENERGYBLAST", 8, name="Bolt", parentid=1),
        power("FORCEFIELD", 20, pdlevels=20, name="Shell", parentid=1),
        power("FLIGHT", 10, parentid=1),
        power("FLIGHT", 5, parentid=1),
    )
    has(written["frameworks"][0], reserve=40, slots={"bolt": 40, "shell": 20, "flight": 20})
    assert (written["flight"], attacks_of(written)[0]["end"]) == (10, 0)
    bolt = {"do": "attack", "target": "foe", "with": "bolt"}
    first, _, second = fight(written, bolt, {"do": "power", "with": "shell"}, bolt)
    assert first["ok"]
    assert "reserve of 40" in second["error"]


def test_only_a_flexible_slot_that_cannot_be_turned_down_is_reported():
    multipower = tag("MULTIPOWER", id=1, basecost=40)
    field = power("FORCEFIELD", 20, pdlevels=20, parentid=1, ultra_slot="No")
    flight = power("FLIGHT", 10, parentid=1, ultra_slot="No")
    assert not said(imported(multipower, field).as_text, "less than its full size")
    assert said(imported(multipower, flight).as_text, "less than its full size")


def test_a_pool_keeps_its_own_advantages_to_itself():
    pool = tag("VPP", mod("ZEROPHASE", 1), mod("X", 1, private="Yes"), id=1, levels=30)
    found = imported(pool, power("RKA", 2, parentid=1), power("RKA", 3, name="Big", parentid=1))
    has(found.sheet["frameworks"][0], kind="pool", reserve=30, slots={"rka": 30, "big": 30})
    assert attacks_of(found.sheet)[0]["end"] == 3
    assert said(found.as_text, "Big is 45 points")


def test_slots_inherit_charges_and_repeated_ids_find_the_nearest_group():
    found = imported(
        power("RKA", 1, name="Early", parentid=2),
        tag("MULTIPOWER", mod("CHARGES", -1, option_alias="4"), id=1, basecost=15, name="Bow"),
        power("RKA", 1, name="Arrow", id=1, parentid=1),
        power("RKA", 1, name="Bolt", parentid=1),
        tag("LIST", id=3, alias=" "),
        tag("ELEMENTAL_CONTROL", id=1, basecost=15),
        power("RKA", 2, name="Flame", parentid=1),
        tag("LIST", id=2, alias="Late"),
    )
    assert [each["charges"] for each in attacks_of(found.sheet)] == [4, 4, None, None]
    assert [(f["kind"], f["reserve"], [*f["slots"]]) for f in found.sheet["frameworks"]] == [
        ("multipower", 15, ["arrow", "bolt"]),
        ("elemental_control", None, ["flame"]),
        ("list", None, ["early"]),
    ]
    assert found.sheet["frameworks"][0]["modifiers"] == {"charges": 4}


def test_a_compound_power_in_a_list_keeps_its_parts_and_gets_modifiers_once():
    piercing = mod("ARMORPIERCING", levels=1)
    parts = power("HKA", 2, piercing), power("FLASH", 4, name="Glare"), tag("PD", levels=3)
    written = sheet(
        tag("LIST", piercing, id=1, alias="Relics"),
        power("COMPOUNDPOWER", 0, *parts, name="Sunblade", parentid=1),
    )
    assert [(a["name"], a["end"]) for a in attacks_of(written)] == [("Sunblade", 4), ("Glare", 3)]
    assert written["pd"] == 5
    assert [len(each["slots"]) for each in written["frameworks"]] == [3, 3]
