"""Several maps at one table, save points and whispers."""

import json

from tests.server.playing import TOUGH, api

CRYPT = {
    "title": "Hush crypt",
    "map": {"walls": [{"id": "hush", "from": [2, -2], "to": [2, 2], "material": "glass"}]},
    "tokens": [
        {"id": "brute", "name": "Hush ghoul", "at": [4, 0], "sheet": TOUGH},
        {"id": "entrance", "at": [-5, 0], "owner": "anybody"},
    ],
}  # fmt: skip


def add_crypt(table):
    return table.gm.do("add_map", from_=CRYPT)["id"]


def places(browser):
    return {key: token["at"] for key, token in browser.state["tokens"].items()}


def test_a_map_is_prepared_unseen_while_the_fight_goes_on(table, connect):
    crypt, seen = add_crypt(table), table.ann.seq
    behind = connect(table.server, table.keys["gm"], auth={"map": crypt})
    table.gm.do("place", target="brute-2", to=[5, 0], map=crypt)
    table.gm.do("knockback", target="brute-2", hexes=6, toward=[0, 0], map=crypt)
    table.gm.do("save_character", target="brute-2", token={"name": "Hush wight"}, map=crypt)
    assert table.ann.send("move", by="ace", to=[1, 0], seen=seen)["ok"]
    assert "Only the GM" in table.ann.refused("move", by="ace", to=[1, 0], map=crypt)
    assert "Only the GM" in table.ann.refused("move", by="ace", to=[1, 0], map="no-such-map")
    assert "Bring the players" in table.gm.refused("start_combat", map=crypt)
    assert (behind.state["backstage"], behind.token("brute-2")["name"]) == (True, "Hush wight")
    assert behind.state["map"]["walls"]["hush"]["worn"]
    assert table.gm.state["maps"][crypt] == "Hush crypt"
    assert "hush" not in json.dumps([table.ann.view(), table.ann.heard]).lower()


def test_each_map_has_its_own_undo(table, connect):
    crypt = add_crypt(table)
    behind = connect(table.server, table.keys["gm"], auth={"map": crypt})
    table.gm.do("place", target="brute", to=[3, 3])
    table.gm.do("place", target="brute-2", to=[5, 0], map=crypt)
    table.gm.do("undo")
    assert (places(table.gm)["brute"], places(behind)["brute-2"]) == ([4, 0], [5, 0])
    table.gm.do("undo", map=crypt)
    assert places(behind)["brute-2"] == [4, 0]
    assert "nothing to undo" in table.gm.refused("undo", map=crypt)
    table.gm.do("redo", map=crypt)
    table.gm.do("redo")
    assert (places(table.gm)["brute"], places(behind)["brute-2"]) == ([3, 3], [5, 0])


def test_the_party_goes_over_as_it_is_and_comes_back_to_where_it_stood(table):
    crypt, yard = add_crypt(table), table.gm.state["map_id"]
    table.gm.do("deploy", target="bolt", at=[0, -4], map=crypt)
    table.gm.do("set", target="ace", now={"stun": 400})
    table.gm.do("knockback", target="brute", hexes=9, toward=[9, 0])
    before, stood = table.gm.state, places(table.gm)
    table.gm.do("change_map", to=crypt)
    assert places(table.ann) == {"ace": [-5, 0], "bolt": [0, -4], "brute-2": [4, 0]}
    assert table.ann.token("ace")["stun"] == 400
    assert table.ann.state == table.snapshot_from_disk("ann")["state"]
    table.gm.do("change_map", to=yard)
    assert (places(table.gm), table.gm.state["map"]) == (stood, before["map"])
    assert table.gm.state == table.snapshot_from_disk("gm")["state"]


def test_undoing_a_change_of_map_never_loses_work_on_the_other(table):
    crypt, before = add_crypt(table), table.gm.state
    table.gm.do("change_map", to=crypt)
    table.gm.do("place", target="brute", to=[1, 1], map=before["map_id"])
    assert "would lose work" in table.gm.refused("undo")
    table.gm.do("undo", map=before["map_id"])
    table.gm.do("undo")
    assert table.gm.state == before | {"can_redo": True}
    table.gm.do("redo")
    assert table.ann.state["map_title"] == "Hush crypt"


