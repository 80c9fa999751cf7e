"""The editor and the table's tools, through real sockets."""

import json

from hexfall_rules.engine.editor import table_tools
from tests.server.client import YARD, yard_with

WALL = {"from": [2.25, -2], "to": [2.25, 2]}
LINE = [[0, 0], [1, 1], [2, 0]]
EDITS = [
    ("build", {"walls": [WALL], "scenery": [{"look": "tiles", "points": LINE}]}),
    ("build", {"walls": [{"from": [6.25, 0], "to": [6.25, 1], "kind": "door"}]}),
    ("build", {"objects": [{"look": "car", "at": [-6, 3], "facing": 1}]}),
    ("alter", {"targets": ["fence", "crate"], "material": "vault_door"}),
    ("slide", {"targets": ["gate", "crate", "ace", "brute"], "scenery": [0], "by": [1, 0]}),
    ("slide", {"targets": ["fence", "crate"], "by": [2, 0], "copy": True}),
    ("move_end", {"from": [6.25, -3], "to": [7, -4]}),
    ("pave", {"look": "grass"}),
    ("resize", {"corners": [[-12, -9], [12, 9]]}),
    ("demolish", {"targets": ["gate", "crate", "bolt"], "scenery": [1]}),
]


def board(browser):
    state = browser.state
    return {key: state[key] for key in ("map", "objects", "tokens")}


def test_each_edit_in_a_fight_is_one_undo_and_is_kept_on_disk(table):
    table.gm.do("start_combat")
    boards = [board(table.ann)]
    for do, fields in EDITS:
        assert table.ann.refused(do, **fields) == "Only the GM can do that."
        table.gm.do(do, **fields)
        assert board(table.ann) != boards[-1], do
        boards.append(board(table.ann))
    assert table.ann.state == table.snapshot_from_disk("ann")["state"]
    assert table.ann.state["clock"]["acting"] == "ace"
    for before in reversed(boards[:-1]):
        table.gm.do("undo")
        assert board(table.ann) == before
    for after in boards[1:]:
        table.gm.do("redo")
        assert board(table.ann) == after


def test_only_the_gm_reads_of_edits(table):
    before = table.ann.lines
    for do, fields in EDITS[:-1]:
        table.gm.do(do, **fields)
    assert "The GM adds a wall and a painted area." in table.gm.lines
    assert table.ann.lines == before


def test_a_deleted_token_stays_in_the_roster(table):
    table.gm.do("demolish", targets=["brute", "crate"])
    assert "brute" not in table.gm.state["tokens"]
    assert "brute" in table.gm.state["roster"]


def test_cutting_a_secret_door_sends_a_player_nothing(table):
    door = {"from": [6.25, -0.5], "to": [6.25, 0.5], "kind": "door", "secret": True}
    before = table.ann.view()
    [made] = table.gm.do("build", walls=[door])["ids"]
    assert table.gm.state["map"]["walls"][made]["secret"]
    assert table.ann.view() | {"seq": 0} == before | {"seq": 0}
    assert made not in json.dumps(table.ann.heard)


def test_a_map_that_is_not_in_play_is_edited_unseen(table):
    backstage = table.gm.do("add_map")["id"]
    before = board(table.ann)
    [wall] = table.gm.do("build", walls=[WALL], map=backstage)["ids"]
    table.gm.do("alter", targets=[wall], height=5, map=backstage)
    table.gm.do("draw", points=LINE, map=backstage)
    assert board(table.ann) == before
    table.gm.do("change_map", to=backstage)
    assert table.ann.state["map"]["walls"][wall]["height"] == 5
    assert len(table.ann.state["map"]["drawings"]) == 1


def test_a_waiting_knockback_meets_the_wall_that_is_built_meanwhile(table):
    dice = {"to_hit": [2, 2, 2], "damage": [6] * 12, "knockback": [6, 6]}
    table.gm.do("settings", rulings="always")
    table.gm.do("attack", by="ace", target="brute", with_="blast", dice=dice)
    assert table.gm.state["waiting"]["throw"]
    table.gm.do("demolish", targets=["fence"])
    vault = {"from": [9.25, -2], "to": [9.25, 2], "material": "vault_door"}
    table.gm.do("build", walls=[vault])
    assert "waiting" in table.gm.refused("resize", radius=10)
    assert "waiting" in table.gm.refused("demolish", targets=["brute"])
    table.gm.do("rule")
    assert table.ann.token("brute")["at"] == [9, 0]


