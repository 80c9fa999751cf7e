"""The exact odds of an attack, from every roll that its dice can make."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.actions import defensive, deflection
from hexfall_rules.hero.attacks import linked
from hexfall_rules.hero.attacks.barriers import barriers_to, past_barriers
from hexfall_rules.hero.attacks.hits import (
    blow_of,
    body_share,
    damage_dealt,
    knockback_body,
    negated,
    penetration,
    uses_locations,
)
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import (
    STANDARD_FACE,
    Damage,
    die_faces,
    first_half_share,
    standard_roll,
    stun_multiplier,
    sum_of,
    total,
)
from hexfall_rules.hero.defenses import defense_rolls
from hexfall_rules.hero.defenses.hit_locations import HIT_LOCATIONS, HitLocation, location_for_roll
from hexfall_rules.hero.defenses.mitigation import Blow, DiceCount, defense_of
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.health import knockout_threshold
from hexfall_rules.hero.knockback import knockback_rolls
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage.power_use import chance_to_work

MAX_DICE = 60
MAX_SPLIT_DICE = 20
STOPPED = -1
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
    if (works := chance_to_work(prepared.attacker, prepared.power)) < 1:
        found["Activates"] = works
    if victim and (block := defensive.ready_block(victim)) and prepared.can_be_blocked_by(block):
        ocv = defensive.parrying_ocv(context.fight, victim, block, prepared.attacker).value
        stops = TargetNumber.to_hit(ocv, prepared.ocv.value, context.fight.options).chance
        found["Gets past the Block"] = 1 - stops
    if stops := deflection.chance(context, prepared):
        found["Gets past the deflection"] = 1 - stops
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


def _locations(context: HeroContext, prepared: PreparedAttack) -> dict[HitLocation | None, float]:
    if prepared.attack.location:
        return {HIT_LOCATIONS[prepared.attack.location]: 1}
    if uses_locations(context, prepared):
        return {location: ways / 216 for location, ways in _LOCATIONS.items()}
    return {None: 1}


def _blows(
    context: HeroContext, prepared: PreparedAttack, victim: Character
) -> Iterator[tuple[Blow, float]]:
    """Yields each hit location with each result of the defenses' rolls, and its chance."""
    for location, location_chance in _locations(context, prepared).items():
        at_location = blow_of(prepared, victim, location)
        for blow, chance in defense_rolls.outcomes(victim, prepared.power, at_location):
            yield blow, location_chance * chance


def _multipliers(
    prepared: PreparedAttack, location: HitLocation | None, edition: Edition
) -> list[int | None]:
    """Returns the possible STUN multipliers, which are all equally likely."""
    if prepared.dice.counting != "killing":
        return [None]
    modifiers, faces = prepared.power.modifiers, edition.stun_multipliers
    bases = [faces[STANDARD_FACE - 1]] if modifiers.standard_effect else faces
    if location:
        bases = [location.killing_stun]
    return [stun_multiplier(base, modifiers.stun_multiplier) for base in bases]


def has_odds(prepared: PreparedAttack) -> bool:
    """Whether the attack has few enough dice and defense rolls for its damage to be worked out."""
    if (victim := prepared.victim) and victim.now.on:
        blows = (blow_of(prepared, victim, location) for location in _LOCATIONS)
        most = max(len(defense_rolls.uncertain_defenses(victim, prepared.power, b)) for b in blows)
        if most > defense_rolls.MAX_UNCERTAIN_DEFENSES:
            return False
    is_split = prepared.power.modifiers.reduced_penetration
    return prepared.dice.formula.faces <= (MAX_SPLIT_DICE if is_split else MAX_DICE)


