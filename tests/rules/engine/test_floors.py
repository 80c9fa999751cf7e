"""Floors at a table: the editor, files, previews, animations and fog."""

import json
import math
from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_writer import scenario_of
from hexfall_rules.engine.events import KnockbackEvent, Refusal, WalkEvent
from tests.rules.board.maps import within
from tests.rules.tables import Table

TOUGH = {"con": 40, "body": 30, "pd": 30, "stun": 100}
ANN = {"id": "ann", "at": [-1, 0], "altitude": 4, "owner": "pat", "sheet": TOUGH | {"str": 15}}
BOB = {"id": "bob", "at": [0, 0], "altitude": 4, "sheet": TOUGH}


def floor(key, elevation, hexes=None, **more):
    hexes = hexes or within(3)
    return {"id": key, "hexes": hexes, "elevation": elevation, "material": "wood"} | more


def table_with(floors, tokens=(ANN, BOB), **more):
    scenario = {"map": {"radius": 8, "floors": floors} | more, "tokens": list(tokens)}
    return Table(scenario, Random(1).randrange, "hero5")


def last(table, kind):
    events = table.journal[max(table.journal)].events
    return next(event for event in events if isinstance(event, kind))


def test_a_storey_is_built_copied_upward_altered_reshaped_deleted_and_undone():
    table = table_with([], tokens=())
    plans = {
        "floors": [{"hexes": within(1), "elevation": 2}],
        "walls": [{"from": [0, 1], "to": [2, 1]}],
        "objects": [{"look": "desk", "at": [0, 0]}],
    }
    ids = table.send(None, {"do": "build"} | plans)["ids"]
    copy = {"do": "slide", "targets": ids, "by": [0, 0], "rise": 2, "copy": True}
    wall, desk, roof = table.send(None, copy)["ids"]
    board = table.fight.board
    assert (board.walls[wall].base, board.objects[desk].base, board.floors[roof].elevation) == (
        2,
        2,
        4,
    )

    table.send(
        None, {"do": "build", "walls": [{"from": [0, 1], "to": [1, 1], "kind": "door", "base": 2}]}
    )
    assert table.fight.board.walls[ids[0]] == board.walls[ids[0]]
    table.send(
        None, {"do": "build", "floors": [{"hexes": [[0, 0]], "elevation": 4, "material": "glass"}]}
    )
    table.send(None, {"do": "alter", "targets": [roof], "material": "concrete", "name": "roof"})
    table.send(None, {"do": "reshape_floor", "target": roof, "add": [[5, 0]], "remove": [[1, 0]]})
    made = table.fight.board.floors[roof]
    assert (made.name, made.defense) == ("roof", 6)
    assert set(made.hexes) == {*within(1), (5, 0)} - {(0, 0), (1, 0)}

    table.send(None, {"do": "demolish", "targets": [roof]})
    assert roof not in table.fight.board.floors
    table.send(None, {"do": "undo"})
    assert table.fight.board.floors[roof] == made


def test_the_gm_puts_a_token_on_the_storey_that_it_is_on_or_the_one_named():
    table = table_with([floor("top", 4), floor("porch", 2, [[5, 0]])])
    for to, more, altitude in [
        ([1, 1], {}, 4),
        ([5, 0], {}, 2),
        ([2, 0], {"altitude": 4}, 4),
        ([7, 0], {}, 0),
    ]:
        table.send(None, {"do": "place", "target": "ann", "to": to} | more)
        assert (table.fight.tokens["ann"].altitude, table.fight.tokens["ann"].is_aloft) == (
            altitude,
            False,
        )


def test_an_exported_scenario_keeps_floors_holes_and_who_stands_on_them():
    table = table_with([floor("top", 4, room_below="vault")])
    table.send(None, {"do": "knockback", "target": "bob", "hexes": 9, "toward": "down"})
    again = read_scenario(msgspec.json.encode(scenario_of(table.state))).table.fight
    assert again.board == table.fight.board
    assert again.board.floors["top"].holes == [(0, 0)]
    assert again.tokens["ann"].support == "floor"


@pytest.mark.parametrize(
    ("floors", "words"),
    [
        ([floor("ann", 2)], "is used 2 times"),
        ([floor("top", 2, worn={"9,9": 0})], "does not cover"),
        ([floor("top", 2) | {"hexes": []}], "hexes"),
        ([floor(f"step{n}", n, [[0, 0]]) for n in range(501)], "500 elevations"),
    ],
)
def test_a_bad_floor_is_refused(floors, words):
    with pytest.raises(Refusal, match=words):
        table_with(floors)


