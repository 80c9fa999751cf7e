"""What an edit of a sheet keeps, and who may make one."""

import json
from base64 import b64encode

import pytest

from tests.importers.hdc_files import FIFTH, SIXTH, document
from tests.server.client import YARD, api
from tests.server.table.test_roster import edit, exported, picture

OPEN_YARD = {
    "ruleset": "openhero",
    "tokens": [
        {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": {"hp": 30, "pr": 40, "ar": 50}},
        {"id": "bolt", "at": [0, 3], "owner": "ben"},
    ],
}


@pytest.mark.parametrize("key", ["hp", "pr", "ar"])
def test_undoing_an_edit_restores_nothing_that_was_lost(sit, key):
    table = sit(OPEN_YARD)
    table.gm.do("set", target="ace", now={key: 10})
    seq = edit(table.ann, "ace", **{key: 5})
    assert table.ann.token("ace")[key] == 0
    table.ann.do("undo_edit", seq=seq)
    assert table.ann.token("ace")[key] == 10


def test_an_edit_and_its_undo_do_not_wake_the_unconscious(sit):
    table = sit(OPEN_YARD)
    table.gm.do("set", target="ace", now={"hp": 10, "conditions": ["unconscious"]})
    table.ann.do("undo_edit", seq=edit(table.ann, "ace", hp=5))
    assert "unconscious" in table.ann.token("ace")["conditions"]


def test_wounds_that_have_healed_do_not_come_back_with_an_edit(sit):
    table = sit(OPEN_YARD)
    table.gm.do("set", target="ace", now={"hp": 10})
    edit(table.ann, "ace", hp=5)
    table.gm.do("set", target="ace", now={"hp": 5})
    edit(table.ann, "ace", hp=30)
    assert table.ann.token("ace")["hp"] == 30


def test_undoing_an_edit_restores_no_spent_end(table):
    table.gm.do("set", target="ace", now={"end": 30})
    seq = edit(table.ann, "ace", end=20)
    assert table.ann.token("ace")["end"] == 0
    table.ann.do("undo_edit", seq=seq)
    assert table.ann.token("ace")["end"] == 30


THUG = {"name": "Thug", "minion": True, "sheet": {"str": 15, "notes": "Works for Zanzibar"}}


def place_thugs(table, count):
    thug = table.gm.do("save_character", token=THUG)["id"]
    table.gm.do("deploy", target=thug, at=[3, 3], count=count)
    return thug, table.gm.state["roster"][thug]["tokens"]


def test_an_imported_character_still_refigures(table):
    mine = table.ann.do("save_character", token={"sheet": {"con": 20, "pd": 2, "ed": 9}})["id"]
    file = exported(table, "ann", mine).json()
    twin = api(table.server, "characters", table.keys["ann"], file).json()["id"]
    edit(table.ann, twin, str=30, con=30)
    table.gm.do("deploy", target=twin, at=[2, 2])
    sheet = table.ann.token(twin)["sheet"]
    assert [sheet[key] for key in ("rec", "end", "stun", "pd", "ed")] == [12, 60, 40, 2, 9]


@pytest.mark.parametrize(
    ("template", "expected"), [(FIFTH, [12, 60, 40, 6, 9]), (SIXTH, [4, 20, 20, 2, 7])]
)
def test_a_hero_designer_character_refigures_what_was_not_bought(table, template, expected):
    file = document(stats={"con": 10, "ed": 5}, template=template).encode()
    mine = api(table.server, "characters", table.keys["ann"], data=file).json()["id"]
    edit(table.ann, mine, str=30, con=30)
    table.gm.do("deploy", target=mine, at=[2, 2])
    sheet = table.ann.token(mine)["sheet"]
    assert [sheet[key] for key in ("rec", "end", "stun", "pd", "ed")] == expected


def test_minion_changes_only_with_an_edit_that_changes_it(table):
    thug, (first, second) = place_thugs(table, 2)

    def minions():
        return ["minion" in table.gm.token(key)["conditions"] for key in (first, second, "brute")]

    edit(table.gm, "brute", str=11)
    table.gm.do("set", target=first, now={"conditions": []})
    table.gm.do("set", target="brute", now={"conditions": ["minion"]})
    table.gm.do("save_character", target=thug, token=THUG | {"sheet": {"str": 16}})
    edit(table.gm, "brute", str=12)
    assert minions() == [False, True, True]
    table.gm.do("save_character", target=thug, token={"minion": False})
    assert minions() == [False, False, True]
    table.gm.do("save_character", target=thug, token={"minion": True})
    assert minions() == [True, True, True]


@pytest.mark.parametrize("first_goes_on_alone", [False, True])
def test_a_player_given_one_copy_never_gets_the_character(table, first_goes_on_alone):
    thug, _ = place_thugs(table, 1 if first_goes_on_alone else 2)
    table.gm.do("deploy", target=thug, at=[3, 3], count=3)
    given, *others = table.gm.state["roster"][thug]["tokens"]
    table.gm.do("set", target=given, owner="ann")
    for other in others:
        table.gm.do("remove", target=other)
    table.gm.do("set", target=given, now={"stun": 5})
    table.gm.do("deploy", target=thug, at=[-8, 0], count=2, hidden=True)
    table.gm.do("remove", target=given)
    table.gm.do("deploy", target=thug, at=[-8, 4], hidden=True)

    listing = table.gm.state["roster"][thug]
    assert {listing["owner"], *(table.gm.token(key)["owner"] for key in listing["tokens"])} == {
        None
    }
    assert "no character" in table.ann.refused("character", target=thug)
    assert "Zanzibar" not in json.dumps([table.ann.view(), table.ann.heard])


def test_a_character_with_copies_can_be_handed_over(table):
    thug, copies = place_thugs(table, 2)
    table.gm.do("hand_over", target=thug, seat="ann")
    assert table.ann.do("character", target=thug)["token"]["sheet"] == THUG["sheet"]
    table.gm.do("set", target=copies[0], owner="ben")
    assert thug not in table.ann.state["roster"]
    table.gm.do("remove", target=copies[0])
    assert table.ann.state["roster"][thug]["tokens"] == [copies[1]]


BLAST, PUNCH = {"id": "blast", "dice": "8d6"}, {"id": "punch", "dice": "2d6"}
NET, ROPE = {"id": "net", "dice": "3d6"}, {"id": "rope", "dice": "1d6"}


def bring(table, sheet, over=None, seat="ann", **fields):
    file = {"hexfall_character": 1, "name": "Comet", "sheet": sheet} | fields
    route = f"characters?over={over}" if over else "characters"
    return api(table.server, route, table.keys[seat], file).json()


def sheet_of(table, character):
    return table.gm.do("character", target=character)["token"]["sheet"]


def test_an_update_keeps_what_was_changed_by_hand(table):
    comet = bring(table, {"str": 20, "notes": "Born in Ohio", "attacks": [BLAST, PUNCH, ROPE]})[
        "id"
    ]
    blast, _, rope = sheet_of(table, comet)["powers"]
    attacks = [blast | {"ranged": True}, rope, NET]
    edit(table.ann, comet, dex=18, str=25, notes="Born in Ohio\nOwes Ben $5", powers=attacks)
    table.ann.do("save_character", target=comet, token={"name": "Halley"})
    by_hand = sheet_of(table, comet)

    newer = {"str": 30, "notes": "Born in Utah", "attacks": [BLAST | {"dice": "9d6"}, PUNCH]}
    report = bring(table, newer, over=comet)
    sheet = sheet_of(table, comet)
    assert (sheet["str"], sheet["dex"], table.gm.state["roster"][comet]["name"]) == (
        30,
        18,
        "Halley",
    )
    assert sheet["notes"] == "Born in Utah\nOwes Ben $5"
    blast, net = sheet["powers"]
    assert (blast["id"], blast["dice"], blast["ranged"]) == ("blast", "9d6", True)
    assert (net["id"], net["dice"]) == ("net", "3d6")
    assert report["replaced"] == ["STR was 25, and is now 30."]
    assert {"DEX", 'Power "Blast": Ranged', 'Power "Net"', "Name"} <= set(report["kept"])

    seq = table.gm.seq
    assert bring(table, newer, over=comet)["replaced"] == []
    assert sheet_of(table, comet) == sheet
    table.ann.do("undo_edit", seq=seq)
    assert sheet_of(table, comet) == by_hand


def test_a_first_update_keeps_the_notes_and_entries_of_a_handmade_character(sit):
    ace = YARD["tokens"][0] | {"sheet": {"notes": "Afraid of bees", "attacks": [NET], "dex": 14}}
    table = sit(YARD | {"tokens": [ace]})
    edit(table.ann, "ace", pre=25)
    bring(table, {"dex": 20, "notes": "Born in Ohio", "attacks": [BLAST]}, over="ace")
    sheet = sheet_of(table, "ace")
    assert (sheet["dex"], sheet["pre"], sheet["notes"]) == (20, 25, "Born in Ohio\nAfraid of bees")
    assert [each["id"] for each in sheet["powers"]] == ["blast", "net"]


def test_an_update_with_the_same_portrait_keeps_one_chosen_since(table):
    face = b64encode(picture()).decode()
    comet = bring(table, {}, portrait=face)["id"]
    chosen = api(table.server, "portraits", table.keys["ann"], data=picture((9, 9))).json()["id"]
    table.ann.do("save_character", target=comet, token={"portrait": chosen})
    bring(table, {"str": 11}, over=comet, portrait=face)
    assert table.gm.state["roster"][comet]["portrait"] == chosen


def test_notes_erased_before_a_hand_over_stay_unknown(table):
    comet = bring(table, {"notes": "Works for Zanzibar"}, seat="gm")["id"]
    edit(table.gm, comet, notes="")
    table.gm.do("hand_over", target=comet, seat="ann")
    answers = [table.ann.do("character", target=comet), exported(table, "ann", comet).text]
    answers += [bring(table, {"str": 12}, over=comet), table.ann.view(), table.ann.heard]
    assert "Zanzibar" not in json.dumps(answers)


def test_a_draft_is_merged_with_what_was_saved_since(table):
    base = table.ann.do("character", target="ace")["token"]
    edit(table.gm, "ace", str=30, pre=15)
    token = base | {"sheet": base["sheet"] | {"str": 40, "ego": 12}}
    answer = table.ann.do("character", target="ace", draft={"base": base, "token": token})
    assert answer["draft"]["sheet"] == token["sheet"] | {"pre": 15}
    assert answer["conflicts"] == ["STR is now 30, and you have 40."]
