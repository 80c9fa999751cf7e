"""STR against STR: Grabs and what follows from them, and Disarms."""

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.events import Part, Reason, Refusal
from hexfall_rules.hero import damage
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.attacks import foci, telekinetic_holds
from hexfall_rules.hero.attacks.damage_classes import gripping_id, strength_behind
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.to_hit import PreparedAttack, line_to, prepare_attack
from hexfall_rules.hero.clock.holding import take_prompt
from hexfall_rules.hero.combat_state import Grip
from hexfall_rules.hero.commands import Attack, FollowUp, Release
from hexfall_rules.hero.fight import (
    AttackTask,
    HeroContext,
    HeroFight,
    KnockbackTask,
    OfferFollowUp,
)
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.lifting import throwing_range
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.mental import endings
from hexfall_rules.hero.movement.costs import velocity
from hexfall_rules.hero.powers.attack_power import POINTS_PER_DC, AttackPower
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character


def strength_with(context: HeroContext, character: Character, maneuver: Maneuver, push: int) -> int:
    extra = POINTS_PER_DC * character.sheet.extra_dc if maneuver.martial else 0
    if maneuver.moving and maneuver.velocity:
        extra += velocity(character, context.fight.edition) // maneuver.velocity
    return character.stats.strength + maneuver.strength + extra + push


def strength_of(context: HeroContext, prepared: PreparedAttack) -> int:
    """Returns the STR of a Grab or a Disarm. Telekinesis takes the place of its owner's."""
    attacker = prepared.attacker
    total = strength_with(context, attacker, prepared.maneuver, prepared.attack.push)
    return total - attacker.stats.strength + strength_behind(attacker, prepared.power)


def roll_strength(
    context: HeroContext, strengths: dict[str, int]
) -> tuple[dict[str, int], list[Reason]]:
    """Rolls each contestant's STR dice, in token order, and returns the BODY that they count."""
    bodies, why = {}, []
    for key, character in context.tokens.items():
        if key in strengths:
            formula = Formula.normal(strengths[key] if character.conscious else 0)
            rolled = damage.roll(context, "strength", formula)
            bodies[key] = rolled.count_of_body
            text = f": STR {strengths[key]} rolls {bodies[key]} BODY"
            why.append(Reason((character.named, text), rolled.faces, (character.named,)))
    return bodies, why


def grab(context: HeroContext, prepared: PreparedAttack, hits: Hits) -> None:
    assert prepared.victim
    if foci.is_grabbed_for(prepared.attack, prepared.maneuver):
        disarm(context, prepared, hits)
        return
    victim = context.tokens[prepared.victim.id]
    power_id = gripping_id(prepared.power)
    if held := context.fight.held_by(prepared.attacker.id, power_id):
        context.put(held.with_now(grip=None))
    grip = Grip(prepared.attacker.id, strength_of(context, prepared), power_id)
    context.put(victim.with_now(grip=grip))
    if power_id:
        powers.keep_on(context, grip.by, prepared.power)
    else:
        context.put(context.tokens[grip.by].with_condition("grabbing"))
    context.log(victim.named, " is Grabbed.", tone="condition")
    if prepared.maneuver.dice:
        hits.land(prepared)
    else:
        context.push_tasks(OfferFollowUp(grip.by, victim.id))


def offer_follow_up(context: HeroContext, task: OfferFollowUp) -> bool:
    return context.prompts and not context.tokens[task.by].helpless


def follow_up(context: HeroContext, command: FollowUp) -> None:
    if not (prompt := take_prompt(context, OfferFollowUp, command.by)):
        raise Refusal(context.tokens[command.by].named, " has not just Grabbed anybody.")
    to = command.to and context.on_map(command.to)
    grip = context.tokens[prompt.target].now.grip
    attack = Attack(
        command.by, prompt.target, grip.power if grip else None, maneuver=command.deed, to=to
    )
    prepare_attack(context, attack, line_to(context, attack, attack.target))
    context.push_tasks(AttackTask(attack, phase_already_spent=True))


