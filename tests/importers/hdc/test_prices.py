"""The prices that `hexfall import` lists, for what the real samples leave out."""

import pytest

from tests.importers.hdc_files import FIFTH, SIXTH, adder, imported, mod, power, tag

OAF = mod("FOCUS", -1, optionid="OAF")


def prices(*powers, **rest):
    listed = imported(*powers, **rest).facts["powers"]
    return {each.name: (each.active, each.real, each.end) for each in listed}


@pytest.mark.parametrize(
    ("template", "written", "expected"),
    [
        (FIFTH, power("TELEKINESIS", 5), (9, 9, 1)),
        (FIFTH, power("ENERGYBLAST", 12, mod("ARMORPIERCING", levels=1)), (90, 90, 9)),
        (SIXTH, power("ENERGYBLAST", 12, mod("ARMORPIERCING", levels=1)), (75, 75, 7)),
        (FIFTH, power("ENERGYBLAST", 3, mod("X", -0.75)), (15, 8, 1)),
        (FIFTH, power("ENERGYBLAST", 12, mod("REQUIRESASKILLROLL", 0.25)), (60, 60, 6)),
        (SIXTH, power("ENERGYBLAST", 12, mod("REQUIRESASKILLROLL", 0.25)), (60, 48, 6)),
        (FIFTH, power("ENERGYBLAST", 8, mod("GESTURES", -0.25, mod("CONSTANT", 1))), (40, 27, 4)),
        (FIFTH, power("ENERGYBLAST", 8, mod("X", -0.75, mod("ACTIVATEONLY", -1))), (40, 27, 4)),
        (FIFTH, power("ENERGYBLAST", 8, mod("CHARGES", 1.25)), (80, 80, 0)),
        (
            FIFTH,
            power("ENERGYBLAST", 8, mod("EXPLOSION", 0.5, levels=2, optionid="CONE")),
            (60, 60, 6),
        ),
        (FIFTH, power("RKA", 4, adder("GENERIC_OBJECT", -60)), (0, 0, 6)),
        (FIFTH, power("FLASH", 4, optionid="HEARINGGROUP"), (12, 12, 1)),
        (FIFTH, power("DUPLICATION", points=250, number=4), (60, 60, 0)),
        (SIXTH, power("REGENERATION", 2, optionid="1TURN"), (32, 32, 0)),
        (SIXTH, power("FLIGHT", 20, mod("GLIDING", -1)), (20, 10, 0)),
        (SIXTH, power("TELESCOPIC", 6, optionid="SIGHTGROUP"), (9, 9, 0)),
        (SIXTH, power("CUSTOMPOWER", basecost=30, end="Yes"), (30, 30, 3)),
        (FIFTH, power("FROM_A_NEW_BOOK", 3, basecost=7), (7, 7, 0)),
        (FIFTH, power("RKA", "many"), (None, None, None)),
    ],
)
def test_the_price_of_one_power(template, written, expected):
    assert list(prices(written, template=template).values()) == [expected]


def test_slots_are_priced_by_their_framework():
    parts = power("RKA", 2, name="Edge"), power("FLASH", 4, name="Glare")
    assert prices(
        tag("MULTIPOWER", OAF, id=1, basecost=60, name="Wand"),
        power("ENERGYBLAST", 12, name="Fixed", parentid=1, ultra_slot="Yes"),
        power("ENERGYBLAST", 12, name="Flexible", parentid=1),
        power("COMPOUNDPOWER", 0, *parts, name="Both", parentid=1, ultra_slot="Yes"),
        tag("ELEMENTAL_CONTROL", id=2, basecost=20, name="Fire"),
        power("ENERGYBLAST", 10, name="Large", parentid=2),
        power("ENERGYBLAST", 6, name="Small", parentid=2),
        tag("VPP", mod("ZEROPHASE", 1), id=3, levels=40, name="Pool"),
        power("RKA", 2, name="Pooled", parentid=3),
    ) == {
        "Wand": (60, 30, 0),
        "Fixed": (60, 3, 6),
        "Flexible": (60, 6, 6),
        "Both": (50, 2, 5),
        "Edge": (30, 15, 3),
        "Glare": (20, 10, 2),
        "Fire": (20, 20, 0),
        "Large": (50, 30, 5),
        "Small": (30, 20, 3),
        "Pool": (80, 80, 0),
        "Pooled": (30, 0, 3),
    }


def test_an_automaton_that_takes_no_stun_pays_triple_for_defenses():
    found = prices(
        power("AUTOMATON", basecost=45, optionid="NOSTUN1"),
        power("ARMOR", 10, pdlevels=5, edlevels=5, name="Plates"),
        power("RKA", 1, name="Gun"),
    )
    assert (found["Plates"], found["Gun"]) == ((45, 45, 0), (15, 15, 1))


def test_an_advantage_that_covers_the_natural_value_is_paid_on_it():
    tough = tag("PD", mod("RESISTANT", 0.5), levels=4, add_modifiers_to_base="Yes", name="Tough")
    assert prices(tough, template=SIXTH, stats={"pd": 6})["Tough"] == (10, 10, 0)


def test_the_list_says_what_is_automated_and_which_modifiers_are_not():
    modifiers = OAF, mod("STICKY", 0.5), mod("REALWEAPON", -0.25), mod("MODIFIER", -0.5)
    found = imported(power("RKA", 1, *modifiers), power("SHAPESHIFT", basecost=10))
    assert [(each.xmlid, each.automated, each.unapplied) for each in found.facts["powers"]] == [
        ("RKA", True, ("STICKY",)),
        ("SHAPESHIFT", False, ()),
    ]