def test_reach_routes_and_events_give_heights():
    floors = [floor("tread", 0.75, [[1, 0]]), floor("landing", 1.5, [[2, 0], [3, 0]])]
    table = table_with(floors, tokens=[ANN | {"at": [0, 0], "altitude": 0}])
    table.send(None, {"do": "start_combat"})
    running = table.send("pat", {"do": "offers", "by": "ann"})["travel"][0]
    levels = {level["height"]: level["near"] for level in running["levels"]}
    assert levels[1.5] == [[2, 0], [3, 0]]
    assert [2, 0] in levels[0]

    move = {"by": "ann", "to": [3, 0], "altitude": 1.5}
    assert table.send("pat", {"do": "route"} | move)["heights"] == [0, 0.75, 1.5, 1.5]
    table.send("pat", {"do": "move"} | move)
    assert last(table, WalkEvent).heights == (0, 0.75, 1.5, 1.5)

    throw = {"target": "ann", "hexes": 9, "toward": "down"}
    trace = table.send(None, {"do": "trace"} | throw)
    assert [(hit["id"], hit["height"]) for hit in trace["collisions"]] == [
        ("landing", 1.5),
        ("ground", 0),
    ]
    table.send(None, {"do": "knockback"} | throw)
    flight = last(table, KnockbackEvent)
    assert (flight.heights, [hit.height for hit in flight.impacts]) == ((1.5, 1.5, 0), [1.5, 0])


BODY = {1: 0, 3: 1, 6: 2}


def ends_of_every_roll(table, start, attack, faces):
    """The chance of each altitude for Bob, over every roll of the first impact's three dice."""
    ends = Counter()
    for impact in product([(1, 1), (3, 4), (6, 1)], repeat=3):
        rolls = iter([1, 1, 2, *faces, *(face for face, _ in impact)])
        table.state, table.chance = start, lambda _, rolls=rolls: next(rolls, 1) - 1
        assert table.send(None, {"do": "attack", "prompts": False} | attack)["hit"]
        ends[table.fight.tokens["bob"].altitude] += math.prod(n for _, n in impact) / 6**3
    return ends


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
def test_the_gm_can_change_or_leave_out_a_floor_that_a_fall_meets(ruleset):
    floors = [floor("ledge", 9, [[0, 0]]), floor("deck", 4, body=1) | {"def": 1}]
    floors.append(floor("low", 2) | {"def": 30})
    bob = {"id": "bob", "at": [0, 0], "altitude": 9}
    throw = {"target": "bob", "hexes": 1, "toward": [1, 0]}
    for ruling, height in (({}, 2), ({"toughness": {"deck": 9}}, 4), ({"skip": ["low"]}, 0)):
        scenario = {"map": {"radius": 8, "floors": floors}, "tokens": [bob]}
        table = Table(scenario, Random(1).randrange, ruleset)
        assert table.send(None, {"do": "trace"} | throw | ruling)["height"] == height
        table.send(None, {"do": "knockback"} | throw | ruling)
        assert table.fight.tokens["bob"].altitude == height


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
def test_a_character_has_in_view_those_on_other_storeys_whom_nothing_hides(ruleset):
    places = {"ann": ([0, 0], 2), "under": ([0, 0], 0), "street": ([8, 0], 0), "near": ([1, 0], 2)}
    tokens = [{"id": key, "at": at, "altitude": up} for key, (at, up) in places.items()]
    tokens[0]["owner"] = "pat"
    tokens.append({"id": "lurker", "at": [-8, 0], "hidden": True})
    scenario = {"map": {"radius": 8, "floors": [floor("deck", 2, within(1))]}, "tokens": tokens}
    table = Table(scenario, Random(1).randrange, ruleset)
    assert list(table.send("pat", {"do": "offers", "by": "ann"})["in_view"]) == ["street"]


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
@pytest.mark.parametrize("unseen", [{"fog": "sight", "light": "dark"}, {"fog": "brush"}])
def test_a_walker_on_an_unseen_floor_stays_on_it_and_stops_at_its_edge(ruleset, unseen):
    ann = {"id": "ann", "at": [0, 0], "altitude": 2, "owner": "pat"}
    scenario = {"map": {"radius": 8, "floors": [floor("deck", 2)]} | unseen, "tokens": [ann]}
    table = Table(scenario, Random(1).randrange, ruleset)
    assert len(table.seen_by("pat")["state"]["map"]["floors"]["deck"]["hexes"]) == 7
    for to, end in (([-3, 0], (-3, 0)), ([6, 0], (3, 0))):
        move = {"by": "ann", "to": to}
        assert set(table.send("pat", {"do": "route"} | move)["heights"]) == {2}
        table.send("pat", {"do": "move"} | move)
        assert (table.fight.tokens["ann"].at, table.fight.tokens["ann"].altitude) == (end, 2)


