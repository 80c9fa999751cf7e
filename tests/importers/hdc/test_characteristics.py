"""Characteristics, movement and defenses."""

import pytest

from hexfall_rules.hero.powers.defense_power import ResistantDefense
from hexfall_rules.hero.powers.effects.armor import Armor
from hexfall_rules.hero.powers.effects.damage_reduction import DamageReduction
from hexfall_rules.hero.powers.effects.force_field import ForceField
from hexfall_rules.hero.powers.effects.force_wall import ForceWall
from tests.importers.hdc_files import (
    SIXTH,
    adder,
    fight,
    has,
    imported,
    mod,
    power,
    powers_of,
    said,
    sheet,
    tag,
)
from tests.rules.tables import Table

MULTIPOWER = tag("MULTIPOWER", id=1, basecost=40, name="Suit")


def armor(pd, ed, *inside, xmlid="ARMOR", **attributes):
    return power(xmlid, pd + ed, *inside, pdlevels=pd, edlevels=ed, **attributes)


def test_figured_characteristics_round_each_term_alone_and_can_be_sold_back():
    written = sheet(stats={"str": 3, "con": 3, "dex": 19, "spd": 1, "end": -6, "running": -1})
    has(written, pd=3, ed=3, spd=4, rec=6, end=20, stun=24, running=5, leaping=3, from_powers={})


def test_a_value_that_a_sheet_cannot_hold_is_told():
    found = imported(stats={"str": -15, "spd": 12})
    has(found.sheet, str=0, spd=12)
    has(found.facts["characteristics"], str=-5, spd=14)
    assert said(found.notes, "STR comes to -5")


def test_a_primary_bought_as_a_power_feeds_the_figured_ones():
    found = imported(tag("STR", levels=20), tag("SPD", levels=2), stats={"str": 5})
    has(found.facts["characteristics"], str=15, pd=3, spd=2)
    has(found.facts["with_powers"], str=35, pd=7, spd=4)
    gains = {"str": 20, "pd": 4, "spd": 2, "rec": 4, "stun": 10, "leaping": 4}
    has(found.sheet, str=35, stun=33, from_powers=gains)


def test_no_figured_characteristics():
    has(sheet(tag("CON", mod("NOFIGURED", -0.5), levels=10)), con=20, ed=2, end=20)


@pytest.mark.parametrize("how", [{"affects_total": "No"}, {"parentid": 1}])
def test_a_characteristic_that_is_not_always_there_is_switched(how):
    found = imported(MULTIPOWER, tag("STR", levels=20, name="Surge", **how))
    assert found.sheet["str"] == found.facts["with_powers"]["str"] == 10
    assert said(found.automated, "Surge", "switched on")


def test_sixth_edition_has_fixed_bases_its_own_cvs_and_metres():
    found = imported(
        power("FLIGHT", 21),
        power("KBRESISTANCE", 8),
        power("MENTALDEFENSE", 5),
        tag("DCV", levels=1),
        stats={"str": 30, "dex": 20, "ocv": 2, "running": 4},
        template=SIXTH,
    )
    has(found.sheet, pd=2, spd=2, stun=20, ocv=5, dcv=4, omcv=3, special_defenses={"mental": 5})
    has(found.sheet, running=16, swimming=4, leaping=4, flight=21, kb_resistance=8)
    assert "com" not in found.facts["characteristics"]


def test_a_vehicle_gets_str_and_body_from_its_size():
    stats = {"size": 4, "str": 5, "body": 0, "def": 3}
    found = imported(stats=stats, template="builtIn.Vehicle.hdt")
    assert found.facts["characteristics"] == {"str": 35, "body": 14}
    has(found.sheet, nature="vehicle", pd=5, rpd=5, red=5, kb_resistance=4, leaping=0)
    assert said(found.notes, "vehicle")


def test_a_base_does_not_move():
    written = sheet(stats={"body": 3, "def": 6, "basesize": 9}, template="builtIn.Base.hdt")
    has(written, nature="base", body=5, rpd=8, running=0)


def test_movement():
    found = imported(
        tag("RUNNING", levels=4),
        power("FLIGHT", 10, adder("IMPROVEDNONCOMBAT", levels=2)),
        power("FLIGHT", 3, mod("MEGASCALE", levels=1), name="Orbit"),
        power("TELEPORTATION", 7),
        power("SWINGING", 20),
    )
    has(found.sheet, running=10, flight=10, teleportation=7, noncombat_multiple=8)
    assert [(each["name"], each["kind"], each.get("end")) for each in found.sheet["powers"]] == [
        ("Orbit", "other", 1),
        ("Swinging", "swinging", None),
    ]


def test_armor_adds_and_damage_resistance_only_converts():
    found = imported(
        armor(6, 4),
        armor(3, 30, xmlid="DAMAGERESISTANCE"),
        talents=[power("COMBAT_LUCK", 2)],
        stats={"pd": 3},
    )
    has(found.sheet, pd=11, rpd=9, ed=6, red=6, from_powers={"pd": 6, "ed": 4})
    has(powers_of(found.sheet, Armor)[0], rpd=6, red=6, hardened=True)
    has(found.facts["with_powers"], pd=5, ed=2)


