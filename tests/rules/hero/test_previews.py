"""What the odds, the buttons and the log say, against what then happens."""

import re

import pytest

from tests.rules.tables import Table

GUN = {"id": "gun", "dice": "2d6", "ranged": True}
ATTACKS = [GUN, GUN | {"id": "jam", "activation": 10}, GUN | {"id": "bomb", "area": "radius"}]
ANN = {"str": 30, "pre": 18, "end": 99, "attacks": ATTACKS, "maneuvers": ["choke_hold"]}
AT_BOB = {"by": "ann", "target": "bob"}
ELEVEN_OR_LESS = 135 / 216


def table_for(**bob):
    ann = {"id": "ann", "at": [0, 0], "owner": "ann", "sheet": ANN}
    foe = {"id": "bob", "at": [1, 0], "sheet": {"stun": 99, "body": 99, "kb_resistance": 20}}
    return Table({"tokens": [ann, foe | bob]}, lambda _: 2, "hero5")


def odds(table, seat=None, **fields):
    return table.send(seat, {"do": "odds"} | AT_BOB | fields)


@pytest.mark.parametrize(
    ("fields", "hit"),
    [
        ({"with": "jam"}, ELEVEN_OR_LESS / 2),
        ({"with": "gun", "maneuver": "blazing_away", "shots": 3}, 1 - (215 / 216) ** 3),
        ({"aborts": [{"by": "bob", "with": "dodge"}]}, 56 / 216),
        ({"aborts": [{"by": "bob", "with": "block"}]}, (1 - ELEVEN_OR_LESS) * ELEVEN_OR_LESS),
        ({"with": "gun", "aborts": [{"by": "bob", "with": "block"}]}, ELEVEN_OR_LESS),
    ],
)
def test_the_chance_to_hit_counts_every_roll_on_the_way(fields, hit):
    table = table_for()
    before = table.state
    assert odds(table, **fields)["hit"] == pytest.approx(hit)
    assert table.state is before


def test_the_card_says_why_the_chance_is_less_than_the_roll_needs():
    table = table_for(now={"conditions": ["blocking"]})
    card = table.send(None, {"do": "aim"} | AT_BOB)
    assert card["to_hit"] == "23%"
    assert {"label": "Gets past the Block", "value": "38%"} in card["terms"]


def test_the_knocked_out_cannot_be_stunned():
    assert odds(table_for(now={"stun": 0}))["stuns"] == 0


def test_the_chance_of_a_knockout_allows_for_a_lost_recovery():
    table = table_for(sheet={"dex": 20, "rec": 50, "stun": 99}, now={"stun": 1})
    table.send(None, {"do": "start_combat"})
    table.send(None, {"do": "recover", "by": "bob"})
    card = table.send(None, {"do": "aim"} | AT_BOB)
    assert {"label": "to knock out", "value": "100%"} in card["chances"]


def test_a_choke_hold_has_odds_for_its_dice():
    assert odds(table_for(), maneuver="choke_hold")["stun"] == pytest.approx(7)


def test_odds_are_by_dcv_just_when_a_secret_dcv_matters():
    table = table_for()
    assert odds(table, "ann", maneuver="grab")["by_dcv"]["2"] == pytest.approx(ELEVEN_OR_LESS)
    area = odds(table, "ann", **{"with": "bomb"})
    assert area["hit"] == odds(table, **{"with": "bomb"})["hit"]
    assert not {"by_dcv", "stun", "stuns"} & area.keys()


def test_the_end_that_is_told_is_the_end_that_is_paid():
    table = table_for()
    for _ in range(2):
        card = table.send(None, {"do": "aim"} | AT_BOB)
        table.send(None, {"do": "attack"} | AT_BOB)
        assert card["terms"][0]["value"] == "3 END"
    assert re.findall(r"Costs (\d+) END", str(table.seen_by(None))) == ["3", "3"]
    assert table.fight.tokens["ann"].now.end == 99 - 6


def test_a_push_is_told_once_for_a_series():
    table, sweep = table_for(), AT_BOB | {"maneuver": "sweep", "push": 10}
    card = table.send(None, {"do": "aim"} | sweep)
    assert card["terms"][0]["value"] == "3 END each, and 10 for the push"
    table.send(None, {"do": "attack"} | sweep)
    assert table.fight.tokens["ann"].now.end == 99 - 16


def test_the_presence_button_agrees_with_its_rule():
    def button():
        offers = table.send(None, {"do": "offers", "by": "ann"})["offers"]
        return next(offer for offer in offers if offer["label"] == "Presence Attack")

    table, loom = table_for(), {"do": "presence", "by": "ann", "targets": ["bob"]}
    table.send(None, {"do": "start_combat"})
    assert button()["detail"].startswith(table.send(None, loom)["dice"])
    assert "already made a Presence Attack" in button()["why_not"]
