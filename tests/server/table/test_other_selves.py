"""Multiform, Duplication and Summon, with the roster behind them."""

import json

from tests.server.table.test_roster import edit

WOLF = {"name": "Wolf", "sheet": {"str": 30, "stun": 77, "spd": 12, "notes": "moonlit"}}


def mage(table, kind, **fields):
    power = {"id": "call", "kind": kind, "points": 100, **fields}
    token = {"name": "Mage", "sheet": {"stun": 40, "dex": 99, "spd": 12, "powers": [power]}}
    key = table.ann.do("save_character", token=token)["id"]
    table.gm.do("deploy", target=key, at=[5, 2])
    return key


def labels(browser, key):
    return [each["label"] for each in browser.do("offers", by=key)["offers"]]


def test_a_form_keeps_the_damage_and_the_true_sheet(table):
    table.ann.do("save_character", token=WOLF)
    key = mage(table, "multiform", character="wolf")
    table.gm.do("set", target=key, now={"stun": 30})
    table.ann.do("power", by=key, with_="call")
    assert table.ann.token(key)["stun"] == 67
    table.gm.do("undo")
    assert table.ann.token(key)["stun"] == 30
    table.gm.do("redo")
    edit(table.ann, key, stun=50)
    assert table.ann.token(key)["stun"] == 67
    assert "True form" in labels(table.ann, key)
    table.ann.do("revert", by=key)
    assert table.ann.token(key)["stun"] == 40


def test_a_player_cannot_call_a_character_that_is_not_theirs(table):
    key = mage(table, "summon", character="Wolf")
    missing = table.ann.refused("power", by=key, with_="call")
    wolf = table.gm.do("save_character", token=WOLF)["id"]
    assert table.ann.refused("power", by=key, with_="call") == missing
    assert table.gm.refused("power", by=key, with_="call", force=True) == missing
    labels(table.ann, key)
    assert "moonlit" not in json.dumps(table.ann.heard)

    table.gm.do("hand_over", target=wolf, seat="ann")
    table.ann.do("power", by=key, with_="call")
    (called,) = table.ann.state["roster"][wolf]["tokens"]
    assert (table.ann.token(called)["owner"], table.ann.token(called)["stun"]) == ("ann", 77)
    assert "only 1" in table.ann.refused("power", by=key, with_="call")
    table.gm.do("undo")
    assert not table.ann.state["roster"][wolf]["tokens"]
    table.gm.do("redo")
    table.ann.do("dismiss", by=key, with_="call")
    assert not table.ann.state["roster"][wolf]["tokens"]


def test_a_duplicate_shares_damage_and_waits_for_a_later_segment(table):
    key = mage(table, "duplication")
    table.gm.do("set", target=key, now={"stun": 30})
    table.gm.do("start_combat")
    table.ann.do("power", by=key, with_="call")
    (twin,) = set(table.ann.state["roster"][key]["tokens"]) - {key}
    assert (table.ann.token(twin)["name"], table.ann.token(twin)["stun"]) == ("Mage 2", 30)
    table.ann.do("pass", by=key)
    assert table.gm.state["clock"]["acting"] != twin
    table.gm.do("undo")
    table.gm.do("set", target=twin, now={"stun": 10})
    table.ann.do("dismiss", by=key, with_="call")
    assert twin not in table.ann.state["tokens"]
    assert table.ann.token(key)["stun"] == 20
