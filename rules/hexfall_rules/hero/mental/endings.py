"""Ends mental holds by the attacker's choice, or when what they depend on has gone."""

from hexfall_rules.engine.events import Refusal
from hexfall_rules.hero.actions import powers
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.mental import holds
from hexfall_rules.hero.powers.mental_power import MentalPower
from hexfall_rules.hero.state import Character


def release(context: HeroContext, attacker: Character, power: MentalPower) -> None:
    if not (held := holds.made_by(context.fight, attacker.id, power.id)):
        raise Refusal(attacker.named, f" has no mind in the hold of {power.title}.")
    for target_id, hold in held:
        holds.end(context, target_id, hold)


def settle(context: HeroContext) -> None:
    """Ends each Mind Scan that is off, and switches off each mental power that holds nobody."""
    for target_id, hold in holds.all_in_force(context.fight):
        power = holds.power_of(context.fight, hold)
        # A scan whose owner or power has gone is not kept on either.
        must_stay_on = power.must_stay_on if power else hold.condition == "scanned"
        is_dropped = must_stay_on and not holds.is_kept_on(context.fight, hold)
        if is_dropped or context.tokens[target_id].dead:
            holds.end(context, target_id, hold)
    for attacker in [each for each in context.tokens.values() if each.now.on]:
        for each in attacker.switched_on:
            is_for_a_hold = isinstance(each, MentalPower) and each.id not in attacker.now.continuing
            if is_for_a_hold and not holds.made_by(context.fight, attacker.id, each.id):
                powers.turn_off(context, attacker.id, each)
