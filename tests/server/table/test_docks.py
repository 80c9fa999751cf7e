"""The dock's arrangement is kept on the server, for each seat and character."""

from tests.server.table.test_roster import THUG

LAYOUT = {"pinned": ["power:blast", "Dodge"], "unpinned": ["Recover"]}


def test_a_layout_follows_its_player_and_is_nobody_elses(table):
    table.ann.do("move", by="ace", to=[1, 0])
    lines = table.gm.lines
    table.ann.do("arrange_dock", by="ace", **LAYOUT)
    assert (table.gm.state["docks"], table.ben.state["docks"], table.gm.lines) == ({}, {}, lines)
    table.ann.do("take_back")
    assert table.ann.token("ace")["at"] != [1, 0]
    table.crash()
    assert table.ann.state["docks"] == table.open("ann").state["docks"] == {"ace": LAYOUT}


def test_copies_share_a_layout_which_is_kept_from_a_map_being_prepared(table):
    thug = table.gm.do("save_character", token=THUG)["id"]
    prepared = table.gm.do("add_map")["id"]
    table.gm.do("deploy", target=thug, at=[0, 0], map=prepared)
    table.gm.do("arrange_dock", by=thug, map=prepared, **LAYOUT)
    table.gm.do("deploy", target=thug, at=[5, 0], count=2)
    assert list(table.gm.state["docks"].values()) == [LAYOUT, LAYOUT]
