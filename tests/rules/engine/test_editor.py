"""The editor's commands, straight on the rules."""

import math
import random
from itertools import combinations, pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexfall.scenarios.scenario_reader import scenario_from
from hexfall.table.commands import parse
from hexfall_rules.board.features import MATERIALS
from hexfall_rules.board.hexes import ORIGIN, Hex, Point, within
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.commands import Query
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.editor import edit_session
from hexfall_rules.engine.editor.catalogue import STAMPS
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import EVERYTHING

FENCE = {"id": "fence", "from": [2.25, -3], "to": [2.25, 3], "material": "wood", "height": 3}
CAR = {"id": "car", "at": [-3, 0], "also": [[-2, 0]], "look": "car", "def": 3, "body": 12}


class Yard:
    def __init__(self, ruleset="hero5", tokens=(), **board):
        written = {"ruleset": ruleset, "map": {"radius": 12} | board, "tokens": list(tokens)}
        table = scenario_from(written).table
        self.game, self.fight = table.game, table.fight
        self.chance = random.Random(1).randrange

    def do(self, do, **fields):
        fields = {key.rstrip("_"): value for key, value in fields.items()}
        command, envelope = parse(self.game, {"do": do} | fields)
        context = ActionContext(self.fight, Dice(self.chance, envelope.dice))
        if isinstance(command, Query):
            return self.game.answer(context, command)
        self.game.decide(context, command)
        self.fight = context.fight
        return context.knowledge.result(context.result)

    def refused(self, do, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(do, **fields)
        return "".join(getattr(part, "text", part) for part in refusal.value.parts)

    def draw(self, *points, **fields):
        walls = [{"from": a, "to": b} | fields for a, b in pairwise(points)]
        return [self.board.walls[key] for key in self.do("build", walls=walls)["ids"]]

    def room(self, left, top, right, bottom):
        return self.draw([left, top], [right, top], [right, bottom], [left, bottom], [left, top])

    @property
    def board(self):
        return self.fight.board

    def blocked(self, a, b):
        return [met.wall.id for met in self.board.walls_across(Hex(*a), Hex(*b), 0)]


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
def test_a_wall_blocks_where_it_is_and_nowhere_that_it_has_been(ruleset):
    yard = Yard(ruleset)
    assert not yard.blocked((0, 0), (1, 0))
    [wall] = yard.draw([0.25, -2], [0.25, 2])
    assert (wall.name, wall.defense, wall.body, wall.height) == ("brick wall", 5, 3, 2)
    assert yard.blocked((0, 0), (1, 0)) == [wall.id]
    yard.do("slide", targets=[wall.id], by=[3, 0])
    assert (yard.blocked((0, 0), (1, 0)), yard.blocked((3, 0), (4, 0))) == ([], [wall.id])
    yard.do("move_end", from_=[3.25, -2], to=[3.25, 1])
    assert not yard.blocked((3, 0), (4, 0))
    yard.do("demolish", targets=[wall.id])
    assert not yard.board.wall_index.near(Point(3.25, 1), Point(3.25, 2), 1)


def test_a_wall_that_was_just_drawn_breaks_under_knockback():
    yard = Yard(tokens=[{"id": "foe", "at": [0, 0], "sheet": {"pd": 40, "body": 30}}])
    [wall] = yard.draw([2.25, -2], [2.25, 2], material="Inside Wall")
    [impact] = yard.do("knockback", target="foe", hexes=8, toward=[5, 0])["knockback"]["impacts"]
    assert (impact["with"], impact["dice"], impact["broke"]) == (wall.id, "6d6", True)
    assert yard.fight.tokens["foe"].at == (4, 0)


def test_a_door_takes_the_place_of_its_stretch_and_the_wall_keeps_its_damage():
    yard = Yard(walls=[FENCE | {"worn": [[0.5, 1.5, 0], [3, 4.5, 1]]}])
    [door] = yard.draw([2.25, 0.5], [2.25, -0.5], kind="door", state="locked")
    assert (door.name, door.height, door.state, door.defense) == ("inside door", 3, "locked", 2)
    first, second = (wall for wall in yard.board.walls.values() if wall is not door)
    assert (first.id, first.end, first.worn) == ("fence", (2.25, -0.5), ((0.5, 1.5, 0),))
    assert (second.start, second.worn, second.material) == ((2.25, 0.5), ((0, 1, 1),), "wood")
    assert yard.blocked((2, 0), (3, 0)) == [door.id]
    yard.do("door", target=door.id, state="open")
    assert not yard.blocked((2, 0), (3, 0))


def test_a_window_is_cut_through_every_piece_that_it_lies_along_and_none_that_it_crosses():
    yard = Yard()
    yard.draw([0, 0.4], [1, 0.4], [2, 0.4], [3, 0.4])
    [across] = yard.draw([1.5, -1], [1.5, 2])
    yard.draw([0.5, 0.4], [2.5, 0.4], kind="window")
    assert yard.board.walls[across.id] == across
    spans = sorted((w.start.x, w.end.x, w.kind) for w in yard.board.walls.values() if w != across)
    assert spans == [(0, 0.5, "wall"), (0.5, 2.5, "window"), (2.5, 3, "wall")]


def test_a_door_that_almost_reaches_the_corner_leaves_no_chink():
    yard = Yard(walls=[FENCE])
    [door] = yard.draw([2.25, 2], [2.25, 2.99], kind="door")
    assert door.end == (2.25, 3)
    assert len(yard.board.walls) == 2


def test_two_rooms_share_one_wall_and_its_door_stays():
    yard = Yard()
    yard.room(0.25, 0.4, 4.25, 4.4)
    [door] = yard.draw([4.25, 2], [4.25, 3], kind="door")
    added = yard.room(4.25, 1.4, 8.25, 6.4)
    assert yard.board.walls[door.id] == door
    assert sum(wall.length for wall in added) == pytest.approx(4 + 5 + 4 + 2)
    assert "already" in yard.refused("build", walls=[{"from": [1, 0.4], "to": [3, 0.4]}])


SPANS = st.tuples(st.integers(0, 12), st.integers(0, 12)).filter(lambda ends: ends[0] != ends[1])


@settings(max_examples=60)
@given(
    st.floats(0, math.tau),
    st.lists(st.tuples(SPANS, st.sampled_from(["wall", "door", "window"])), max_size=8),
)
def test_whatever_is_drawn_along_a_wall_it_stays_one_unbroken_line(angle, strokes):
    def at(step):
        return [math.cos(angle) * step / 2, 0.3 + math.sin(angle) * step / 2]

    yard = Yard()
    [line] = yard.draw(at(0), at(12))
    for (start, end), kind in strokes:
        if kind == "wall":
            yard.refused("build", walls=[{"from": at(start), "to": at(end)}])
        else:
            yard.draw(at(start), at(end), kind=kind)
    spans = [
        sorted(line.project(end)[0] for end in (wall.start, wall.end))
        for wall in yard.board.walls.values()
    ]
    assert sum(end - start for start, end in spans) == pytest.approx(6)
    assert all(min(a[1], b[1]) - max(a[0], b[0]) < 1e-9 for a, b in combinations(spans, 2))


def test_a_secret_door_is_of_its_walls_stuff_however_it_is_made():
    yard = Yard(walls=[FENCE])
    [cut] = yard.draw([2.25, 0], [2.25, 1], kind="door", secret=True)
    assert (cut.material, cut.defense, cut.height, cut.name) == ("wood", 4, 3, "wooden wall")
    yard.do("alter", targets=["fence"], kind="door", secret=True)
    assert yard.board.walls["fence"].material == "wood"
    yard.do("door", target=cut.id, state="open")
    yard.do("alter", targets=[cut.id], secret=True)
    assert yard.board.walls[cut.id].is_concealed


def test_many_things_take_a_material_and_typed_numbers_beat_it():
    worn = FENCE | {"worn": [[0, 1, 0], [2, 3, 2]]}
    yard = Yard(walls=[worn], objects=[CAR | {"body": 0, "lost": 12, "broken": True}])
    yard.do("alter", targets=["fence", "car"], material="concrete", body=20, height=1.5)
    wall, car = yard.board.walls["fence"], yard.board.objects["car"]
    assert {(each.defense, each.body, each.height) for each in (wall, car)} == {(6, 20, 1.5)}
    assert wall.worn == ((0, 1, 0),)
    assert (car.broken, car.full_body) == (False, 20)


def test_a_wall_of_a_new_kind_has_that_kinds_stuff_and_name():
    yard = Yard()
    [wall] = yard.draw([0, 0.4], [1, 0.4])
    for changes, name, material in [
        ({"kind": "door", "state": "locked"}, "inside door", "inside_door"),
        ({"material": "vault door"}, "vault door", "vault_door"),
        ({"kind": "window"}, "window", "glass"),
        ({"name": "skylight"}, "skylight", "glass"),
        ({"material": "wood"}, "skylight", "wood"),
    ]:
        yard.do("alter", targets=[wall.id], **changes)
        now = yard.board.walls[wall.id]
        assert (now.name, (now.defense, now.body)) == (name, MATERIALS[material])
    assert now.state == "closed"


def test_every_stamp_stands_on_as_many_hexes_at_any_facing():
    for look, stamp in STAMPS.items():
        yard = Yard()
        plans = [{"look": look, "at": [4 * n - 10, 0], "facing": n} for n in range(6)]
        for facing, key in enumerate(yard.do("build", objects=plans)["ids"]):
            thing = yard.board.objects[key]
            assert thing.facing == facing
            assert len(set(thing.hexes) & set(within(thing.at, 1))) == len(stamp.model.hexes)


def test_an_object_is_found_where_it_was_turned_to_and_by_its_new_width():
    yard = Yard(objects=[CAR])
    assert yard.board.object_at(Hex(-2, 0))
    assert yard.board.widest_object == 1
    yard.do("alter", targets=["car"], turn=1, width=3)
    assert not yard.board.object_at(Hex(-2, 0))
    assert yard.board.object_at(Hex(-3, 1)).facing == 1
    assert yard.board.widest_object == 3


def test_a_furnished_room_moves_and_is_copied_by_whole_hexes():
    floor = {"look": "planks", "points": [[-4, -1], [2.25, 1]]}
    yard = Yard(walls=[FENCE], objects=[CAR], scenery=[floor], tokens=[{"id": "a", "at": [0, 0]}])
    yard.do("slide", targets=["fence", "car", "a"], scenery=[0], by=[1.2, 0.1])
    assert (yard.board.walls["fence"].start, yard.fight.tokens["a"].at) == ((3.25, -3), (1, 0))
    made = yard.do("slide", targets=["fence", "car"], scenery=[0], by=[4, 0], copy=True)
    wall, car = made["ids"]
    assert yard.board.walls[wall].start == (7.25, -3)
    assert yard.board.objects[car].hexes == ((2, 0), (3, 0))
    assert yard.board.objects["car"].at == (-2, 0)
    assert [patch.points[0].x for patch in yard.board.scenery] == [-3, 1]
    assert made["scenery"] == [1]


def test_a_corner_takes_its_walls_and_floor_along_unless_one_wall_is_named():
    outline = [[0, 0.4], [4, 0.4], [4, 3], [0, 3]]
    yard = Yard(scenery=[{"look": "tiles", "points": outline}])
    top, right, *_ = yard.draw(*outline, outline[0])
    yard.do("move_end", from_=[4, 0.4], to=[6, 0.4])
    walls = yard.board.walls
    assert walls[top.id].end == walls[right.id].start == yard.board.scenery[0].points[1] == (6, 0.4)
    yard.do("move_end", from_=[6, 0.4], to=[3, 0.4], targets=[top.id])
    assert yard.board.walls[right.id].start == yard.board.scenery[0].points[1] == (6, 0.4)


@pytest.mark.parametrize("flat_topped", [False, True])
def test_a_resized_map_holds_every_hex_between_its_corners(flat_topped):
    yard = Yard(flat_topped=flat_topped)
    yard.do("resize", corners=[[30, 20], [-30, -20]])
    roomy = msgspec.structs.replace(yard.board, radius=500)
    inside = [cell for cell in within(ORIGIN, 60) if cell in roomy]
    assert len(inside) == pytest.approx(60 * 40 / (math.sqrt(3) / 2), rel=0.03)
    assert all(cell in yard.board for cell in inside)


def test_the_grounds_look_lies_under_everything_and_there_is_only_one():
    yard = Yard(scenery=[{"look": "tiles", "points": [[0, 0], [1, 1]]}])
    yard.do("pave", look="grass")
    yard.do("pave", look="Dirt")
    assert [patch.look for patch in yard.board.scenery] == ["dirt", "tiles"]
    yard.do("pave")
    assert [patch.look for patch in yard.board.scenery] == ["tiles"]


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("build", {}, "Nothing was drawn"),
        ("build", {"walls": [{"from": [1, 1], "to": [1, 1]}]}, "two different ends"),
        ("build", {"walls": [{"from": [0, 0], "to": [1, 1], "material": "cheese"}]}, "brick"),
        ("build", {"objects": [{"look": "piano", "at": [0, 1]}]}, "lamp_post"),
        ("build", {"objects": [{"look": "car", "at": [12, 0]}]}, "[13, 0] is off the map"),
        ("build", {"objects": [{"look": "car", "at": [-4, 0]}]}, "The car is in the way"),
        ("build", {"objects": [{"look": "tree", "at": [1, 1]}] * 2}, "The tree is in the way"),
        ("alter", {"targets": ["nothing"], "height": 1}, '"nothing"'),
        ("alter", {"targets": ["ann"], "height": 1}, '"set"'),
        ("alter", {"height": 1}, "Nothing is selected"),
        ("demolish", {"scenery": [0]}, "no scenery number 0"),
        ("slide", {"targets": ["fence"], "by": [9999, 0]}, "9999 hexes"),
        ("slide", {"targets": ["fence", "ann"], "by": [20, 0]}, "off the map"),
        ("slide", {"targets": ["ann"], "by": [1, 0], "copy": True}, '"deploy"'),
        ("move_end", {"from": [2.25, 0], "to": [1, 1]}, "No wall ends there"),
        ("move_end", {"from": [2.25, 3], "to": [2.25, -3]}, "two different ends"),
        ("resize", {"radius": 2}, "The car would be left off"),
        ("resize", {"corners": [[-9, -9], [-1, 9]]}, "Ann would be left off"),
        ("resize", {"corners": [[-900, -9], [1, 9]]}, "500 hexes"),
        ("resize", {}, "either"),
    ],
)
def test_a_refusal_names_its_cause(do, fields, cause):
    yard = Yard(walls=[FENCE], objects=[CAR], tokens=[{"id": "ann", "name": "Ann", "at": [0, 0]}])
    assert cause in yard.refused(do, **fields)


