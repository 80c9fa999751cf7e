"""An area attack asks everybody in it at once."""

import json
from itertools import permutations

import pytest
from msgspec.structs import replace

from hexfall.table.views import SeatView
from hexfall_rules.hero.fight import OfferAbort
from tests.server.client import TOUGH, Table
from tests.server.posting.test_turns import Game

BOMB = {"id": "bomb", "dice": "1d6", "ranged": True, "area": {"radius": 3}}
CROWD = {
    "map": {"radius": 20},
    "tokens": [
        {"id": "bomber", "name": "Bomber", "at": [9, 0],
         "sheet": TOUGH | {"dex": 30, "attacks": [BOMB]}},
        {"id": "ace", "name": "Ace", "at": [2, 0], "owner": "ann", "sheet": TOUGH | {"dex": 20}},
        {"id": "one", "name": "One", "at": [0, 1], "sheet": TOUGH},
        {"id": "lurker", "name": "Lurker", "at": [0, 0], "hidden": True, "sheet": TOUGH},
        {"id": "bolt", "name": "Bolt", "at": [-2, 0], "owner": "ben", "sheet": TOUGH | {"dex": 20}},
        {"id": "two", "name": "Two", "at": [0, -1], "sheet": TOUGH},
    ],
}  # fmt: skip
ATTACK = {"by": "bomber", "target": [0, 0], "with": "bomb"}
ACE_DIVES = {"by": "ace", "with": "dive_for_cover", "to": [3, 0]}
BOLT_DIVES = {"by": "bolt", "with": "dive_for_cover", "to": [-3, 0]}
# The first to roll dives clear, and the second does not.
DICE = {"dive": [1, 1, 1, 6, 6, 6], "to_hit": [1, 1, 1]}


def bombed(table):
    table.gm.do("settings", rulings="never")
    table.gm.do("start_combat")
    assert table.gm.do("attack", **ATTACK, dice=DICE) == {"waiting": "abort"}
    return table


def waiting(browser):
    return browser.state["waiting"]


def test_each_seat_is_asked_about_its_own_and_the_gm_declines_for_all_of_theirs(sit):
    table = bombed(sit(CROWD))
    assert waiting(table.ben)["text"] == "Bomber aims an area that catches Bolt."
    assert waiting(table.ben)["asked"] == ["ace", "one", "bolt", "two"]
    assert {each["command"]["by"] for each in waiting(table.ben)["choices"]} == {"bolt"}
    assert waiting(table.ben)["for_all"] is None
    assert waiting(table.gm)["text"] == "Bomber aims an area that catches One and Two."
    assert table.gm.do("answers", by="two")["choices"][0]["command"]["by"] == "two"
    assert "not yours" in table.ben.refused("answers", by="two")

    table.ben.do("go_on", by="bolt", all=True)
    assert waiting(table.ben)["text"].endswith("catches Ace, One and Two. Will they abort?")
    assert "not being asked" in table.ben.refused("go_on", by="bolt", all=True)
    table.gm.do(**waiting(table.gm)["for_all"]["command"])
    assert waiting(table.gm)["asked"] == ["ace"] and waiting(table.gm)["choices"]
    assert "lurker" not in json.dumps(table.ann.view()).lower()
    table.ann.do("go_on", by="ace")
    assert waiting(table.gm) is None


@pytest.mark.parametrize(
    "order", [("ann", "ben", "gm"), ("ben", "gm", "ann"), ("gm", "ben", "ann")]
)
def test_dice_are_rolled_in_token_order_whoever_answers_first(sit, order):
    table = bombed(sit(CROWD))
    answers = {
        "ann": {"do": "abort", **ACE_DIVES},
        "ben": {"do": "abort", **BOLT_DIVES},
        "gm": {"do": "go_on", "by": "two", "all": True},
    }
    for seat in order:
        getattr(table, seat).do(**answers[seat])
    assert waiting(table.gm) is None
    assert (table.gm.token("ace")["at"], table.gm.token("bolt")["at"]) == ([3, 0], [-2, 0])
    table.gm.do("undo")
    assert waiting(table.gm) is None and table.gm.token("ace")["at"] == [2, 0]
    assert not table.gm.token("bolt")["conditions"]


