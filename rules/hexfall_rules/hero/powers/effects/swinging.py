"""Swinging: a move through the air that ends on a surface."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.movement_power import MovementPower


class Swinging(MovementPower, frozen=True, kw_only=True, tag="swinging"):
    label = "Swinging"
    mode = "swinging"

    def effect_points(self, edition: Edition) -> Fraction:
        return Fraction(self.levels, edition.pick(ByEdition(1, 2)))
