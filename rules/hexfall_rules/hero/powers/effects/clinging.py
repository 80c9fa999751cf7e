"""Clinging: its owner walks on walls, and is harder to knock back."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import NEVER, ConstantPower


class Clinging(ConstantPower, frozen=True, kw_only=True, tag="clinging"):
    label = "Clinging"
    condition = "clinging"
    costs_end = NEVER

    def effect_points(self, edition: Edition) -> int:
        return 10
