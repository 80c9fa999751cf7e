"""Characteristics, moves and defenses whose modifiers need more than a total on the sheet."""

import pytest

from hexfall.importers.characters import read_character
from tests.importers.hdc_files import (
    SIXTH,
    adder,
    attacks_of,
    document,
    fight,
    has,
    imported,
    mod,
    power,
    powers_of,
    sheet,
    skill,
    strike,
    tag,
)

NO_END = mod("REDUCEDEND", 0.5, optionid="ZERO")
RESERVE = power("ENDURANCERESERVE", 50, power("ENDURANCERESERVEREC", 5), name="Cell")
PUNCH = {"do": "attack", "target": "foe"}


def end_of_a_punch(written):
    before, after = fight(written, {"do": "measure", "target": "foe"}, PUNCH)
    return before["tokens"]["hero"]["end"] - after["tokens"]["hero"]["end"]


def test_str_pays_end_by_its_modifiers():
    assert end_of_a_punch(sheet(power("STR", 40))) == 5
    assert end_of_a_punch(sheet(power("STR", 40, NO_END))) == 1
    assert end_of_a_punch(sheet(power("STR", 40, NO_END, add_modifiers_to_base="Yes"))) == 0
    assert end_of_a_punch(sheet(power("STR", 40, mod("INCREASEDEND", -0.5, optionid="2X")))) == 9
    naked = power("NAKEDMODIFIER", 30, NO_END, input="up to 30 STR")
    assert end_of_a_punch(sheet(naked, stats={"str": 40})) == 2


def test_natural_str_can_have_reduced_end():
    strength = tag("STR", NO_END, levels=40, add_modifiers_to_base="Yes")
    text = document().replace("<CHARACTERISTICS>", f"<CHARACTERISTICS>{strength}")
    assert end_of_a_punch(read_character(text.encode()).sheet) == 0


def test_str_and_flight_draw_on_a_reserve():
    written = sheet(
        power("STR", 30, use_end_reserve="Yes"), power("FLIGHT", 10, use_end_reserve="Yes"), RESERVE
    )
    assert [(each["affects"], each["reserve"]) for each in powers_of(written)[1:]] == [
        ("str", "cell"),
        ("flight", "cell"),
    ]
    assert fight(written, PUNCH)[0]["tokens"]["hero"]["reserves"] == {"cell": 47}


def test_a_characteristic_with_a_condition_counts_until_the_gm_says_otherwise():
    only = mod("OIHID", -0.25, alias="Only In Heroic Identity")
    found = imported(
        power("STR", 40, only, name="Might"),
        power("DEX", 10, only),
        power("DAMAGERESISTANCE", 10, pdlevels=10),
        skills=[skill("ACROBATICS", characteristic="DEX", alias="Acrobatics")],
    )
    has(found.facts["with_powers"], str=50, dex=20, pd=10)
    has(found.sheet, str=10, rpd=10, skills={"Acrobatics": 13})
    assert strike(found.sheet)["dice"] == "10d6"
    assert strike(found.sheet, unmet=["might"])["dice"] == "2d6"


def test_hardened_pd_leaves_the_rest_of_the_sheet_soft():
    written = sheet(power("PD", 10, mod("HARDENED", levels=1)))
    has(written, pd=2, hardened=False)
    has(powers_of(written)[0], affects="pd", levels=10, hardened=True, on=True)


def test_a_force_field_keeps_its_special_defenses():
    written = sheet(power("FORCEFIELD", 20, pdlevels=5, edlevels=5, mdlevels=6, powdlevels=4))
    has(powers_of(written)[0], mental_defense=6, power_defense=4, adders=0, end=2)


def test_a_constant_surface_area_is_a_damage_shield():
    modifiers = (mod("AOE", levels=1, optionid="SURFACE"), mod("CONTINUOUS", 0.5))
    found = imported(power("ENERGYBLAST", 8, *modifiers, mod("NORANGE", -0.5)), template=SIXTH)
    has(attacks_of(found.sheet)[0], damage_shield=True, area=None, end=7)
    assert not found.facts["powers"][0].unapplied


@pytest.mark.parametrize(("option", "levels", "size"), [("NORMAL", 3, 12), ("CONE", 2, 8)])
def test_an_explosion_fades_as_slowly_as_it_was_bought_to(option, levels, size):
    explosion = mod("EXPLOSION", 0.5, optionid=option, levels=levels)
    [attack] = attacks_of(sheet(power("ENERGYBLAST", 4, explosion)))
    has(attack["area"], explosion=True, **{"cone" if option == "CONE" else "radius": size})


def test_an_adjustment_reads_a_name_or_a_special_effect():
    has(attacks_of(sheet(power("DRAIN", 2, input="Strength")))[0], affects="str")
    any_one = mod("VARIABLEEFFECT", 0.25, optionid="ONE")
    [drain] = attacks_of(sheet(power("DRAIN", 2, any_one, input="Fire")))
    has(drain, affects="power", only="against Fire")
    [dispel] = attacks_of(sheet(power("DISPEL", 10, input="Magic")))
    has(dispel, kind="dispel", against="", only="against Magic")


def test_a_killing_attack_that_becomes_an_nnd_is_not_claimed_as_whole():
    avad = mod("AVAD", 1, adder("NND", -0.5), input="Power Defense")
    [listed] = imported(power("RKA", 2, avad), template=SIXTH).facts["powers"]
    assert listed.unapplied == ("AVAD",)


def test_an_nnd_can_name_a_force_field():
    nnd = mod("NND", 1, comments="defense is a Force Field")
    has(attacks_of(sheet(power("ENERGYBLAST", 4, nnd)))[0], kind="nnd", vs="force_field")


def test_more_knockback_and_other_ranges_are_applied():
    more = mod("DOUBLEKB", 0.5, optionid="ONEANDAHALFTIMES")
    blast = power("ENERGYBLAST", 4, more, mod("INCREASEDMAXRANGE", levels=2))
    first, second = attacks_of(sheet(blast, power("EGOATTACK", 2, mod("NORMALRANGE", -0.25))))
    has(first, more_knockback=True, double_knockback=False, increased_range=2, other=())
    has(second, normal_range=True, other=())
