"""Fog among floors: a seat is sent nothing of a storey that it has not seen."""

from functools import reduce
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from hexfall.table.journal import changes
from hexfall.table.journal.apply_changes import apply_changes
from hexfall.table.journal.history import walk_back
from hexfall.table.state import rebuild_table
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cell_mask import CellGrid, contains, layer
from hexfall_rules.board.sight.regions import Outlook, Viewpoint
from hexfall_rules.engine.visibility import seat_sight
from hexfall_rules.engine.visibility.fog import update_fog
from tests.rules.board.test_floors import building
from tests.rules.engine.test_fog import BLAST, TOUGH, Watched, wall
from tests.rules.tables import plain

CORNERS = [[-4.25, -3], [4.25, -3], [4.25, 3], [-4.25, 3]]
INSIDE = [[q, r] for r in range(-3, 4) for q in range(-7, 8) if abs(q + r / 2) < 4.25]
BOMB = BLAST | {"id": "bomb", "dice": "2d6", "area": "explosion"}
SHEET = TOUGH | {"attacks": [BLAST | {"dice": "3d6"}, BOMB], "end": 900}
PLAN = {"id": "hush_plan", "width": 90, "height": 60}
PLAN |= {"top_left": [-4.5, -3], "top_right": [4.5, -3], "bottom_left": [-4.5, 3]}
SOLID = {"def": 999, "body": 999}


