"""Killing damage, at range or hand-to-hand."""

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower


class KillingAttack(AttackPower, frozen=True, kw_only=True, tag="killing"):
    label = "Killing"
    editable = ("dice", "vs", "ranged", "adds_str")
    cost_per_die = ByEdition(15, 15)
    dice_word = "killing"
    does_damage = True
    does_body = True
    is_killing = True

    def effect_points(self, edition: Edition) -> int:
        """Returns the price by Damage Class, so a half die costs two thirds of a die."""
        return self.damage_points
