"""Who may do what, and when."""

import pytest

from tests.server.client import yard_with

ONLY_THE_GM = {
    "start_combat": {},
    "end_combat": {},
    "undo": {},
    "redo": {},
    "pause": {},
    "settings": {"rulings": "never"},
    "place": {"target": "ace", "to": [1, 1]},
    "set": {"target": "ace", "now": {"stun": 999}},
    "add": {"token": {"at": [1, 1]}},
    "remove": {"target": "brute"},
    "ground": {"hexes": [[1, 1]], "cost": 2},
    "repair": {"target": "fence"},
    "knockback": {"target": "brute", "hexes": 1, "toward": [5, 0]},
    "trace": {"target": "brute", "hexes": 1, "toward": [5, 0]},
}


def test_a_move_is_acknowledged_and_reaches_everyone(table):
    seq = table.ann.seq + 1
    answer = table.ann.send("move", by="ace", to=[2, 0])
    assert answer == {"ok": True, "seq": seq, "result": {"hexes": 2}}
    for browser in (table.ann, table.ben, table.gm):
        assert (browser.seq, browser.token("ace")["at"]) == (seq, [2, 0])


def test_another_table_hears_nothing(table, sit):
    other = sit(yard_with())
    before = other.gm.view()
    table.ann.do("move", by="ace", to=[2, 0])
    assert other.gm.view() == before


@pytest.mark.parametrize("by", ["bolt", "brute"])
def test_a_player_commands_only_their_own_tokens(table, by):
    commands = {
        "move": {"to": [1, 1]},
        "route": {"to": [1, 1]},
        "attack": {"target": "ace", "with": "blast"},
        "aim": {"target": "ace", "with": "blast"},
        "odds": {"target": "ace", "with": "blast"},
        "defend": {"with": "dodge"},
        "abort": {"with": "dodge"},
        "door": {"target": "gate", "state": "open"},
        **{do: {} for do in ("pass", "recover", "stand", "brace", "offers", "go_on")},
    }
    for do, fields in commands.items():
        assert "is not yours to command" in table.ann.refused(do, by=by, **fields)


def test_a_player_cannot_use_the_hand_of_the_gm(table):
    for do, fields in ONLY_THE_GM.items():
        assert table.ann.refused(do, **fields) == "Only the GM can do that."


def test_only_the_gm_fixes_dice_and_the_log_marks_them(table):
    roll = {"formula": "2d6", "dice": {"damage": [6, 6]}}
    assert table.ann.refused("roll", **roll) == "Only the GM may fix dice."
    table.gm.do("roll", **roll)
    table.gm.do("roll", formula="2d6")
    assert [entry["manual_dice"] for entry in table.ann.view()["log"][-2:]] == [True, False]


def test_the_server_rolls_the_rest_of_the_dice_and_the_log_says_whose_they_were(table):
    for faces in ([], [6], [6, 6]):
        table.gm.do("roll", formula="2d6", dice={"damage": faces}, roll_rest=True)
    marks = [(entry["manual_dice"], entry["mixed_dice"]) for entry in table.ann.view()["log"][-3:]]
    assert marks == [(False, False), (True, True), (True, False)]
    refusal = table.ann.refused("roll", formula="2d6", dice={"damage": [6]}, roll_rest=True)
    assert refusal == "Only the GM may fix dice."


def test_a_pause_stops_the_players_acting_but_not_talking_or_looking(table):
    table.ann.do("move", by="ace", to=[1, 0])
    table.gm.do("pause")
    assert "paused" in table.ann.refused("move", by="ace", to=[2, 0])
    assert "paused" in table.ann.refused("take_back")
    table.ann.do("chat", text="Tea?")
    table.ann.do("measure", by="ace", target="brute")
    table.gm.do("move", by="brute", to=[4, 1])
    table.gm.do("pause", on=False)
    table.ann.do("move", by="ace", to=[2, 0])


def test_a_player_takes_back_their_own_last_move_once(table):
    table.ann.do("move", by="ace", to=[1, 0])
    table.ann.do("move", by="ace", to=[2, 0])
    table.ben.do("chat", text="Are you sure?")
    assert (table.ann.state["can_undo"], table.ben.state["can_undo"]) == (True, False)
    assert "only your own last move" in table.ben.refused("take_back")
    table.ann.do("take_back")
    assert table.gm.token("ace")["at"] == [1, 0]
    assert "only your own last move" in table.ann.refused("take_back")


def test_there_is_no_taking_back_once_something_else_has_happened(table):
    table.ann.do("move", by="ace", to=[1, 0])
    table.ben.do("move", by="bolt", to=[1, 3])
    assert "nothing has happened since" in table.ann.refused("take_back")


def test_there_is_no_taking_back_an_attack(table):
    table.ann.do("move", by="ace", to=[1, 0])
    table.ann.do("attack", by="ace", target="fence", with_="blast")
    assert "only your own last move" in table.ann.refused("take_back")


def test_there_is_no_taking_back_a_move_that_found_someone_hidden(sit):
    table = sit(yard_with({"id": "lurker", "at": [2, 0], "hidden": True}))
    assert table.ann.do("move", by="ace", to=[3, 0]) == {"hexes": 1}
    assert "revealed nothing" in table.ann.refused("take_back")


def test_a_command_is_stale_once_the_fight_has_changed_and_not_for_chat(table):
    seen = table.ann.seq
    table.ben.do("chat", text="Go on")
    table.ann.do("move", by="ace", to=[1, 0], seen=seen)
    assert "stale" in table.ben.refused("move", by="bolt", to=[1, 3], seen=seen)
    assert "stale" in table.ben.refused("move", by="bolt", to=[1, 3], seen=seen + 99)
    assert "stale" in table.gm.refused("undo", seen=seen)
    table.ben.do("chat", text="Too slow", seen=seen)


def test_a_repeated_id_gets_the_first_answer_and_does_nothing_more(table):
    first = table.ann.send("roll", formula="100d6", id="once")
    assert table.ann.send("roll", formula="100d6", id="once") == first
    assert table.open("ann").send("move", by="ace", to=[1, 0], id="once") == first
    assert table.gm.seq == first["seq"]


def test_a_repeat_of_a_refused_command_is_still_refused(table):
    table.gm.do("pause")
    first = table.ann.send("move", by="ace", to=[1, 0], id=1)
    table.gm.do("pause", on=False)
    assert table.ann.send("move", by="ace", to=[1, 0], id=1) == first
    assert not first["ok"]


def test_one_seat_cannot_use_up_or_read_the_id_of_another(table):
    table.gm.send("roll", formula="1d6", id=1)
    assert table.ann.send("move", by="ace", to=[1, 0], id=1)["result"] == {"hexes": 1}


def test_a_change_needs_an_id(table):
    assert 'needs an "id"' in table.ann.refused("chat", text="Hello", id=None)
