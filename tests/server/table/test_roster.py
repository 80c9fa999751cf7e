"""Sheets, the roster, portraits, and characters coming and going as files."""

import io
import json
from itertools import combinations
from urllib.parse import quote

import pytest
import requests
from PIL import Image

from hexfall.store.pictures import MAX_PER_PLAYER
from hexfall.store.store import Store
from hexfall_rules.board.hexes import Hex
from tests.server.client import YARD, api

THUG = {"name": "Thug", "minion": True, "sheet": {"str": 15, "stun": 4321}}


def picture(size=(60, 90), kind="PNG"):
    made = io.BytesIO()
    Image.new("RGB", size, "teal").save(made, kind)
    return made.getvalue()


def edit(browser, target, **changes):
    sheet = browser.do("character", target=target)["token"]["sheet"]
    browser.do("save_character", target=target, token={"sheet": sheet | changes})
    return browser.seq


def exported(table, seat, character):
    return api(table.server, f"character?id={quote(character)}", table.keys[seat], method="GET")


def test_five_copies_are_numbered_and_have_their_own_wounds_and_one_sheet(table):
    thug = table.gm.do("save_character", token=THUG)["id"]
    table.gm.do("deploy", target=thug, at=[5, 0], count=5)
    copies = table.gm.state["roster"][thug]["tokens"]
    assert [table.ann.token(key)["name"] for key in copies] == [f"Thug {n}" for n in range(1, 6)]
    assert len({tuple(table.gm.token(key)["at"]) for key in (*copies, "brute")}) == 6

    table.gm.do("set", target=copies[1], now={"stun": 4300})
    table.gm.do("save_character", target=thug, token={"name": "Goon", "sheet": {"stun": 50}})
    assert [table.gm.token(key)["stun"] for key in copies] == [50, 29, 50, 50, 50]
    assert table.ann.token(copies[1])["name"] == "Goon 2"


def test_a_character_outlasts_its_token(table):
    table.gm.do("remove", target="ace")
    assert table.ann.state["roster"]["ace"]["tokens"] == []
    table.gm.do("deploy", target="ace", at=[2, 2])
    ace = table.ann.token("ace")
    assert (ace["name"], ace["owner"], ace["at"], ace["sheet"]["dex"]) == ("Ace", "ann", [2, 2], 26)


def test_a_figured_value_follows_an_edit_unless_it_was_bought(table):
    edit(table.ann, "ace", str=40)
    sheet = table.ann.token("ace")["sheet"]
    assert (sheet["rec"], sheet["pd"]) == (8 + 18, 30)


def test_undoing_the_fight_keeps_a_sheet_edit_and_an_edit_has_its_own_undo(table):
    table.gm.do("remove", target="ace")
    strong = edit(table.ann, "ace", str=40)
    edit(table.ann, "ace", pre=25)
    table.gm.do("undo")
    assert table.ann.token("ace")["sheet"]["str"] == 40
    assert "Ann edits Ace." in table.gm.lines

    assert "not an edit of yours" in table.ben.refused("undo_edit", seq=strong)
    table.ann.do("undo_edit", seq=strong)
    sheet = table.ann.token("ace")["sheet"]
    assert (sheet["str"], sheet["pre"]) == (10, 25)
    assert "edited again" in table.ann.refused("undo_edit", seq=strong)


def test_undoing_a_drain_keeps_an_edit_made_during_it(sit):
    leech = {"id": "sap", "dice": "2d6", "kind": "drain", "affects": "str", "ranged": True}
    table = sit(
        YARD
        | {"tokens": [YARD["tokens"][0], {"id": "x", "at": [2, 0], "sheet": {"attacks": [leech]}}]}
    )
    table.gm.do(
        "attack", by="x", target="ace", with_="sap", dice={"to_hit": [1, 1, 1], "damage": [2, 2]}
    )
    edit(table.ann, "ace", str=40)
    assert table.ann.token("ace")["sheet"]["str"] == 36
    table.gm.do("undo")
    assert table.ann.token("ace")["sheet"]["str"] == 40


def test_a_discarded_character_can_be_brought_back(table):
    mine = table.ann.do("save_character", token={"name": "Spare"})["id"]
    table.ann.do("discard_character", target=mine)
    assert mine not in table.gm.state["roster"]
    table.ann.do("undo_edit", seq=table.ann.seq)
    assert table.ann.state["roster"][mine]["name"] == "Spare"
    assert "off the map first" in table.ann.refused("discard_character", target="ace")


def test_a_character_is_handed_to_another_seat(table):
    assert "Only the GM" in table.ann.refused("hand_over", target="ace", seat="ben")
    table.gm.do("hand_over", target="ace", seat="ben")
    assert set(table.ben.state["roster"]) == {"ace", "bolt"}
    table.ben.do("move", by="ace", to=[1, 1])
    assert "not yours" in table.ann.refused("move", by="ace", to=[0, 0])


