"""Plays an encounter many times, in this process or in several, and reports as it goes."""

import multiprocessing
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from hexfall.games import GAMES
from hexfall_rules.engine.autopilot.plans import Orders
from hexfall_rules.engine.autopilot.reports import (
    Outcome,
    RehearsalReport,
    harmless_attacks,
    report_on,
)
from hexfall_rules.engine.autopilot.sides import FindCharacter, nobody
from hexfall_rules.engine.autopilot.simulation import Run, play_fight, sides_of
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Fight
from hexfall_rules.engine.view_helpers import command_to_json

MAX_REPORTS = 50
# Starting a process takes about as long as this many fights.
FIGHTS_FOR_A_PROCESS = 25
FIGHTS_AT_A_TIME = 4


@dataclass(frozen=True)
class Rehearsal:
    """An encounter and how to play it. It pickles, so it can be sent to another process."""

    ruleset: str
    fight: Fight[Any]
    seed: int
    plain: tuple[str, ...] = ()
    """The sides that the plain player plays."""
    orders: Mapping[str, Orders] = field(default_factory=dict)
    """By token id."""
    find_character: FindCharacter = nobody

    def __post_init__(self) -> None:
        if len(sides := sides_of(self.fight)) < 2:
            raise Refusal("A fight needs characters on at least two sides.")
        if unknown := set(self.plain) - set(sides):
            raise Refusal(f'There is no side "{min(unknown)}". The sides are: {", ".join(sides)}.')

    def run(self, number: int) -> Run:
        """Plays one of the fights, counted from 0. It always goes the same way."""
        tactics, seed = GAMES[self.ruleset].tactics, f"{self.seed}/{number}"
        return play_fight(tactics, self.fight, seed, self.plain, self.orders, self.find_character)

    def steps(self, number: int) -> list[dict[str, Any]]:
        """Returns one of the fights as a scenario's steps, with their dice."""
        return [
            command_to_json(command) | {"dice": dice, "prompts": True}
            for command, dice, _ in self.run(number).played
        ]


def rehearse(rehearsal: Rehearsal, fights: int, processes: int = 1) -> Iterator[RehearsalReport]:
    """Yields the report so far, now and then. The last is the same with any number of processes.

    Closing the iterator stops the work.
    """
    tactics, fight = GAMES[rehearsal.ruleset].tactics, rehearsal.fight
    harmless, outcomes = list(harmless_attacks(tactics, fight)), []
    for outcome in _outcomes(rehearsal, fights, min(processes, fights // FIGHTS_FOR_A_PROCESS)):
        outcomes.append(outcome)
        if len(outcomes) == fights or not len(outcomes) % (1 + fights // MAX_REPORTS):
            yield report_on(tactics, fight, rehearsal.seed, outcomes, harmless)


def _outcomes(rehearsal: Rehearsal, fights: int, processes: int) -> Iterator[Outcome]:
    if processes <= 1:
        yield from (Outcome.of(rehearsal.run(number)) for number in range(fights))
        return
    # Windows has no fork. Each worker is sent the fight once, so that its caches last.
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, spawn, _start_worker, (rehearsal,))
    try:
        yield from pool.map(_play, range(fights), chunksize=FIGHTS_AT_A_TIME)
    finally:
        pool.shutdown(cancel_futures=True)


_in_this_worker: list[Rehearsal] = []


def _start_worker(rehearsal: Rehearsal) -> None:
    _in_this_worker.append(rehearsal)


def _play(number: int) -> Outcome:
    return Outcome.of(_in_this_worker[0].run(number))