@pytest.mark.parametrize(("lamp_base", "is_known"), [(0, True), (2, False)])
def test_a_ceiling_is_seen_by_the_light_under_it(lamp_base, is_known):
    lights = [{"id": "lamp", "at": [0, 0], "base": lamp_base, "radius": 3}]
    floors = [floor("ceiling", 2, within(8))]
    table = table_with(floors, [ANN | {"altitude": 0}], fog="sight", light="dark", lights=lights)
    assert ("ceiling" in table.seen_by("pat")["state"]["map"]["floors"]) == is_known


def test_the_fan_agrees_with_resolving_every_roll():
    floors = [
        floor("top", 4, name="floor", room_below="vault", body=1) | {"def": 2},
        floor("low", 2) | {"def": 9},
    ]
    attack = {"by": "ann", "target": "bob", "toward": "down"}
    table = table_with(floors, tokens=[ANN | {"sheet": TOUGH | {"str": 20}}, BOB])
    fan = table.send(None, {"do": "odds"} | attack)["fan"]
    start, heights, ends = table.state, Counter(), {}
    by_body = Counter()
    for faces in product([(1, 1), (3, 4), (6, 1)], repeat=4):
        by_body[tuple(sorted(face for face, _ in faces))] += math.prod(n for _, n in faces) / 6**4
    for (damage, chance), total in product(by_body.items(), range(2, 13)):
        first = min(6, total - 1)
        if (hexes := sum(BODY[face] for face in damage) - total) not in ends:
            ends[hexes] = ends_of_every_roll(table, start, attack, [*damage, first, total - first])
        for height, share in ends[hexes].items():
            heights[height] += share * chance * (6 - abs(total - 7)) / 36
    assert {each["height"]: each["chance"] for each in fan["landings"]} == pytest.approx(heights)
    hazards = {each["text"]: each["chance"] for each in fan["hazards"]}
    assert hazards["through the floor, into the vault"] == pytest.approx(heights[2])


def test_a_player_is_sent_nothing_of_a_storey_until_they_see_it():
    walls = [{"id": "attic_wall", "from": [1.2, -1], "to": [1.2, 1], "material": "wood", "base": 4}]
    objects = [{"id": "gold_chest", "at": [0, 1], "material": "wood", "base": 4}]
    floors = [floor("ceiling", 2, within(8)), floor("attic", 4)]
    table = table_with(
        floors, [ANN | {"altitude": 0}, BOB], fog="sight", walls=walls, objects=objects
    )
    table.send(
        None,
        {
            "do": "attack",
            "by": "bob",
            "target": "attic",
            "spot": [1, -1],
            "dice": {"to_hit": [1, 1, 2], "damage": [6, 6]},
            "force": True,
        },
    )
    sent = json.dumps(table.seen_by("pat"))
    assert "ceiling" in sent
    assert not [word for word in ("attic", "gold_chest", '"bob"') if word in sent]
    assert "no token" in table.send("pat", {"do": "attack", "by": "ann", "target": "attic"})

    table.send(None, {"do": "place", "target": "ann", "to": [-1, 0], "altitude": 4})
    sent = json.dumps(table.seen_by("pat"))
    assert all(word in sent for word in ('"attic"', "attic_wall", "gold_chest", '"bob"'))


def test_a_glass_roof_that_a_flyer_has_not_seen_still_stops_them():
    flyer = ANN | {"altitude": 0, "sheet": TOUGH | {"flight": 10}}
    table = table_with([floor("roof", 2, within(8), material="glass")], [flyer], fog="brush")
    table.send("pat", {"do": "move", "by": "ann", "to": [-1, 0], "altitude": 5})
    assert table.fight.tokens["ann"].altitude == 0