def house(fog="sight", **more):
    """Ann is downstairs and Ben is on the roof. The storey between them is sealed."""
    sides = list(zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True))
    walls = [
        wall(f"side_{base}_{n}", *ends, base=base, **SOLID)
        for base in (0, 2)
        for n, ends in enumerate(sides)
    ]
    layout = {
        "radius": 10,
        "fog": fog,
        "walls": [*walls, wall("hush_wall", [-2.25, -2], [-2.25, 0], base=2)],
        "objects": [{"id": "hush_safe", "at": [2, 1], "base": 2, **SOLID}],
        "lights": [{"id": "hush_lamp", "at": [0, 1], "radius": 3, "base": 2}],
        "scenery": [{"look": "text", "points": [[1, 1]], "text": "Hush", "base": 2}],
        "storey_pictures": [{"base": 2, "picture": PLAN}],
        "floors": [
            {"id": "upper", "elevation": 2, "hexes": INSIDE, **SOLID},
            {"id": "hush_dais", "elevation": 2.5, "hexes": [[-2, 2]], **SOLID},
            {"id": "roof", "elevation": 4, "hexes": INSIDE, **SOLID},
        ],
    }
    tokens = [
        {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": SHEET},
        {"id": "bolt", "at": [0, 0], "altitude": 4, "owner": "ben", "sheet": SHEET},
        {"id": "hush_dragon", "at": [0, 0], "altitude": 2, "sheet": SHEET},
        {"id": "hush_imp", "at": [1, 0], "altitude": 2, "sheet": SHEET},
    ]
    return {"map": layout | more, "tokens": tokens}


def has_explored(table, seat, at, level):
    return contains(table.fight.memory_of(seat).explored, Hex(*at).centre, level)


def events(table, seat):
    return [event for entry in table.seen_by(seat)["log"] for event in entry["events"]]


def test_each_storey_is_explored_by_itself_and_undo_covers_it_again():
    table = Watched(house())
    explored = [has_explored(table, "ann", (1, 1), level) for level in (None, 2, 4)]
    assert explored == [True, False, False]
    # From the roof, the street is seen beyond the eaves' shadow, and nothing indoors.
    assert has_explored(table, "ben", (1, 1), 4) and not has_explored(table, "ben", (1, 1), None)
    table.do(None, "place", target="bolt", to=[4, 0], altitude=4)
    assert has_explored(table, "ben", (9, 0), None) and not has_explored(table, "ben", (3, 0), None)

    before = table.view()
    table.do(None, "place", target="ace", to=[-1, 0], altitude=2)
    assert has_explored(table, "ann", (1, 1), 2) and has_explored(table, "ann", (1, 1), None)
    assert not layer(table.view()["in_sight"], None)
    assert "hush_lamp" in table.view()["map"]["lights"] and "hush_safe" in table.view()["objects"]
    assert table.view()["map"]["scenery"] and table.view()["map"]["storey_pictures"]
    table.do(None, "undo")
    assert table.view() == before


def test_a_known_floor_is_sent_only_the_hexes_that_it_gains():
    scenario = house(light="dark")
    scenario["tokens"][1]["light"] = 1
    table = Watched(scenario)

    def known():
        return [
            cell for each in table.view("ben")["map"]["floors"].values() for cell in each["hexes"]
        ]

    before = known()
    table.do("ben", "move", by="bolt", to=[2, 0])
    [patch] = [each for each in table.heard["ben"][-1]["patches"] if each["path"][-1] == "hexes"]
    assert before and patch["append"] and before + patch["value"] == known()


def test_a_hole_shows_only_what_is_in_line_with_it():
    table = Watched(house())
    table.do(None, "reshape_floor", target="roof", remove=[[1, 0]])
    assert has_explored(table, "ben", (3, 0), 2)
    assert not any(has_explored(table, "ben", at, 2) for at in ((0, 0), (0, 2), (-2, 0)))
    assert not has_explored(table, "ben", (3, 0), None)
    assert "hush_wall" not in table.walls("ben")


def test_a_blast_upstairs_is_not_shown_in_the_hexes_below():
    table = Watched(house())
    shot = {"by": "hush_dragon", "with_": "bomb", "target": [2, -1], "prompts": False}
    table.do(None, "attack", **shot, force=True)
    assert {event["height"] for event in events(table, None) if event["type"] == "strike"} == {2}
    assert not events(table, "ann") and not events(table, "ben")


def test_a_body_is_followed_only_on_the_storey_that_is_seen():
    scenario = house()
    scenario["map"]["floors"][2] |= {"def": 1, "body": 1}
    scenario["map"]["floors"][0] |= {"def": 1, "body": 1}
    scenario["tokens"].append({"id": "thug", "at": [-3, 0], "altitude": 4, "sheet": SHEET})
    table = Watched(scenario)
    table.do(None, "knockback", target="thug", hexes=14, toward="down", prompts=False)
    whole, seen = (
        next(event for event in events(table, seat) if event["type"] == "flight")
        for seat in (None, "ann")
    )
    assert [hit["height"] for hit in whole["impacts"]] == [4, 2, 0]
    assert [hit["height"] for hit in seen["impacts"]] == [2, 0] and "heights" not in seen


def test_someone_on_a_roof_is_seen_walking_from_the_street():
    scenario = house()
    scenario["tokens"][0]["at"] = [10, 0]
    scenario["tokens"].append({"id": "thug", "at": [4, -1], "altitude": 4, "sheet": SHEET})
    table = Watched(scenario)
    table.do(None, "move", by="thug", to=[3, 1], altitude=4)
    [walk] = (event for event in events(table, "ann") if event["type"] == "walk")
    assert walk["path"][-1] == [3, 1] and not has_explored(table, "ann", (3, 1), 4)


def test_the_brush_paints_one_storey():
    table = Watched(house("brush"))
    stroke = {"points": [[0, 0]], "radius": 7}
    table.do(None, "reveal", **stroke, height=1.9)
    table.do(None, "reveal", **stroke, height=99)
    assert has_explored(table, "ann", (1, 1), None) and has_explored(table, "ann", (1, 1), 4)
    assert not table.has_heard("hush") and "upper" not in table.view()["map"]["floors"]
    table.do(None, "reveal", **stroke, height=3.9)
    assert "hush_dragon" in table.view()["tokens"] and "hush_wall" in table.walls()
    table.do(None, "reveal", **stroke, height=3.9, hide=True)
    assert "hush" not in str(table.view()) and has_explored(table, "ann", (1, 1), None)


def test_in_the_dark_only_lit_ground_is_explored():
    table = Watched(house(light="dark"))
    assert not table.view()["explored"] and not table.walls()
    table.do(None, "set", target="ace", light=1)
    table.do("ann", "move", by="ace", to=[4, 0])
    assert [has_explored(table, "ann", (2, r), None) for r in (0, 1, 3)] == [True, True, False]
    assert not table.has_heard("hush")


@pytest.mark.parametrize("seed", range(6))
def test_explored_cells_below_the_eye_agree_with_single_rays(seed):
    (board, bodies), checked = building(seed), 0
    for body in bodies:
        viewpoint = Viewpoint(body._replace(altitude=Random(body.id).choice([3, 5, 7])))
        area, eye = Outlook(board, viewpoint).area, viewpoint.eye(board)
        for level in (None, *board.floor_levels):
            grid, height = CellGrid.of(area, level), level or 0
            between = [up for up in board.floor_levels if height < up < eye.height]
            if not between or min(between) < height + 1:
                continue  # only walls and floors as tall as a character hide its own storey
            xs, ys = (
                np.broadcast_to(each, grid.cells.shape)[grid.cells] for each in grid.centres()
            )
            # Sight goes a little way into a wall, and a ray is a little wide.
            clear = np.zeros(len(xs), bool)
            for dx, dy in ((x, y) for x in (-0.17, 0, 0.17) for y in (-0.17, 0, 0.17)):
                clear |= eye.sees(board, xs + dx, ys + dy, np.full(len(xs), height + 1e-4))
            assert clear.all()
            checked += len(xs)
    assert checked


@pytest.mark.parametrize("seed", range(2))
def test_a_passing_light_shows_all_that_looking_afresh_would(seed):
    chance, spots = Random(seed), [[q, r] for q in range(-5, 6) for r in range(-4, 5)]
    scenario = house(light="dark")
    scenario["map"]["walls"] = [
        wall(f"post_{n}", [q + 0.3, r], [q + 0.3, r + 1.5], base=chance.choice([0, 2]))
        for n, (q, r) in enumerate(chance.sample(spots, 12))
    ]
    table, gains = Watched(scenario, seed), 0
    table.do(None, "place", target="ace", to=[-7, 0])
    table.do(None, "place", target="bolt", to=[9, -1], altitude=3)
    table.do(None, "set", target="hush_imp", light=2)
    for at in chance.sample(spots, 15):
        before = table.state.fight
        table.send(None, {"do": "place", "target": "hush_imp", "to": at, "altitude": at[0] % 2 * 2})
        fight = table.state.fight
        afresh = update_fog(None, fight)
        for seat in ("ann", "ben"):
            ours, theirs = fight.memories[seat], afresh.memories[seat]
            assert ours.explored == theirs.explored
            assert replace(ours.board, walls={}) == replace(theirs.board, walls={})
            for key, whole in theirs.board.walls.items():
                assert ours.board.walls[key].length == pytest.approx(whole.length)
            [point] = seat_sight.viewpoints_of(fight, seat)
            ground = Outlook(fight.board, point).ground.area()
            assert layer(seat_sight.in_sight(fight, seat), None) == ground
            gains += ours.board != before.memories[seat].board
    assert gains > 5


@pytest.mark.parametrize(("seed", "light"), [(0, "day"), (1, "dim"), (2, "dark")])
def test_nothing_of_a_sealed_storey_is_ever_sent(seed, light):
    table, chance = Watched(house(light=light), seed), Random(seed)
    pick, states = chance.choice, {}
    for _ in range(40):
        (by, seat, altitude), at = pick([("ace", "ann", 0), ("bolt", "ben", 4)]), pick(INSIDE)
        street = pick([[8, 0], [-8, 2], [0, 7], [3, -7]])
        foe = {"by": pick(["hush_dragon", "hush_imp"]), "force": True, "prompts": False}
        table.send(*pick([
            (seat, {"do": "move", "by": by, "to": at, "altitude": altitude}),
            (seat, {"do": "route", "by": by, "to": at, "altitude": 2}),
            (seat, {"do": "offers", "by": by}),
            (seat, {"do": "aim", "by": by, "with": "bomb", "target": at, "surface": 2}),
            (None, {"do": "place", "target": by, "to": street, "altitude": 0}),
            (None, {"do": "place", "target": by, "to": at, "altitude": altitude}),
            (None, {"do": "set", "target": by, "light": chance.randrange(5)}),
            (None, {"do": "move", "to": at, "altitude": 2, **foe}),
            (None, {"do": "attack", "with": pick(["bomb", "blast"]), "target": at, **foe}),
            (None, {"do": "knockback", "target": "hush_imp", "hexes": 5, "prompts": False,
                    "toward": pick(["up", "down", at])}),
            (None, {"do": "reveal", "points": [[0, 0]], "radius": 3, "height": pick([1, 9]),
                    "hide": pick([True, False])}),
            (None, {"do": pick(["undo", "redo"])}),
        ]))  # fmt: skip
        states[table.state.seq] = table.state
        for each in ("ann", "ben", "spectators"):
            assert not layer(table.view(each)["explored"], 2)
    assert table.state.seq > 15 and table.has_heard("hush", None)
    for seat in ("ann", "ben", "spectators"):
        assert not table.has_heard("hush", seat)
        assert not [event for event in events(table, seat) if event["type"] in ("strike", "flight")]

    journal = table.journal.values()
    stored = ([changes.Change(**each) for each in plain(entry.changes)] for entry in journal)
    assert rebuild_table(reduce(apply_changes, stored, table.first)) == table.state
    for step in walk_back(table.state, reversed(journal)):
        assert step.after == states[step.entry.seq]


def test_a_drawing_is_sent_once_its_place_is_explored_on_its_own_storey():
    table = Watched(house())
    for text, height in (("Hall", 0), ("Hush", 2), ("Roof", 4)):
        table.do(None, "draw", points=[[1, 1]], text=text, height=height)

    def labels(seat):
        return {each["text"] for each in table.view(seat)["map"]["drawings"].values()}

    assert (labels("ann"), labels("ben")) == ({"Hall"}, {"Roof"})
    table.do(None, "place", target="ace", to=[-1, 0], altitude=2)
    assert labels("ann") == {"Hall", "Hush"}


def test_a_giant_indoors_sees_their_own_storey_and_is_not_seen_from_the_next():
    scenario = house()
    scenario["tokens"][0]["size"] = scenario["tokens"][2]["size"] = 3
    scenario["tokens"][3] |= {"at": [7, 0], "altitude": 0}
    scenario["map"]["objects"].append({"id": "hush_van", "at": [-7, 0], **SOLID})
    table = Watched(scenario)
    assert has_explored(table, "ann", (1, 1), None) and not has_explored(table, "ann", (7, 0), None)
    assert not table.has_heard("hush") and not table.has_heard("dragon", "ben")


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
@pytest.mark.parametrize("light", ["day", "dark"])
@pytest.mark.parametrize(("ground", "elevation"), [(-3, 0), (1, 3)])
def test_a_player_stays_on_a_floor_over_ground_they_have_not_seen(
    ruleset, light, ground, elevation
):
    layout = {"radius": 8, "fog": "sight", "light": light}
    layout["ground"] = [{"hexes": INSIDE, "elevation": ground, "water": True}]
    layout["floors"] = [{"id": "deck", "hexes": INSIDE, "elevation": elevation, **SOLID}]
    ace = {"id": "ace", "at": [0, 0], "altitude": elevation - ground, "owner": "ann"}
    scenario = {"map": layout, "tokens": [ace, {"id": "hush_imp", "at": [1, 0]}]}
    table = Watched(scenario, ruleset=ruleset)
    assert set(table.do("ann", "route", by="ace", to=[2, 0])["heights"]) == {elevation}
    table.do("ann", "move", by="ace", to=[2, 0])
    assert (table.fight.tokens["ace"].at, table.fight.tokens["ace"].support) == ((2, 0), "floor")
    assert not table.fight.memory_of("ann").board.ground_at(Hex(0, 0)).water
    assert not table.has_heard("hush")


def test_a_shove_upstairs_is_shown_to_those_who_are_upstairs():
    scenario = house()
    scenario["tokens"] = [
        {"id": "ace", "at": [0, 0], "altitude": 2, "owner": "ann", "sheet": {"str": 20}},
        {"id": "imp", "at": [1, 0], "altitude": 2},
    ]
    table = Watched(scenario, ruleset="hero6")
    shove = {"by": "ace", "target": "imp", "maneuver": "shove", "prompts": False}
    table.do(None, "attack", **shove, dice={"to_hit": [1, 1, 1]})
    [walk] = [event for event in events(table, "ann") if event["type"] == "walk"]
    assert (walk["path"], walk["heights"]) == ([[1, 0], [2, 0], [3, 0]], [2, 2, 2])


def test_a_shot_at_an_unseen_floor_is_refused_as_if_it_were_not_there():
    table = Watched(house())
    shot = {"do": "attack", "by": "ace", "with": "bomb", "surface": 2.5}
    answers = {table.send("ann", shot | {"target": cell}) for cell in ([-2, 2], [-1, 2])}
    assert answers == {"That hex has no floor at that altitude."}
