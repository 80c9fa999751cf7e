"""Ego Attack: STUN only, less Mental Defense."""

from hexfall_rules.hero.editions import ByEdition
from hexfall_rules.hero.powers.attack_power import AttackPower


class EgoAttack(AttackPower, frozen=True, kw_only=True, tag="ego"):
    label = "Ego"
    sixth_label = "Mental Blast"
    cost_per_die = ByEdition(10, 10)
    usual_defense = "mental"
    dice_word = "mental"
    does_damage = True
    is_mental = True
    passes_barriers = True
