"""Searching and filing a large roster, offering its characters, and using them on any map."""

import json

from hexfall.store.store import Store
from hexfall.table.characters.roster import RECENT_IN_VIEW
from tests.server.client import YARD, api, key_from, opens


def rows(browser, **wanted):
    return {row["listing"]["name"]: row for row in browser.do("roster", **wanted)["rows"]}


def test_a_large_roster_is_searched_and_not_sent(table):
    gm = table.gm
    spare = table.ann.do("save_character", token={"name": "Spare"})["id"]
    names = [f"Agent {number:02}" for number in range(RECENT_IN_VIEW + 5)]
    ids = [gm.do("save_character", token={"name": name})["id"] for name in names]
    assert gm.state["roster"].keys() == {"ace", "bolt", "brute", spare, *ids[5:]}
    assert gm.state["roster"] == table.snapshot_from_disk("gm")["state"]["roster"]

    gm.do("file_character", target=ids[0], folder=" Traitors ")
    [entry] = Store(table.server.data).entries(table.id, gm.seq, gm.seq)
    assert ids[1] not in str(entry)
    gm.do("file_character", target=spare, folder="Traitors")
    assert list(rows(gm, folder="Traitors")) == ["Spare", "Agent 00"]
    assert list(rows(gm, search="trait AGENT")) == ["Agent 00"]
    assert list(rows(gm, target=ids[1])) == ["Agent 01"]
    page = gm.do("roster", folder="", most=2)
    assert (len(page["rows"]), page["total"], page["folders"]) == (2, 27, {"Traitors": 2})

    assert list(rows(table.ann)) == ["Ace", "Spare"]
    assert not rows(table.ann, search="traitors") and not rows(table.ann, target=ids[0])
    table.ann.do("character", target=spare)
    assert "Traitors" not in str(table.ann.heard)
    gm.do("undo_edit", seq=gm.seq)
    assert list(rows(gm, folder="Traitors")) == ["Agent 00"]


def test_a_character_is_taken_before_it_is_placed(table, connect):
    def offered():
        return opens(table.server, table.invitation).json()["heroes"]

    comet = table.gm.do("save_character", token={"name": "Comet"})["id"]
    table.gm.do("hand_over", target=comet, seat=None, free=True)
    assert rows(table.gm)["Comet"]["is_free"]
    table.gm.do("hand_over", target=comet, seat=None)
    assert not offered()

    table.gm.do("hand_over", target=comet, seat=None, free=True)
    [hero] = offered()
    joining = {"name": "Cy", "seat": hero["seat"]}
    cy = connect(table.server, key_from(api(table.server, "join", table.invitation, joining)))
    assert (hero["name"], list(rows(cy)), offered()) == ("Comet", ["Comet"], [])
    table.gm.do("deploy", target=comet, at=[2, 2])
    assert cy.token(comet)["owner"] == hero["seat"]


def test_a_token_of_one_map_is_placed_on_another_and_its_row_lists_each_copy(table):
    gm = table.gm
    lair = YARD | {"title": "Lair", "tokens": [{"id": "boss", "name": "Boss", "at": [1, 1]}]}
    other = gm.do("add_map", from_=lair)["id"]
    assert "Lair" in gm.refused("discard_character", target="boss")
    gm.do("deploy", target="boss", at=[-3, 0], count=2)
    gm.do("deploy", target="brute", at=[3, 3], map=other)
    gm.do("set", target=rows(gm)["Boss"]["listing"]["tokens"][1], owner="ann")

    def copies(name):
        return [tuple(each.values()) for each in rows(gm)[name]["copies"]]

    assert copies("Boss") == [
        ("Boss 1", None, None),
        ("Boss 2", "ann", None),
        ("Boss", None, "Lair"),
    ]
    assert copies("Brute") == [("Brute", None, None), ("Brute", None, "Lair")]
    assert list(rows(table.ann)) == ["Ace"] and "Lair" not in str(table.ann.heard)


def test_a_character_that_waits_on_another_map_is_handed_over_there(table):
    lair = YARD | {"tokens": [{"id": "ally", "name": "Ally", "at": [1, 1]}]}
    other = table.gm.do("add_map", from_=lair)["id"]
    file = json.dumps({"hexfall_character": 2, "name": "Ally", "sheet": {}})
    assert "ally" in api(table.server, "characters?match", table.keys["gm"], data=file).text
    table.gm.do("hand_over", target="ally", seat="ann")
    table.gm.do("undo_edit", seq=table.gm.seq)
    assert rows(table.gm)["Ally"]["copies"][0]["owner"] is None
    table.gm.do("hand_over", target="ally", seat="ann")
    table.gm.do("change_map", to=other)
    assert table.ann.token("ally")["owner"] == "ann"


def test_a_file_is_matched_only_with_the_seats_own_characters(table):
    def imported(seat, name):
        file = json.dumps({"hexfall_character": 2, "name": name, "sheet": {}})
        return api(table.server, "characters?match", table.keys[seat], data=file).json()

    comet = imported("gm", "Comet")["id"]
    table.gm.do("save_character", target=comet, token={"name": "The stranger"})
    before = table.gm.seq
    assert imported("gm", "comet")["matches"] == {comet: "The stranger"}
    assert imported("gm", "Ace")["matches"] == {"ace": "Ace (Ann)"}
    assert table.gm.seq == before
    assert "id" in imported("ann", "Brute")