def test_a_discarded_map_can_be_brought_back(table):
    crypt = add_crypt(table)
    table.gm.do("rename_map", target=crypt, title="Tomb")
    assert "players are on" in table.gm.refused("discard_map", target=table.gm.state["map_id"])
    seq = table.gm.do("discard_map", target=crypt)["seq"]
    assert "no map" in table.gm.refused("undo", map=crypt)
    assert "No map was discarded" in table.gm.refused("restore_map", seq=seq - 1)
    table.gm.do("restore_map", seq=seq)
    assert "already back" in table.gm.refused("restore_map", seq=seq)
    table.gm.do("change_map", to=crypt)
    assert (table.ann.state["map_title"], "brute-2" in places(table.ann)) == ("Tomb", True)


def test_a_rewind_keeps_sheets_and_chat_and_can_be_undone(doomed):
    table = doomed
    table.gm.do("start_combat")
    saved, before = table.gm.do("save_point", name="Hush, the twist")["seq"], table.gm.state
    table.gm.do("knockback", target="brute", hexes=9, toward=[9, 0])
    table.ann.do("pass", by="ace")
    table.ann.do("save_character", target="ace", token={"name": "Ace of Spades"})
    table.ann.do("chat", text="Oops")
    table.crash()
    later = table.gm.state
    table.gm.do("rewind", seq=saved)
    state = table.gm.state
    assert (state["map"], state["clock"]) == (before["map"], before["clock"])
    assert state["tokens"]["brute"] == before["tokens"]["brute"]
    assert (state["tokens"]["ace"]["name"], "Oops" in table.ben.lines) == ("Ace of Spades", True)
    table.gm.do("undo")
    assert table.gm.state == later | {"can_redo": True}
    assert "hush" not in json.dumps(table.ann.heard).lower()
    table.gm.do("forget_save_point", seq=saved)
    assert "no such save point" in table.gm.refused("rewind", seq=saved)


def test_a_rewind_to_another_map_shelves_the_one_in_play(table):
    saved, before = table.gm.do("save_point", name="Start")["seq"], places(table.gm)
    table.gm.do("change_map", to=(crypt := add_crypt(table)))
    table.gm.do("rewind", seq=saved)
    assert (places(table.ann), list(table.gm.state["maps"])) == (before, ["map-1", crypt])


def test_a_whisper_reaches_only_the_two_and_the_gm(table):
    table.ann.do("chat", text="hush one", to="gm")
    table.gm.do("chat", text="hush two", to="ann")
    assert (
        table.ann.lines[-2:] == table.gm.lines[-2:] == ["to the GM: hush one", "to Ann: hush two"]
    )
    assert "hush" not in json.dumps([table.ben.view(), table.ben.heard, table.open("ben").view()])
    table.ann.do("chat", text="psst", to="ben")
    assert table.ben.lines[-1] == table.gm.lines[-1] == "to Ben: psst"
    assert "Nobody has the seat" in table.ann.refused("chat", text="psst", to="zed")


def test_a_hold_on_an_added_map_follows_its_tokens_new_ids(table, connect):
    table.gm.do("place", target="ace", to=[3, 0])
    table.gm.do("attack", by="brute", target="ace", maneuver="grab", dice={"to_hit": [1, 1, 1]})
    table.gm.do("go_on", by="brute")
    file = api(table.server, "scenario", table.keys["gm"], method="GET").json()
    copy = table.gm.do("add_map", from_=file)["id"]
    table.gm.do("release", by="brute-2", map=copy)
    behind = connect(table.server, table.keys["gm"], auth={"map": copy})
    assert "grabbed" not in behind.token("ace-2")["conditions"]
    assert "grabbed" in table.gm.token("ace")["conditions"]
