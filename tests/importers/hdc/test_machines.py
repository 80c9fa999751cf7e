"""Vehicles, bases and computers: they have no STUN, and a vehicle's Size lowers its DCV."""

from pathlib import Path

import pytest

from hexfall.importers.characters import read_character
from tests.importers.hdc_files import fight, has, imported, said
from tests.rules.tables import Table

REPORTED = Path(__file__).parents[1] / "reported"
BLAST = {"with": "blast"}
TEMPLATES = [
    f"builtIn.{kind}{edition}.hdt"
    for kind in ("Vehicle", "Base", "Computer", "AI")
    for edition in ("", "6E")
]


def reported(name):
    return read_character((REPORTED / name).read_bytes())


def test_a_vehicle_that_sold_back_its_str_can_act():
    found = reported("vehicle-knocked-out.hdc")
    [line] = fight(found.sheet, {"do": "move", "to": [-2, 0]})
    has(line["tokens"]["hero"], at=[-2, 0], conditions=[])
    assert not said(found.notes, "comes to")


def test_size_lowers_a_vehicles_dcv():
    punch = {"do": "attack", "by": "foe", "target": "hero"}
    [line] = fight(reported("vehicle-size-dcv.hdc").sheet, punch)
    assert (line["tokens"]["hero"]["dcv"], line["result"]["needs"]) == (2, 11 + 3 - 2)


def test_size_lowers_a_sixth_edition_vehicles_dcv():
    written = imported(stats={"size": 5, "dcv": 3}, template="builtIn.Vehicle6E.hdt").sheet
    [line] = fight(written, {"do": "move", "to": [-1, 0]})
    assert line["tokens"]["hero"]["dcv"] == 6 - 3


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_machine_takes_no_stun(template):
    written = imported(stats={"str": -10}, template=template).sheet
    [line] = fight(written, {"do": "attack", "by": "foe", "target": "hero"})
    assert line["result"]["taken"]["stun"] == 0
    assert not {"stunned", "knocked_out"} & set(line["tokens"]["hero"]["conditions"])


@pytest.fixture
def garage():
    attacks = [
        {"id": "blast", "dice": "5d6", "ranged": True},
        {"id": "sap", "dice": "5d6", "kind": "drain", "affects": "stun", "ranged": True},
    ]
    hull = {"nature": "vehicle", "body": 5, "pd": 0, "ed": 0, "stun": 0, "kb_resistance": 50}
    tokens = [
        {"id": "ace", "at": [0, 0], "sheet": {"attacks": attacks}},
        {"id": "truck", "at": [2, 0], "sheet": hull},
    ]
    return Table({"tokens": tokens}, lambda _: 1, "hero5")


def do(table, verb, **fields):
    result = table.send(None, {"do": verb, **fields})
    assert isinstance(result, dict), result
    return result


def truck(table):
    return table.seen_by(None)["state"]["tokens"]["truck"]


def test_a_vehicle_is_knocked_out_at_0_body_and_neither_bleeds_nor_wakes(garage):
    assert truck(garage)["health"] == "unhurt"
    dice = {"to_hit": [1, 1, 1], "damage": [3] * 5, "knockback": [6, 6]}
    do(garage, "attack", by="ace", target="truck", **BLAST, dice=dice, prompts=False)
    do(garage, "start_combat")
    for _ in range(4):
        do(garage, "pass", by="ace")
    has(truck(garage), body=0, stun=0, conditions=["knocked_out", "prone"])
    do(garage, "set", target="truck", now={"body": 1})
    assert "knocked_out" not in truck(garage)["conditions"]


def test_a_drain_of_stun_does_nothing_to_a_vehicle(garage):
    dice = {"to_hit": [1, 1, 1], "damage": [6] * 5}
    do(garage, "attack", by="ace", target="truck", **{"with": "sap"}, dice=dice, prompts=False)
    has(truck(garage), stun=0, conditions=[])


def test_the_gm_can_knock_out_a_vehicle(garage):
    do(garage, "set", target="truck", now={"conditions": ["knocked_out"]})
    has(truck(garage), body=0, conditions=["knocked_out", "prone"])


def test_the_odds_of_knocking_out_a_vehicle_follow_its_body(garage):
    aim = do(garage, "aim", by="ace", target="truck", **BLAST)
    # The chance that 5d6 come to 5 BODY or more.
    assert {"label": "to knock out", "value": "66%"} in aim["chances"]
