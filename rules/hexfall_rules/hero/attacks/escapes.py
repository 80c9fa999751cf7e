"""Getting out of a Grab or an Entangle, and attacking an Entangle."""

from msgspec.structs import replace

from hexfall_rules.engine.events import Reason, Refusal
from hexfall_rules.hero import damage, log
from hexfall_rules.hero.attacks.grabs import roll_strength, strength_with
from hexfall_rules.hero.attacks.hits import Hits
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.clock.phase import act
from hexfall_rules.hero.commands import Escape
from hexfall_rules.hero.damage import DamageRoll
from hexfall_rules.hero.fight import (
    EndPhase,
    HeroContext,
)
from hexfall_rules.hero.formula import Formula
from hexfall_rules.hero.powers.talent import name_key
from hexfall_rules.hero.rounding import round_half_up
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance


def escape(context: HeroContext, command: Escape) -> None:
    """Tries to escape a Grab, or else an Entangle. Casual STR is half of STR, and takes no time."""
    character = context.tokens[command.by]
    maneuver = character.maneuver(command.maneuver)
    if not maneuver or not maneuver.rule.escapes:
        raise Refusal(character.named, f' has no way to escape called "{command.maneuver}".')
    if not (character.now.grip or character.now.entangle):
        raise Refusal(character.named, " is neither Grabbed nor Entangled.")
    endurance.require_push(context, character, command.push)
    if command.casual:
        character = act(context, command.by, 0, "An escape")
        if character.now.spent.tried_casual:
            context.forbid(character.named, " has already tried Casual STR in this Phase.")
        context.put(character.with_spent(tried_casual=True))
        _struggle(context, command.by, round_half_up(character.stats.strength, 2))
        return
    act(context, command.by, 1, "An escape")
    context.push_tasks(EndPhase(command.by))
    push = endurance.try_push(context, command.by, command.push)
    if character.now.grip:
        _struggle(context, command.by, strength_with(context, character, maneuver, push))
    else:  # martial arts are no help against an Entangle
        _struggle(context, command.by, character.stats.strength + push)
    endurance.pay_for_str(context, command.by)
    endurance.spend(context, command.by, endurance.push_cost(push, context.fight.options))


def _struggle(context: HeroContext, character_id: str, strength: int) -> None:
    character = context.tokens[character_id]
    if not (grip := character.now.grip):
        _damage_entangle(
            context, character, damage.roll(context, "damage", Formula.normal(strength))
        )
        return
    bodies, why = roll_strength(context, {character.id: strength, grip.by: grip.strength})
    # A hidden grabber is missing from the fight on which a player's buttons are tried.
    context.result["free"] = is_free = bodies[character.id] > bodies.get(grip.by, 0)
    if is_free:
        context.put(character.with_now(grip=None))
    context.log(character.named, " breaks free." if is_free else " cannot break free.", why=why)


def break_entangle(context: HeroContext, prepared: PreparedAttack, hits: Hits) -> None:
    assert prepared.victim
    victim = context.tokens[prepared.victim.id]
    _damage_entangle(context, victim, hits.roll(prepared), prepared.power.effect)


def _damage_entangle(
    context: HeroContext, victim: Character, rolled: DamageRoll, effect: str = ""
) -> None:
    assert victim.now.entangle
    entangle = victim.now.entangle
    is_vulnerable = bool(effect) and name_key(effect) == name_key(entangle.vulnerable_to)
    body = rolled.damage.body * (2 if is_vulnerable else 1)
    left = max(0, entangle.body - max(0, body - entangle.defense))
    context.put(victim.with_now(entangle=replace(entangle, body=left) if left else None))
    context.result["free"] = not left
    doubled = f" takes double BODY from {effect}," if is_vulnerable else ""
    state = Reason((f"The Entangle{doubled} has DEF {entangle.defense}, and {left} BODY left",))
    outcome = " is still Entangled." if left else " is out of the Entangle."
    context.log(victim.named, outcome, why=[*log.dice(rolled), state])
