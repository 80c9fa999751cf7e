"""Importing the modifiers that can go on any power, END Reserves and frameworks."""

import pytest

from tests.importers.hdc.test_machines import reported
from tests.importers.hdc_files import (
    adder,
    attacks_of,
    fight,
    has,
    imported,
    mod,
    power,
    powers_of,
    skill,
    tag,
)
from tests.rules.tables import Table


def shoot(name):
    return {"do": "attack", "target": "foe", "with": name}


def in_combat(sheet, *commands):
    """Yields the state of a lone character after each command."""
    table = Table({"tokens": [{"id": "hero", "at": [0, 0], "sheet": sheet}]}, lambda _: 1, "hero5")
    for command in ({"do": "start_combat"}, *commands):
        assert isinstance(table.send(None, command), dict)
        yield table.fight.tokens["hero"].now


def hero(line):
    return line["tokens"]["hero"]


def test_a_beam_draws_on_its_reserve():
    sheet = reported("end-reserve.hdc").sheet
    [line] = fight(sheet, shoot("beam"))
    assert (hero(line)["end"], hero(line)["reserves"]) == (sheet["end"], {"endurance_reserve": 96})


def test_a_reserve_may_follow_its_powers_and_has_its_rec():
    found = imported(
        power("RKA", 2, use_end_reserve="Yes"),
        power("ENDURANCERESERVE", 50, power("ENDURANCERESERVEREC", 4), name="Cell"),
    )
    cell, gun = powers_of(found.sheet)
    assert (cell["rec"], gun["reserve"]) == (4, "cell")
    assert all(each.automated for each in found.facts["powers"])


@pytest.mark.parametrize("name", ["roll", "levels", "explosion"])
def test_end_follows_the_whole_value_of_each_modifier(name):
    assert [each.end for each in reported(f"end-price-{name}.hdc").facts["powers"]] == [6]


def test_slots_share_their_frameworks_charges():
    lines = fight(reported("shared-charges.hdc").sheet, *map(shoot, ["blunt", "sharp"] * 3))
    assert [line["ok"] for line in lines] == [True] * 4 + [False] * 2
    assert hero(lines[0])["charges"] == {"quiver": 3}


def test_end_only_to_activate_is_paid_once():
    sheet = reported("end-to-activate.hdc").sheet | {"rec": 0}
    raised = {"do": "power", "by": "hero", "with": "shell"}
    *_, now = in_combat(sheet, raised, {"do": "pass", "by": "hero"})
    assert (now.end, list(now.on)) == (sheet["end"] - 2, ["shell"])


@pytest.mark.parametrize(
    ("modifier", "fields"),
    [
        (
            mod("CHARGES", -1, adder("CLIPS", levels=2), adder("RECOVERABLE"), option_alias="4"),
            {"charges": 4, "clips": 4, "recoverable": True},
        ),
        (mod("ACTIVATIONROLL", -1, adder("JAMMED"), optionid="11"), {"jammed": True}),
        (mod("EXTRATIME", -0.5, optionid="FULL"), {"extra_time": "full_phase"}),
        (mod("CONCENTRATION", -0.5, optionid="ZERO"), {"concentration": "zero"}),
        (mod("FOCUS", -0.5, optionid="OIF"), {"focus": "inaccessible", "weapon": False}),
        (mod("LIMITEDPOWER", -0.25, comments="Not in rain"), {"only": "Not in rain", "other": ()}),
        (
            mod("REQUIRESASKILLROLL", -0.25, optionid="SKILL1PER20", comments="Magic Roll"),
            {"skill_roll": "Power: Magic", "skill_points": 20},
        ),
    ],
)
def test_a_modifier_gets_its_rule(modifier, fields):
    magic = skill("POWERSKILL", 2, alias="Power", input="Magic", characteristic="INT")
    found = imported(power("RKA", 2, modifier), skills=[magic])
    has(attacks_of(found.sheet)[0], **fields)
    assert (found.as_text, found.facts["powers"][0].unapplied) == ([], ())


def test_a_roll_of_a_skill_that_is_missing_is_left_to_the_gm():
    found = imported(power("RKA", 2, mod("REQUIRESASKILLROLL", -0.5, optionid="SKILL")))
    assert found.facts["powers"][0].unapplied == ("REQUIRESASKILLROLL",)


def test_flight_at_no_end_costs_none():
    sheet = reported("move-end.hdc").sheet
    _, now = in_combat(sheet, {"do": "move", "by": "hero", "to": [20, 0], "mode": "flight"})
    assert (now.end, now.spent.moved) == (sheet["end"], {"flight": 20})


@pytest.mark.parametrize(
    ("xmlid", "takes", "roll"),
    [("COSMIC", "no_time", ""), ("HALFPHASE", "half_phase", "Power: Magic")],
)
def test_a_pools_modifiers_ease_changing_it(xmlid, takes, roll):
    magic = skill("POWERSKILL", 2, alias="Power", input="Magic", characteristic="INT")
    found = imported(tag("VPP", mod(xmlid, 0.5), levels=30), skills=[magic])
    has(found.sheet["frameworks"][0], change_takes=takes, skill=roll)
    assert found.facts["powers"][0].unapplied == ()


def test_slots_share_their_frameworks_focus():
    staff = tag("MULTIPOWER", mod("FOCUS", -1, optionid="OAF"), id=1, basecost=30, name="Staff")
    found = imported(staff, power("RKA", 2, parentid=1), power("FLASH", 2, parentid=1))
    assert [each["focus_name"] for each in attacks_of(found.sheet)] == ["Staff", "Staff"]