def test_a_map_never_holds_more_than_its_file_could(monkeypatch):
    monkeypatch.setattr(edit_session, "MAX_THINGS", 3)
    yard = Yard()
    yard.draw([0, 0.4], [3, 0.4], [3, 3])
    door = {"from": [1, 0.4], "to": [2, 0.4], "kind": "door"}
    assert "at most 3 walls" in yard.refused("build", walls=[door])


def test_a_haymaker_whose_wall_is_deleted_does_not_stop_the_clock():
    brute = {"id": "brute", "at": [2, 0], "sheet": {"str": 40, "dex": 20, "spd": 2}}
    yard = Yard(walls=[FENCE], tokens=[brute, {"id": "slow", "at": [0, 5]}])
    yard.do("start_combat")
    yard.do("attack", by="brute", target="fence", maneuver="haymaker")
    yard.do("demolish", targets=["fence"])
    yard.do("pass", by="slow")
    assert yard.game.show_clock(yard.fight, EVERYTHING).acting == "brute"


@pytest.mark.parametrize(("ruleset", "metres"), [("hero5", 2), ("openhero", 1)])
def test_the_ruler_gives_the_range_that_the_rules_do(ruleset, metres):
    tokens = [
        {"id": "ann", "at": [0, 0]},
        {"id": "flyer", "at": [4, 0], "altitude": 3},
        {"id": "giant", "at": [-7, 0], "size": 5},
    ]
    yard = Yard(ruleset, tokens, ground=[{"hexes": [[0, 6]], "elevation": 8}])
    for target, at, hexes in (("flyer", [4, 0], 5), ("giant", [-8, 0], 5)):
        ruled = yard.do("ruler", points=[[0, 0], at])
        measured = msgspec.to_builtins(yard.do("measure", by="ann", target=target))
        assert ruled.hexes == measured["range"] == hexes
    assert msgspec.to_builtins(yard.do("ruler", points=[[3, -3], [0, 0], [0, 6]])) == {
        "legs": (3, 10),
        "hexes": 13,
        "metres": 13 * metres,
    }


@pytest.mark.parametrize("ruleset", ["hero5", "openhero"])
def test_a_column_marches_into_the_hexes_that_it_leaves(ruleset):
    column = [{"id": name, "at": [n, 0], "side": "us"} for n, name in enumerate("abc")]
    yard = Yard(ruleset, column)
    yard.do("march", targets=["a", "b", "c"], by=[1, 0])
    assert [token.at for token in yard.fight.tokens.values()] == [(1, 0), (2, 0), (3, 0)]
