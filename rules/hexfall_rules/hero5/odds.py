"""The exact odds of an attack, from every roll that its dice can make."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexfall_rules.hero5 import knockback
from hexfall_rules.hero5.aim import Shot
from hexfall_rules.hero5.attack import defense_against, past_barriers
from hexfall_rules.hero5.damage import (
    Damage,
    Kind,
    killing_damage,
    normal_damage,
    normal_face,
    stun_multiplier,
)
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.state import Character, HeroScene
from hexfall_rules.play.events import Refusal

MOST_DICE = 100
FACES = range(1, 7)


@lru_cache(maxsize=64)
def outcomes(formula: Formula, kind: Kind) -> dict[Damage, float]:
    """
    >>> outcomes(Formula(1), "normal")[Damage(stun=6, body=2)] == 1 / 6
    True
    """
    if formula.faces > MOST_DICE:
        raise Refusal(f"Odds are worked out for at most {MOST_DICE} dice.")
    table = np.ones((1, 1))  # by the sum, and by the BODY counted
    for die in range(formula.faces):
        rows, columns = table.shape
        rolled = np.zeros((rows + 6, columns + 2))
        for stun, body in (normal_face(face, half=die == formula.dice) for face in FACES):
            rolled[stun : stun + rows, body : body + columns] += table / 6
        table = rolled
    chances: dict[Damage, float] = defaultdict(float)
    if kind == "normal":
        for pips, body in np.argwhere(table).tolist():
            chances[normal_damage(formula, pips, body)] += float(table[pips, body])
    else:
        for pips, chance in enumerate(table.sum(axis=1).tolist()):
            for face in FACES if chance else ():
                chances[killing_damage(formula, pips, stun_multiplier(face))] += chance / 6
    return dict(chances)


class GivenHit(NamedTuple):
    mean_stun: float
    stuns: float
    knocks_out: float
    distances: dict[int, float]
    """The chance of each `K` above 0."""


def given_hit(scene: HeroScene, shot: Shot, victim: Character) -> GivenHit:
    defense, barriers = defense_against(shot, victim), shot.line.sight.barriers
    mean = stuns = knocks_out = 0.0
    bodies: dict[int, float] = defaultdict(float)
    for rolled, chance in outcomes(shot.blow.formula, shot.blow.kind).items():
        if (passing := past_barriers(rolled, barriers)[0]) is not None:
            stun = defense.against(passing).stun
            mean += chance * stun
            stuns += chance * (stun > victim.sheet.con)
            knocks_out += chance * (stun >= victim.now.stun)
            bodies[passing.body] += chance
    dice, resistance = knockback.against(shot, victim)
    sums: dict[int, float] = defaultdict(float)
    for rolled, chance in outcomes(Formula(dice), "normal").items():
        sums[rolled.stun] += chance
    distances: dict[int, float] = defaultdict(float)
    for body, chance in bodies.items():
        for less, its_chance in sums.items():
            if hexes := knockback.inches(scene, shot, body, less + resistance):
                distances[hexes] += chance * its_chance
    return GivenHit(mean, stuns, knocks_out, distances)
