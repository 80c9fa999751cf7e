"""The exact odds of an attack, from every roll that its dice can make."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from hexfall_rules.hero5.attacks import knockback
from hexfall_rules.hero5.attacks.aim import Shot
from hexfall_rules.hero5.attacks.hits import (
    barriers_to,
    dealt,
    past_barriers,
    penetration,
    uses_locations,
)
from hexfall_rules.hero5.damage import Damage, die_faces, stun_multiplier, total
from hexfall_rules.hero5.deeds import defenses
from hexfall_rules.hero5.defense import defense_of
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.formula import Formula
from hexfall_rules.hero5.health import down_at
from hexfall_rules.hero5.locations import PLACES, Place, place_at
from hexfall_rules.hero5.rolls import Needs
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.events import Refusal

MOST_DICE = 60
FACES = range(1, 7)
_LOCATIONS = Counter(place_at(sum(faces)) for faces in product(FACES, repeat=3))


@lru_cache(maxsize=64)
def counts(formula: Formula, half_die: str) -> dict[Damage, float]:
    """The chance of each sum, with each count of BODY.

    >>> counts(Formula(1), "d6")[Damage(stun=6, body=2)] == 1 / 6
    True
    """
    if formula.faces > MOST_DICE:
        raise Refusal(f"Odds are worked out for at most {MOST_DICE} dice.")
    table = np.ones((1, 1))
    for faces in die_faces(formula, half_die):
        rows, columns = table.shape
        rolled = np.zeros((rows + 6, columns + 2))
        for stun, body in faces:
            rolled[stun : stun + rows, body : body + columns] += table / len(faces)
        table = rolled
    return {Damage(*at): float(table[*at]) for at in np.argwhere(table).tolist()}


def hurdles(scene: HeroScene, shot: Shot) -> dict[str, float]:
    """The chance of getting past each roll that comes before the attack roll."""
    found, victim = {}, shot.sole_victim
    if shot.power.activation is not None:
        found["Activates"] = Needs(shot.power.activation).chance
    if victim and shot.can_be_parried and (block := defenses.ready_block(victim)):
        ocv = defenses.parrying_ocv(victim, block, shot.attacker).value
        stops = Needs.to_hit(ocv, shot.ocv.value, scene.fight.options).chance
        found["Gets past the Block"] = 1 - stops
    return found


def to_hit(scene: HeroScene, shot: Shot) -> float:
    """The chance of at least one hit."""
    chance = shot.needs.chance if shot.needs else 1.0
    if shot.maneuver.effect == "blaze":
        chance = 1 - (1 - chance) ** shot.shots
    return chance * prod(hurdles(scene, shot).values())


class Wounds(NamedTuple):
    mean_stun: float
    stuns: float
    knocks_out: float


def _arriving(shot: Shot, count: Damage, multiplier: int | None) -> Damage | None:
    rolled = dealt(shot, total(shot.blow.formula, count, multiplier))
    return past_barriers(rolled, barriers_to(shot, shot.line.sight.barriers))[0]


def _places(scene: HeroScene, shot: Shot) -> dict[Place | None, float]:
    if shot.attack.location:
        return {PLACES[shot.attack.location]: 1}
    if uses_locations(scene, shot):
        return {place: ways / 216 for place, ways in _LOCATIONS.items()}
    return {None: 1}


def _multipliers(shot: Shot, place: Place | None) -> list[int | None]:
    """Each as likely as the others."""
    if shot.blow.counting != "killing":
        return [None]
    return [place.killing_stun] if place else [stun_multiplier(face) for face in FACES]


def wounds(scene: HeroScene, shot: Shot, victim: Character) -> Wounds:
    """Given one hit."""
    options = scene.fight.options
    rolls = counts(shot.blow.formula, options.half_die).items()
    mean = stuns = knocks_out = 0.0
    left = victim.now.stun - victim.now.recovery[0]  # damage undoes this Segment's Recovery
    for place, place_chance in _places(scene, shot).items():
        defense = defense_of(scene.fight, victim, shot.power, victim.knocked_out, place)
        multipliers = _multipliers(shot, place)
        for (count, roll_chance), multiplier in product(rolls, multipliers):
            if (passing := _arriving(shot, count, multiplier)) is None:
                continue
            rolled = total(shot.blow.formula, count, multiplier)
            stun, body = defense.against(passing, penetration(shot, rolled, count.body, passing))
            chance = roll_chance * place_chance / len(multipliers)
            mean += chance * stun
            if stun > victim.sheet.con and victim.conscious:
                stuns += chance
            stun_left = left - stun if stun else victim.now.stun
            if (stun_left if victim.sheet.takes_stun else victim.now.body - body) <= down_at(
                options
            ):
                knocks_out += chance
    return Wounds(mean, stuns, knocks_out)


@lru_cache(maxsize=64)
def _by_body(formula: Formula, half_die: str, killing: bool) -> dict[Damage, float]:
    """One roll to stand for all that come to the same BODY."""
    stand_ins: dict[int, Damage] = {}
    chances: dict[Damage, float] = defaultdict(float)
    for count, chance in counts(formula, half_die).items():
        chances[stand_ins.setdefault(count.stun if killing else count.body, count)] += chance
    return chances


def distances(scene: HeroScene, shot: Shot, victim: Character) -> dict[int, float]:
    """Given one hit, the chance of each `K` that moves the target."""
    options, killing = scene.fight.options, shot.blow.counting == "killing"
    chances: dict[int, float] = defaultdict(float)
    if not knockback.can_knock_back(shot, victim):
        return chances
    knock = knockback.Knock(shot, victim, 0, shot.toward)
    sums = _by_body(Formula(knock.dice), options.half_die, killing=True).items()
    resistance, doubled = knock.resistance, shot.power.double_knockback
    for count, chance in _by_body(shot.blow.formula, options.half_die, killing).items():
        if (passing := _arriving(shot, count, 1 if killing else None)) is None:
            continue
        for less, its_chance in sums:
            hexes = knockback.inches(passing.body, doubled, less.stun + resistance, options)
            if hexes or knockback.is_always_moved(victim, options):
                chances[hexes or 0] += chance * its_chance
    return chances
