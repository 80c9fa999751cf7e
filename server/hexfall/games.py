"""The games that a table can play, by the name that files use."""

from typing import Any

from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.game import Game
from hexfall_rules.hero.game import Hero5, Hero6
from hexfall_rules.openhero.game import OpenHero

AnyGame = Game[Any, Any]

GAMES: dict[str, AnyGame] = {"hero5": Hero5(), "hero6": Hero6(), "openhero": OpenHero()}


def game_named(ruleset: str) -> AnyGame:
    if ruleset not in GAMES:
        raise Refusal(f'The ruleset "{ruleset}" is unknown. Hexfall plays: {", ".join(GAMES)}.')
    return GAMES[ruleset]
