"""Normal damage: an Energy Blast, or with STR a Hand Attack."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.attack_power import AttackPower

HAND_ATTACK = ByEdition(Fraction(-1, 2), Fraction(-1, 4))


class NormalAttack(AttackPower, frozen=True, kw_only=True, tag="normal"):
    label = "Normal"
    editable = ("dice", "vs", "ranged", "adds_str")
    cost_per_die = ByEdition(5, 5)
    does_damage = True
    does_body = True

    def implied_values(self, edition: Edition) -> dict[str, Fraction]:
        values = super().implied_values(edition)
        if self.adds_str:
            values["hand_attack"] = edition.pick(HAND_ATTACK)
        return values
