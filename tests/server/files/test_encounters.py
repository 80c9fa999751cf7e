"""The bundled encounters are fit to play."""

import json
from collections import Counter
from importlib import resources

import pytest

from hexfall.games import GAMES
from hexfall.scenarios.encounter_files import encounter_documents
from hexfall.scenarios.scenario_reader import bundled_encounters
from hexfall_rules.board.board import Board
from hexfall_rules.board.geometry import distance_to_wall


@pytest.mark.parametrize("name", bundled_encounters())
def test_nobody_starts_in_a_wall_an_object_or_somebody_else(name):
    fight = bundled_encounters()[name].table.fight
    board = fight.board
    places = [
        (cell, token.figure.feet(board))
        for token in fight.tokens.values()
        for cell in token.figure.hexes
    ]
    for cell, feet in places:
        walls = (wall for wall in board.walls.values() if (wall.base or 0) <= feet)
        assert all(distance_to_wall(wall, cell.centre) > 0.2 for wall in walls)
    places += [
        (cell, board.base_of(thing, cell))
        for thing in board.objects.values()
        for cell in thing.hexes
    ]
    assert [place for place, count in Counter(places).items() if count > 1] == []


@pytest.mark.parametrize("name", ["bank", "bank-6e"])
def test_the_banks_stairs_and_ladder_lead_up_and_its_office_is_over_the_vault(sit, name):
    gm = sit(encounter_documents()[name]).gm
    gm.do("move", by="robber_2", to=[-1, -6], altitude=2)
    assert gm.token("robber_2")["altitude"] == 2
    gm.do("place", target="wick", to=[-8, -2])
    gm.do("move", by="wick", to=[-7, -2], altitude=4)
    assert gm.token("wick")["altitude"] == 4
    gm.do("knockback", target="deadweight", hexes=10, toward="down")
    assert gm.token("deadweight")["altitude"] == 0
    assert list(gm.state["map"]["floors"]["office_floor"]["worn"].values()) == [0]


def test_the_pump_house_keeps_its_monster_and_its_door_until_they_are_found(sit):
    table = sit(json.loads((resources.files("hexfall_maps") / "waterworks.json").read_bytes()))
    gm, kestrel = table.gm, table.kestrel
    doors = {wall["name"]: key for key, wall in gm.state["map"]["walls"].items()}
    assert "thug_1" in kestrel.state["tokens"]
    gm.do("move", by="kestrel", to=[-5, -5])  # up the steps, into the control room
    gm.do("place", target="kestrel", to=[0, 7])
    assert not any(
        word in json.dumps(kestrel.heard) for word in ("Undertow", "hidden door", "damp")
    )
    gm.do("door", target=doors["hidden door"], state="open")
    kestrel.do("move", by="kestrel", to=[5, 5])
    assert kestrel.token("undertow")["size"] == 3


def test_every_hero_encounter_has_a_form_that_is_built_for_6th_edition():
    encounters = {name: each.table for name, each in bundled_encounters().items()}
    for name, fifth in encounters.items():
        if fifth.ruleset == "hero5":
            sixth = encounters[f"{name}-6e"]
            assert (sixth.ruleset, sixth.fight.board) == ("hero6", fifth.fight.board)
            assert sixth.fight.tokens.keys() == fifth.fight.tokens.keys()
            for token in sixth.fight.tokens.values():
                assert token.sheet.ocv > 3 or not token.side
                assert not token.sheet.rpd  # it is Resistant Protection


def test_both_editions_have_the_same_ready_made_characters():
    fifth, sixth = GAMES["hero5"], GAMES["hero6"]
    fight = sixth.new_fight(Board(), {})
    for kind in ("stock", "archetypes"):
        assert getattr(sixth.about, kind).keys() == getattr(fifth.about, kind).keys()
        for name, written in getattr(sixth.about, kind).items():
            token = sixth.read_token(fight, written | {"id": name, "at": [0, 0]})
            assert sixth.play_sheet(fight, token)
