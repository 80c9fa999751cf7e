"""Checks that an attack is legal: the attacker's means, the kind of target, reach and sight."""

from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.relocation import as_if_at
from hexfall_rules.engine.targets import LineOfFire, line_of_fire
from hexfall_rules.hero import log
from hexfall_rules.hero.attacks.damage_classes import (
    AttackDice,
    gripping_id,
    missile_of,
    strength_behind,
)
from hexfall_rules.hero.commands import AttackFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.lifting import require_lift, throwing_range
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.movement.costs import velocity
from hexfall_rules.hero.powers.attack_power import AttackPower
from hexfall_rules.hero.powers.wording import condition_text
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.talents import coordination, maneuver_limits
from hexfall_rules.hero.usage import endurance, power_use


def require_able_to_attack(
    context: HeroContext, attack: AttackFields, maneuver: Maneuver, power: AttackPower, shots: int
) -> None:
    attacker = context.tokens[attack.by]
    endurance.require_push(context, attacker, attack.push)
    power_use.require_usable(context, attacker, power, shots, attack.push)
    if power.adds_str:
        payer = attacker if context.fight.clock else attacker.at_phase_start()
        bill = endurance.str_bill(payer.despite(attack.unmet), context.fight.options)
        endurance.require_reserves(context, attacker, bill, "STR")
    if power.id in attack.unmet and (condition := condition_text(power)):
        log.forbid(
            context, attacker, f"'s {power.title} has a condition that is not met: {condition}."
        )
    maneuver_limits.require_allowed(context, attack, maneuver, power)
    if attack.coordinate:
        coordination.require_teamwork(context, attack)
    if attack.location and power.modifiers.no_aimed_shots:
        log.forbid(context, attacker, f"'s {power.title} cannot be aimed at a location.")
    if power.modifiers.self_only and attack.named_targets != (attacker.id,):
        log.forbid(context, attacker, f"'s {power.title} is Self Only.")
    if power.modifiers.extra_time and maneuver.moving:
        log.forbid(context, attacker, f"'s {power.title} takes too long for a moving attack.")
    if attacker.intangible:
        context.forbid(attacker.named, " is Desolid, and cannot affect the physical world.")
    strength = strength_behind(attacker, power) + attack.push
    if maneuver.rule.throws_thing:
        require_lift(context, attacker, strength, missile_of(context, attack))
    elif maneuver.rule.throws_target and (
        held := context.fight.held_by(attack.by, gripping_id(power))
    ):
        require_lift(context, attacker, strength, held)
    if attack.level and attack.level not in power.effect_levels:
        raise Refusal(f"{power.label} has no level of EGO + {attack.level}.")
    if attack.location and (power.area or not power.meets_armor):
        raise Refusal("Only a normal or killing attack on one target is aimed at a location.")
    if attack.spare and not (power.area and power.modifiers.selective):
        raise Refusal("Only a Selective area can spare anybody.")
    if maneuver.moving and not velocity(attacker, context.fight.edition):
        log.forbid(context, attacker, f"'s {maneuver.title} needs a run-up in this Phase.")


def require_any_area(power: AttackPower, first: Hex, further: tuple[Hex, ...]) -> None:
    """Refuses too many hexes, or one that does not touch an earlier one."""
    if len(further) > (most := power.modifiers.further_hexes):
        raise Refusal(f"That area is at most {most + 1} hexes.")
    for index, cell in enumerate(further):
        if min(map(cell.steps_to, (first, *further[:index]))) > 1:
            raise Refusal("Each further hex of an area must touch one of the others.")


def require_valid_target(
    context: HeroContext,
    attacker: Character,
    maneuver: Maneuver,
    power: AttackPower,
    line: LineOfFire[Character],
) -> None:
    """Refuses a kind of target that this attack cannot have."""
    if power.area or power.modifiers.trigger or maneuver.rule.covers_hexes:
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
    if maneuver.rule.targets_held and not _holds(context, attacker, power, victim):
        raise Refusal(attacker.named, " has not Grabbed ", victim.named, ".")
    is_by_sight = power.aims_with_ecv and needs_sight(attacker, power, victim)
    if is_by_sight and not context.fight.targets(attacker, victim):
        context.forbid("A mental attack needs line of sight to ", victim.named, ".")


def _holds(
    context: HeroContext, attacker: Character, power: AttackPower, victim: Character
) -> bool:
    held = context.fight.held_by(attacker.id, gripping_id(power))
    return held is not None and held.id == victim.id


def needs_sight(attacker: Character, power: AttackPower, target: object) -> bool:
    """A Mind Scan needs none, and nor does a mental power on whoever it has locked on to."""
    if not (power.aims_with_ecv and isinstance(target, Character)):
        return power.needs_sight
    return power.needs_sight and not holds.is_locked_on(attacker, target)


def require_distant_throw(
    context: HeroContext, attack: AttackFields, power: AttackPower, line: LineOfFire[Character]
) -> None:
    """Requires that Telekinesis reaches the thing, and that the thing can reach its target."""
    attacker, board = context.tokens[attack.by], context.board
    missile = missile_of(context, attack)
    to_missile = line_of_fire(board, attacker, missile)
    reach = power.greatest_range(context.fight.edition, attacker.sheet.priced_by) or 1
    if to_missile.range > reach and not power.has_unlimited_range:
        log.forbid(context, attacker, f"'s {power.title} does not reach what is to be thrown.")
    require_sight(context, to_missile)
    altitude = altitude_over(board, missile.at, to_missile.height)
    altitude = missile.altitude if isinstance(missile, Character) else altitude
    mark = line.target if isinstance(line.target, Character) else Hex.containing(line.point)
    flight = line_of_fire(board, as_if_at(attacker, missile.at, altitude), mark)
    if flight.range > (most := throwing_range(power.own_strength or 0, missile)):
        log.forbid_distance(context, attacker, f"'s {power.title} throws", most, flight.range)
    if flight.sight.cover >= 100 and missile.id not in flight.sight.givers:
        context.forbid("Something is in the way of the throw at ", line.named, ".")


def require_reach(
    context: HeroContext, attacker: Character, dice: AttackDice, line: LineOfFire[Character]
) -> None:
    reach = attacker.reach + dice.power.modifiers.extra_reach
    if dice.reach is not None:
        if line.range > dice.reach:
            reaches = f"'s {dice.power.title} reaches"
            log.forbid_distance(context, attacker, reaches, dice.reach, line.range)
    elif line.range > reach > 1:
        log.forbid_distance(context, attacker, " reaches", reach, line.range)
    elif line.range > reach:
        away = f" is {context.fight.edition.distance(line.range)} away."
        context.forbid("Hand-to-hand reaches only the next hex, and ", line.named, away)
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
    is_unseen = isinstance(line.target, Character) and not context.fight.notices(
        attacker, line.target
    )
    if is_unseen or line.sight.cover >= 100:
        context.forbid("An Indirect attack needs its attacker to perceive ", line.named, ".")