def test_an_edit_from_an_old_revision_overwrites_nothing(table):
    opened = table.ann.do("character", target="ace")["revision"]
    edit(table.gm, "ace", str=30)
    error = table.ann.refused("save_character", target="ace", revision=opened, token={"name": "A"})
    assert "Somebody else" in error


@pytest.mark.parametrize("token", [{"owner": "ben"}, {"now": {"stun": 999}}, {"hidden": True}])
def test_a_sheet_edit_cannot_reach_the_token(table, token):
    assert "belongs to a token" in table.ann.refused("save_character", target="ace", token=token)


def test_the_gms_roster_is_secret(table):
    thug = table.gm.do("save_character", token=THUG | {"name": "Zanzibar"})["id"]
    edit(table.gm, thug, dex=77)
    edit(table.gm, "brute", stun=4321)
    for do, fields in (
        ("character", {}),
        ("save_character", {"token": {}}),
        ("discard_character", {}),
    ):
        errors = {
            table.ann.refused(do, target=key, **fields).replace(key, "")
            for key in (thug, "brute", "nobody")
        }
        assert len(errors) == 1
    assert exported(table, "ann", "brute").status_code == 400
    table.ann.view()
    heard = json.dumps([table.ann.heard, table.open("ann").view()])
    assert "Zanzibar" not in heard
    assert '"stun": 4321' not in heard
    assert "→" not in json.dumps(table.ann.view()["log"], ensure_ascii=False)


def test_a_sheet_is_appraised_and_flagged_but_not_refused(table):
    table.gm.do("settings", limits={"active_points": 50, "characteristics": 40})
    attacks = [{"id": "lance", "dice": "3.5d6", "kind": "killing", "armor_piercing": True}]
    sheet = {"str": 15, "dex": 23, "con": 23, "com": 13, "pd": 1, "stun": 20, "attacks": attacks}
    worth = table.ann.do("appraise", sheet=sheet)
    costs = {
        row["key"]: (row["base"], row["cost"]) for row in worth["characteristics"] if row["cost"]
    }
    assert costs == {
        "str": (10, 5),
        "dex": (10, 39),
        "con": (10, 26),
        "com": (10, 1),
        "pd": (3, -2),
        "stun": (30, -10),
    }
    lance = {"dice": "3½d6", "dc": 11, "active_points": 82, "real_cost": 55, "end": 8}
    values = {"armor_piercing": 0.5, "ranged": -0.5}
    assert worth["powers"] == {"lance": lance | {"range": None, "values": values}}
    assert worth["flags"] == [
        "Only one figured characteristic may be sold back, not PD and STUN.",
        "Characteristics cost 59, over the GM's limit of 40.",
        "Lance's Active Points are 82, over the GM's limit of 50.",
    ]
    table.ann.do("save_character", target="ace", token={"sheet": sheet})


def test_every_archetype_and_stock_character_is_legal(table):
    game = table.gm.state["game"]
    assert len(game["archetypes"]) == 5
    for name, token in (game["archetypes"] | game["stock"]).items():
        assert table.gm.do("appraise", sheet=token.get("sheet", {}))["flags"] == [], name
        table.gm.do("save_character", token=token | {"name": name})


def test_a_deleted_tables_portraits_are_not_served_until_it_is_back(table, server):
    portrait = api(server, "portraits", table.keys["ann"], data=picture()).json()["id"]
    store, statuses = Store(server.data), []
    for change in (store.delete, store.undelete):
        change(table.id)
        statuses.append(requests.get(f"{server.url}/pictures/{portrait}", timeout=20).status_code)
    assert statuses == [404, 200]


def test_one_player_cannot_use_up_a_tables_portraits(table, server):
    pictures = Store(server.data).pictures
    for _ in range(MAX_PER_PLAYER - 1):
        pictures.save(table.id, b"a portrait", "ann")
    seats = ("ann", "ann", "ben", "gm")
    answers = [api(server, "portraits", table.keys[seat], data=picture()) for seat in seats]
    assert [answer.status_code for answer in answers] == [201, 400, 201, 201]
    assert answers[1].json()["error"] == "A player can bring 200 portraits. Ask the GM."


