"""Bystanders in previews and in fights that the computer plays. Scenarios hold their turns."""

import pytest

from hexfall.scenarios.encounter_files import encounter_documents
from hexfall.scenarios.scenario_reader import scenario_from
from hexfall.scenarios.token_serialization import read_token, write_token
from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.autopilot.simulation import play_fight, sides_of
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero.commands import AskOdds
from tests.rules.autopilot.test_planner import BRICK, SLOW, fight, suggest, token

GAMES = ["hero5", "hero6", "openhero"]


def table_of(ruleset, *tokens):
    return scenario_from({"ruleset": ruleset, "map": {"radius": 8}, "tokens": list(tokens)}).table


def test_the_fan_warns_of_a_bystander():
    table = table_of(
        "hero5",
        {"id": "ann", "at": [0, 0], "sheet": {"str": 60}},
        {"id": "bob", "at": [1, 0]},
        {"id": "teller", "at": [3, 0], "side": ""},
    )
    context = ActionContext(table.fight, Dice(lambda sides: 0))
    fan = table.game.answer(context, AskOdds("ann", "bob"))["fan"]
    assert [hazard.text for hazard in fan.hazards] == ["into teller, a bystander"]


def test_the_autopilot_knocks_a_foe_into_a_friend_to_spare_a_bystander():
    table = fight(
        token(
            "ann", [0, 0], BRICK | {"attacks": [{"dice": "3d6", "id": "club", "adds_str": True}]}
        ),
        token("bob", [1, 0], SLOW),
        token("amy", [1, 2], SLOW) | {"side": "ann"},
        token("ada", [3, -2], SLOW) | {"side": "ann"},
        {"id": "teller", "at": [3, 0], "side": ""},
    )
    assert suggest(table)["steps"][-1]["command"].get("toward") in ([1, 1], [2, -1])


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_bystander_is_still_one_in_an_exported_map(ruleset):
    table = table_of(ruleset, {"id": "teller", "at": [0, 0], "Side": "", "acts": True})
    written = write_token(table.game, table.fight, table.fight.tokens["teller"])
    teller = read_token(table.game, table.fight, written)
    assert (teller.side, teller.acts) == ("", True)


@pytest.mark.parametrize("ruleset", GAMES)
def test_bystanders_who_act_neither_fight_nor_prolong_a_fight(ruleset):
    table = table_of(ruleset)
    sheet = next(iter(table.game.about.archetypes.values()))["sheet"]
    table = table_of(
        ruleset,
        {"id": "ann", "at": [0, 0], "sheet": sheet},
        {"id": "bob", "at": [2, 0]},
        {"id": "teller", "at": [-1, 0], "side": "", "acts": True},
    )
    run = play_fight(table.game.tactics, table.fight, "1")
    assert run.winner == "ann"
    assert all(getattr(each.command, "target", None) != "teller" for each in run.played)


def test_a_player_with_a_bystander_does_not_see_every_other():
    table = table_of(
        "hero5",
        {"id": "teller", "at": [0, 0], "side": "", "owner": "pat"},
        {"id": "ghost", "at": [6, 0], "side": "", "now": {"conditions": ["invisible"]}},
    )
    assert Knowledge.of("pat", table.fight).unseen == {"ghost"}


@pytest.mark.parametrize("name", ["bank", "bank-6e"])
def test_the_banks_hostages_are_no_side(name):
    bank = scenario_from(encounter_documents()[name]).table.fight
    assert sides_of(bank) == ["heroes", "villains"]
    assert sum(each.stands_by for each in bank.tokens.values()) == 3
