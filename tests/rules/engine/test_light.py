"""Light at a table: what a player is sent in the dark, the switch, the editor and files."""

import json
import random

import msgspec
import pytest

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.scenarios.scenario_writer import scenario_of
from hexfall.table.views import SeatView
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cell_mask import contains
from tests.rules.engine.test_invisibility import HIGH, SHEETS, ZAP, Watched
from tests.rules.tables import Table, plain

FOGS = ("off", "brush", "sight")
NIGHTVISION = {
    "hero5": {"powers": [{"id": "eyes", "kind": "sense", "nightvision": True}]},
    "openhero": {"infrared": True},
}

pytestmark = pytest.mark.parametrize("game", SHEETS)


class Night(Watched):
    """Ann's Ace stands in the dark. The thug is by a lamp, and the wraith is merely unlit."""

    def __init__(self, game, wraith_at=(5, 0), fog="off", sheet=None, lamps=(), **wraith):
        super().__init__(game, wraith_at, HIGH, fog, sheet, now={}, **wraith)
        self.do(None, "build", lights=[{"at": [0, 5], "radius": 1}, *lamps])
        self.do(None, "light", light="dark")
        if fog == "brush":
            self.do(None, "reveal", points=[[0, 0]], radius=12)
        self.heard = [self.seen_by("ann")["state"]]

    def looks_lit(self, cell, seat="ann"):
        lit = SeatView.of(self.state, seat).view.lit
        return contains(lit.get("ground", {}), Hex(*cell).centre)


@pytest.mark.parametrize("fog", FOGS)
def test_a_player_is_sent_the_same_wherever_an_unlit_foe_goes(game, fog):
    def played(seed):
        places = random.Random(seed).sample([[q, r] for q in (4, 5, 6, 7) for r in (-3, -2, 1)], 3)
        table = Night(game, fog=fog)
        table.do(None, "place", target="wraith", to=places[0])
        table.do(None, "move", by="wraith", to=places[1])
        table.do("ann", "offers", by="ace")
        for at in ([4, 1], [5, -2]):
            table.do("ann", "route", by="ace", to=at)
            table.do("ann", "aim", target=at, **ZAP)
            assert table.do("ann", "attack", target=at, **ZAP)["hit"] is False
        assert table.do("ann", "aim", target="wraith", **ZAP) == 'There is no token "wraith".'
        table.do(None, "move", by="wraith", to=places[2])
        table.do(None, "undo")
        assert set(table.tokens()) == {"ace", "thug"}
        table.do(None, "start_combat")
        table.do(None, "attack", by="wraith", target="ace", force=True, **{"with": "zap"})
        return table.everything()

    first = played(0)
    assert all(played(seed) == first for seed in range(1, 4))


@pytest.mark.parametrize("fog", FOGS)
def test_a_walk_through_the_dark_shows_only_its_lit_hexes(game, fog):
    table = Night(game, fog=fog, lamps=[{"at": [8, 4], "radius": 1}])
    table.do(None, "move", by="thug", to=[8, 4])
    (walk,) = (each for each in table.heard[-1]["entry"]["events"] if each["type"] == "walk")
    assert walk["path"] == [[0, 4], [1, 4], [7, 4], [8, 4]]


@pytest.mark.parametrize("fog", FOGS)
def test_a_foe_knocked_into_the_dark_is_lost_at_the_edge_of_the_light(game, fog):
    table = Night(game, fog=fog)
    table.do(None, "knockback", target="thug", hexes=6, toward=[1, 4], prompts=False)
    assert table.fight.tokens["thug"].at == (6, 4) and "thug" not in table.tokens()
    assert "[6, 4]" not in json.dumps(table.heard) and "[1, 4]" in json.dumps(table.heard)


@pytest.mark.parametrize("fog", FOGS)
def test_nightvision_a_carried_light_and_daybreak_each_show_a_foe(game, fog):
    assert "wraith" in Night(game, fog=fog, sheet=NIGHTVISION[game]).tokens()
    table = Night(game, fog=fog)
    table.do(None, "set", target="ace", light=5)
    assert "wraith" in table.tokens() and table.looks_lit([5, 0]) and not table.looks_lit([6, 0])

    offers = table.do("ann", "offers", by="ace")["offers"]
    command = next(offer["command"] for offer in offers if offer["label"] == "Light off")
    table.do("ann", command.pop("do"), **command)
    assert "wraith" not in table.tokens() and not table.looks_lit([5, 0])
    assert table.do("ann", "switch_light", **command) == "ace's light is already off."

    table.do(None, "set", target="wraith", light=1)
    assert "wraith" in table.tokens()
    table.do(None, "set", target="wraith", hidden=True)
    assert not table.looks_lit([5, 0])
    table.do(None, "set", target="wraith", hidden=False, light=0)
    table.do(None, "light", light="dim")
    assert "wraith" in table.tokens()
    table.do(None, "undo")
    assert "wraith" not in table.tokens()


def test_a_light_is_switched_only_in_its_carriers_turn(game):
    table = Night(game, sheet={"hero5": {"dex": 1}, "openhero": {"agl": 1}}[game])
    assert table.do("ann", "switch_light", by="ace", on=False) == "ace carries no light."
    table.do(None, "set", target="ace", light=2)
    table.do(None, "start_combat")
    assert "own turn" in table.do("ann", "switch_light", by="ace", on=False)