def test_a_character_travels_to_another_table_with_its_portrait(table, sit):
    portrait = api(table.server, "portraits", table.keys["ann"], data=picture()).json()["id"]
    table.ann.do("save_character", target="ace", token={"portrait": portrait, "icon": "bird"})
    file = exported(table, "ann", "ace").content

    other = sit(YARD)
    report = api(other.server, "characters", other.keys["ben"], data=file).json()
    other.gm.do("deploy", target=report["id"], at=[2, 2])
    arrived = other.ben.token(report["id"])
    assert (arrived["name"], arrived["owner"], arrived["icon"]) == ("Ace", "ben", "bird")
    assert arrived["sheet"] == table.ann.token("ace")["sheet"]
    served = requests.get(f"{other.server.url}/pictures/{arrived['portrait']}", timeout=20)
    face = Image.open(io.BytesIO(served.content))
    assert (face.format, face.size) == ("WEBP", (320, 320))


def test_a_newer_file_keeps_damage_end_and_spent_charges(table):
    gun = {"id": "gun", "dice": "1d6", "ranged": True, "charges": 2}
    edit(table.ann, "ace", powers=[], attacks=[gun])
    table.ann.do("attack", by="ace", target="brute", with_="gun")
    table.gm.do("set", target="ace", now={"stun": 480, "end": 170})
    file = exported(table, "ann", "ace").json()
    [stored] = file["sheet"]["powers"]
    file["sheet"] |= {"stun": 600, "powers": [stored | {"modifiers": {"charges": 3}}]}
    assert api(table.server, "characters?over=ace", table.keys["ann"], file).status_code == 201
    assert (table.ann.token("ace")["stun"], table.ann.token("ace")["end"]) == (580, 170)
    assert "2 left" in table.ann.do("offers", by="ace")["offers"][0]["detail"]
    assert api(table.server, "characters?over=bolt", table.keys["ann"], file).status_code == 400


@pytest.mark.parametrize(
    ("route", "data", "cause"),
    [
        ("characters", b"hello", "not a character"),
        ("portraits", b"<svg onload='x'/>", "not a whole PNG"),
        ("portraits", picture((400, 400))[:-300], "not a whole PNG"),
    ],
    ids=["text", "svg", "cut short"],
)
def test_a_wrong_file_names_its_cause_and_changes_nothing(table, route, data, cause):
    before = table.gm.view()
    assert cause in api(table.server, route, table.keys["gm"], data=data).json()["error"]
    assert api(table.server, route, table.invitation, data=data).status_code == 403
    assert table.gm.view() == before


def test_the_roster_survives_a_crash(doomed):
    made = doomed.ann.do("save_character", token={"name": "Spare", "sheet": {"str": 33}})["id"]
    seq = edit(doomed.ann, made, str=34)
    doomed.crash()
    doomed.ann.do("undo_edit", seq=seq)
    assert doomed.ann.do("character", target=made)["token"]["sheet"] == {"str": 33}


def test_the_party_and_the_roster_come_along_to_another_map(table):
    spare = table.ann.do("save_character", token={"name": "Spare"})["id"]
    table.gm.do("set", target="ace", now={"stun": 400})
    before = table.gm.state
    assert "Only the GM" in table.ann.refused("change_map", to="rooftop")
    table.gm.do("change_map", to="rooftop")
    state = table.ann.state
    assert {key for key, token in state["tokens"].items() if token["owner"]} == {"ace", "bolt"}
    assert ("gutterjaw" in state["tokens"], "brute" in state["tokens"]) == (True, False)
    assert (state["tokens"]["ace"]["stun"], set(state["roster"])) == (400, {"ace", spare})
    assert state == table.snapshot_from_disk("ann")["state"]
    table.gm.do("undo")
    assert (table.gm.state["tokens"], table.gm.state["map"]) == (before["tokens"], before["map"])


def test_a_new_maps_foe_does_not_take_an_old_characters_sheet(table):
    edit(table.gm, "brute", str=77)
    assert api(table.server, "map", table.keys["ann"], YARD).status_code == 403
    assert api(table.server, "map", table.keys["gm"], YARD).status_code == 200
    assert table.gm.token("brute-2")["sheet"]["str"] == 10
    assert table.gm.do("character", target="brute")["token"]["sheet"]["str"] == 77


def test_copies_of_a_giant_are_giants_and_do_not_overlap(table):
    table.gm.do("set", target="brute", size=3)
    table.gm.do("remove", target="brute")
    table.gm.do("deploy", target="brute", at=[-10, 0], count=3)
    copies = [token for token in table.gm.state["tokens"].values() if not token["owner"]]
    assert [token["size"] for token in copies] == [3, 3, 3]
    assert all(a.steps_to(b) >= 3 for a, b in combinations((Hex(*t["at"]) for t in copies), 2))


def test_a_character_handed_over_changes_sides(table):
    table.gm.do("hand_over", target="brute", seat="ben")
    assert table.gm.token("brute")["side"] == table.gm.token("ace")["side"]
    table.gm.do("hand_over", target="brute", seat=None)
    assert table.gm.token("brute")["side"] == "villains"
