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


def preliminary_chances(context: HeroContext, prepared: PreparedAttack) -> dict[str, float]:
    """Returns the chance of passing each roll that comes before the attack roll."""
    found, victim = {}, prepared.sole_victim
    if prepared.passes_through:
        found["Touches the Desolid"] = 0.0
    if prepared.power.modifiers.activation is not None:
        found["Activates"] = TargetNumber(prepared.power.modifiers.activation).chance
    if victim and prepared.can_be_parried and (block := defensive.ready_block(victim)):
        ocv = defensive.parrying_ocv(victim, block, prepared.attacker).value
        stops = TargetNumber.to_hit(ocv, prepared.ocv.value, context.fight.options).chance
        found["Gets past the Block"] = 1 - stops
    return found


def to_hit(context: HeroContext, prepared: PreparedAttack) -> float:
    """Returns the chance of at least one hit."""
    chance = prepared.target_number.chance if prepared.target_number else 1.0
    if prepared.maneuver.rule.is_wild:
        chance = 1 - (1 - chance) ** prepared.shots
    return chance * prod(preliminary_chances(context, prepared).values())


class DamageOdds(NamedTuple):
    mean_stun: float
    stuns: float
    knocks_out: float


def _arriving(prepared: PreparedAttack, count: Damage, multiplier: int | None) -> Damage | None:
    rolled = damage_dealt(prepared, total(prepared.dice.formula, count, multiplier))
    return past_barriers(rolled, barriers_to(prepared, prepared.line.sight.barriers))[0]


def _locations(context: HeroContext, prepared: PreparedAttack) -> dict[HitLocation | None, float]:
    if prepared.attack.location:
        return {HIT_LOCATIONS[prepared.attack.location]: 1}
    if uses_locations(context, prepared):
        return {location: ways / 216 for location, ways in _LOCATIONS.items()}
    return {None: 1}


def _multipliers(
    prepared: PreparedAttack, location: HitLocation | None, edition: Edition
) -> list[int | None]:
    """Returns the possible STUN multipliers, which are all equally likely."""
    if prepared.dice.counting != "killing":
        return [None]
    return [location.killing_stun] if location else [*edition.stun_multipliers]


def damage_odds(context: HeroContext, prepared: PreparedAttack, victim: Character) -> DamageOdds:
    """Returns the odds of damage, given one hit."""
    options = context.fight.options
    rolls = damage_distribution(prepared.dice.formula, options.half_die).items()
    mean = stuns = knocks_out = 0.0
    left = victim.now.stun - victim.now.recovery[0]  # damage undoes this Segment's Recovery
    for location, location_chance in _locations(context, prepared).items():
        defense = defense_of(context.fight, victim, prepared.power, victim.knocked_out, location)
        multipliers = _multipliers(prepared, location, options.edition)
        for (count, roll_chance), multiplier in product(rolls, multipliers):
            if (passing := _arriving(prepared, count, multiplier)) is None:
                continue
            rolled = total(prepared.dice.formula, count, multiplier)
            counted = penetration(prepared, rolled, count.body, passing)
            stun, body = defense.against(passing, counted)
            chance = roll_chance * location_chance / len(multipliers)
            mean += chance * stun
            if stun > victim.stats.con and victim.conscious:
                stuns += chance
            stun_left = left - stun if stun else victim.now.stun
            remaining = stun_left if victim.sheet.takes_stun else victim.now.body - body
            if remaining <= knockout_threshold(options):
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
    context: HeroContext, prepared: PreparedAttack, victim: Character
) -> dict[int, float]:
    """Returns the chance of each knockback distance that moves the target, given one hit."""
    options, killing = context.fight.options, prepared.dice.counting == "killing"
    chances: dict[int, float] = defaultdict(float)
    if not knockback.can_knock_back(prepared, victim):
        return chances
    knockback_roll = knockback.KnockbackRoll(prepared, victim, 0, prepared.toward)
    sums = _by_body(Formula(knockback_roll.dice), options.half_die, killing=True).items()
    resistance, doubled = knockback_roll.resistance, prepared.power.modifiers.double_knockback
    for count, chance in _by_body(prepared.dice.formula, options.half_die, killing).items():
        if (passing := _arriving(prepared, count, 1 if killing else None)) is None:
            continue
        for less, its_chance in sums:
            hexes = knockback.inches(passing.body, doubled, less.stun + resistance, options)
            if hexes or knockback.is_always_moved(victim, options):
                chances[hexes or 0] += chance * its_chance
    return chances
