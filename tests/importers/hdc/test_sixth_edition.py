"""The powers and modifiers that only a 6th Edition file has."""

import pytest

from tests.importers.hdc_files import (
    SIXTH,
    adder,
    has,
    imported,
    mod,
    power,
    powers_of,
    sheet,
)


def only_power(*powers):
    found = imported(*powers, template=SIXTH)
    assert found.as_text == []
    [row] = powers_of(found.sheet)
    return row


def blast(*modifiers):
    return only_power(power("ENERGYBLAST", 8, *modifiers))


def test_a_barrier_has_its_size_and_body():
    levels = {"pdlevels": 4, "edlevels": 6, "bodylevels": 20, "lengthlevels": 7, "heightlevels": 2}
    row = only_power(power("FORCEWALL", 10, basecost=3, **levels))
    has(row, kind="barrier", pd=4, ed=6, body=20, length=8, height=3, adders=0, end=5)


def test_negation_deflection_and_reflection():
    classes = (
        adder(name, levels=n, lvlcost=5, lvlval=1) for name, n in (("PHYSICAL", 3), ("MENTAL", 1))
    )
    has(only_power(power("DAMAGENEGATION", 0, *classes)), pd=3, ed=0, mental=1, adders=0)
    has(only_power(power("MISSILEDEFLECTION", basecost=20)), kind="deflection", end=2)
    has(only_power(power("REFLECTION", 45)), kind="reflection", levels=45, end=3)


def test_flight_glides_or_has_a_turn_mode():
    has(only_power(power("FLIGHT", 21, mod("GLIDING", -1))), kind="gliding", levels=21, end=0)
    has(sheet(power("FLIGHT", 20, mod("TURNMODE", -0.25)), template=SIXTH), turn_mode=True)


def test_an_explosion_has_its_size():
    row = blast(mod("AOE", 0, adder("EXPLOSION", -0.5), levels=16, optionid="RADIUS"))
    has(row["area"], radius=16, explosion=True)


@pytest.mark.parametrize(
    ("option", "attack", "target"),
    [
        ("NONMENTALOMCVDMCV", "omcv", "dmcv"),
        ("NONMENTALDMCV", None, "dmcv"),
        ("NONMENTALOMCV", "omcv", None),
    ],
)
def test_alternate_combat_value(option, attack, target):
    has(blast(mod("ACV", 0.25, optionid=option)), attack_cv=attack, target_cv=target, end=5)


def test_damage_over_time_and_reduced_negation():
    count = adder("INCREMENTS", 0.5, optionid="3", option_alias="3")
    gap, once = adder("TIMEBETWEEN", 0.5, optionid="4SEGMENTS"), mod("ONEDEFENSE", 1)
    row = blast(mod("DAMAGEOVERTIME", 1, count, gap, once))
    assert row["damage_over_time"] == {"times": 3, "segments": 4, "defenses_once": True}
    has(
        blast(adder("REDUCEDNEGATION", levels=2, lvlcost=2, lvlval=1)), reduced_negation=2, adders=0
    )


def test_a_limited_range_is_in_metres():
    has(blast(mod("LIMITEDRANGE", -0.25, comments="15m")), range=15)
