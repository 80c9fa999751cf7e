"""Imported defenses play as they were bought."""

from tests.importers.hdc.test_machines import reported
from tests.importers.hdc_files import adder, has, imported, mod, power, powers_of
from tests.rules.tables import Table


def hit_by(attack, sheet):
    """Returns the damage taken and the target, after a hit whose dice all show 4."""
    tokens = [
        {"id": "foe", "at": [0, 0], "sheet": {"dex": 60, "powers": [attack]}},
        {"id": "hero", "at": [2, 0], "sheet": sheet | {"kb_resistance": 99}},
    ]
    table = Table({"tokens": tokens}, lambda _: 3, "hero5")
    result = table.send(None, {"do": "attack", "by": "foe", "target": "hero", "with": attack["id"]})
    return result["taken"], table.fight.tokens["hero"]


def blast(dice, **modifiers):
    return {"id": "blast", "kind": "normal", "dice": dice, "ranged": True, "modifiers": modifiers}


def test_combat_luck_is_hardened():
    sheet = reported("combat-luck-hardened.hdc").sheet
    taken, _ = hit_by(blast("4d6", armor_piercing=True), sheet | {"pd": 2})
    assert taken["stun"] == 16 - 3 - 1


def test_an_automaton_takes_no_stun():
    taken, hero = hit_by(blast("6d6"), reported("automaton.hdc").sheet)
    assert taken["stun"] == 0
    assert not hero.helpless


def test_life_support_stops_the_nnd_that_names_it():
    nnd = mod("NND", 1, comments="Life Support: Self-Contained Breathing")
    [gas] = imported(power("ENERGYBLAST", 4, nnd, name="Gas")).sheet["powers"]
    for hazard, stun in (("SELFCONTAINEDBREATHING", 0), ("INTENSEHEAT", 16)):
        sheet = imported(power("LIFESUPPORT", 0, adder(hazard, 10))).sheet
        assert hit_by(gas, sheet)[0]["stun"] == stun


def test_missile_deflection_keeps_what_it_can_deflect_as_a_condition():
    found = imported(power("MISSILEDEFLECTION", 0, adder("REFLECTION", 20), optionid="THROWN"))
    has(powers_of(found.sheet)[0], reflection=True, only="against thrown objects")
    assert not found.as_text


def test_sectional_defenses_give_the_locations():
    vest = mod("SECTIONAL_DEFENSES", -2, option_alias="Short Vest (Protects Locations 12-13")
    found = imported(power("ARMOR", 4, vest, pdlevels=2, edlevels=2))
    has(powers_of(found.sheet)[0], locations="12-13")
    assert not found.as_text
