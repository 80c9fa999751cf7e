"""Looking as a player or at another map, signals, and who is online."""

import pytest

from tests.server.client import YARD, Refused, api, eventually, key_from, yard_with

PING = {"kind": "ping", "points": [[1.5, -2]], "height": 2}


def test_the_gm_sees_just_what_a_player_sees_and_cannot_act_so(sit):
    table = sit(yard_with({"id": "lurker", "at": [9, 0], "hidden": True, "sheet": {}}))
    as_ann = table.open("gm", auth={"as": "ann"})
    table.gm.do("place", target="lurker", to=[8, 0])
    table.ann.do("move", by="ace", to=[1, 0])
    assert as_ann.view() == table.ann.view()
    assert as_ann.do("measure", by="ace", target="bolt")["range"] == 3
    assert as_ann.refused("measure", by="ace", target="lurker")
    assert "Go back" in as_ann.refused("move", by="ace", to=[2, 0])
    assert "Go back" in as_ann.call("signal", PING)["error"]


def test_a_view_as_a_player_lasts_as_long_as_the_gms_key_and_not_the_players(table, server):
    as_ann = table.open("gm", auth={"as": "ann"})
    key_from(api(server, "seat-link", table.keys["gm"], {"seat": "ann", "renew": True}))
    eventually(table.ann.shown_out.is_set)
    assert as_ann.state["seat"] == "ann"
    key_from(api(server, "renew-gm-link", table.keys["gm"]))
    eventually(as_ann.shown_out.is_set)


@pytest.mark.parametrize(
    ("seat", "auth", "why"),
    [
        ("ann", {"as": "ben"}, "Only the GM"),
        ("ann", {"map": "map-1"}, "Only the GM"),
        ("gm", {"as": "nobody"}, "Nobody has the seat"),
        ("gm", {"as": ""}, "Nobody has the seat"),
        ("gm", {"as": ["ann"]}, "names a seat"),
        ("gm", {"map": {}}, "names a seat"),
        ("gm", {"as": "ann", "map": "map-1"}, "not both"),
    ],
)
def test_a_viewpoint_that_is_not_ones_own_is_refused(table, seat, auth, why):
    with pytest.raises(Refused, match=why):
        table.open(seat, auth=auth)


@pytest.mark.parametrize("fate", ["discard_map", "change_map"])
def test_a_shelved_map_is_watched_until_it_goes_or_comes_into_play(table, fate):
    first, shelved = table.gm.state["map_id"], table.gm.do("add_map", from_=YARD)["id"]
    backstage = table.open("gm", auth={"map": shelved})
    [brute] = (key for key, token in backstage.state["tokens"].items() if not token["owner"])
    backstage.do("place", target=brute, to=[2, 2], map=shelved)
    assert (backstage.token(brute)["at"], table.gm.token("brute")["at"]) == ([2, 2], [4, 0])

    table.gm.do(fate, **{"target" if fate == "discard_map" else "to": shelved})
    assert backstage.state == table.gm.state == table.open("gm", auth={"map": shelved}).state
    if fate == "change_map":
        table.gm.do("change_map", to=first)
        assert backstage.state == table.gm.state
        assert table.open("gm", auth={"map": shelved}).state["backstage"]


def test_a_signal_reaches_its_own_map_at_its_own_table_and_is_not_kept(table, sit):
    elsewhere = sit(YARD)
    backstage = table.open("gm", auth={"map": table.gm.do("add_map", from_=YARD)["id"]})
    before = table.gm.seq
    assert table.ann.call("signal", PING) == {"ok": True}
    assert backstage.call("signal", {"kind": "ruler", "points": []}) == {"ok": True}
    for browser in (table.ann, table.ben, table.gm):
        assert browser.received("signal") == [PING | {"seat": "ann", "name": "Ann"}]
    assert [signal["name"] for signal in backstage.received("signal")] == ["GM"]
    assert not elsewhere.gm.received("signal")
    assert table.gm.seq == before


def test_a_wrong_signal_is_refused_and_goes_nowhere(table):
    for wrong in (
        None,
        [],
        PING | {"kind": "look"},
        PING | {"kind": "shout"},
        PING | {"name": "GM"},
        PING | {"points": []},
        PING | {"points": [[0, 0]] * 51},
        PING | {"points": [[1e9, 0]]},
        PING | {"points": [["nan", 0]]},
        PING | {"points": [[0]]},
    ):
        answer = table.ann.call("signal", wrong)
        assert not answer["ok"] and "fault" not in answer["error"], wrong
    assert not table.gm.received("signal")
    assert table.gm.call("signal", PING | {"kind": "look"})["ok"]


def test_a_seat_is_online_while_it_has_any_browser(table):
    assert table.ben.received("online")[-1] == [None, "ann", "ben"]
    second, _ = table.open("ann"), table.open("gm", auth={"as": "ann"})
    assert second.received("online") == [[None, "ann", "ben"]]
    table.ann.close()
    table.ben.close()
    eventually(lambda: table.gm.received("online")[-1] == [None, "ann"])
    second.close()
    eventually(lambda: table.gm.received("online")[-1] == [None])
