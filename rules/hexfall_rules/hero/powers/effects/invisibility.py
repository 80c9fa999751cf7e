"""Invisibility to sight."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import ConstantPower


class Invisibility(ConstantPower, frozen=True, kw_only=True, tag="invisibility"):
    label = "Invisibility"
    condition = "invisible"

    def effect_points(self, edition: Edition) -> int:
        return 20
