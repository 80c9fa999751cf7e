"""What a player is sent must not depend on a secret sheet, or on who is hidden."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from hexfall.scenarios.scenario_reader import read_scenario
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall.table.state import Seat
from hexfall.table.views import SeatView
from tests.rules.tables import Table

BOMB = {"id": "bomb", "dice": "4d6", "ranged": True, "area": {"radius": 3}}
DART = {"id": "dart", "dice": "1d6", "ranged": True}
HERO = {"dex": 30, "con": 50, "pd": 30, "stun": 99, "pre": 20, "attacks": [BOMB, DART]}
PANE = {"from": [3.5, 0.5], "to": [6, 0.5], "def": 1, "body": 1, "kind": "window"}
START = (None, {"do": "start_combat"})
PASS = ("ann", {"do": "pass", "by": "hero"})


def villain(shift):
    """Each shift gives other values and names, but the same outcomes when every die shows 3."""
    gun = {"id": "gun", "name": f"Gun {shift}", "dice": "2d6", "ranged": True, "charges": 0}
    values = {"dex": 15, "con": 40, "ego": 30, "pd": 20, "stun": 90, "end": 50, "kb_resistance": 9}
    sheet = {name: value + shift for name, value in values.items()} | {
        "spd": 4,
        "attacks": [gun],
        "force_fields": [{"id": "field", "name": f"Field {shift}", "rpd": 1, "end": 1 + shift}],
        "maneuvers": [{"id": "duck", "name": f"Duck {shift}", "effect": "dodge", "dcv": shift}],
    }
    return {"id": "foe", "at": [1, 0], "sheet": sheet}


def sent_to_ann(others, steps):
    hero = {"id": "hero", "at": [0, 0], "owner": "ann", "sheet": HERO}
    scenario = {"map": {"walls": [PANE]}, "tokens": [hero, *others]}
    table = read_scenario(json.dumps(scenario).encode()).table
    table, sent = replace(table, seats={"ann": Seat("Ann")}), []
    for seat, command in steps:
        if command.get("by", "hero") not in table.fight.tokens:
            continue
        table, entry, result = decide(table, seat, parse(table.game, command), lambda _: 2, None)
        watcher = SeatView.of(table, "ann")
        if seat:
            sent += [result, watcher.view.waiting, watcher.view.tokens]
        sent += watcher.knowledge.events(entry.events if entry else ())
    return msgspec.to_builtins(sent)


def ann(verb, **fields):
    return "ann", {"do": verb, "by": "hero"} | fields


def gm(verb, by="foe", **fields):
    return None, {"do": verb, "by": by, "prompts": False} | fields


BOMBING = ann("attack", target=[4, 0], **{"with": "bomb"})
BLAZING = ann("attack", target="foe", maneuver="blazing_away", **{"with": "dart"})


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([ann("aim", target="foe"), ann("attack", target="foe")], id="attack"),
        pytest.param([BLAZING], id="blazing away"),
        pytest.param([ann("presence", targets=["foe"])], id="presence"),
        pytest.param([ann("check", against="foe", **{"with": "dex"})], id="contest"),
        pytest.param([gm("attack", target="hero", force=True, **{"with": "gun"})], id="overruled"),
        pytest.param([gm("defend", **{"with": "duck"})], id="own maneuver"),
        pytest.param([gm("power", **{"with": "field"}), START, PASS, gm("pass")], id="upkeep"),
    ],
)
def test_a_secret_sheet_leaves_no_trace(steps):
    assert sent_to_ann([villain(0)], steps) == sent_to_ann([villain(3)], steps)


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([ann("aim", target=[4, 0], **{"with": "bomb"}), BOMBING], id="area"),
        pytest.param([START, PASS, gm("hold", "spy"), gm("pass"), BOMBING], id="holder"),
        pytest.param(
            [gm("power", "spy", **{"with": "field"}), START, PASS, gm("pass", "spy")], id="upkeep"
        ),
    ],
)
def test_a_hidden_token_leaves_no_trace(steps):
    spy = villain(3) | {"id": "spy", "at": [4, 1], "hidden": True}
    assert sent_to_ann([villain(0), spy], steps) == sent_to_ann([villain(0)], steps)


@pytest.mark.parametrize("gm_answers_first", [False, True])
def test_an_area_that_throws_an_invisible_foe_at_a_wall_does_not_wait(gm_answers_first):
    bomb = {"id": "bomb", "dice": "12d6", "ranged": True, "area": {"radius": 2}}
    sturdy = {"stun": 200, "con": 99, "body": 50}
    tokens = [
        {"id": "ace", "at": [0, 0], "owner": "ann", "sheet": {"dex": 30, "attacks": [bomb]}},
        {"id": "wraith", "at": [6, 0], "sheet": sturdy, "now": {"conditions": ["invisible"]}},
    ]
    if gm_answers_first:
        tokens.append({"id": "boss", "at": [4, 0], "sheet": sturdy | {"kb_resistance": 99}})
    wall = {"from": [8.25, -5], "to": [8.25, 5], "def": 20, "body": 20}
    table = Table({"map": {"radius": 12, "walls": [wall]}, "tokens": tokens}, lambda _: 1, "hero5")
    table.send(None, {"do": "start_combat"})
    result = table.send("ann", {"do": "attack", "by": "ace", "target": [5, 0], "with": "bomb"})
    if gm_answers_first:
        result = table.send(None, {"do": "go_on", "by": "boss"})
    assert "waiting" not in result and table.seen_by("ann")["state"]["waiting"] is None
    assert table.fight.tokens["wraith"].at == (8, 0)
