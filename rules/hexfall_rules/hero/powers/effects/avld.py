"""Attack Versus Limited Defense: STUN only, less the named defense alone."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower


class AvldAttack(AttackPower, frozen=True, kw_only=True, tag="avld"):
    label = "AVLD"
    sixth_label = "AVAD"
    editable = ("dice", "vs", "ranged", "adds_str")
    cost_per_die = ByEdition(5, 5)
    usual_defense = ""
    dice_word = "AVLD"
    does_damage = True

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return super().implied_values(edition) | {"defense": Fraction(3, 2)}
