"""No Normal Defense: all of its STUN, or none if the target has the named defense."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower


class NndAttack(AttackPower, frozen=True, kw_only=True, tag="nnd"):
    label = "NND"
    sixth_label = "AVAD, all or nothing"
    editable = ("dice", "vs", "ranged", "adds_str")
    cost_per_die = ByEdition(5, 5)
    usual_defense = ""
    dice_word = "NND"
    does_damage = True
    is_all_or_nothing = True

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        return super().implied_values(edition) | {"defense": Fraction(1)}
