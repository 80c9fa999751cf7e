"""What each seat is shown and may do about a power's limits, and what those limits cost."""

import json

import pytest

from hexfall_rules.engine.events import Refusal
from tests.rules.hero.test_powers import BLAST, blast, summary
from tests.rules.tables import Table

SHOT = {"by": "hero", "target": "foe", "with": "it"}


def table(*powers, foe=()):
    tokens = [
        {"id": "hero", "at": [0, 0], "owner": "ann", "sheet": {"dex": 20, "powers": powers}},
        {"id": "foe", "at": [2, 0], "sheet": {"stun": 500, "body": 500, "powers": foe}},
    ]
    return Table({"tokens": tokens}, lambda _: 2, "hero5")


@pytest.mark.parametrize(
    ("modifiers", "active", "real", "end"),
    [
        ({"charges": 4, "clips": 4}, 60, 34, 0),
        ({"activation": 14, "jammed": True}, 60, 30, 6),
        ({"focus": "accessible", "gestures": True, "incantations": True}, 60, 24, 6),
        ({"skill_roll": "magic", "side_effect": "6d6"}, 60, 30, 6),
        ({"extra_time": "phase", "concentration": "half"}, 60, 30, 6),
    ],
)
def test_prices(modifiers, active, real, end):
    priced = summary({"powers": [blast(**modifiers)]}).powers["it"]
    assert (priced.active_points, priced.real_cost, priced.end) == (active, real, end)


@pytest.mark.parametrize(
    ("modifiers", "error"),
    [({"clips": 2}, "Charges"), ({"burnout": True}, "Activation"), ({"side_effect": "x"}, "dice")],
)
def test_a_modifier_that_cannot_work_is_refused(modifiers, error):
    with pytest.raises(Refusal, match=error):
        summary({"powers": [blast(**modifiers)]})


def test_every_modifier_is_on_the_aim_card_and_in_the_log():
    played = table(blast(only="not in rain", activation=10, other=[{"name": "Sticky"}]))
    words = "Activation 10-, Only: not in rain, Sticky (the GM judges)"
    terms = {
        each["label"]: each["value"] for each in played.send("ann", SHOT | {"do": "aim"})["terms"]
    }
    assert words in terms
    assert terms["Activates"] == "50%"
    played.send("ann", SHOT | {"do": "attack"})
    assert words in json.dumps(played.seen_by("ann"))


def test_only_the_gm_says_that_a_condition_is_not_met():
    played = table(blast(only="not in rain"))
    for seat, has_switch in (("ann", False), (None, True)):
        keys = [each["key"] for each in played.send(seat, SHOT | {"do": "aim"})["fields"]]
        assert ("unmet" in keys) == has_switch
    unmet = SHOT | {"do": "attack", "unmet": ["it"]}
    assert "Only the GM" in played.send("ann", unmet)
    assert "not in rain" in played.send(None, unmet)


def test_a_player_cannot_restore_a_power():
    played = table(blast(charges=1))
    played.send("ann", SHOT | {"do": "attack"})
    assert "GM" in played.send("ann", {"do": "restore", "target": "hero", "with": "it"})
    assert played.fight.tokens["hero"].now.charges_used == {"it": 1}


def test_a_foes_limits_stay_secret():
    limits = {"only": "classified", "activation": 3, "jammed": True, "side_effect": "1d6"}
    hidden = {"id": "classified", "modifiers": limits | {"charges": 2, "extra_time": "segment"}}
    ward = {"id": "classified_ward", "kind": "force_field", "on": True}
    played = table(BLAST, foe=[BLAST | hidden, ward | {"modifiers": {"only": "classified"}}])
    aim = played.send("ann", SHOT | {"do": "aim"})
    for command in (
        {"do": "start_combat"},
        {"do": "pass", "by": "hero"},
        {"do": "attack", "by": "foe", "target": "hero", "with": "classified"},
        {"do": "go_on", "by": "hero"},
    ):
        played.send(None, command)
    assert played.fight.tokens["foe"].now.broken == ("classified",)
    assert "classified" not in json.dumps([aim, played.seen_by("ann")]).lower()


@pytest.mark.parametrize("dice", ["13d6", "0d6", "1d6+60", "30 points", "many"])
def test_dice_are_only_turned_down(dice):
    played = table(BLAST)
    assert isinstance(played.send("ann", SHOT | {"do": "attack", "use": dice}), str)


def test_a_persistent_power_that_fails_its_roll_is_back_in_the_next_phase():
    dex = {"kind": "characteristic", "affects": "dex", "levels": 9}
    played = table(dex | {"id": "it", "modifiers": {"activation": 11}})
    dexes = []
    for command, faces in (
        ({"do": "start_combat"}, [6, 6, 5]),
        ({"do": "pass", "by": "hero"}, None),
        ({"do": "pass", "by": "foe"}, [1, 2, 3]),
    ):
        played.send(None, command | {"dice": {"activation": faces} if faces else {}})
        dexes.append(played.fight.tokens["hero"].stats.dex)
    assert dexes == [20, 20, 29]


def test_a_borrower_does_not_learn_the_powers_name():
    modifiers = {"usable_on_others": True, "only": "by day"}
    played = table(foe=[{"id": "classified", "kind": "growth", "modifiers": modifiers}])
    lend = {"do": "power", "by": "foe", "with": "classified", "target": "hero", "force": True}
    played.send(None, lend)
    assert [each.stats.strength for each in played.fight.tokens.values()] == [15, 10]
    assert "classified" not in json.dumps(played.seen_by("ann")).lower()
