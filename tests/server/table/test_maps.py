"""Several maps at one table, save points and whispers."""

import json

import pytest

from tests.server.client import TOUGH, api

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


def labels(browser):
    return sorted(drawing["text"] for drawing in browser.state["map"]["drawings"].values())


def label(table, text, **fields):
    return table.gm.do("draw", points=[[1, 0]], text=text, **fields)["id"]


def test_discarded_maps_stay_listed_for_the_gm_until_they_are_back(table):
    first, second = add_crypt(table), add_crypt(table)
    seqs = [table.gm.do("discard_map", target=each)["seq"] for each in (first, second)]
    listed = table.snapshot_from_disk("gm")["state"]["discarded_maps"]
    assert listed == table.gm.state["discarded_maps"]
    assert [each["seq"] for each in listed.values()] == seqs
    table.gm.do("restore_map", seq=seqs[0])
    table.gm.do("change_map", to=first)
    assert table.gm.state["discarded_maps"] == {second: {"title": "Hush crypt", "seq": seqs[1]}}
    assert table.ann.state["discarded_maps"] == {}


@pytest.mark.parametrize("giving", ["set", "hand_over"])
def test_a_token_given_to_a_player_on_a_prepared_map_stays(table, giving):
    crypt = add_crypt(table)
    to_ann = {"owner" if giving == "set" else "seat": "ann"}
    table.gm.do(giving, target="brute-2", map=crypt, **to_ann)
    table.gm.do("change_map", to=crypt)
    now = places(table.ann)
    assert (now.keys(), now["brute-2"], now["ace"]) == ({"ace", "bolt", "brute-2"}, [4, 0], [-5, 0])
    assert table.ann.token("brute-2")["owner"] == "ann"


def test_an_encounters_hero_stays_once_given_to_a_player(table):
    crypt = add_crypt(table)
    table.gm.do("set", target="entrance", owner="ben", map=crypt)
    table.gm.do("change_map", to=crypt)
    assert places(table.ben)["entrance"] == [-5, 0]


def test_nobody_takes_the_place_that_the_gm_chose_for_another(table):
    blank = table.gm.do("add_map")["id"]
    table.gm.do("deploy", target="bolt", at=[3, 3], map=blank)
    table.gm.do("change_map", to=blank)
    assert places(table.gm)["bolt"] == [3, 3] != places(table.gm)["ace"]


def test_a_save_point_made_while_preparing_is_of_that_map(table, connect):
    crypt = add_crypt(table)
    behind = connect(table.server, table.keys["gm"], auth={"map": crypt})
    table.gm.do("start_combat")
    saved = behind.do("save_point", name="Ready", map=crypt)["seq"]
    behind.do("place", target="brute-2", to=[5, 0], map=crypt)
    table.gm.do("place", target="brute", to=[3, 3])
    live, lines = table.ann.state, table.ann.lines
    table.gm.do("rewind", seq=saved)
    assert places(behind)["brute-2"] == [4, 0]
    assert (table.ann.state, table.ann.lines) == (live, lines)
    assert "save point" not in " ".join(lines)
    assert table.gm.state["prepared_saves"] == {str(saved): crypt}
    behind.do("undo", map=crypt)
    assert places(behind)["brute-2"] == [5, 0]
    table.gm.do("discard_map", target=crypt)
    assert "Bring it back first" in table.gm.refused("rewind", seq=saved)


def test_a_rewind_to_a_preparation_keeps_the_party_that_has_since_come(table):
    crypt = add_crypt(table)
    saved = table.gm.do("save_point", name="Ready", map=crypt)["seq"]
    table.gm.do("change_map", to=crypt)
    arrived = places(table.gm)
    table.gm.do("remove", target="brute-2")
    table.gm.do("place", target="ace", to=[0, 5])
    table.gm.do("set", target="ace", now={"stun": 400})
    table.gm.do("start_combat")
    assert "End this combat" in table.gm.refused("rewind", seq=saved)
    table.gm.do("end_combat")
    stun = table.gm.token("ace")["stun"]
    table.gm.do("rewind", seq=saved)
    assert (places(table.ann), table.ann.token("ace")["stun"]) == (arrived, stun)


@pytest.mark.parametrize("leaves", [False, True])
def test_a_rewind_keeps_house_rules_drawings_and_the_maps_name(table, leaves):
    erased = label(table, "Old")
    saved, usual = table.gm.do("save_point", name="Start")["seq"], table.gm.state["options"]
    rule = next(key for key, value in usual.items() if isinstance(value, bool))
    table.gm.do("options", options={rule: not usual[rule]})
    options = table.gm.state["options"]
    table.gm.do("erase", targets=[erased])
    label(table, "Note", hidden=True)
    table.gm.do("rename_map", target="map-1", title="Court")
    if leaves:
        table.gm.do("change_map", to=add_crypt(table))
    table.gm.do("rewind", seq=saved)
    assert table.gm.state["options"] == options != usual
    assert (labels(table.gm), labels(table.ann)) == (["Note"], [])
    assert table.ann.state["map_title"] == "Court"


