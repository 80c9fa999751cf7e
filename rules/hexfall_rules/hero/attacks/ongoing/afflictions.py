"""Damage Over Time: keeps the later rolls of a hit on its target."""

from msgspec.structs import replace

from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.combat_state import Affliction
from hexfall_rules.hero.damage import DamageRoll
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.formula import Formula


def begin(
    context: HeroContext, prepared: PreparedAttack, victim_id: str, first: DamageRoll
) -> None:
    """Leaves the later rolls on the target, if the attack has any."""
    power, formula = prepared.power, prepared.dice.formula
    if not (over_time := power.modifiers.damage_over_time) or over_time.times < 2:
        return
    if first.lost_faces:  # an explosion keeps only the dice that reached this target
        formula = Formula(max(0, formula.faces - len(first.lost_faces)))
    plain = replace(power.modifiers, damage_over_time=None, area=None, no_knockback=True)
    affliction = Affliction(
        prepared.attacker.id,
        replace(power, modifiers=plain),
        str(formula),
        over_time,
        # In combat the count takes in the Segment of the hit.
        wait=over_time.segments + (1 if context.fight.clock else 0),
        rolled=(first.damage.stun, first.damage.body),
        target_power=prepared.attack.target_power,
    )
    victim = context.tokens[victim_id]
    context.put(victim.with_now(afflictions=(*victim.now.afflictions, affliction)))