def test_unlit_ground_is_not_explored_and_light_out_of_sight_is_not_sent(game):
    wall = {"from": [-3, -6], "to": [-3, 6], "material": "brick"}
    lamps = [{"id": "near", "at": [4, 0], "radius": 1}, {"id": "far", "at": [-6, 0], "radius": 2}]
    crate = {"id": "crate", "at": [2, -3], "material": "wood"}
    board = {"fog": "sight", "light": "dark", "lights": lamps, "walls": [wall], "objects": [crate]}
    ace = {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": SHEETS[game]}
    table = Table({"map": board, "tokens": [ace]}, HIGH, game)
    view = SeatView.of(table.state, "ann").view
    explored = [contains(view.explored, Hex(q, 0).centre) for q in (2, 4, -6)]
    assert explored == [False, True, False]
    assert not contains(view.lit["ground"], Hex(-6, 0).centre)
    assert (set(view.map.lights), view.objects, view.map.light) == ({"near"}, {}, "dark")


def test_a_light_shows_round_a_corner_before_its_carrier_does(game):
    table = Night(game, [11, -3], "sight")
    table.do(None, "build", walls=[{"from": [2, -0.6], "to": [2, -9]}])
    table.do(None, "place", target="wraith", to=[9, -8])
    table.do(None, "set", target="wraith", light=3)
    assert not table.looks_lit([5, 0])
    table.do(None, "move", by="wraith", to=[5, -3])
    assert table.looks_lit([5, 0]) and "wraith" not in table.tokens()
    assert contains(table.watcher.view.explored, Hex(5, 0).centre)


def test_the_aim_card_says_why_a_target_is_unseen_and_counts_lamps_out_of_sight(game):
    table = Night(game)
    unseen = {"label": "Unseen", "value": "unlit in the dark"}
    assert unseen in table.do(None, "aim", target="wraith", **ZAP)["givers"]

    wall = {"from": [1, -1.5], "to": [4.5, -1.5]}
    table = Night(game, fog="sight", lamps=[{"at": [7, -4], "radius": 4}])
    table.do(None, "build", walls=[wall])
    table.do(None, "fog", forget=True)
    assert "wraith" in table.tokens() and len(table.seen_by("ann")["state"]["map"]["lights"]) == 1
    assert unseen not in table.do("ann", "aim", target="wraith", **ZAP)["givers"]


def test_lamps_are_built_altered_copied_exported_and_deleted(game):
    table = Night(game)
    plans = {"lights": [{"at": [5, 3], "radius": 1}], "objects": [{"look": "crate", "at": [8, 0]}]}
    crate, lamp = table.do(None, "build", **plans)["ids"]
    table.do(None, "alter", targets=[crate], light=3)
    assert "wraith" in table.tokens()
    table.do(None, "demolish", targets=[crate])
    assert "wraith" not in table.tokens()
    table.do(None, "alter", targets=[lamp], light=2, colour="#ff0000")
    table.do(None, "slide", targets=[lamp], by=[-0.5, -0.87])
    assert "wraith" in table.tokens()
    (copy,) = table.do(None, "slide", targets=[lamp], by=[0, 0], rise=2, copy=True)["ids"]
    expected = {"id": copy, "at": [5, 2], "radius": 2, "base": 2, "colour": "#ff0000"}
    assert plain(table.fight.board.lights[copy]) == expected

    table.do(None, "set", target="ace", light=1)
    table.do("ann", "switch_light", by="ace", on=False)
    again = read_scenario(msgspec.json.encode(scenario_of(table.state))).table.fight
    assert (again.board, again.tokens["ace"].light) == (table.fight.board, 1)
    assert again.unlit == table.fight.unlit == {"ace"}

    table.do(None, "demolish", targets=[lamp, copy])
    assert "wraith" not in table.tokens()
    assert "off the map" in table.send(
        None, {"do": "build", "lights": [{"at": [40, 0], "radius": 1}]}
    )


def test_what_is_walked_into_in_the_dark_is_felt_and_then_gone_round(game):
    solid = {"def": 9, "body": 9}
    walls = [
        {"id": "screen", "from": [0.5, -0.4], "to": [0.5, 0.4], **solid},
        {"id": "hush_far", "from": [-2.5, -1], "to": [-2.5, 1], **solid},
    ]
    objects = [{"id": "crate", "at": [-1, 0], **solid}, {"id": "hush", "at": [0, 2], **solid}]
    table = Table(
        {
            "map": {"fog": "sight", "light": "dark", "walls": walls, "objects": objects},
            "tokens": [{"id": "ace", "at": [0, 0], "owner": "ann", "sheet": SHEETS[game]}],
        },
        ruleset=game,
        chance=lambda _: 2,
    )

    def known():
        state = table.seen_by("ann")["state"]
        return {*state["map"]["walls"], *state["objects"]}

    assert not known()
    table.send("ann", {"do": "move", "by": "ace", "to": [1, 0]})
    assert table.fight.tokens["ace"].at == (0, 0) and known() == {"screen", "crate"}
    table.send("ann", {"do": "move", "by": "ace", "to": [1, 0]})
    assert table.fight.tokens["ace"].at == (1, 0)
