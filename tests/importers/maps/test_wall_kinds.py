"""Each mix of Foundry's `move` and `sight`, from the file to movement, cover, fog and knockback."""

import json
from itertools import product
from pathlib import Path

import pytest

from hexfall.importers.maps.files import read_map
from hexfall.importers.maps.layout import ImportOptions, lay_out
from hexfall.scenarios.scenario_writer import scenario_of
from tests.rules.tables import Table, plain

REPORTED = Path(__file__).parents[1] / "reported"
BOMB = {"id": "bomb", "dice": "2d6", "ranged": True, "area": {"radius": 4}}
TOKENS = [
    {"id": "ace", "at": [-2, 0], "owner": "ann", "sheet": {"attacks": [BOMB], "stun": 99}},
    {"id": "foe", "at": [2, 0], "sheet": {"ed": 0, "pd": 0, "stun": 99}},
]


def table_from(data, fog="off"):
    """The one wall runs from the top of the map to the bottom, between the two tokens."""
    written = lay_out(read_map(data), ImportOptions()).scenario
    written["map"]["fog"] = fog
    return Table(written | {"tokens": TOKENS}, lambda _: 1, "hero5")


def reported(name, fog="off"):
    return table_from((REPORTED / name).read_bytes(), fog)


def scene_with(**wall):
    scene = json.loads((REPORTED / "passable-wall.json").read_bytes())
    return json.dumps(scene | {"walls": [{"c": [500, 0, 500, 800]} | wall]}).encode()


def stops(table):
    """Whether it stops movement and whether it stops sight, each asked in several ways."""
    seen = table.seen_by("ann")["state"]["tokens"]
    cover = table.send(None, {"do": "measure", "by": "ace", "target": "foe"})["cover"]
    assert cover == (0 if "foe" in seen else 100)
    start = table.state
    walked = isinstance(table.send("ann", {"do": "move", "by": "ace", "to": [1, 0]}), dict)
    table.state = start
    knock = {"do": "knockback", "target": "ace", "hexes": 3, "toward": [1, 0], "prompts": False}
    impacts = table.send(None, knock)["knockback"]["impacts"]
    assert walked == all(impact["with"] == "ground" for impact in impacts)
    table.state = start
    return not walked, bool(cover)


@pytest.mark.parametrize(
    ("move", "sight", "door"), list(product((0, 20), (0, 10, 20, 30, 40), (0, 1, 2)))
)
def test_a_wall_stops_what_it_stopped_in_foundry(move, sight, door):
    table = table_from(scene_with(move=move, sight=sight, door=door), "sight")
    assert stops(table) == (bool(move), sight in (10, 20))
    known = table.seen_by("ann")["state"]["map"]["walls"].values()
    assert any(wall["kind"] == "door" for wall in known) == (door == 1)
    assert not any(wall["secret"] for wall in known)


@pytest.mark.parametrize(("move", "sense", "door"), list(product((0, 1), (0, 1, 2), (0, 1))))
def test_the_old_fields_mean_the_same(move, sense, door):
    table = table_from(scene_with(move=move, sense=sense, door=door), "sight")
    assert stops(table) == (bool(move), bool(sense))


@pytest.mark.parametrize(
    ("name", "stopped"),
    [("see-through-door.json", (True, False)), ("passable-wall.json", (False, True))],
)
def test_it_survives_export_as_a_scenario(name, stopped):
    exported = plain(scenario_of(reported(name, "sight").state))
    assert stops(Table(exported, lambda _: 1)) == stopped


def test_an_open_see_through_door_stops_nothing():
    table = reported("see-through-door.json", "sight")
    table.send(None, {"do": "door", "target": "wall_1", "state": "open"})
    assert stops(table) == (False, False)


@pytest.mark.parametrize(
    ("name", "is_hurt"), [("see-through-door.json", False), ("passable-wall.json", True)]
)
def test_a_see_through_door_is_a_barrier_to_an_area_and_a_curtain_is_not(name, is_hurt):
    table = reported(name)
    bomb = {"do": "attack", "by": "ace", "with": "bomb", "target": [-1, 0], "prompts": False}
    assert table.send(None, bomb)["hit"]
    assert (table.fight.tokens["foe"].now.stun < 99) == is_hurt


def test_the_editor_changes_what_a_wall_stops():
    table = table_from(scene_with(), "sight")
    for change, stopped in [
        ({"passable": True}, (False, True)),
        ({"kind": "door"}, (True, True)),
        ({"transparent": True}, (True, False)),
        ({"passable": True}, (False, False)),
        ({"kind": "wall"}, (True, True)),
    ]:
        table.send(None, {"do": "alter", "targets": ["wall_1"], **change})
        assert stops(table) == stopped


def test_a_secret_door_cut_in_a_curtain_is_shown_as_that_curtain():
    table = reported("passable-wall.json")
    [curtain] = (before := table.seen_by("ann")["state"]["map"]["walls"]).values()
    x = curtain["from"][0]
    door = {"from": [x, -0.5], "to": [x, 0.5], "kind": "door", "secret": True}
    assert table.send(None, {"do": "build", "walls": [door]})["ids"]
    assert table.seen_by("ann")["state"]["map"]["walls"] == before