def test_undoing_a_change_of_map_leaves_drawings_and_names_with_their_maps(table, connect):
    crypt = add_crypt(table)
    table.gm.do("fog", mode="brush", map=crypt)
    table.gm.do("change_map", to=crypt)
    label(table, "Hush trap")
    label(table, "Gate", map="map-1")
    table.gm.do("rename_map", target=crypt, title="Tomb")
    table.gm.do("hand_over", target="brute", seat="ben", map="map-1")
    table.gm.do("undo")
    behind = connect(table.server, table.keys["gm"], auth={"map": crypt})
    assert (labels(table.ann), labels(behind)) == (["Gate"], ["Hush trap"])
    assert (behind.state["map_title"], table.ben.token("brute")["owner"]) == ("Tomb", "ben")
    label(table, "Well")
    table.gm.do("redo")
    assert (labels(table.gm), labels(table.ann)) == (["Hush trap"], [])
    table.gm.do("undo")
    assert labels(table.ann) == ["Gate", "Well"]
    assert "Hush trap" not in json.dumps(table.ann.heard)
    assert table.gm.state == table.snapshot_from_disk("gm")["state"]


def test_undoing_a_replaced_map_brings_back_its_own_drawings(table):
    label(table, "Gate")
    table.gm.do("change_map", to=CRYPT)
    label(table, "Trap")
    table.gm.do("undo")
    assert labels(table.gm) == ["Gate"]
    table.gm.do("redo")
    assert labels(table.gm) == ["Trap"]


@pytest.mark.parametrize("mode", ["sight", "brush"])
def test_undoing_a_covering_shows_no_label_that_was_erased_since(table, mode):
    table.gm.do("fog", mode=mode)
    if mode == "brush":
        table.gm.do("reveal", points=[[0, 0]], radius=5)
    erased = label(table, "Old")
    label(table, "Kept")
    table.gm.do("build", walls=[{"from": [-30, 8], "to": [30, 8]}])
    table.gm.do("place", target="ace", to=[-6, 12])
    table.gm.do("fog", forget=True)
    table.gm.do("erase", targets=[erased])
    table.gm.do("undo")
    assert labels(table.ann) == ["Kept"]


def test_a_gm_who_is_preparing_is_told_what_the_table_waits_for(table, connect):
    behind = connect(table.server, table.keys["gm"], auth={"map": add_crypt(table)})
    assert behind.state["live_status"] == {"in_combat": False, "text": "", "needs_gm": None}
    table.gm.do("settings", rulings="always")
    table.gm.do("start_combat")
    assert behind.state["live_status"] == {
        "in_combat": True,
        "text": "Ace is up.",
        "needs_gm": None,
    }
    dice = {"to_hit": [1, 1, 2], "damage": [6] * 12, "knockback": [1, 1]}
    table.gm.do("attack", by="ace", target="brute", with_="blast", dice=dice)
    assert behind.state["live_status"]["needs_gm"] == "answer"
    table.gm.call("command", table.gm.state["waiting"]["choices"][0]["command"] | {"id": "take"})
    assert behind.state["live_status"]["needs_gm"] == "ruling"
    table.gm.do("rule")
    table.ben.do("pass", by="bolt")
    assert behind.state["live_status"]["needs_gm"] == "turn"
    assert table.gm.state["live_status"] is table.ann.state["live_status"] is None


def test_the_party_arrives_on_the_storey_of_its_places_and_comes_back_to_it(table):
    loft = {"elevation": 2, "material": "wood", "hexes": [[q, 0] for q in range(-6, -2)]}
    hero = {"id": "entrance", "at": [-5, 0], "altitude": 2, "owner": "anybody"}
    inn = table.gm.do("add_map", from_={"map": {"floors": [loft]}, "tokens": [hero]})["id"]
    for to in (inn, "map-1", inn):
        table.gm.do("change_map", to=to)
        altitudes = {table.gm.token(key)["altitude"] for key in ("ace", "bolt")}
        assert altitudes == {2 if to == inn else 0}


def test_with_no_place_of_its_own_the_party_arrives_beside_a_players_token(table):
    crypt = add_crypt(table)
    table.gm.do("set", target="entrance", owner="ben", map=crypt)
    table.gm.do("change_map", to=crypt)
    assert all(
        abs(q + 5) <= 1 and abs(r) <= 1 for q, r in map(places(table.gm).get, ("ace", "bolt"))
    )