def test_defenses_that_are_not_always_there_start_off_and_can_be_switched_on():
    written = sheet(
        armor(10, 11, xmlid="FORCEFIELD", name="Field"),
        MULTIPOWER,
        armor(5, 5, name="Plates", parentid=1),
        talents=[tag("TALENT", xmlid="COMBAT_LUCK", levels=1, name="Luck", affects_total="No")],
    )
    has(written, pd=2, rpd=0)
    assert [
        (f["id"], f["rpd"], f["red"], f["end"]) for f in powers_of(written, ResistantDefense)
    ] == [
        ("field", 10, 11, 2),
        ("plates", 5, 5, 0),
        ("luck", 3, 3, 0),
    ]
    [line] = fight(written, {"do": "power", "with": "luck"})
    assert list(line["tokens"]["hero"]["on"]) == ["luck"]


def test_resistant_protection_is_armor_unless_it_costs_end():
    always = armor(6, 6, xmlid="FORCEFIELD", mdlevels=4)
    tiring = armor(10, 10, mod("COSTSEND", -0.5), xmlid="FORCEFIELD")
    written = sheet(always, tiring, tag("PD", mod("RESISTANT", 0.5), levels=3), template=SIXTH)
    has(written, pd=11, rpd=9, red=6, special_defenses={"mental": 4})
    has(powers_of(written, ForceField)[0], rpd=10, end=3)


def test_pieces_of_armor_do_not_add_up():
    coat, cap = (tag("NOTES", f"(Locations {where})") for where in ("9-13", "3-5, 16"))
    found = imported(equipment=[armor(5, 5, coat), armor(8, 8, cap, name="Cap")])
    assert [each["locations"] for each in powers_of(found.sheet, Armor)] == ["9-13", "3-5, 16"]
    assert armor_of(found.sheet) == (7, 5)


def armor_of(written):
    table = Table({"tokens": [{"id": "hero", "at": [0, 0], "sheet": written}]}, None, "hero5")
    return table.fight.tokens["hero"].armor("pd")


def test_each_armor_has_its_own_hardened_and_ablative():
    hard = armor(5, 5, mod("HARDENED", levels=2))
    found = imported(hard, armor(20, 0, mod("ABLATIVE", -0.5, optionid="BODYONLY")))
    rows = powers_of(found.sheet, Armor)
    assert [(r["hardened"], r["ablative_to_body"]) for r in rows] == [(2, False), (False, True)]
    assert armor_of(found.sheet) == (27, 25)
    assert not found.as_text


def test_a_force_wall():
    found = imported(armor(10, 6, xmlid="FORCEWALL", lengthlevels=4))
    has(powers_of(found.sheet, ForceWall)[0], **{"def": 10, "end": 5})
    assert said(found.as_text, "10 PD and 6 ED")


def test_other_defenses():
    found = imported(
        power("DAMAGEREDUCTION", optionid="LVL50RESISTANT", input="Physical"),
        power("DAMAGEREDUCTION", option="LVL25NORMAL", input="Energy"),
        power("MENTALDEFENSE", 5),
        power("MENTALDEFENSE", 2),
        power("POWERDEFENSE", 4),
        power("FLASHDEFENSE", 6, optionid="SIGHTGROUP"),
        power("FLASHDEFENSE", 9, optionid="HEARINGGROUP"),
        power("KBRESISTANCE", 3),
        stats={"ego": 8},
    )
    special = {"mental": 11, "power": 4, "flash": 6, "flash_hearing": 9}
    has(found.sheet, kb_resistance=3)
    has(found.sheet, special_defenses=special)
    rows = powers_of(found.sheet, DamageReduction)
    reductions = [(row["vs"], row["percent"], row["resistant"]) for row in rows]
    assert reductions == [("pd", 50, True), ("ed", 25, False)]
    assert not said(found.as_text, "Physical")


@pytest.mark.parametrize(
    ("cause", "multiplier", "rows"),
    [
        ("Fire/Heat attacks", "", [("fire", 1.5, "stun")]),
        ("Cold", "1 1/2 x BODY", [("ice", 1.5, "body")]),
        ("Physical or Magic", "2 x STUN", [("pd", 2, "stun"), ("magic", 2, "stun")]),
    ],
)
def test_vulnerabilities(cause, multiplier, rows):
    inside = adder("ATTACK", 10), mod("MULTIPLIER", int(rows[0][1] == 2), option_alias=multiplier)
    written = sheet(disadvantages=[tag("DISAD", *inside, xmlid="VULNERABILITY", input=cause)])
    assert [tuple(each.values()) for each in written["vulnerabilities"]] == rows
    assert written["disadvantages"][0]["points"] == 10 * int(rows[0][1])
