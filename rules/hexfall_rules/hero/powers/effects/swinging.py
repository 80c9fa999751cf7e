"""Swinging: a move through the air that ends on a surface."""

from fractions import Fraction

from hexfall_rules.hero.editions import ByEdition, Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.movement_power import MovementPower


class Swinging(MovementPower, frozen=True, kw_only=True, tag="swinging"):
    label = "Swinging"
    mode = "swinging"

    def effect_points(self, edition: Edition) -> Fraction:
        return edition.pick(ByEdition(Rate(1), Rate(1, 2))).of(self.levels)