def test_what_a_waiting_action_is_about_cannot_be_taken_from_under_it(table):
    dice = {"to_hit": [2, 2, 2], "damage": [3] * 12, "knockback": [6, 6]}
    table.gm.do("place", target="crate", to=[2, -2])
    table.gm.do("alter", targets=["crate"], **{"def": 50})
    table.gm.do("start_combat")
    table.gm.do("hold", by="ace")
    table.gm.do("attack", by="bolt", target="crate", with_="blast", dice=dice)
    assert table.gm.state["waiting"]
    for do, fields in (("demolish", {}), ("slide", {"by": [1, 0]})):
        assert "on the crate is waiting" in table.gm.refused(do, targets=["crate"], **fields)
    table.gm.do(**table.gm.state["waiting"]["choices"][0]["command"])
    table.gm.do("demolish", targets=["crate"])


def test_a_players_group_moves_by_the_rules_or_not_at_all(sit):
    table = sit(yard_with({"id": "pup", "at": [1, 1], "owner": "ann"}))
    assert "not yours" in table.ann.refused("march", targets=["ace", "bolt"], by=[1, 0])
    table.ann.refused("march", targets=["pup", "ace"], by=[4, 0])  # Brute stands there
    table.ann.do("march", targets=["ace", "pup"], by=[0, -2])
    assert [table.ben.token(name)["at"] for name in ("ace", "pup")] == [[0, -2], [1, -1]]
    table.ann.do("take_back")
    assert [table.ben.token(name)["at"] for name in ("ace", "pup")] == [[0, 0], [1, 1]]
    table.gm.do("start_combat")
    table.ann.refused("march", targets=["ace", "pup"], by=[0, -2])


def test_a_drawing_is_no_step_of_the_fight(table):
    table.gm.do("place", target="brute", to=[3, 1])
    seen = table.gm.seq
    drawn = table.ann.do("draw", points=LINE, colour="#ff0000")["id"]
    table.gm.do("undo", seen=seen)
    assert table.ben.token("brute")["at"] == [4, 0]
    table.ben.do("draw", points=[[1, 1]], text="<b>here</b>")
    table.gm.do("redo")
    drawings = table.snapshot_from_disk("ben")["state"]["map"]["drawings"]
    assert [each["owner"] for each in drawings.values()] == ["ann", "ben"]
    assert drawings[drawn]["points"] == LINE


def test_players_erase_only_their_own_and_never_learn_of_the_gms_notes(table):
    anns = table.ann.do("draw", points=LINE)["id"]
    bens = table.ben.do("draw", points=LINE)["id"]
    note = table.gm.do("draw", points=[[0, 0]], text="trapdoor", hidden=True)["id"]
    assert "trapdoor" not in json.dumps([table.ann.view(), table.ann.heard])
    errors = {
        table.ann.refused("erase", targets=[anns, other]).replace(other, "")
        for other in (bens, note, "drawing-0")
    }
    assert len(errors) == 1
    assert "Only the GM" in table.ann.refused("draw", points=LINE, hidden=True)
    table.ann.do("erase", all=True)
    assert list(table.gm.state["map"]["drawings"]) == [bens, note]
    table.gm.do("erase", targets=[bens])
    assert not table.ben.state["map"]["drawings"]


def test_each_seat_has_its_own_allowance_of_drawings(sit):
    drawings = [{"points": LINE, "owner": "ann"}] * table_tools.MAX_PLAYER_DRAWINGS
    table = sit(YARD | {"map": YARD["map"] | {"drawings": drawings}})
    assert "Erase some first" in table.ann.refused("draw", points=LINE)
    table.ben.do("draw", points=LINE)


def test_the_ruler_does_not_find_a_hidden_flyer(sit):
    table = sit(yard_with({"id": "spy", "at": [-4, 0], "altitude": 3, "hidden": True}))
    points = [[0, 0], [-4, 0]]
    assert [seat.do("ruler", points=points)["hexes"] for seat in (table.gm, table.ann)] == [5, 4]
