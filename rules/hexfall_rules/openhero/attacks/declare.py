"""Declares an attack, and gives the target a chance to turn and face it."""

from msgspec.structs import replace

from hexfall_rules.engine.events import Refusal
from hexfall_rules.openhero import awareness, health, ticks
from hexfall_rules.openhero.actions import basic
from hexfall_rules.openhero.attacks.to_hit import prepare_attack, require_possible
from hexfall_rules.openhero.commands import Attack, DeclinePrompt, TurnToFace
from hexfall_rules.openhero.fight import AttackTask, DamageTask, EndTick, OfferTurn, OpenContext
from hexfall_rules.openhero.sheet import OpenAttack
from hexfall_rules.openhero.state import Character


def require_able(context: OpenContext, attacker: Character, weapon: OpenAttack) -> None:
    if weapon.mental:
        ticks.require_tick(context, attacker)
    else:
        ticks.require_limbs(context, attacker)
    if weapon.held and attacker.has("disarmed"):
        context.forbid(attacker.named, " has dropped that, and must pick it up first.")


def declare(context: OpenContext, attack: Attack) -> None:
    prepared = prepare_attack(context, attack)
    attacker, victim = prepared.attacker, prepared.victim
    require_able(context, attacker, prepared.weapon)
    require_possible(context, prepared)
    if victim and attack.roll_with is not None and not context.knowledge.controls(victim):
        raise Refusal("Whether to roll with it is the target's choice.")
    context.push_tasks(
        AttackTask(replace(attack, target=prepared.attack.target), prepared.weapon),
        EndTick(attacker.id),
    )
    if victim:
        context.push_tasks(OfferTurn(victim.id, attacker.id))
        if context.fight.options.auto_facing and not attacker.has("pinned"):
            context.put(attacker, facing=awareness.facing_toward(attacker, victim))


def _could_turn(context: OpenContext, task: OfferTurn) -> bool:
    target, attacker = context.tokens[task.by], context.tokens[task.attacker]
    is_behind = awareness.side_of(target, attacker, context.fight.options) != "front"
    return (
        is_behind
        and awareness.aware_of(context.fight, target, attacker)
        and not target.has("pinned")
    )


def offer_turn(context: OpenContext, task: OfferTurn) -> bool:
    target = context.tokens[task.by]
    if target.now.turns == "never" or not _could_turn(context, task):
        return False
    if target.now.turns == "always":
        _turn(context, task)
        return False
    return context.prompts and bool(target.side) and not target.hidden


def _turn(context: OpenContext, task: OfferTurn) -> None:
    target = context.tokens[task.by]
    basic.turn_at_a_cost(
        context, target, awareness.facing_toward(target, context.tokens[task.attacker])
    )


def turn_to_face(context: OpenContext, command: TurnToFace) -> None:
    agenda, name = context.fight.agenda, context.tokens[command.by].named
    task = agenda[0] if agenda else None
    if not isinstance(task, OfferTurn) or task.by != command.by:
        raise Refusal(name, " has no attack to turn and face.")
    context.update(agenda=agenda[1:])
    if _could_turn(context, task):  # the GM may have changed things meanwhile
        _turn(context, task)


def decline_prompt(context: OpenContext, command: DeclinePrompt) -> None:
    agenda = context.fight.agenda
    task = agenda[0] if agenda else None
    if not isinstance(task, OfferTurn | DamageTask) or task.by != command.by:
        raise Refusal("Nothing is waiting for ", context.tokens[command.by].named, ".")
    context.update(agenda=agenda[1:])
    if isinstance(task, DamageTask):
        context.push_tasks(replace(task, rolls_with=False))


def attack_cost(context: OpenContext, attacker: Character, weapon: OpenAttack) -> tuple[int, str]:
    return health.cost(context.fight, attacker, weapon.pr, is_attack_or_power=True)
