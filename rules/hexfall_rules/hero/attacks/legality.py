"""Checks that an attack is legal: the attacker's means, the kind of target, reach and sight."""

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.targets import LineOfFire
from hexfall_rules.hero import endurance, log, power_use
from hexfall_rules.hero.attacks.damage_classes import AttackDice
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.movement.costs import velocity
from hexfall_rules.hero.powers.model import AttackPower
from hexfall_rules.hero.powers.wording import condition_text
from hexfall_rules.hero.state import Character


def require_able_to_attack(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver, power: AttackPower, shots: int
) -> None:
    attacker = context.tokens[attack.by]
    endurance.require_push(context, attacker, attack.push)
    power_use.require_usable(context, attacker, power, shots, attack.push)
    if power.id in attack.unmet and (condition := condition_text(power)):
        log.forbid(
            context, attacker, f"'s {power.title} has a condition that is not met: {condition}."
        )
    if power.modifiers.self_only and attack.named_targets != (attacker.id,):
        log.forbid(context, attacker, f"'s {power.title} is Self Only.")
    if power.modifiers.extra_time and maneuver.moving:
        log.forbid(context, attacker, f"'s {power.title} takes too long for a moving attack.")
    if attacker.intangible:
        context.forbid(attacker.named, " is Desolid, and cannot affect the physical world.")
    if attack.location and (power.area or not power.meets_armor):
        raise Refusal("Only a normal or killing attack on one target is aimed at a location.")
    if attack.spare and not (power.area and power.modifiers.selective):
        raise Refusal("Only a Selective area can spare anybody.")
    if maneuver.moving and not velocity(attacker, context.fight.edition):
        log.forbid(context, attacker, f"'s {maneuver.title} needs a run-up in this Phase.")


def require_valid_target(
    context: HeroContext,
    attacker: Character,
    maneuver: Maneuver,
    power: AttackPower,
    line: LineOfFire[Character],
) -> None:
    """Refuses a kind of target that this attack cannot have."""
    if power.area or maneuver.rule.covers_hexes:
        return
    if isinstance(line.target, Hex):
        _require_guessable(maneuver, power)
    elif isinstance(line.target, Character):
        _require_victim(context, attacker, maneuver, power, line.target)
    elif not power.deals_body or not maneuver.rule.hurts_things:
        raise Refusal("That does nothing to a wall or an object.")


def _require_guessable(maneuver: Maneuver, power: AttackPower) -> None:
    if power.aims_with_ecv:
        raise Refusal("A mental attack needs line of sight to a character, not a guess at a hex.")
    if maneuver.moving or not maneuver.rule.allows_guess:
        raise Refusal(f"{maneuver.title} needs a known target, not a guess at a hex.")


def _require_victim(
    context: HeroContext,
    attacker: Character,
    maneuver: Maneuver,
    power: AttackPower,
    victim: Character,
) -> None:
    if maneuver.rule.targets_entangle:
        if not (victim.now.entangle and power.deals_body):
            raise Refusal(
                "Breaking an Entangle takes a normal or killing attack on somebody in one."
            )
    elif victim.id == attacker.id and not power.is_helpful:
        raise Refusal(attacker.named, " needs somebody else to attack.")
    if maneuver.rule.targets_held and not victim.is_held_by(attacker):
        raise Refusal(attacker.named, " has not Grabbed ", victim.named, ".")
    if power.aims_with_ecv and not attacker.perceives(victim):
        context.forbid("A mental attack needs line of sight to ", victim.named, ".")


def require_reach(
    context: HeroContext, attacker: Character, dice: AttackDice, line: LineOfFire[Character]
) -> None:
    away = (line.named, f' is {line.range}" away.')
    if dice.reach is not None:
        if line.range > dice.reach:
            reaches = f'\'s {dice.power.title} reaches {dice.reach}", not {line.range}".'
            log.forbid(context, attacker, reaches)
    elif line.range > 1:
        context.forbid("Hand-to-hand reaches only the next hex, and ", *away)
    elif line.walled_off:
        context.forbid("Hand-to-hand does not reach through a wall to ", line.named, ".")


def require_sight(context: HeroContext, line: LineOfFire[Character]) -> None:
    if line.sight.cover >= 100:
        context.forbid("There is no shot: ", line.named, " is wholly behind cover.")


def require_perceived(
    context: HeroContext, attacker: Character, line: LineOfFire[Character]
) -> None:
    """Refuses an Indirect attack on what its attacker cannot perceive, unless the GM aims it."""
    if context.knowledge.is_gm or not context.knowledge.controls(attacker):
        return
    is_unseen = isinstance(line.target, Character) and not attacker.perceives(line.target)
    if is_unseen or line.sight.cover >= 100:
        context.forbid("An Indirect attack needs its attacker to perceive ", line.named, ".")