def throw_of(prepared: PreparedAttack, victim: Character) -> KnockbackTask:
    """Returns a throw as a knockback, whose impact is limited to the STR dice."""
    dice, to = prepared.dice.formula.dice, prepared.attack.to
    toward, far = prepared.toward or "down", dice
    if to and to != victim.at:
        toward, far = to, victim.at.steps_to(to)
    far = min(far, throwing_range(strength_behind(prepared.attacker, prepared.power), victim))
    impact = min(far, dice) if isinstance(toward, Hex) else dice
    task = KnockbackTask(
        victim.id, impact, toward, skip=(prepared.attacker.id,), was_knocked_out=victim.knocked_out
    )
    return replace(task, extra_inches=max(0, far - impact), is_a_throw=True)


def throw(context: HeroContext, prepared: PreparedAttack, _: Hits) -> None:
    assert prepared.victim
    context.put(context.tokens[prepared.victim.id].with_now(grip=None))
    context.push_tasks(throw_of(prepared, prepared.victim))


def release(context: HeroContext, command: Release) -> None:
    character = context.tokens[command.by]
    if isinstance(power := character.power(command.power or ""), MentalPower):
        endings.release(context, character, power)
        return
    is_only_a_focus = not (command.power or context.fight.held_by(command.by))
    if is_only_a_focus and foci.holds_anothers(context.fight, command.by):
        foci.let_go(context, command.by)
        context.log(character.named, " drops what they took.")
        return
    if not (held := context.fight.held_by(command.by, command.power)):
        raise Refusal(context.tokens[command.by].named, " is holding nobody.")
    context.put(held.with_now(grip=None))
    context.log(context.tokens[command.by].named, " lets go of ", held.named, ".")


def end_broken_grabs(context: HeroContext) -> None:
    """Ends each Grab whose two characters are apart, or whose grabber is Stunned, out or gone."""
    foci.settle(context)
    holding = set()
    for held in context.tokens.values():
        if not held.now.grip:
            continue
        grabber = context.tokens.get(held.now.grip.by)
        if grabber and _can_hold(context.fight, grabber, held, held.now.grip.power):
            holding.add((grabber.id, held.now.grip.power))
        else:
            context.put(held.with_now(grip=None))
            context.log(held.named, " is no longer held.")
    for each in [each for each in context.tokens.values() if each.has("grabbing")]:
        if (each.id, None) not in holding:
            context.put(each.without_condition("grabbing"))
    for each in [each for each in context.tokens.values() if each.now.on]:
        for power in each.switched_on:
            is_hold = isinstance(power, AttackPower) and gripping_id(power)
            if (
                is_hold
                and (each.id, power.id) not in holding
                and power.id not in each.now.continuing
            ):
                powers.turn_off(context, each.id, power)


def holder_of(character: Character) -> str | None:
    return character.now.grip.by if character.now.grip else None


def _can_hold(fight: HeroFight, grabber: Character, held: Character, power: str | None) -> bool:
    if power:
        return telekinetic_holds.can_hold(fight, grabber, held, power)
    is_near = grabber.distance_to(held, fight.board) <= grabber.reach
    is_solid = not (grabber.intangible or held.intangible)
    return is_near and is_solid and not grabber.helpless


def disarm(context: HeroContext, prepared: PreparedAttack, _: Hits) -> None:
    assert prepared.victim
    victim, attacker = context.tokens[prepared.victim.id], prepared.attacker
    strengths = {
        attacker.id: strength_of(context, prepared),
        victim.id: victim.stats.strength,
    }
    bodies, why = roll_strength(context, strengths)
    context.result["disarmed"] = wins = bodies[attacker.id] > bodies[victim.id]
    taker = attacker.id if foci.is_grabbed_for(prepared.attack, prepared.maneuver) else None
    is_taken = wins and foci.take(context, victim.id, prepared.attack.target_power, taker)
    outcome: tuple[Part, ...] = (" drops what they hold." if wins else " keeps their grip.",)
    if wins and taker:
        context.result["disarmed"] = is_taken
        lost = (" loses what they hold to ", attacker.named, ".")
        outcome = lost if is_taken else (" holds nothing that can be taken.",)
    context.log(victim.named, *outcome, why=why)
