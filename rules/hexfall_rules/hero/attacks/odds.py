"""The exact odds of an attack, from every roll that its dice can make."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.actions import defensive
from hexfall_rules.hero.attacks import knockback
from hexfall_rules.hero.attacks.hits import (
    barriers_to,
    damage_dealt,
    past_barriers,
    penetration,
    uses_locations,
)
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import Damage, die_faces, total
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.health import knockout_threshold
from hexfall_rules.hero.hit_locations import HIT_LOCATIONS, HitLocation, location_for_roll
from hexfall_rules.hero.mitigation import defense_of
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

MAX_DICE = 60
FACES = range(1, 7)
_LOCATIONS = Counter(location_for_roll(sum(faces)) for faces in product(FACES, repeat=3))


@lru_cache(maxsize=64)
def damage_distribution(formula: Formula, half_die: str) -> dict[Damage, float]:
    """Returns the chance of each combination of STUN and BODY on the dice.

    >>> damage_distribution(Formula(1), "d6")[Damage(stun=6, body=2)] == 1 / 6
    True
    """
    if formula.faces > MAX_DICE:
        raise Refusal(f"Odds are worked out for at most {MAX_DICE} dice.")
    table = np.ones((1, 1))
    for faces in die_faces(formula, half_die):
        rows, columns = table.shape
        rolled = np.zeros((rows + 6, columns + 2))
        for stun, body in faces:
            rolled[stun : stun + rows, body : body + columns] += table / len(faces)
        table = rolled
    return {Damage(*at): float(table[*at]) for at in np.argwhere(table).tolist()}


def preliminary_chances(context: HeroContext, shot: PreparedAttack) -> dict[str, float]:
    """Returns the chance of passing each roll that comes before the attack roll."""
    found, victim = {}, shot.sole_victim
    if shot.passes_through:
        found["Touches the Desolid"] = 0.0
    if shot.power.modifiers.activation is not None:
        found["Activates"] = TargetNumber(shot.power.modifiers.activation).chance
    if victim and shot.can_be_parried and (block := defensive.ready_block(victim)):
        ocv = defensive.parrying_ocv(victim, block, shot.attacker).value
        stops = TargetNumber.to_hit(ocv, shot.ocv.value, context.fight.options).chance
        found["Gets past the Block"] = 1 - stops
    return found


def to_hit(context: HeroContext, shot: PreparedAttack) -> float:
    """Returns the chance of at least one hit."""
    chance = shot.needs.chance if shot.needs else 1.0
    if shot.maneuver.rule.is_wild:
        chance = 1 - (1 - chance) ** shot.shots
    return chance * prod(preliminary_chances(context, shot).values())


class DamageOdds(NamedTuple):
    mean_stun: float
    stuns: float
    knocks_out: float


def _arriving(shot: PreparedAttack, count: Damage, multiplier: int | None) -> Damage | None:
    rolled = damage_dealt(shot, total(shot.blow.formula, count, multiplier))
    return past_barriers(rolled, barriers_to(shot, shot.line.sight.barriers))[0]


def _places(context: HeroContext, shot: PreparedAttack) -> dict[HitLocation | None, float]:
    if shot.attack.location:
        return {HIT_LOCATIONS[shot.attack.location]: 1}
    if uses_locations(context, shot):
        return {place: ways / 216 for place, ways in _LOCATIONS.items()}
    return {None: 1}


def _multipliers(
    shot: PreparedAttack, place: HitLocation | None, edition: Edition
) -> list[int | None]:
    """Returns the possible STUN multipliers, which are all equally likely."""
    if shot.blow.counting != "killing":
        return [None]
    return [place.killing_stun] if place else [*edition.stun_multipliers]


def damage_odds(context: HeroContext, shot: PreparedAttack, victim: Character) -> DamageOdds:
    """Returns the odds of damage, given one hit."""
    options = context.fight.options
    rolls = damage_distribution(shot.blow.formula, options.half_die).items()
    mean = stuns = knocks_out = 0.0
    left = victim.now.stun - victim.now.recovery[0]  # damage undoes this Segment's Recovery
    for place, place_chance in _places(context, shot).items():
        defense = defense_of(context.fight, victim, shot.power, victim.knocked_out, place)
        multipliers = _multipliers(shot, place, options.edition)
        for (count, roll_chance), multiplier in product(rolls, multipliers):
            if (passing := _arriving(shot, count, multiplier)) is None:
                continue
            rolled = total(shot.blow.formula, count, multiplier)
            stun, body = defense.against(passing, penetration(shot, rolled, count.body, passing))
            chance = roll_chance * place_chance / len(multipliers)
            mean += chance * stun
            if stun > victim.stats.con and victim.conscious:
                stuns += chance
            stun_left = left - stun if stun else victim.now.stun
            if (
                stun_left if victim.sheet.takes_stun else victim.now.body - body
            ) <= knockout_threshold(options):
                knocks_out += chance
    return DamageOdds(mean, stuns, knocks_out)


@lru_cache(maxsize=64)
def _by_body(formula: Formula, half_die: str, killing: bool) -> dict[Damage, float]:
    """Returns the chance of each BODY total, with one representative roll for each."""
    stand_ins: dict[int, Damage] = {}
    chances: dict[Damage, float] = defaultdict(float)
    for count, chance in damage_distribution(formula, half_die).items():
        chances[stand_ins.setdefault(count.stun if killing else count.body, count)] += chance
    return chances


def knockback_distribution(
    context: HeroContext, shot: PreparedAttack, victim: Character
) -> dict[int, float]:
    """Returns the chance of each knockback distance that moves the target, given one hit."""
    options, killing = context.fight.options, shot.blow.counting == "killing"
    chances: dict[int, float] = defaultdict(float)
    if not knockback.can_knock_back(shot, victim):
        return chances
    knock = knockback.KnockbackRoll(shot, victim, 0, shot.toward)
    sums = _by_body(Formula(knock.dice), options.half_die, killing=True).items()
    resistance, doubled = knock.resistance, shot.power.modifiers.double_knockback
    for count, chance in _by_body(shot.blow.formula, options.half_die, killing).items():
        if (passing := _arriving(shot, count, 1 if killing else None)) is None:
            continue
        for less, its_chance in sums:
            hexes = knockback.inches(passing.body, doubled, less.stun + resistance, options)
            if hexes or knockback.is_always_moved(victim, options):
                chances[hexes or 0] += chance * its_chance
    return chances
