"""An OpenHero attack like the HERO one that it is compared with."""

from benchmarks import maps
from benchmarks.measures import deciding
from benchmarks.result_rows import Measure

BLAST = {"id": "blast", "dice": "12d10", "base": 14, "ranged": True, "pr": 2}
SHEET = {"hp": 200, "pr": 60, "ac": 2, "ar": 20, "dr": 4, "attacks": [BLAST]}
DICE = {"to_hit": [5], "damage": [7] * 12, "cover": [100], "impact": [2]}


def attack() -> Measure:
    """On the large map: a hit past cover, and 10 m of flight that breaks through a wall."""
    scenario = maps.duel(crowded=True, walled=True)
    scenario["ruleset"] = "openhero"
    scenario["tokens"] = [token | {"sheet": SHEET} for token in scenario["tokens"]]

    def check(impacts: list[maps.Written]) -> None:
        assert impacts == [{"with": "backstop", "broke": True}]

    return deciding(scenario, DICE | {"armor": [99, 99], "knockout": [99, 99]}, check)
