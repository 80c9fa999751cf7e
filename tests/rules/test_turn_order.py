"""The order of a Turn: it foretells the clock, and holds nothing that a seat may not know."""

import random

import pytest

from tests.rules.tables import Table

GAMES = ["hero5", "hero6", "openhero"]


def token(ruleset, key, q, speed, **more):
    sheet = {"agl": 9 * speed} if ruleset == "openhero" else {"spd": speed, "dex": 10 + speed}
    return {"id": key, "at": [q, 0], "sheet": sheet} | more


def started(ruleset, *tokens):
    table = Table({"tokens": list(tokens)}, lambda sides: 0, ruleset)
    table.send(None, {"do": "start_combat"})
    return table


def order(table, seat=None):
    return table.send(seat, {"do": "turn_order"})


def entries(table, seat=None):
    steps = order(table, seat)["steps"]
    return [(step["turn"], step["label"], each) for step in steps for each in step["entries"]]


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_the_clock_follows_the_order(ruleset, seed):
    speeds = random.Random(seed).sample(range(1, 9), 3)
    cast = [token(ruleset, f"t{speed}", speed, speed) for speed in speeds]
    table = started(ruleset, *cast, token(ruleset, "teller", -1, 12, side=""))
    table.send(None, {"do": "pass", "by": table.fight.clock.acting})
    foretold = entries(table)
    assert {each["token"] for *_, each in foretold} == {each["id"] for each in cast}
    for turn, label, each in foretold:
        clock = table.fight.clock
        now = f"TICK {clock.count}" if ruleset == "openhero" else f"Segment {clock.segment}"
        assert (clock.turn, now, clock.acting) == (turn, label, each["token"])
        table.send(None, {"do": "pass", "by": clock.acting})


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_player_is_told_the_same_whatever_the_secrets_are(ruleset):
    def told(speed, *others):
        ann, foe = token(ruleset, "ann", 0, 9, owner="pat"), token(ruleset, "foe", 3, speed)
        return order(started(ruleset, ann, foe, *others), "pat")

    lurker = token(ruleset, "lurker", 5, 7, hidden=True, revealed=True)
    ghost = token(ruleset, "ghost", 9, 6, revealed=True, now={"conditions": ["invisible"]})
    assert told(2) == told(8) == told(5, lurker, ghost)
    assert told(2)["unknown"] == ["foe"]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_secret_sheet_is_placed_only_while_it_acts_or_once_it_is_revealed(ruleset):
    table = started(ruleset, token(ruleset, "ann", 0, 2, owner="pat"), token(ruleset, "foe", 3, 6))
    foes = [each for *_, each in entries(table, "pat") if each["token"] == "foe"]
    assert foes == [{"token": "foe", "note": "", "is_now": True, "is_lost": False}]
    table.send(None, {"do": "set", "target": "foe", "revealed": True})
    assert order(table, "pat") == order(table)
    table.send(None, {"do": "set", "target": "foe", "hidden": True})
    assert "foe" not in str(order(table, "pat"))


def test_a_lost_phase_says_why():
    table = started("hero5", token("hero5", "ann", 0, 3), token("hero5", "bob", 1, 2))
    table.send(None, {"do": "set", "target": "bob", "now": {"conditions": ["stunned"]}})
    bobs = [
        (each["note"], each["is_lost"]) for *_, each in entries(table) if each["token"] == "bob"
    ]
    assert bobs == [("Stunned", True), ("DEX 12", False), ("DEX 12", False)]