@lru_cache(maxsize=16)
def _split_rolls(
    formula: Formula, half_die: str, killing: bool
) -> dict[tuple[Damage, float], float]:
    """Returns the chance of each count of the dice, with the share of BODY in its first half."""
    if formula.faces > MAX_SPLIT_DICE:
        raise Refusal(f"Odds with Reduced Penetration are for at most {MAX_SPLIT_DICE} dice.")
    dice = min(formula.dice, (formula.faces + 1) // 2)
    halves = Formula(dice), Formula(formula.dice - dice, formula.half)
    chances: dict[tuple[Damage, float], float] = defaultdict(float)
    for (first, one), (second, other) in product(
        *(damage_distribution(half, half_die).items() for half in halves)
    ):
        whole = Damage(first.stun + second.stun, first.body + second.body)
        chances[whole, first_half_share(formula, first, whole, killing)] += one * other
    return chances


def possible_rolls(prepared: PreparedAttack, half_die: str) -> list[tuple[Damage, float, float]]:
    """Returns each count of the dice, with the share of BODY in its first half and its chance."""
    formula, modifiers = prepared.dice.formula, prepared.power.modifiers
    killing = prepared.dice.counting == "killing"
    if modifiers.standard_effect:
        rolled = standard_roll(formula)._replace(multiplier=1 if killing else None)
        share = rolled.first_half if modifiers.reduced_penetration else 1
        return [(sum_of(rolled.counts), share, 1)]
    if modifiers.reduced_penetration:
        return [(*key, each) for key, each in _split_rolls(formula, half_die, killing).items()]
    return [(count, 1, each) for count, each in damage_distribution(formula, half_die).items()]


class _Rolls(NamedTuple):
    """Every roll of some dice, as arrays that the rules take in place of single numbers."""

    count: Any
    first_half: Any
    chances: NDArray[np.float64]

    @classmethod
    def of(cls, rolls: list[tuple[Damage, float, float]]) -> "_Rolls":
        counts, shares, chances = zip(*rolls, strict=True)
        return cls(Damage(*np.array(counts).T.copy()), np.array(shares), np.array(chances))


@lru_cache(maxsize=16)
def _plain_rolls(formula: Formula, half_die: str) -> _Rolls:
    rolls = [(count, 1.0, each) for count, each in damage_distribution(formula, half_die).items()]
    return _Rolls.of(rolls)._replace(first_half=1)


def _outcomes(
    context: HeroContext, prepared: PreparedAttack, victim: Character
) -> Iterator[tuple[Any, Any, NDArray[np.float64]]]:
    """Yields arrays of the STUN and BODY that one hit may do after defenses, and the chances."""
    options, modifiers = context.fight.options, prepared.power.modifiers
    formula = prepared.dice.formula
    if modifiers.standard_effect or modifiers.reduced_penetration:
        rolls = _Rolls.of(possible_rolls(prepared, options.half_die))
    else:
        rolls = _plain_rolls(formula, options.half_die)
    share, barriers = body_share(prepared), barriers_to(prepared, prepared.line.sight.barriers)
    toughness = sum(barrier.toughness for barrier in barriers)
    for blow, blow_chance in _blows(context, prepared, victim):
        defense = defense_of(context.fight, victim, prepared.power, victim.knocked_out, blow)
        multipliers = _multipliers(prepared, blow.location, options.edition)
        for multiplier in multipliers:
            dealt = damage_dealt(total(formula, rolls.count, multiplier), share)
            passing = dealt.less(toughness) if barriers else dealt
            counted = DiceCount(penetration(dealt, rolls.count.body, passing), rolls.first_half)
            stun, body = defense.against(passing, counted)
            passes = np.broadcast_to(not barriers or passing.body > 0, rolls.chances.shape)
            yield stun * passes, body * passes, rolls.chances * (blow_chance / len(multipliers))


def _with_linked(context: HeroContext, prepared: PreparedAttack) -> list[PreparedAttack]:
    others = linked.linked_attacks(context, prepared)
    attacks = (prepared, *(each for each in others if has_odds(each) and not each.passes_through))
    left = (negated(context, each) for each in attacks)
    return [each for each in left if not each.dice.is_all_negated]


def damage_odds(context: HeroContext, prepared: PreparedAttack, victim: Character) -> DamageOdds:
    """Returns the odds of damage, given one hit by the attack and those linked to it."""
    takes_stun = victim.sheet.takes_stun
    mean, never_stuns, losses = 0.0, 1.0, {0: 1.0}
    for each in (each for each in _with_linked(context, prepared) if each.power.does_damage):
        stun, body, chances = map(
            np.concatenate, zip(*_outcomes(context, each, victim), strict=True)
        )
        mean += float((chances * stun).sum())
        never_stuns *= 1 - float(chances[stun > victim.stats.con].sum())
        own = np.bincount(stun if takes_stun else body, chances)
        losses = _added(losses, {loss: own.item(loss) for loss in np.flatnonzero(own).tolist()})

    def left_after(loss: int) -> int:
        if not takes_stun:
            return victim.now.body - loss
        # Damage undoes this Segment's Recovery.
        return victim.now.stun - loss - (victim.now.recovery[0] if loss else 0)

    can_stun = victim.conscious and victim.can_be_stunned
    threshold = knockout_threshold(context.fight.options)
    knocks_out = sum(chance for loss, chance in losses.items() if left_after(loss) <= threshold)
    return DamageOdds(mean, 1 - never_stuns if can_stun else 0, knocks_out)


def _added(first: dict[int, float], second: dict[int, float]) -> dict[int, float]:
    """Returns the chance of each sum of two independent amounts."""
    chances: dict[int, float] = defaultdict(float)
    for (one, its_chance), (other, other_chance) in product(first.items(), second.items()):
        chances[one + other] += its_chance * other_chance
    return chances


@lru_cache(maxsize=64)
def by_body(formula: Formula, half_die: str, killing: bool) -> dict[Damage, float]:
    """Returns the chance of each BODY total, with one representative roll for each."""
    stand_ins: dict[int, Damage] = {}
    chances: dict[Damage, float] = defaultdict(float)
    for count, chance in damage_distribution(formula, half_die).items():
        chances[stand_ins.setdefault(count.stun if killing else count.body, count)] += chance
    return chances


def _knockback_bodies(prepared: PreparedAttack, half_die: str) -> dict[int, float]:
    """Returns the chance of each BODY that knocks back. `STOPPED` means that a barrier held."""
    formula, killing = prepared.dice.formula, prepared.dice.counting == "killing"
    counts = {sum_of(standard_roll(formula).counts): 1.0}
    if not prepared.power.modifiers.standard_effect:
        counts = by_body(formula, half_die, killing)
    share, barriers = body_share(prepared), barriers_to(prepared, prepared.line.sight.barriers)
    chances: dict[int, float] = defaultdict(float)
    for count, chance in counts.items():
        rolled = total(formula, count, 1 if killing else None)
        passing, _ = past_barriers(damage_dealt(rolled, share), barriers)
        chances[STOPPED if passing is None else knockback_body(prepared, rolled, passing)] += chance
    return chances


def _chance_below(chances: dict[int, float], limit: int) -> float:
    return sum(chance for amount, chance in chances.items() if amount < limit)


def knockback_distribution(
    context: HeroContext, prepared: PreparedAttack, victim: Character
) -> dict[int, float]:
    """Returns the chance of each knockback distance that moves the target, given one hit."""
    options = context.fight.options
    chances: dict[int, float] = defaultdict(float)
    attacks = [
        p for p in _with_linked(context, prepared) if knockback_rolls.can_knock_back(p, victim)
    ]
    bodies = [_knockback_bodies(each, options.half_die) for each in attacks]
    for index, each in enumerate(attacks):
        roll = knockback_rolls.KnockbackRoll(each, victim, 0, each.toward)
        sums = by_body(Formula(roll.dice), options.half_die, killing=True).items()
        resistance, multiple = roll.resistance, each.power.modifiers.knockback_multiple
        for body, chance in bodies[index].items():
            if body == STOPPED:
                continue
            # The highest BODY knocks back, and the earlier attack wins a tie.
            is_highest = prod(
                _chance_below(rivals, body + 1 if other > index else body)
                for other, rivals in enumerate(bodies)
                if other != index
            )
            for less, its_chance in sums:
                hexes = knockback_rolls.distance_of(body, multiple, less.stun + resistance, options)
                if hexes or knockback_rolls.is_always_moved(victim, options):
                    chances[hexes or 0] += chance * is_highest * its_chance
    return chances
