"""Prints each measure beside its baseline. Exits with 1 if a target is missed."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import importing, maps, openhero
from benchmarks.clients import Client, serving
from benchmarks.measures import Measure, attack, pacing, round_trip, seated, until_all_have_it

ROUNDS = 30
TIMES_A_ROUND = 20


class Comparison(NamedTuple):
    title: str
    measure: Measure
    baseline: Measure
    target: float
    """The most that the ratio may be."""


def comparisons(hexfall: str, relay: str, data: Path) -> Iterator[Comparison]:
    street = maps.street()
    table = seated(hexfall, data, street)
    moves = pacing(table[0], street["tokens"][0])
    yield Comparison(
        "A move until six have it / the relay",
        until_all_have_it(table, moves),
        until_all_have_it([Client(relay) for _ in table], moves),
        target=2,
    )
    for title, walled, baseline_walled, target in (
        ("Attack, open flight: large map / empty map", False, False, 3),
        ("Attack, cover and a wall: large map / those alone", True, True, 3),
        ("Attack, cover and a wall: large map / empty map", True, False, 3),
    ):
        large = attack(crowded=True, walled=walled)
        yield Comparison(title, large, attack(crowded=False, walled=baseline_walled), target)
    hero_attack = attack(crowded=True, walled=True)
    yield Comparison("Attack, cover and a wall: OpenHero / HERO", openhero.attack(), hero_attack, 1)
    player, _ = seated(hexfall, data, maps.duel(crowded=True, walled=True))
    aim = {"do": "aim", **maps.ATTACK}
    yield Comparison(
        "Preview on the large map / the relay's round trip",
        round_trip(player, aim, must_have="fan"),
        round_trip(Client(relay), aim),
        target=10,
    )


def medians(*measures: Measure) -> list[float]:
    """They take turns, so that noise on the machine falls on each. The first round warms up."""
    times: list[list[float]] = [[] for _ in measures]
    for _ in range(1 + ROUNDS):
        for measure, taken in zip(measures, times, strict=True):
            taken += (measure() for _ in range(TIMES_A_ROUND))
    return [median(taken[TIMES_A_ROUND:]) for taken in times]


def main() -> int:
    missed = False
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        hexfall = stack.enter_context(serving("hexfall", "serve", "--port", "0", "--data", folder))
        relay = stack.enter_context(serving("benchmarks.relay", folder))
        print(f"{'Median of each':<50}{'ms':>7}{'baseline':>10}{'ratio':>7}{'target':>8}")
        for title, measure, baseline, target in comparisons(hexfall, relay, Path(folder)):
            ours, theirs = (1000 * seconds for seconds in medians(measure, baseline))
            ratio = ours / theirs
            over = ratio > target
            missed |= over
            figures = f"{ours:7.2f}{theirs:10.2f}{ratio:7.2f}{target:8g}"
            print(f"{title:<50}{figures}  {'MISSED' if over else 'ok'}", flush=True)
    return importing.main() or int(missed)


if __name__ == "__main__":
    sys.exit(main())
