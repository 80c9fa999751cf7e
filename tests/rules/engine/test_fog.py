"""What a player knows under fog, and of secret doors."""

import json
import random
from functools import reduce

import pytest

from hexfall.table.journal import changes
from hexfall.table.journal.apply_changes import apply_changes
from hexfall.table.seats import add_spectators
from hexfall.table.state import rebuild_table
from hexfall.table.views import SeatView, TableChange
from tests.rules.tables import Table, plain
from tests.server.client import apply_patches

BLAST = {"id": "blast", "dice": "12d6", "vs": "ed", "ranged": True}
TOUGH = {"con": 90, "body": 50, "pd": 30, "ed": 30, "stun": 500, "running": 30, "attacks": [BLAST]}


def wall(key, start, end, **fields):
    return {"id": key, "from": start, "to": end, "material": "brick", **fields}


# Ace is in a hall. A door leads east to a guard's room, and a secret one south to a vault.
KEEP = {
    "map": {
        "radius": 20,
        "fog": "sight",
        "walls": [
            wall("north", [-4.25, -3], [14.25, -3]),
            wall("west", [-4.25, -3], [-4.25, 9]),
            wall("east_1", [4.25, -3], [4.25, -0.5]),
            wall("door", [4.25, -0.5], [4.25, 0.5], kind="door"),
            wall("east_2", [4.25, 0.5], [4.25, 9]),
            wall("south_1", [-4.25, 3], [-0.5, 3]),
            wall("hush_door", [-0.5, 3], [1, 3], kind="door", secret=True, name="hush door"),
            wall("south_2", [1, 3], [4.25, 3]),
            wall("hush_wall", [-4.25, 9], [4.25, 9]),
            wall("far", [14.25, -3], [14.25, 9]),
            wall("screen", [9.25, 1], [9.25, 9]),
        ],
        "objects": [
            {"id": "crate", "at": [7, 0], "def": 3, "body": 3, "height": 0.3},
            {"id": "hush_safe", "at": [-5, 7], "def": 9, "body": 9},
        ],
        "ground": [{"hexes": [[-2, 7]], "water": True}],
        "scenery": [{"look": "text", "points": [[0, 6]], "text": "Hush"}],
    },
    "tokens": [
        {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": TOUGH | {"dex": 26}},
        {"id": "bolt", "at": [12, -1], "owner": "ben", "sheet": TOUGH | {"dex": 20}},
        {"id": "guard", "at": [9, 0], "sheet": TOUGH},
        {"id": "hush_dragon", "at": [-3, 6], "sheet": TOUGH},
    ],
}


class Watched(Table):
    """Each seat's updates, applied in turn, must always give what a fresh browser gets."""

    def __init__(self, scenario=KEEP, seed=1, ruleset="hero5"):
        super().__init__(scenario, random.Random(seed).randrange, ruleset)
        self.state = add_spectators(self.state).table
        self.first = plain(self.state)
        self.watchers = {seat: SeatView.of(self.state, seat) for seat in (None, *self.state.seats)}
        self.heard = {seat: [self.seen_by(seat)] for seat in self.watchers}
        self.pages = {seat: self.seen_by(seat) for seat in self.watchers}

    def send(self, seat, command):
        before = self.state
        answer = super().send(seat, command)
        self.heard[seat].append(answer)
        if self.state is not before:
            step = TableChange(before, self.state, self.journal[self.state.seq])
            for each, page in self.pages.items():
                self.watchers[each], update = self.watchers[each].after(step, self.journal.values())
                self.heard[each].append(plain(update))
                apply_patches(page["state"], plain(update.patches))
                assert page["state"] == self.seen_by(each)["state"]
        return answer

    def do(self, seat, do, **fields):
        answer = self.send(seat, {"do": do} | {k.rstrip("_"): v for k, v in fields.items()})
        assert not isinstance(answer, str), answer
        return answer

    def view(self, seat="ann"):
        return self.seen_by(seat)["state"]

    def walls(self, seat="ann"):
        return self.view(seat)["map"]["walls"]

    def lines(self, seat="ann"):
        events = (event for entry in self.seen_by(seat)["log"] for event in entry["events"])
        return [event["text"] for event in events if event["type"] == "line"]

    def has_heard(self, word, seat="ann"):
        return word in json.dumps(self.heard[seat]).lower()


def with_map(**fields):
    return KEEP | {"map": KEEP["map"] | fields}


@pytest.fixture
def table():
    return Watched()


def test_a_player_starts_with_their_own_room(table):
    assert set(table.view()["tokens"]) == {"ace"}
    assert set(table.walls()) == {"north", "west", "east_1", "door", "east_2", "south_1"}
    assert table.view()["objects"] == table.view()["map"]["ground"] == {}
    assert set(table.view("ben")["tokens"]) == {"bolt", "guard"}
    assert set(table.view("spectators")["tokens"]) == {"ace", "bolt", "guard"}
    assert not table.has_heard("hush")


def test_a_long_wall_is_known_only_as_far_as_it_is_seen(table):
    assert table.walls()["north"]["to"][0] == pytest.approx(4.25, abs=0.5)
    table.do(None, "place", target="ace", to=[8, -1])
    north = table.walls()["north"]
    assert (north["from"], north["to"]) == ([-4.25, -3], [14.25, -3])


def test_a_door_opens_the_next_room_and_it_is_remembered_as_it_was(table):
    table.do("ann", "move", by="ace", to=[4, 0])
    table.do("ann", "door", target="door", state="open")
    assert {"guard", "bolt"} < set(table.view()["tokens"])
    table.do("ann", "door", target="door", state="closed")
    table.do(None, "place", target="crate", to=[7, 2])
    table.do(None, "place", target="guard", to=[9, 1])
    assert set(table.view()["tokens"]) == {"ace"}
    assert table.view()["objects"]["crate"]["at"] == [7, 0]
    assert table.lines()[-1] == "ace closes the door."
    assert table.lines("ben")[-2:] == ["The GM moves the crate.", "The GM moves guard."]
    table.do("ann", "door", target="door", state="open")
    assert table.view()["objects"]["crate"]["at"] == [7, 2]
    assert "The GM moves guard." not in table.lines()


def test_a_move_that_shows_anything_new_cannot_be_taken_back(table):
    table.do(None, "door", target="door", state="open")
    table.do("ann", "move", by="ace", to=[5, 0])
    assert "revealed nothing" in table.send("ann", {"do": "take_back"})
    table.do("ann", "move", by="ace", to=[4, 0])
    table.do("ann", "take_back")


def test_undo_covers_what_a_slip_showed(table):
    before = table.view()
    table.do(None, "place", target="ace", to=[-2, 6])
    assert "hush_dragon" in table.view()["tokens"]
    table.do(None, "undo")
    assert table.view() == before


def test_a_walk_explores_along_the_way(table):
    table.do(None, "door", target="door", state="open")
    table.do("ann", "move", by="ace", to=[-1, 2], via=[[6, 0]])
    assert "screen" in table.walls()


def test_a_path_is_planned_on_what_is_known_and_stops_at_what_is_not(table):
    route = table.do("ben", "route", by="bolt", to=[20, -1])
    assert route["hexes"] > 8  # Ben knows of the far wall, and would go round it
    table.do(None, "place", target="bolt", to=[5, 3])
    table.do(None, "fog", forget=True)
    assert table.do("ben", "route", by="bolt", to=[10, 10])["why_not"] is None
    table.do("ben", "move", by="bolt", to=[14, 4])
    assert table.lines("ben")[-1].endswith("until something unseen is in the way.")
    assert table.fight.tokens["bolt"].at.centre.x < 14.25


def test_nobody_dives_through_a_door_that_they_remember_open(table):
    table.do(None, "place", target="ace", to=[4, 0])
    table.do(None, "door", target="door", state="open")
    table.do(None, "set", target="ace", now={"conditions": ["blind"]})
    table.do(None, "door", target="door", state="closed")
    assert table.walls()["door"]["state"] == "open"
    table.chance = lambda _: 0
    table.do("ann", "defend", by="ace", with_="dive_for_cover", to=[5, 0])
    assert table.view()["tokens"]["ace"]["at"] == [4, 0]


def test_players_on_one_side_keep_track_of_each_other(table):
    table.do(None, "set", target="bolt", side="ace")
    assert set(table.view()["tokens"]) == {"ace", "bolt"}


def test_a_flyer_sees_over_walls_and_is_seen_over_them(table):
    table.do(None, "set", target="guard", altitude=6)
    assert "guard" in table.view()["tokens"]
    table.do(None, "set", target="ace", altitude=30)
    assert "hush_dragon" in table.view()["tokens"]


def test_the_invisible_attack_from_nowhere(table):
    table.do(None, "set", target="guard", now={"conditions": ["invisible"]})
    assert "guard" not in table.view("ben")["tokens"]
    heard = len(table.heard["ben"])
    dice = {"to_hit": [1, 1, 1], "damage": [1] * 12, "knockback": [6, 6]}
    table.do(None, "attack", by="guard", target="bolt", with_="blast", dice=dice, prompts=False)
    said = json.dumps(table.heard["ben"][heard:])
    assert "Something unseen" in said
    assert "guard" not in said
    assert '"start": null' in said
    table.do(None, "place", target="guard", to=[11, -1])
    assert "guard" not in table.view("ben")["tokens"]
    table.do(None, "perceive", by="bolt", dice={"perception": [1, 1, 1]})
    assert "guard" in table.view("ben")["tokens"]


def test_the_blind_explore_nothing(table):
    table.do(None, "set", target="ace", now={"conditions": ["blind"]})
    known = table.walls()
    table.do(None, "place", target="ace", to=[8, -1])
    assert (table.walls(), table.view()["in_sight"]) == (known, {})


def test_a_flight_is_followed_only_as_far_as_it_is_seen(table):
    table.do(None, "place", target="hush_dragon", to=[-7, 8])
    table.do(None, "place", target="guard", to=[-3, 3])
    table.do(None, "place", target="ace", to=[4, -2])
    heard = len(table.heard["ann"])
    table.do(None, "knockback", target="guard", hexes=30, toward=[-5, 7])
    assert "hush safe" in " ".join(table.lines(None)[-4:])
    assert "something unseen" in " ".join(table.lines()[-4:])
    assert "hush" not in json.dumps(table.heard["ann"][heard:])


def test_the_brush_shows_the_same_to_everyone():
    table = Watched(with_map(fog="brush"))
    assert (table.walls(), set(table.view()["tokens"])) == ({}, {"ace", "bolt"})
    table.do(None, "reveal", points=[[6, 0], [10, 0]], radius=2)
    for seat in ("ann", "ben"):
        assert (set(table.walls(seat)), set(table.view(seat)["objects"])) >= ({"door"}, {"crate"})
        assert "guard" in table.view(seat)["tokens"]
    table.do(None, "reveal", points=[[9, 0]], hide=True)
    assert "guard" not in table.view()["tokens"]
    table.do(None, "fog", mode="off")
    assert "hush_dragon" in table.view()["tokens"]


def test_under_line_of_sight_the_brush_shows_ground_but_not_who_is_on_it(table):
    table.do(None, "reveal", points=[[0, 6]], radius=4)
    assert "hush_safe" in table.view()["objects"]
    assert "hush_dragon" not in table.view()["tokens"]
    table.do(None, "reveal", points=[[0, 6]], radius=4, hide=True)
    assert table.view()["objects"] == table.view()["map"]["ground"] == {}


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_secret_door_is_the_same_as_no_door(fog):
    others = [w for w in KEEP["map"]["walls"] if w["id"] not in ("hush_door", "south_2")]
    others = [w | {"to": [4.25, 3]} if w["id"] == "south_1" else w for w in others]
    secret, plainly = Watched(with_map(fog=fog)), Watched(with_map(fog=fog, walls=others))
    at_it = {"by": "ace", "with": "blast", "spot": [0.2, 3]}
    for table in (secret, plainly):
        table.do("ann", "move", by="ace", to=[-1, 3])
        for target in ("south_1", "hush_door", "south_2"):
            table.send("ann", {"do": "door", "target": target, "state": "open"})
            table.send("ann", {"do": "aim", "target": target, **at_it})
        for target in ("hush_door", "south_2"):
            table.send("ann", {"do": "attack", "target": target, **at_it})
        table.do("ann", "attack", target="south_1", **at_it)
        assert table.walls()["south_1"]["worn"]
    told = [table.seen_by("ann")["log"][-1]["events"] for table in (secret, plainly)]
    assert told[0][::2] == told[1][::2]  # the lines, with their sums
    assert secret.heard["ann"][:-2] == plainly.heard["ann"][:-2]


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_player_learns_of_a_lock_only_by_trying_the_door(fog):
    table = Watched(with_map(fog=fog))
    for state in ("locked", "closed", "open", "locked"):
        table.do(None, "door", target="door", state=state)
    table.send("ann", {"do": "door", "target": "door", "state": "open"})  # from too far away
    assert table.walls()["door"]["state"] == "closed"
    assert table.has_heard("the gm closes the door.")
    for word in ("locked", "locks"):
        assert not table.has_heard(word)
        assert word in json.dumps(table.heard[None])
    table.do("ann", "move", by="ace", to=[4, 0])
    tried = table.send("ann", {"do": "door", "target": "door", "state": "open"})
    assert tried == "The door is locked."


def test_a_secret_door_can_be_smashed_by_luck_or_opened_by_the_gm():
    table = Watched(with_map(fog="off"))
    table.do(None, "door", target="hush_door", state="locked")
    table.do(None, "place", target="guard", to=[-1, 2])
    table.do(None, "knockback", target="guard", hexes=9, toward=[-2, 6])
    assert table.fight.board.walls["hush_door"].worn
    assert table.walls()["south_1"]["worn"]
    table.do(None, "undo")
    for _ in range(8):
        table.send("ann", {"do": "attack", "by": "ace", "with": "blast", "target": "south_1"})
    assert table.fight.board.walls["hush_door"].worn
    assert not table.has_heard("hush_door")
    assert not table.has_heard("hush door")
    table.do(None, "repair", target="hush_door")
    table.do(None, "door", target="hush_door", state="open")
    table.do(None, "door", target="hush_door", state="closed")
    assert table.walls()["hush_door"]["kind"] == "door"


@pytest.mark.parametrize(("ruleset", "seed"), [("hero5", 1), ("hero5", 2), ("openhero", 3)])
def test_a_random_evening_never_tells_of_the_vault_and_is_stored_whole(ruleset, seed):
    """The vault's walls cannot be broken, so nothing of what is in it may ever be heard."""
    walls = [w | {"def": 99} if w["id"][0] in "wehs" else w for w in KEEP["map"]["walls"]]
    scenario = with_map(walls=walls)
    if ruleset == "openhero":
        sheet = {"hp": 500, "attacks": [{"id": "blast", "dice": "3d10", "ranged": True}]}
        scenario["tokens"] = [token | {"sheet": sheet} for token in KEEP["tokens"]]
    table, chance = Watched(scenario, seed, ruleset), random.Random(seed)
    seats = {"ace": "ann", "bolt": "ben", "guard": None}

    def outside():
        r = chance.randint(-3, 3)
        return [chance.randint(-2, 12) - r // 2, r]

    for _ in range(60):
        by, target = chance.sample(list(seats), 2)
        vault = [chance.randint(-5, -1), chance.randint(5, 7)]
        state = chance.choice(["open", "closed"])
        table.send(*chance.choice([
            (seats[by], {"do": "move", "by": by, "to": outside()}),
            (seats[by], {"do": "route", "by": by, "to": vault}),
            (seats[by], {"do": "attack", "by": by, "target": target, "with": "blast"}),
            (None, {"do": "attack", "by": by, "target": target, "with": "blast", "prompts": False}),
            (None, {"do": "rule"}),
            (None, {"do": "place", "target": by, "to": outside()}),
            (None, {"do": "move", "by": "hush_dragon", "to": vault}),
            (None, {"do": "knockback", "target": "hush_dragon", "hexes": 2, "toward": vault}),
            (None, {"do": "door", "target": "door", "state": state}),
            (None, {"do": chance.choice(["undo", "redo"])}),
        ]))  # fmt: skip
    assert table.state.seq > 25
    assert table.has_heard("hush", None)
    assert not any(table.has_heard("hush", seat) for seat in ("ann", "ben", "spectators"))
    stored = ([changes.Change(**each) for each in plain(e.changes)] for e in table.journal.values())
    assert rebuild_table(reduce(apply_changes, stored, table.first)) == table.state


def test_nobody_explores_a_map_while_the_gm_prepares_it():
    table = Watched({"tokens": KEEP["tokens"][:2]})
    keep = table.do(None, "add_map", from_=KEEP)["id"]
    table.do(None, "place", target="ace-2", to=[-2, 6], map=keep)
    table.do(None, "place", target="ace-2", to=[0, 0], map=keep)
    table.do(None, "change_map", to=keep)
    assert "door" in table.walls()
    assert not table.has_heard("hush")
