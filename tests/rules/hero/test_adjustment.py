"""Size, adjustments and markers: what the token, the menu and the aim card show."""

import json

import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.visibility.knowledge import Knowledge

GROW = {"id": "grow", "kind": "growth", "levels": 6, "end": 0}
SHRINK = {"id": "shrink", "kind": "shrinking", "levels": 1, "end": 0}
MEND = {"id": "mend", "kind": "healing", "dice": "2d6"}


class Table:
    def __init__(self, powers, walls=(), bob=None):
        tokens = [
            {"id": "ann", "at": [0, 0], "sheet": {"powers": powers}},
            {"id": "bob", "at": [6, 0], "sheet": bob or {}},
        ]
        written = {"map": {"radius": 8, "walls": list(walls)}, "tokens": tokens}
        self.table = read_scenario(json.dumps(written).encode()).table

    def do(self, do, **fields):
        command = parse(self.table.game, {"do": do} | fields)
        self.table, self.entry, result = decide(self.table, None, command, lambda *_: 2, None)
        return result

    def switch(self, power, on=True):
        self.do("power", by="ann", on=on, **{"with": power})

    def __getitem__(self, key):
        return self.table.fight.tokens[key]


def wall(x, height=2):
    return {"id": "w", "from": [x, -9], "to": [x, 9], "def": 5, "body": 5, "height": height}


def test_a_token_grows_as_far_as_there_is_room_and_shrinks_back():
    table = Table([GROW], [wall(-1.75)])
    table.switch("grow")
    assert table["ann"].size == 3
    table.do("place", target="ann", to=[2, 0])
    assert (table["ann"].size, table["ann"].natural_size) == (5, 1)
    table.switch("grow", on=False)
    assert table["ann"].size == 1


def test_height_counts_for_cover_and_for_stepping_over():
    table = Table([GROW, SHRINK], [wall(0.75, height=0.6)])
    board = table.table.fight.board

    def cover():
        target = silhouette_of(board, table["ann"].figure)
        return measure_cover(board, table["bob"].figure, target).cover

    def steps_over():
        mover = Mover(board, lambda _: [], table["ann"].figure)
        return mover.step_cost(Hex(0, 0), Hex(1, 0)) is not None

    usual = cover()
    assert not steps_over()
    table.switch("shrink")
    assert cover() > usual
    table.switch("shrink", on=False)
    table.switch("grow")
    assert cover() < usual
    assert steps_over()


def test_no_maneuver_is_offered_with_a_helpful_power():
    table = Table([MEND])
    aimed = [each for each in table.do("offers", by="ann").offers if each.targets]
    assert [each.is_helpful for each in aimed if each.command.get("with") == "mend"] == [True]
    assert table.do("aim", by="ann", target="ann", **{"with": "mend"}).verb == "Heal"


def test_the_aim_card_has_the_chance_to_dispel():
    field = {"id": "field", "kind": "force_field", "rpd": 4, "red": 4, "on": True}
    bob = {"powers": [field], "special_defenses": {"power": 2}}
    table = Table([{"id": "undo", "kind": "dispel", "dice": "2d6"}], bob=bob)
    aim = table.do("aim", by="ann", target="bob", **{"with": "undo"})
    assert {each.label: each.value for each in aim.chances}["to dispel"] == "17%"
    assert [each.value for each in aim.fields[0].choices] == [None, "field"]
    with pytest.raises(Refusal, match='no power "cloak"'):
        table.do("attack", by="ann", target="bob", power="cloak", **{"with": "undo"})


def test_a_secret_sheet_shows_only_the_names_of_its_markers():
    table = Table([GROW])
    table.switch("grow")
    table.do("mark", target="ann", name="Cursed", changes={"ocv": -2}, lasts=3)

    def shown(with_sheet):
        view = table.table.game.show_token(table.table.fight, table["ann"], with_sheet)
        return [(each.label, each.detail) for each in view.effects]

    assert shown(False) == [("Cursed", "")]
    assert shown(True)[1] == ("Cursed", "-2 OCV, for 3 Segments")
    assert "+30 STR" in shown(True)[0][1]


def test_a_drain_and_an_aid_on_one_value_are_spent_together():
    powers = [
        {"id": "sap", "kind": "drain", "dice": "4d6", "affects": "dex", "ranged": True},
        {"id": "boost", "kind": "aid", "dice": "1d6", "affects": "dex", "ranged": True},
    ]
    table = Table(powers, bob={"dex": 20})
    hit = {"by": "ann", "target": "bob", "modifier": 20}
    table.do("attack", **hit, **{"with": "sap"}, dice={"to_hit": [3] * 3, "damage": [2] * 4})
    assert table["bob"].stats.dex == 18
    table.do("attack", **hit, **{"with": "boost"}, dice={"to_hit": [3] * 3, "damage": [2]})
    assert table["bob"].stats.dex == 18
    table.do("pass_time", span="1_minute")
    assert (table["bob"].stats.dex, table["bob"].now.effects) == (20, {})


@pytest.mark.parametrize("kind", ["drain", "healing", "growth"])
def test_only_to_starting_is_refused_where_it_would_do_nothing(kind):
    power = {"id": "x", "kind": kind, "dice": "1d6", "modifiers": {"only_to_starting": True}}
    with pytest.raises(Refusal, match="cannot go on"):
        Table([power])


def test_a_transfer_logs_its_gain_in_words():
    table = Table([{"id": "feed", "kind": "transfer", "dice": "1d6", "ranged": True}])
    dice = {"to_hit": [1, 1, 1], "effect": [4]}
    table.do("attack", by="ann", target="bob", dice=dice, **{"with": "feed"})
    lines = [Knowledge().text(each.parts) for each in table.entry.events if hasattr(each, "parts")]
    assert "ann gains 4 Character Points of STUN." in lines
