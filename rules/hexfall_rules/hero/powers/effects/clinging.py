"""Clinging: its owner walks on walls, and is harder to knock back."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.cost import Rate
from hexfall_rules.hero.powers.model import NEVER, ConstantPower
from hexfall_rules.values import Count


class Clinging(ConstantPower, frozen=True, kw_only=True, tag="clinging"):
    label = "Clinging"
    condition = "clinging"
    costs_end = NEVER

    editable = ("levels",)

    levels: Count = 0
    """The STR that it adds to its owner's, for staying on a surface."""

    def effect_points(self, edition: Edition) -> int:
        return 10 + int(Rate(1, 3).of(self.levels))
