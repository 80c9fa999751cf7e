"""An OpenHero attack like the HERO one that it is compared with."""

import json
import secrets
from time import perf_counter

from benchmarks import maps
from benchmarks.measures import Measure
from hexfall.scenario import read_scenario
from hexfall.table.commands import parse
from hexfall.table.decide import decide
from hexfall.table.state import Entry

BLAST = {"id": "blast", "dice": "12d10", "base": 14, "ranged": True, "pr": 2}
SHEET = {"hp": 200, "pr": 60, "ac": 2, "ar": 20, "dr": 4, "attacks": [BLAST]}
DICE = {"to_hit": [5], "damage": [7] * 12, "cover": [100], "impact": [2]}


def attack() -> Measure:
    """On the large map: a hit past cover, and 10 m of flight that breaks through a wall."""
    scenario = maps.duel(crowded=True, walled=True)
    scenario["ruleset"] = "openhero"
    scenario["tokens"] = [token | {"sheet": SHEET} for token in scenario["tokens"]]
    table = read_scenario(json.dumps(scenario).encode()).table
    dice = DICE | {"armor": [99, 99], "knockout": [99, 99]}
    order = parse(table.game, {"do": "attack", **maps.ATTACK, "dice": dice, "prompts": False})
    journal: dict[int, Entry] = {}

    def measure() -> float:
        start = perf_counter()
        outcome = decide(table, None, order, secrets.randbelow, journal.__getitem__)
        took = perf_counter() - start
        assert outcome.result["knockback"]["impacts"] == [{"with": "backstop", "broke": True}]
        return took

    return measure
