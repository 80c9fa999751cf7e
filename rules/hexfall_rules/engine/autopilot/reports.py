"""Sums up many runs of one encounter."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any, NamedTuple

import msgspec

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.autopilot.sides import is_foe
from hexfall_rules.engine.autopilot.simulation import Fall, Run, sides_of
from hexfall_rules.engine.autopilot.tactics import AnyTactics
from hexfall_rules.engine.fight import Fight
from hexfall_rules.values import Value

Z_FOR_95_PERCENT = 1.96
# Only so many characters' attacks are tried on each other, since each pair takes milliseconds.
MAX_COMPARED = 30
# The commands that use a power. Giving it a pool's points, or reloading it, does not.
USES = ("attack", "power", "abort", "defend")


class Outcome(NamedTuple):
    """A run without its commands."""

    winner: str | None
    turns: int
    falls: list[Fall]
    killed: list[str]
    used: set[tuple[str, str]]
    """The id of each power or maneuver that was used, after its user's."""

    @classmethod
    def of(cls, run: Run) -> "Outcome":
        sent = (msgspec.to_builtins(each.command) for each in run.played)
        uses = (each for each in sent if each["do"] in USES and each.get("on", True))
        used = {(each["by"], each["with"] or "") for each in uses}
        return cls(run.winner, run.turns, run.falls, run.killed, used)


class Fate(Value, frozen=True):
    """The shares of the fights in which a character went down, and died."""

    knocked_out: float
    killed: float


class FallSpot(Value, frozen=True):
    at: Hex
    altitude: float
    side: str
    count: int


class HarmlessAttack(Value, frozen=True):
    by: str
    attack: str
    targets: tuple[str, ...]


class RunResult(Value, frozen=True):
    winner: str | None
    turns: int


class RehearsalReport(Value, frozen=True):
    seed: int
    fights: int
    """How many have been played so far."""
    wins: dict[str, int]
    margins: dict[str, float]
    """For each side, how far its share of wins may be from the truth, 19 times in 20."""
    draws: int
    turns: float
    """The median."""
    characters: dict[str, Fate]
    falls: tuple[FallSpot, ...]
    harmless: tuple[HarmlessAttack, ...]
    unused: dict[str, tuple[str, ...]]
    """The names of each character's powers that no fight has used."""
    runs: tuple[RunResult, ...]


def margin_of_error(wins: int, fights: int) -> float:
    """Returns the distance to the further end of Wilson's interval, which is never 0.

    >>> [round(margin_of_error(wins, 200), 3) for wins in (0, 100, 200)]
    [0.019, 0.069, 0.019]
    """
    share, spread = wins / fights, Z_FOR_95_PERCENT**2 / fights
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return (abs(spread * (0.5 - share)) + half) / (1 + spread)


def harmless_attacks(tactics: AnyTactics, fight: Fight[Any]) -> Iterator[HarmlessAttack]:
    """Yields each attack that does next to nothing to some foes, by their real sheets."""
    tokens = list(fight.tokens.values())[:MAX_COMPARED]
    for actor in tokens:
        targets: dict[str, list[str]] = {}
        for foe in (other for other in tokens if is_foe(actor, other)):
            for attack, hurts in tactics.can_hurt(fight, actor, foe).items():
                if not hurts:
                    targets.setdefault(attack, []).append(foe.id)
        yield from (HarmlessAttack(actor.id, name, tuple(ids)) for name, ids in targets.items())


def report_on(
    tactics: AnyTactics,
    fight: Fight[Any],
    seed: int,
    outcomes: Sequence[Outcome],
    harmless: Sequence[HarmlessAttack] = (),
) -> RehearsalReport:
    fights, tokens = len(outcomes), fight.tokens
    winners = Counter(each.winner for each in outcomes)
    wins = {side: winners[side] for side in sides_of(fight)}
    falls = [fall for each in outcomes for fall in each.falls if fall.token in tokens]
    down = Counter(fall.token for fall in falls)
    dead = Counter(key for each in outcomes for key in each.killed)
    spots = Counter((fall.at, fall.altitude, tokens[fall.token].side) for fall in falls)
    used = {use for each in outcomes for use in each.used}
    unused = {
        key: tuple(
            name for power, name in tactics.powers(token).items() if (key, power) not in used
        )
        for key, token in tokens.items()
    }
    return RehearsalReport(
        seed=seed,
        fights=fights,
        wins=wins,
        margins={side: margin_of_error(count, fights) for side, count in wins.items()},
        draws=winners[None],
        turns=median(each.turns for each in outcomes),
        characters={key: Fate(down[key] / fights, dead[key] / fights) for key in tokens},
        falls=tuple(FallSpot(*spot, count) for spot, count in spots.most_common()),
        harmless=tuple(harmless),
        unused={key: names for key, names in unused.items() if names},
        runs=tuple(RunResult(each.winner, each.turns) for each in outcomes),
    )