@pytest.mark.parametrize("order", list(permutations(("ann", "ben", "gm"))), ids="-".join)
def test_answers_that_are_sent_at_the_same_moment_are_not_stale(sit, order):
    table = bombed(sit(CROWD))
    seen = table.gm.seq
    answers = {
        "ann": {"do": "abort", **ACE_DIVES},
        "ben": {"do": "go_on", "by": "bolt"},
        "gm": {"do": "go_on", "by": "two", "all": True},
    }
    for seat in order:
        getattr(table, seat).do(**answers[seat], seen=seen)
    assert waiting(table.gm) is None and table.gm.token("ace")["at"] == [3, 0]


def test_an_answer_is_stale_after_any_other_change(sit):
    table = bombed(sit(CROWD))
    seen = table.gm.seq
    table.gm.do("go_on", by="bolt")
    assert "stale" in table.ben.refused("abort", **BOLT_DIVES, seen=seen)
    assert "stale" in table.ann.refused("go_on", by="ace", seen=seen - 1)
    assert "stale" in table.gm.refused("undo", seen=seen)
    table.gm.do("place", target="ace", to=[1, 0])
    table.gm.do("go_on", by="one")
    assert "stale" in table.ann.refused("go_on", by="ace", seen=seen)


def test_a_late_answer_counts_in_fog_and_after_a_crash_but_not_after_undo(own_server, connect):
    table = Table(own_server, CROWD, connect)
    table.gm.do("fog", mode="sight")
    seen = bombed(table).gm.seq
    table.gm.do("go_on", by="one")
    table.crash()
    table.ann.do("go_on", by="ace", seen=seen)
    table.gm.do("undo")
    table.gm.do("attack", **ATTACK, dice=DICE)
    table.gm.do("go_on", by="one")
    assert "stale" in table.ann.refused("go_on", by="ace", seen=seen)


def test_an_early_answer_is_checked_at_once_and_survives_a_crash(own_server, connect):
    table = bombed(Table(own_server, CROWD, connect))
    assert "half move" in table.ben.refused("abort", **BOLT_DIVES | {"to": [-12, 0]})
    table.ben.do("abort", **BOLT_DIVES)
    assert "waiting" in table.ben.refused("abort", **BOLT_DIVES)
    views = table.ann.view(), table.ben.view()
    table.crash()
    assert (table.ann.view(), table.open("ben").view()) == views
    table.gm.do("go_on", by="one", all=True)
    table.ann.do("go_on", by="ace")
    assert table.gm.token("bolt")["at"] == [-3, 0]


def in_combat(scenario=CROWD):
    game = Game(scenario)
    game.do(None, "start_combat")
    game.do(None, "attack", **ATTACK, dice=DICE)
    return game


def shown(game, seat):
    return SeatView.of(game.table, seat).view.waiting


def test_an_abort_with_real_dice_is_made_at_once():
    game = in_combat()
    game.do(None, "abort", **BOLT_DIVES, dice={"dive": [1, 1, 1]})
    assert game.table.fight.tokens["bolt"].at == (-3, 0)
    assert shown(game, "ann").asked == ("ace", "one", "two")


def test_the_gm_rules_on_an_improvised_abort_once_the_others_have_answered():
    game = in_combat()
    game.do("ben", "improvise", by="bolt")
    game.do("ann", "go_on", by="ace")
    game.do(None, "go_on", by="one", all=True)
    assert shown(game, None).text.startswith("Bolt has aborted.")


def test_under_fog_a_player_is_not_told_of_those_out_of_sight():
    screen = {"from": [-1.25, -9], "to": [-1.25, 9], "def": 9, "body": 9, "passable": True}
    game = in_combat(CROWD | {"map": {"radius": 20, "fog": "sight", "walls": [screen]}})
    assert "one" in shown(game, None).asked and "one" not in shown(game, "ben").asked
    game.do("ben", "abort", **BOLT_DIVES)
    assert "One" not in shown(game, "ben").text
    assert "one" in shown(game, None).asked
    game.do(None, "go_on", by="one", all=True)
    game.do("ann", "go_on", by="ace")
    assert game.table.fight.tokens["bolt"].at == (-3, 0)


def test_offers_that_were_stored_to_be_asked_one_at_a_time_play_on():
    game = in_combat()
    fight = game.table.fight
    old = [OfferAbort(key, "bomber", "area") for key in ("ace", "one", "lurker", "bolt", "two")]
    game.table = replace(game.table, fight=replace(fight, agenda=(*old, fight.agenda[-1])))
    assert shown(game, "ann").choices
    game.do("ann", "go_on", by="ace")
    assert shown(game, None).asked == ("one", "bolt", "two")
