"""The damage of a collision, a landing or a fall."""

import math
from fractions import Fraction
from functools import cache, reduce

import numpy as np

from hexfall_rules.board.trajectory import Collision, Trajectory
from hexfall_rules.engine.events import Name, Part, Reason, Secret
from hexfall_rules.hero import damage, health, log
from hexfall_rules.hero.damage import HALF, WHOLE_DIE, Counting, Damage, DamageRoll
from hexfall_rules.hero.defenses import negation
from hexfall_rules.hero.defenses.defense_rolls import meet_hit
from hexfall_rules.hero.defenses.mitigation import Blow
from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.knockback import breakfall
from hexfall_rules.hero.powers.effects.killing import KillingAttack
from hexfall_rules.hero.powers.effects.normal import NormalAttack

# A fall of more than 10": the dice for one of up to so many inches.
LONG_FALLS = ((15, 10), (30, 15), (50, 20), (75, 25))
MAX_FALL_DICE = 30
SHARES: dict[Fraction | int, str] = {Fraction(1, 3): "A third", HALF: "Half", 1: "All"}
BLUNT, SHARP = NormalAttack(id="blunt", dice="0d6"), KillingAttack(id="sharp", dice="0d6")


def ground_dice(hexes: int, edition: Edition) -> Formula:
    return Formula(hexes // 2, half=hexes % 2 == 1 and edition.odd_hex_of_knockback_adds_half_die)


def fall_dice(height: float) -> Formula:
    """
    >>> [fall_dice(height).dice for height in (1, 10, 15, 16, 75, 76)]
    [1, 10, 10, 15, 25, 30]
    """
    fallen = math.ceil(height - 0.5)
    if fallen <= 10:
        return Formula(fallen)
    return Formula(next((dice for most, dice in LONG_FALLS if fallen <= most), MAX_FALL_DICE))


def collision_dice(context: HeroContext, collision: Collision) -> tuple[Formula, Counting]:
    if collision.kind == "object" and context.board.objects[collision.id].sharp:
        minus_one = context.fight.options.killing_steps == "minus_one"
        return Formula.killing(collision.strength, minus_one), "killing"
    return Formula(collision.strength), "normal"


def chance_to_give_way(collision: Collision) -> float:
    """Returns the chance that a collision's roll takes the last BODY of the floor that held it."""
    return _chance_of_body(collision.strength, collision.toughness or 0)


@cache
def _chance_of_body(dice: int, least: int) -> float:
    """Returns the chance that normal dice roll at least so much BODY.

    >>> round(_chance_of_body(1, 1), 3), round(_chance_of_body(2, 4), 3)
    (0.833, 0.028)
    """
    one_die = np.bincount([face.body for face in WHOLE_DIE]) / len(WHOLE_DIE)
    chances = reduce(np.convolve, [one_die] * dice, np.ones(1))
    return float(chances[least:].sum())


def ends_on_open_ground(flight: Trajectory, hexes: int) -> bool:
    return bool(hexes) and not (flight.collisions or flight.fall or flight.airborne)


def landing_dice(context: HeroContext, target_id: str, formula: Formula) -> Formula:
    """Returns the dice of a landing or a fall, less a character's Damage Negation."""
    return negation.dice_left(formula, BLUNT, _negated(context, target_id), context.fight.options)


def roll_landing(context: HeroContext, target_id: str, formula: Formula) -> DamageRoll:
    left = landing_dice(context, target_id, formula)
    return damage.roll(context, "impact", left)._replace(negated=_negated(context, target_id))


def _negated(context: HeroContext, target_id: str) -> int:
    """Returns the physical Damage Negation of a character. An object has none."""
    target = context.tokens.get(target_id)
    return negation.classes_against(target, BLUNT) if target else 0


def hurt(
    context: HeroContext,
    character_id: str,
    rolled: DamageRoll,
    *action: Part,
    was_knocked_out: bool = False,
    why: tuple[Reason, ...] = (),
    given_away: tuple[Name, ...] = (),
    halved: bool = False,
) -> Damage:
    character = context.tokens[character_id]
    power = SHARP if rolled.multiplier else BLUNT
    rolled = negation.own_part(context, character, power, rolled)
    force = rolled.damage.times(HALF, HALF) if halved else rolled.damage
    defense = meet_hit(context, character, power, force, was_knocked_out, Blow())
    taken = defense.against(force)
    sums = [Reason((f"Breakfall halves it: {force}",), about=given_away)] if halved else []
    sums += (log.private_reason(character, line) for line in defense.explained(force))
    context.log(
        character.named,
        *action,
        Secret(given_away, f" for {rolled.formula}{' killing' if rolled.multiplier else ''}"),
        Secret((character.named,), f", and takes {taken}"),
        ".",
        tone="impact",
        why=[*why, *negation.reasons(character, rolled), *log.dice(rolled, given_away), *sums],
    )
    health.injure(context, character_id, taken)
    return taken


def drop(context: HeroContext, character_id: str, height: float) -> None:
    """Resolves the fall of a walker who goes over an edge."""
    rolled = roll_landing(context, character_id, fall_dice(height))
    halved = breakfall.halves_fall(context, character_id, height)
    action = f" drops {context.fight.edition.distance(height)}"
    hurt(context, character_id, rolled, action, halved=halved)


def take_share(
    context: HeroContext,
    character_id: str,
    roll: Damage,
    share: Fraction | int,
    was_knocked_out: bool = False,
) -> None:
    """An attacker on the move, or somebody who was thrown, takes part of the attack's roll."""
    character, force = context.tokens[character_id], roll.times(share, share)
    defense = meet_hit(context, character, BLUNT, force, was_knocked_out, Blow())
    taken = defense.against(force)
    why = [Reason((f"{SHARES[share]} of the roll: {force}",))]
    why += (log.private_reason(character, line) for line in defense.explained(force))
    takes = Secret((character.named,), f", and takes {taken}")
    context.log(character.named, " feels the impact too", takes, ".", tone="impact", why=why)
    health.injure(context, character_id, taken)
