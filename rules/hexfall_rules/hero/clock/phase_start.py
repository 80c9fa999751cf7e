"""What happens as a character's Phase begins, and whether they get to use it."""

from hexfall_rules.hero import health
from hexfall_rules.hero.actions import markers, upkeep
from hexfall_rules.hero.attacks.ongoing import continuous
from hexfall_rules.hero.conditions import Condition
from hexfall_rules.hero.fight import (
    HeroContext,
)
from hexfall_rules.hero.mental import breakout
from hexfall_rules.hero.state import LEFT_BY_A_PHASE, Character

SHAKEN: tuple[Condition, ...] = ("awed", "cowed")


def begin_phase(context: HeroContext, character: Character) -> bool:
    """Begins a character's Phase, and returns whether they get to use it."""
    key, now, moment = character.id, character.now, context.fight.moment
    if now.phase_began_at == moment:  # somebody Hurried in ahead, after it had begun
        if now.acted_at != moment and not character.has("aborted"):
            return True
        _lose_phase(context, key)
        return False
    character = markers.without_phase_markers(character)
    context.put(character.with_now(phase_began_at=moment, old_spd=None, haste=None))
    breakout.at_phase_start(context, key)
    if character.conscious and (character.has("aborted") or now.haymaker or now.delayed):
        _pass_spent_phase(context, character)
        return False

    _forget_blocks(context, character)
    context.put(context.tokens[key].at_phase_start().without_condition("stunned", "hesitating"))
    if not character.conscious:
        _recover_while_unconscious(context, character)
        _lose_phase(context, key)
        return False
    continuous.queue_hits(context, key)
    upkeep.pay_upkeep(context, key)
    if character.has("stunned") and now.hurt_while_stunned_at == moment:
        context.put(context.tokens[key].with_condition("stunned"))
        _lose_phase(context, key, " was hurt again in this Segment, and is still Stunned.")
        return False
    if character.has("stunned"):
        _lose_phase(context, key, " spends the Phase recovering from being Stunned.")
        return False
    if now.loses_phase:
        context.put(context.tokens[key].with_condition(*filter(character.has, SHAKEN)))
        _lose_phase(context, key, " is too shaken to act.")
        return False

    if character.has("hesitating"):
        context.put(context.tokens[key].with_spent(halves=1))
        context.log(character.named, " hesitates, and has only a half Phase.")
    if now.haste:
        context.put(context.tokens[key].using(now.haste.maneuver))
    return True


def _pass_spent_phase(context: HeroContext, character: Character) -> None:
    """Skips a Phase that was spent in advance. Its defense or Haymaker stays in effect."""
    continuous.queue_hits(context, character.id)
    upkeep.pay_upkeep(context, character.id)
    if character.has("aborted"):
        context.put(context.tokens[character.id].without_condition(*LEFT_BY_A_PHASE))
        _lose_phase(context, character.id, " has spent this Phase on the abort.")
    elif character.now.delayed:
        _lose_phase(context, character.id, " is still preparing a power.")
    else:
        _lose_phase(context, character.id, " is still swinging the Haymaker.")


def _recover_while_unconscious(context: HeroContext, character: Character) -> None:
    """Gives the knocked out a Recovery on their Phase, except in the knockout's Segment."""
    now = character.now
    is_due = now.stun >= health.EVERY_PHASE and not context.fight.is_now(now.knocked_out_at)
    if is_due and health.can_recover(character, context.fight.options):
        health.take_recovery(context, character.id, " stirs.")


def _lose_phase(context: HeroContext, character_id: str, because: str = "") -> None:
    character = context.tokens[character_id]
    still_shaken = character.now.loses_phase and character.has("aborted")
    spent = character.without_condition("aborted").with_spent(prepaid_field=None)
    context.put(spent.with_now(acted_at=context.fight.moment, loses_phase=still_shaken))
    if because:
        context.log(character.named, because)


def _forget_blocks(context: HeroContext, character: Character) -> None:
    """Clears the right to act first that a Block won, which lasts only one Phase each."""
    for other in context.tokens.values():
        acts_before = other.now.acts_before
        if acts_before and other.id == character.id:
            context.put(other.with_now(acts_before=()))
        elif character.id in acts_before:
            context.put(
                other.with_now(acts_before=tuple(k for k in acts_before if k != character.id))
            )
