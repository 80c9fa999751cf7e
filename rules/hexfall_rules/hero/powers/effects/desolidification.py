"""Desolidification: its owner passes through walls, characters and physical attacks."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import ConstantPower


class Desolidification(ConstantPower, frozen=True, kw_only=True, tag="desolidification"):
    label = "Desolidification"
    condition = "desolid"

    def effect_points(self, edition: Edition) -> int:
        return 40
